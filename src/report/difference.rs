//! The verbs of difference systems.

use std::fmt::{self, Display};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::answer::{Answer, Finding};
use super::json::{Array, Integer, Text};
use super::marginals::{Charts, answerable};
pub use super::parametric::{polynomial, sequence};
use super::unbounded::{unbounded, why_infinite};
use super::verbs::{self, Checked, Counted, Solved, Span};
use super::{Refusal, Report};
use crate::difference::{Analysis, System};
use crate::{Budget, Infinite, Natural, Solutions};

/// The number of solutions, modulo `modulus` unless that is 0.
pub fn count(system: &System, modulus: &Natural, budget: &Budget) -> impl Report + use<> {
    let count = system.count_mod(modulus, budget);
    Answer::bare(count.map(|count| Counted::exactly(count, || why_infinite(system, budget))))
}

/// One solution.
pub fn solve<'a>(system: &'a System, budget: &Budget) -> impl Report + use<'a> {
    Answer::bare(system.solve(budget).map(|values| point(system, values)))
}

/// A report for each solution, or one that there is none.
///
/// # Errors
/// If there are infinitely many.
pub fn list<'a>(
    system: &'a System,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<'a>, Refusal> {
    points(system.list(budget), system, budget)
}

/// Reports of uniform solutions without end, or one that there is none.
///
/// # Errors
/// If there are infinitely many.
pub fn sample<'a>(
    system: &'a System,
    seed: u64,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<'a>, Refusal> {
    points(system.sample(seed, budget), system, budget)
}

/// The constraints that conflict, or else each variable's range.
pub fn analyze<'a>(system: &'a System, budget: &Budget) -> impl Report + use<'a> {
    Answer::bare(
        system.analyze(budget).map(|analysis| Analyzed { names: system.names(), analysis }),
    )
}

/// How many solutions give the variables with these names, or all, each value.
///
/// # Errors
/// If there are infinitely many, a name is no variable's, or there are over a million values.
pub fn marginals<'a>(
    system: &'a System,
    of: Option<&[String]>,
    budget: &Budget,
) -> Result<impl Report + use<'a>, Refusal> {
    let index = |name: &String| {
        let stray = || {
            Refusal::NoUnknown(format!("`{}` is no variable of the system", name.escape_debug()))
        };
        system.index_of(&name.replace(' ', "")).ok_or_else(stray)
    };
    let of = of.map(|names| names.iter().map(index).collect::<Result<Vec<_>, _>>()).transpose()?;
    let found =
        answerable(system.marginals(of.as_deref(), budget), || why_infinite(system, budget))?;
    let name = |variable: usize| &system.names()[variable];
    Ok(Answer::bare(found.map(|marginals| Charts { marginals, name })))
}

/// What is wrong with some values, or with `None`, which claims that there is no solution.
pub fn check(system: &System, answer: Option<&[i128]>, budget: &Budget) -> impl Report + use<> {
    let Some(answer) = answer else {
        return Answer::bare(
            system.solve(budget).map(|solution| Checked::denial(solution.is_some())),
        );
    };
    let mut checked = Checked::default();
    system.violations(answer).for_each(|violation| checked.add(violation));
    Answer::bare(Ok(checked))
}

struct Point<'a> {
    names: &'a [String],
    values: Vec<i128>,
}

fn point(system: &System, values: Option<Vec<i128>>) -> Solved<Point<'_>> {
    Solved(values.map(|values| Point { names: system.names(), values }))
}

fn points<'a>(
    solutions: Result<Solutions<Vec<i128>>, Infinite>,
    system: &'a System,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<'a>, Refusal> {
    let solutions =
        solutions.map_err(|Infinite| Refusal::Infinite(why_infinite(system, budget)))?;
    Ok(verbs::or_none(solutions)
        .map(|values| Answer::bare(values.map(|values| point(system, values)))))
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

struct Analyzed<'a> {
    names: &'a [String],
    analysis: Analysis,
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
