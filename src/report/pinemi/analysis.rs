//! `analyze`.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Subject;
use super::mending::repair_first;
use crate::pinemi::{Analysis, Board, Repair, Square};
use crate::report::Report;
use crate::report::answer::{Answer, Finding};
use crate::report::json::{Array, Object, Text};
use crate::{Budget, Cell, Count, Stopped, Verdict};

/// Where the solutions differ, or why there is none and what would repair the board.
pub fn analyze<'a>(subject: impl Into<Subject<'a>>, budget: &Budget) -> impl Report {
    let subject = subject.into();
    Answer { frame: subject.prose(), finding: Analyzed::of(subject.board, budget) }
}

pub struct Analyzed<'a> {
    board: &'a Board,
    analysis: Analysis,
}

impl<'a> Analyzed<'a> {
    pub fn of(board: &'a Board, budget: &Budget) -> Result<Self, Stopped> {
        board.analyze(budget).map(|analysis| Self { board, analysis })
    }

    fn write_repairs(&self, f: &mut fmt::Formatter<'_>, repairs: &[Repair]) -> fmt::Result {
        if repairs.is_empty() {
            return f.write_str("No change of one clue repairs the board. `sumgrid pinemi mend` also tries to add or \
                 remove one, and to erase strokes.");
        }
        f.write_str("Each of these changes repairs the board:")?;
        for &Repair { clue, to, unique } in repairs {
            let result = if unique { "one solution" } else { "several solutions" };
            write!(f, "\n  {clue}: {} to {to} ({result})", self.board.square(clue))?;
        }
        // The next step depends on the board, so it cannot be a note, of which a run has one.
        if !repairs.iter().any(|repair| repair.unique) {
            f.write_str("\n`sumgrid pinemi mend` shows whether adding or removing a clue leaves exactly one solution. If not, one edit is too few.")?;
            write!(f, "\n{}", repair_first(repairs.len()))?;
        }
        Ok(())
    }

    fn write_values(
        &self,
        f: &mut fmt::Formatter<'_>,
        count: Option<&Count>,
        values: &BTreeMap<Cell, Vec<u8>>,
    ) -> fmt::Result {
        let open = values.iter().filter(|(_, values)| values.len() > 1);
        let differ =
            format!("differ in {} of the {} blanks, marked ?:", open.clone().count(), values.len());
        match count {
            _ if open.clone().next().is_none() => writeln!(f, "The one solution:"),
            Some(count) => writeln!(f, "The {count} solutions {differ}"),
            None => writeln!(f, "The solutions, too many to count quickly, {differ}"),
        }?;
        let mut drawn = self.board.squares().map(Square::to_string);
        for (&cell, values) in values {
            drawn[cell] = match values[..] {
                [strokes] => Square::Strokes(strokes).to_string(),
                _ => "?".into(),
            };
        }
        drawn.fmt(f)?;
        for (cell, values) in open {
            let values: Vec<_> = values.iter().map(u8::to_string).collect();
            write!(f, "\n{cell}: {}", values.join(" or "))?;
        }
        Ok(())
    }
}

impl Display for Analyzed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.analysis.verdict())?;
        match &self.analysis {
            Analysis::None { conflict, repairs } => {
                writeln!(f, "{conflict}")?;
                self.write_repairs(f, repairs)?;
                write!(f, "\nThe board as it was read:\n{}", self.board)
            }
            Analysis::Finite { count, values } => self.write_values(f, count.as_ref(), values),
        }
    }
}

impl Finding for Analyzed<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("verdict", &Text(self.analysis.verdict()))?;
        match &self.analysis {
            Analysis::None { conflict, repairs } => {
                object.serialize_entry("count", "0")?;
                object.serialize_entry("why", &Text(conflict))?;
                object.serialize_entry("conflict", &Array(|| conflict.rules().map(Text)))?;
                object.serialize_entry("repairs", &Array(|| repairs.iter().map(RepairRecord)))
            }
            Analysis::Finite { count, values } => {
                object.serialize_entry("count", &count.as_ref().map(Text))?;
                object.serialize_entry("values", &Object(|| values))
            }
        }
    }

    fn note(&self) -> Option<&str> {
        (self.analysis.verdict() == Verdict::Several).then_some(
            "`sumgrid pinemi mend` looks for the edits of one cell that leave exactly one solution",
        )
    }
}

struct RepairRecord<'a>(&'a Repair);

impl Serialize for RepairRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(3))?;
        object.serialize_entry("clue", &Text(self.0.clue))?;
        object.serialize_entry("to", &self.0.to)?;
        object.serialize_entry("unique", &self.0.unique)?;
        object.end()
    }
}
