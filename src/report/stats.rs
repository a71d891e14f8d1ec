//! A report together with what its budget has recorded of the methods.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::answer::{Answer, Finding, Nothing};
use super::json::{self, Integer, Text};
use super::{Format, Outcome, Report};
use crate::{Budget, MethodStats, PartStats, Stopped};

/// The report of work that was stopped from outside, or before it had a puzzle in hand.
pub fn stopped(why: Stopped, budget: &Budget) -> impl Report + use<> {
    Answer::<Nothing>::bare(Err(why)).with_stats(budget)
}

pub struct WithStats<F> {
    answer: Answer<F>,
    stats: Option<Vec<PartStats>>,
}

impl<F> Answer<F> {
    /// Takes the stats from the budget, so that the next report has only its own.
    pub fn with_stats(self, budget: &Budget) -> WithStats<F> {
        WithStats { answer: self, stats: budget.take_stats() }
    }
}

impl<F: Finding> Display for WithStats<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.answer.fmt(f)
    }
}

impl<F: Finding> Serialize for WithStats<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.answer.members(&mut object)?;
        self.stats.iter().try_for_each(|stats| object.serialize_entry("stats", stats))?;
        object.end()
    }
}

impl<F: Finding> Report for WithStats<F> {
    fn outcome(&self) -> Outcome {
        self.answer.outcome()
    }

    fn note(&self) -> Option<&str> {
        self.answer.note()
    }

    fn stats(&self) -> &[PartStats] {
        self.stats.as_deref().unwrap_or_default()
    }

    fn is_set_apart(&self) -> bool {
        self.answer.is_set_apart()
    }

    fn write(&self, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Text | Format::Pretty => self.answer.write(format, out),
            Format::Json => json::write_line(self, out),
        }
    }
}

impl Serialize for PartStats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("variables", &self.variables)?;
        object.serialize_entry("constraints", &self.constraints)?;
        object.serialize_entry("method", &self.winner().map(Text))?;
        object.serialize_entry("methods", &self.methods)?;
        object.end()
    }
}

impl Serialize for MethodStats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("method", &Text(self.method))?;
        object.serialize_entry("status", &Text(self.status))?;
        object.serialize_entry("work", &Integer(self.work.into()))?;
        object.serialize_entry("memory", &Integer(self.memory.into()))?;
        object.end()
    }
}
