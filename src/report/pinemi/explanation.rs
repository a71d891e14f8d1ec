//! `explain`, and the steps that `hint` shows too.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Subject;
use crate::pinemi::{Explanation, Step, Technique};
use crate::report::Report;
use crate::report::answer::{Answer, Finding};
use crate::report::json::{Array, Object, Text};
use crate::{Budget, Verdict};

/// The board solved step by step, and its grade.
pub fn explain<'a>(subject: impl Into<Subject<'a>>, budget: &Budget) -> impl Report {
    let subject = subject.into();
    Answer { frame: subject.prose(), finding: subject.board.explain(budget).map(Explained) }
}

pub fn why_stuck(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::None => "The board has no solution.",
        Verdict::Unique => {
            "The techniques end here. The board has one solution, but it takes more than they can do."
        }
        Verdict::Several | Verdict::Infinite => {
            "The techniques end here. The board has several solutions."
        }
    }
}

/// Where to learn more about a board that is not unique.
pub fn pointer(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::None => Some("`sumgrid pinemi analyze` shows why."),
        Verdict::Unique => None,
        Verdict::Several | Verdict::Infinite => {
            Some("`sumgrid pinemi analyze` shows where they differ.")
        }
    }
}

/// How often each technique is used, from the easiest.
fn uses(explanation: &Explanation) -> BTreeMap<Technique, usize> {
    let mut uses = BTreeMap::new();
    explanation.steps.iter().for_each(|step| *uses.entry(step.technique).or_insert(0) += 1);
    uses
}

/// The last lines of the text: the grade, and the steps of each technique.
pub fn write_summary(f: &mut fmt::Formatter<'_>, explanation: &Explanation) -> fmt::Result {
    match explanation.grade {
        Some(grade) => write!(f, "Grade: {grade}"),
        None => match (why_stuck(explanation.verdict), pointer(explanation.verdict)) {
            (why, Some(pointer)) => write!(f, "{}; {pointer}", why.trim_end_matches('.')),
            (why, None) => f.write_str(why),
        },
    }?;
    let mut before = "\nSteps: ";
    for (technique, times) in uses(explanation) {
        write!(f, "{}{technique} {times}", std::mem::replace(&mut before, ", "))?;
    }
    Ok(())
}

/// All fields but the steps.
pub fn summary_members<M: SerializeMap>(
    object: &mut M,
    explanation: &Explanation,
) -> Result<(), M::Error> {
    object.serialize_entry("verdict", &Text(explanation.verdict))?;
    object.serialize_entry("grade", &explanation.grade.map(Text))?;
    object.serialize_entry("effort", &explanation.effort)?;
    object.serialize_entry("techniques", &Object(|| uses(explanation)))
}

struct Explained(Explanation);

impl Display for Explained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.steps.len().to_string().len();
        for (step, number) in self.0.steps.iter().zip(1..) {
            writeln!(f, "{number:>width$}. [{}] {}", step.technique, step.text)?;
        }
        write_summary(f, &self.0)
    }
}

impl Finding for Explained {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        summary_members(object, &self.0)?;
        object.serialize_entry("steps", &Array(|| self.0.steps.iter().map(StepRecord::Whole)))
    }

    fn is_no(&self) -> bool {
        self.0.verdict == Verdict::None
    }
}

/// As much of a step as is shown.
#[derive(Clone, Copy)]
pub enum StepRecord<'a> {
    Rules(&'a Step),
    Method(&'a Step, &'a str),
    Whole(&'a Step),
}

impl<'a> StepRecord<'a> {
    pub fn sentence(self) -> Option<&'a str> {
        match self {
            Self::Rules(_) => None,
            Self::Method(_, method) => Some(method),
            Self::Whole(step) => Some(&step.text),
        }
    }

    pub fn members<M: SerializeMap>(self, object: &mut M) -> Result<(), M::Error> {
        let (Self::Rules(step) | Self::Method(step, _) | Self::Whole(step)) = self;
        object.serialize_entry("technique", &Text(step.technique))?;
        object.serialize_entry("because", &Array(|| step.because.iter().map(Text)))?;
        if let Self::Whole(_) = self {
            let narrows =
                || step.narrows.iter().map(|(cell, range)| (cell, [range.start(), range.end()]));
            object.serialize_entry("narrows", &Object(narrows))?;
        }
        self.sentence().map_or(Ok(()), |sentence| object.serialize_entry("text", sentence))
    }
}

impl Serialize for StepRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.members(&mut object)?;
        object.end()
    }
}
