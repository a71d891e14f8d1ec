//! `mend`.

use std::fmt::{self, Display};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Subject;
use crate::pinemi::{Board, Edit, Mending, Square};
use crate::report::Report;
use crate::report::answer::{Answer, Finding};
use crate::report::json::{Array, Text};
use crate::{Budget, Verdict};

/// Every edit of one cell that leaves exactly one solution, with the grade that it gives, or else
/// the next step.
pub fn mend<'a>(subject: impl Into<Subject<'a>>, budget: &Budget) -> impl Report {
    let subject = subject.into();
    let finding =
        subject.board.mend(budget).map(|mending| Mended { board: subject.board, mending });
    Answer { frame: subject.prose(), finding }
}

struct Mended<'a> {
    board: &'a Board,
    mending: Mending,
}

impl Display for Mended<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Mending { verdict, edits, first_edits } = &self.mending;
        writeln!(f, "{verdict}")?;
        f.write_str(match edits.len() {
            _ if *verdict == Verdict::Unique => "The board has one solution, and needs no edit.",
            0 if !first_edits.is_empty() => {
                let which = if first_edits.len() == 1 { "this one" } else { "each of these" };
                write!(
                    f,
                    "No edit of one cell leaves exactly one solution, but {which} leaves several:"
                )?;
                first_edits
                    .iter()
                    .try_for_each(|edit| write!(f, "\n  {}", Change(self.board, edit)))?;
                return write!(f, "\n{}", repair_first(first_edits.len()));
            }
            0 => {
                "No edit of one cell leaves exactly one solution. With `*` in the cells that may \
                 change, `sumgrid pinemi generate --from` can change several."
            }
            1 => "This edit leaves exactly one solution:",
            _ => "Each of these edits leaves exactly one solution:",
        })?;
        edits.iter().try_for_each(|edit| write!(f, "\n  {}", Worded(self.board, edit)))
    }
}

/// The next step after so many changes that each leave several solutions. `analyze` says it too.
pub fn repair_first(changes: usize) -> String {
    format!(
        "Make {}, and run `sumgrid pinemi mend` on the new board to look for a second edit.",
        if changes == 1 { "that change" } else { "one of those changes" }
    )
}

/// An edit of a board, as in "r8c5: remove the 7 (medium)".
pub struct Worded<'a>(pub &'a Board, pub &'a Edit);

impl Display for Worded<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Change(self.0, self.1).fmt(f)?;
        match self.1.grade {
            Some(grade) => write!(f, " ({grade})"),
            None => f.write_str(" (beyond the techniques)"),
        }
    }
}

/// The same without the grade.
struct Change<'a>(&'a Board, &'a Edit);

impl Display for Change<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(board, &Edit { cell, to, .. }) = *self;
        write!(f, "{cell}: ")?;
        match (board.square(cell), to) {
            (Square::Clue(old), Some(new)) => write!(f, "change the {old} to {new}"),
            (Square::Clue(old), None) => write!(f, "remove the {old}"),
            (Square::Strokes(_), Some(new)) => write!(f, "replace the strokes by the clue {new}"),
            (_, Some(new)) => write!(f, "add the clue {new}"),
            (_, None) => f.write_str("erase the strokes"),
        }
    }
}

impl Finding for Mended<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let Mending { verdict, edits, first_edits } = &self.mending;
        object.serialize_entry("verdict", &Text(verdict))?;
        object.serialize_entry("edits", &Array(|| edits.iter().map(EditRecord)))?;
        object.serialize_entry("first_edits", &Array(|| first_edits.iter().map(EditRecord)))
    }
}

struct EditRecord<'a>(&'a Edit);

impl Serialize for EditRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(3))?;
        object.serialize_entry("cell", &Text(self.0.cell))?;
        object.serialize_entry("to", &self.0.to.map_or(-1, i64::from))?;
        object.serialize_entry("grade", &self.0.grade.map(Text))?;
        object.end()
    }
}
