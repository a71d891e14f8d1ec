//! `generate`.

use std::fmt::{self, Display};
use std::ops::Range;

use serde::ser::SerializeMap;

use super::converted::{Notation, Written};
use crate::Grid;
use crate::pinemi::{Generated, Square};
use crate::report::Report;
use crate::report::answer::{Answer, Finding, Frame};
use crate::report::json::{self, Text};

/// One puzzle of the run with these numbers. In text, the reports of a whole run make a contest
/// file.
pub fn generated(number: u64, puzzle: Generated, run: &Range<u64>) -> impl Report + use<> {
    let opens = (number == run.start).then(|| run.end.saturating_sub(run.start));
    let frame = Frame { label: Some(number), ..Frame::default() };
    Answer { frame, finding: Ok(Made { number, opens, puzzle }) }
}

struct Made {
    number: u64,
    /// If it is the first, how many there are.
    opens: Option<u64>,
    puzzle: Generated,
}

impl Made {
    fn clues(&self) -> Grid<i64> {
        self.puzzle.board.squares().map(|square| match *square {
            Square::Clue(clue) => clue.into(),
            Square::Blank | Square::Strokes(_) => -1,
        })
    }
}

impl Display for Made {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notation = Notation::Contest { opens: self.opens };
        Written { board: &self.puzzle.board, label: self.number, notation }.fmt(f)
    }
}

impl Finding for Made {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("id", &self.puzzle.board.id())?;
        object.serialize_entry("grade", &Text(self.puzzle.grade))?;
        object.serialize_entry("effort", &self.puzzle.effort)?;
        object.serialize_entry("puzzle", &json::rows(&self.clues()))?;
        object.serialize_entry("solution", &json::rows(&self.puzzle.solution))
    }
}
