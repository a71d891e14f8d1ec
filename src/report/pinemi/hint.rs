//! `hint`, in its three stages.

use std::fmt::{self, Display};

use serde::ser::SerializeMap;

use super::Subject;
use super::explanation::{StepRecord, pointer, why_stuck};
use crate::pinemi::{Guidance, Lesson, Rule, Step, wording};
use crate::report::Report;
use crate::report::answer::{Answer, Finding};
use crate::report::json::{Array, Text};
use crate::{Budget, Cell, Verdict};

pub const WRONG_STROKES: &str = "The strokes drawn so far fit no solution.";

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reveal {
    /// Where to look.
    Where,
    /// How to reason, without the value.
    How,
    /// The value.
    Value,
}

/// How to settle one more cell, from the position that the drawn strokes make.
pub fn hint<'a>(subject: impl Into<Subject<'a>>, reveal: Reveal, budget: &Budget) -> impl Report {
    let subject = subject.into();
    let guidance = subject.board.guidance(&subject.board.erased(), &[], budget);
    let finding = guidance.map(|guidance| Hinted { guidance, reveal });
    Answer { frame: subject.prose(), finding }
}

pub struct Hinted {
    pub guidance: Guidance,
    pub reveal: Reveal,
}

impl Hinted {
    /// What the stage shows of each step. Only the last step's result is the value.
    fn steps(&self) -> impl Iterator<Item = StepRecord<'_>> {
        let lessons =
            if let Guidance::Steps(lessons) = &self.guidance { &lessons[..] } else { &[] };
        lessons.iter().zip(1..).map(|(Lesson { step, method, .. }, number)| match self.reveal {
            Reveal::Where => StepRecord::Rules(step),
            Reveal::How if number == lessons.len() => StepRecord::Method(step, method),
            Reveal::How | Reveal::Value => StepRecord::Whole(step),
        })
    }
}

/// Where a mistake in these cells lies: at the first stage only their rows.
pub fn erasures(cells: &[Cell], reveal: Reveal) -> String {
    let row = |cell: &Cell| wording::rule(Rule::Row(cell.row), "");
    let (advice, mut places): (_, Vec<_>) = match reveal {
        Reveal::Where => ("Look again at", cells.iter().map(row).collect()),
        Reveal::How | Reveal::Value => ("Erase", cells.iter().map(Cell::to_string).collect()),
    };
    places.dedup();
    format!("{advice} {}.", wording::list(places))
}

impl Display for Hinted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.guidance {
            Guidance::Steps(lessons) if self.reveal == Reveal::Where => {
                f.write_str(&Step::whereabouts(lessons.iter().map(|lesson| &lesson.step)))
            }
            Guidance::Steps(_) => {
                let sentences: Vec<_> = self.steps().filter_map(StepRecord::sentence).collect();
                f.write_str(&sentences.join("\n"))
            }
            Guidance::Mistake(mistakes) => {
                write!(f, "{WRONG_STROKES} {}", erasures(&mistakes.cells, self.reveal))
            }
            Guidance::Stuck(verdict) => f.write_str(why_stuck(*verdict)),
            Guidance::Solved => f.write_str("The board is solved."),
        }
    }
}

impl Finding for Hinted {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let status = match self.guidance {
            Guidance::Steps(_) => "hint",
            Guidance::Mistake(_) => "mistake",
            Guidance::Stuck(_) => "stuck",
            Guidance::Solved => "solved",
        };
        object.serialize_entry("status", status)?;
        object.serialize_entry("text", &Text(self))?;
        object.serialize_entry("steps", &Array(|| self.steps()))
    }

    fn is_no(&self) -> bool {
        matches!(self.guidance, Guidance::Mistake(_) | Guidance::Stuck(Verdict::None))
    }

    fn note(&self) -> Option<&str> {
        if let Guidance::Stuck(verdict) = self.guidance { pointer(verdict) } else { None }
    }
}
