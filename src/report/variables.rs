//! Findings about named variables, for difference systems and sums.

use std::fmt::{self, Display};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Refusal;
use super::answer::Finding;
use super::json::{Array, Integer, Text};
use super::verbs::{self, Solved, Span};
use crate::difference::{Analysis, Names};

/// The indices of the variables with these names.
pub fn indices(names: &Names, of: Option<&[String]>) -> Result<Option<Vec<usize>>, Refusal> {
    let index = |name: &String| {
        let stray = || {
            Refusal::NoUnknown(format!("`{}` is no variable of the system", name.escape_debug()))
        };
        names.index_of(&name.replace(' ', "")).ok_or_else(stray)
    };
    of.map(|of| of.iter().map(index).collect()).transpose()
}

fn unbounded(name: &str, low: Option<i128>, high: Option<i128>) -> String {
    let lacking = match (low, high) {
        (Some(_), _) => "upper",
        (_, Some(_)) => "lower",
        _ => "lower or upper",
    };
    format!("{name} has no {lacking} bound")
}

/// Why there are infinitely many solutions, from the analysis if there is one.
pub fn why_infinite<E>(names: &[String], analysis: Result<Analysis, E>) -> String {
    match analysis {
        Ok(Analysis::Infinite { variable, low, high, .. }) => {
            unbounded(&names[variable], low, high)
        }
        _ => "a variable is unbounded".into(),
    }
}

pub struct Point<'a> {
    names: &'a [String],
    values: Vec<i128>,
}

pub fn point(names: &[String], values: Option<Vec<i128>>) -> Solved<Point<'_>> {
    Solved(values.map(|values| Point { names, values }))
}

impl Display for Point<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for (name, value) in self.names.iter().zip(&self.values) {
            f.write_str(std::mem::replace(&mut separator, "\n"))?;
            write!(f, "{name} = {value}")?;
        }
        Ok(())
    }
}

impl Serialize for Point<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.names.iter().zip(self.values.iter().copied().map(Integer)))
    }
}

pub struct Analyzed<'a> {
    pub names: &'a [String],
    pub analysis: Analysis,
}

impl Analyzed<'_> {
    fn spans(&self) -> impl Iterator<Item = Span<&String>> {
        let (closed, open) = match &self.analysis {
            Analysis::Finite { ranges } => (&ranges[..], &[][..]),
            Analysis::Infinite { ranges, .. } => (&[][..], &ranges[..]),
            Analysis::None { .. } => (&[][..], &[][..]),
        };
        let ends = closed
            .iter()
            .map(|range| (Some(*range.start()), Some(*range.end())))
            .chain(open.iter().copied());
        self.names.iter().zip(ends).map(|(name, (low, high))| Span(name, low, high))
    }
}

impl Display for Analyzed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = self.analysis.verdict();
        match self.analysis {
            Analysis::None { ref conflict } => write!(f, "{verdict}\n{conflict}"),
            Analysis::Infinite { variable, low, high, .. } => {
                let why = unbounded(&self.names[variable], low, high);
                verbs::write_ranges(f, format_args!("{verdict}\n{why}"), self.spans())
            }
            Analysis::Finite { .. } => verbs::write_ranges(f, verdict, self.spans()),
        }
    }
}

impl Finding for Analyzed<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("verdict", &Text(self.analysis.verdict()))?;
        match self.analysis {
            Analysis::None { ref conflict } => {
                object.serialize_entry("why", &Text(conflict))?;
                object.serialize_entry(
                    "conflict",
                    &Array(|| conflict.lines().map(|line| Integer(line.into()))),
                )
            }
            Analysis::Infinite { variable, low, high, .. } => {
                object.serialize_entry("why", &unbounded(&self.names[variable], low, high))?;
                object.serialize_entry("free", &self.names[variable])?;
                object.serialize_entry("ranges", &verbs::ranges(|| self.spans()))
            }
            Analysis::Finite { .. } => {
                object.serialize_entry("ranges", &verbs::ranges(|| self.spans()))
            }
        }
    }
}
