//! `hint`, in its three stages.

use std::fmt::{self, Display};

use serde::ser::SerializeMap;

use super::Subject;
use super::explanation::{StepRecord, why_stuck};
use crate::pinemi::{Hint, Rule, Step};
use crate::report::Report;
use crate::report::answer::{Answer, Finding};
use crate::report::json::{Array, Text};
use crate::{Budget, Cell, Verdict};

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reveal {
    /// Where to look.
    Where,
    /// How to reason.
    How,
    /// The value.
    Value,
}

/// How to settle one more cell, from the position that the drawn strokes make.
pub fn hint<'a>(subject: impl Into<Subject<'a>>, reveal: Reveal, budget: &Budget) -> impl Report {
    let subject = subject.into();
    let finding = subject.board.hint(budget).map(|hint| Hinted { hint, reveal });
    Answer { frame: subject.prose(), finding }
}

struct Hinted {
    hint: Hint,
    reveal: Reveal,
}

impl Hinted {
    /// What the stage shows of each step. Only the last step's result is the value.
    fn steps(&self) -> impl Iterator<Item = StepRecord<'_>> {
        let steps = if let Hint::Steps(steps) = &self.hint { &steps[..] } else { &[] };
        steps.iter().zip(1..).map(|(step, number)| match self.reveal {
            Reveal::Where => StepRecord::Rules(step),
            Reveal::How if number == steps.len() => StepRecord::Reasoning(step),
            Reveal::How | Reveal::Value => StepRecord::Whole(step),
        })
    }

    fn mistake(&self, cells: &[Cell]) -> String {
        let row = |cell: &Cell| Rule::Row(cell.row).to_string();
        let (advice, mut places): (_, Vec<_>) = match self.reveal {
            Reveal::Where => ("Look again at", cells.iter().map(row).collect()),
            Reveal::How | Reveal::Value => ("Erase", cells.iter().map(Cell::to_string).collect()),
        };
        places.dedup();
        format!("The strokes drawn so far fit no solution. {advice} {}.", places.join(", "))
    }
}

impl Display for Hinted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.hint {
            Hint::Steps(steps) if self.reveal == Reveal::Where => {
                f.write_str(&Step::whereabouts(steps))
            }
            Hint::Steps(_) => {
                let sentences: Vec<_> = self.steps().filter_map(StepRecord::sentence).collect();
                f.write_str(&sentences.join("\n"))
            }
            Hint::Mistake(cells) => f.write_str(&self.mistake(cells)),
            Hint::Stuck(verdict) => f.write_str(why_stuck(*verdict)),
            Hint::Solved => f.write_str("The board is solved."),
        }
    }
}

impl Finding for Hinted {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let status = match self.hint {
            Hint::Steps(_) => "hint",
            Hint::Mistake(_) => "mistake",
            Hint::Stuck(_) => "stuck",
            Hint::Solved => "solved",
        };
        object.serialize_entry("status", status)?;
        object.serialize_entry("text", &Text(self))?;
        object.serialize_entry("steps", &Array(|| self.steps()))
    }

    fn is_no(&self) -> bool {
        matches!(self.hint, Hint::Mistake(_) | Hint::Stuck(Verdict::None))
    }
}
