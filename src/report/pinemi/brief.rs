//! `explain --brief`.

use std::fmt::{self, Display};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Subject;
use super::explanation::{StepRecord, summary_members, write_summary};
use crate::pinemi::{Board, Explanation, Known, Position, Step, Technique};
use crate::report::Report;
use crate::report::answer::{Answer, Finding};
use crate::report::json::{Array, Text};
use crate::{Budget, Verdict};

/// The steps of an explanation that go beyond single rules, each with the board at that point.
pub fn explain_briefly<'a>(subject: impl Into<Subject<'a>>, budget: &Budget) -> impl Report {
    let subject = subject.into();
    let brief = |explanation| Brief { board: subject.board, explanation };
    Answer { frame: subject.prose(), finding: subject.board.explain(budget).map(brief) }
}

struct Brief<'a> {
    board: &'a Board,
    explanation: Explanation,
}

/// A step, with its number in the whole explanation and the position before it.
struct Moment<'a> {
    number: usize,
    step: &'a Step,
    before: Position,
}

impl Brief<'_> {
    fn moments(&self) -> impl Iterator<Item = Moment<'_>> {
        let mut position = Position::of(self.board);
        self.explanation.steps.iter().zip(1..).filter_map(move |(step, number)| {
            let before = (step.technique != Technique::Single).then(|| position.clone());
            position.take(step);
            Some(Moment { number, step, before: before? })
        })
    }
}

impl Display for Brief<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut shown, mut is_explained) = (0, false);
        for Moment { number, step, before } in self.moments() {
            f.write_str(match (shown, number - shown - 1) {
                (0, 0) => "No single rule helps at first",
                (_, 0) => "That gives",
                (0, _) => "Single rules lead to this",
                _ => "That and single rules lead to this",
            })?;
            let is_partial = |known: &Known| matches!(known, Known::Either(_));
            if !is_explained && before.0.values().iter().any(is_partial) {
                is_explained = true;
                f.write_str(", where 1/2 stands for one or two strokes")?;
            }
            writeln!(f, ":\n{}\n{number}. [{}] {}\n", before.0, step.technique, step.text)?;
            shown = number;
        }
        match self.explanation.grade {
            Some(_) if shown == 0 => writeln!(f, "Single rules alone finish the board."),
            Some(_) => writeln!(f, "Single rules do the rest."),
            None => Ok(()),
        }?;
        write_summary(f, &self.explanation)?;
        self.explanation.effort.map_or(Ok(()), |effort| write!(f, "\nEffort: {effort}"))
    }
}

impl Finding for Brief<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        summary_members(object, &self.explanation)?;
        object.serialize_entry("steps", &Array(|| self.moments()))
    }

    fn is_no(&self) -> bool {
        self.explanation.verdict == Verdict::None
    }
}

impl Serialize for Moment<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        StepRecord::Whole(self.step).members(&mut object)?;
        let rows = || self.before.0.rows().map(|row| Array(move || row.iter().map(Text)));
        object.serialize_entry("board", &Array(rows))?;
        object.end()
    }
}
