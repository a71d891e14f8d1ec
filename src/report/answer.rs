//! What every report can do, and the frame that they share: a label, a heading, and being stopped.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::json::{self, Integer};
use crate::{PartStats, Stopped};

/// How a report is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// As it displays.
    Text,
    /// The same, but a solution shows each array with two subscripts as a grid.
    Pretty,
    /// As it serialises, on one line.
    Json,
}

/// What a report comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The question is answered. A count of 0 is an answer, and so is any verdict of an analysis.
    Answered,
    /// There is no solution to show, a checked answer is wrong, or a position has a mistake.
    No,
    /// The budget ran out.
    Stopped(Stopped),
}

/// The result of a verb. It displays as text without a final newline, and serialises as one object.
pub trait Report: Display + Serialize {
    /// What it comes to.
    fn outcome(&self) -> Outcome;

    /// Advice for the user that is no part of the result.
    fn note(&self) -> Option<&str>;

    /// How its parts were counted, if the budget [records that](crate::Budget::with_stats). It is
    /// in the JSON, but not in the text.
    fn stats(&self) -> &[PartStats] {
        &[]
    }

    /// Whether in text an empty line belongs between it and a report before it.
    fn is_set_apart(&self) -> bool;

    /// Writes it and a newline, in constant memory. For Pinemi solutions this is several times
    /// faster than displaying or serialising, and gives the same bytes.
    ///
    /// # Errors
    /// If writing fails.
    fn write(&self, format: Format, out: &mut impl Write) -> io::Result<()>;
}

/// What a verb found.
pub trait Finding: Display {
    /// The text in its place, if the budget ran out.
    const STOPPED: &'static str = "stopped";

    /// Adds its fields to the report's object.
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error>;

    fn is_no(&self) -> bool {
        false
    }

    /// Why it is less than was asked for.
    fn stopped(&self) -> Option<Stopped> {
        None
    }

    fn note(&self) -> Option<&str> {
        None
    }

    /// Writes the whole report by a way of its own, if it has one.
    fn write_quickly(&self, _: Frame, _: Format, _: &mut impl Write) -> Option<io::Result<()>> {
        None
    }
}

/// What stands around a finding.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// For JSON.
    pub label: Option<u64>,
    /// For text: a line above, with these words before the label.
    pub heading: Option<&'static str>,
    pub set_apart: bool,
}

pub struct Answer<F> {
    pub frame: Frame,
    pub finding: Result<F, Stopped>,
}

impl<F> Answer<F> {
    /// The answer about a puzzle that has no label.
    pub fn bare(finding: Result<F, Stopped>) -> Self {
        Self { frame: Frame { set_apart: true, ..Frame::default() }, finding }
    }
}

impl<F: Finding> Display for Answer<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((words, label)) = self.frame.heading.zip(self.frame.label) {
            writeln!(f, "{words}{label}")?;
        }
        match &self.finding {
            Ok(finding) => finding.fmt(f),
            Err(_) => f.write_str(F::STOPPED),
        }
    }
}

impl<F: Finding> Answer<F> {
    pub fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        if let Some(label) = self.frame.label {
            object.serialize_entry("label", &Integer(label.into()))?;
        }
        self.finding.iter().try_for_each(|finding| finding.members(object))?;
        match self.outcome() {
            Outcome::Answered | Outcome::No => Ok(()),
            Outcome::Stopped(why) => object.serialize_entry(
                "stopped",
                match why {
                    Stopped::Cancelled => "cancelled",
                    Stopped::Timeout => "timeout",
                    Stopped::Memory => "memory",
                    Stopped::Steps => "steps",
                    Stopped::OutOfReach => "limit",
                    Stopped::Unreliable => "unreliable",
                    Stopped::Unsuited => "method",
                    Stopped::Unbounded => "unbounded",
                },
            ),
        }
    }
}

impl<F: Finding> Serialize for Answer<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.members(&mut object)?;
        object.end()
    }
}

impl<F: Finding> Report for Answer<F> {
    fn outcome(&self) -> Outcome {
        match &self.finding {
            Ok(finding) if finding.is_no() => Outcome::No,
            Ok(finding) => finding.stopped().map_or(Outcome::Answered, Outcome::Stopped),
            Err(why) => Outcome::Stopped(*why),
        }
    }

    fn note(&self) -> Option<&str> {
        self.finding.as_ref().ok()?.note()
    }

    fn is_set_apart(&self) -> bool {
        self.frame.set_apart
    }

    fn write(&self, format: Format, out: &mut impl Write) -> io::Result<()> {
        if let Ok(finding) = &self.finding
            && let Some(written) = finding.write_quickly(self.frame, format, out)
        {
            return written;
        }
        match format {
            Format::Text => writeln!(out, "{self}"),
            Format::Pretty => writeln!(out, "{self:#}"),
            Format::Json => json::write_line(self, out),
        }
    }
}

/// The finding of a verb that has two.
pub enum Either<L, R> {
    Left(L),
    Right(R),
}

impl<L: Display, R: Display> Display for Either<L, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Left(left) => left.fmt(f),
            Self::Right(right) => right.fmt(f),
        }
    }
}

impl<L: Finding, R: Finding> Finding for Either<L, R> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        match self {
            Self::Left(left) => left.members(object),
            Self::Right(right) => right.members(object),
        }
    }
}

pub enum Nothing {}

impl Display for Nothing {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

impl Finding for Nothing {
    fn members<M: SerializeMap>(&self, _: &mut M) -> Result<(), M::Error> {
        match *self {}
    }
}
