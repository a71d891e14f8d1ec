//! Systems of sums and of differences, as puzzles.

use std::fmt::{self, Display};

use foldhash::HashSet;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::answer::Finding;
use super::findings::{self, Checked, Span};
use super::json::{Array, Integer, Text};
use super::puzzle::{Found, Spread};
use super::{Puzzle, Refusal};
use crate::linear::{Analysis, Names, System, Unbounded};
use crate::text::{self, Note, ReadError};
use crate::{Budget, Count, Infinite, Natural, Solutions, Stopped};
use std::io::Read;

impl<S: AsRef<System> + Display> Puzzle for S {
    type Solution = Vec<i128>;
    type Answer = Vec<i128>;
    type Unknown = usize;

    fn read_answer(&self, source: impl Read) -> Result<(Option<Vec<i128>>, Vec<Note>), ReadError> {
        Ok((text::read_answer(source, &self.as_ref().names)?, Vec::new()))
    }

    fn count_mod(&self, modulus: &Natural, budget: &Budget) -> Result<Count, Stopped> {
        self.as_ref().count_mod(modulus, budget)
    }

    fn solve(&self, budget: &Budget) -> Result<Option<Vec<i128>>, Stopped> {
        self.as_ref().solve(budget)
    }

    fn solutions(
        &self,
        seed: Option<u64>,
        budget: &Budget,
    ) -> Result<Solutions<Vec<i128>>, Infinite> {
        seed.map_or_else(|| self.as_ref().list(budget), |seed| self.as_ref().sample(seed, budget))
    }

    fn marginals(&self, of: Option<&[usize]>, budget: &Budget) -> Result<Spread<usize>, Stopped> {
        self.as_ref().marginals(of, budget)
    }

    fn analysis<'a>(&'a self, budget: &Budget) -> Found<impl Finding + use<'a, S>> {
        let names = self.as_ref().names();
        let name = |variable: usize| Some(&names[variable]);
        Ok(self.as_ref().analyze(budget).map(|analysis| Analyzed { names, name, analysis }))
    }

    fn faults(&self, answer: &Vec<i128>) -> Checked {
        self.as_ref().violations(answer).collect()
    }

    fn as_system(&self) -> Option<&System> {
        Some(self.as_ref())
    }

    fn solution_with(&self, values: Vec<i128>) -> Option<Vec<i128>> {
        Some(values)
    }

    fn unknown(&self, name: &str) -> Result<usize, Refusal> {
        let stray = || format!("`{}` is no variable of the system", name.escape_debug());
        self.as_ref()
            .names
            .index_of(&name.replace(' ', ""))
            .ok_or_else(|| Refusal::NoUnknown(stray()))
    }

    fn name(&self, variable: usize) -> impl Display {
        &self.as_ref().names()[variable]
    }

    fn shown(&self, values: Vec<i128>) -> impl Display + Serialize {
        Point { names: &self.as_ref().names, values }
    }

    fn why_unbounded(&self, budget: &Budget) -> Option<String> {
        Some(self.as_ref().unbounded(budget).ok()??.to_string())
    }
}

struct Point<'a> {
    names: &'a Names,
    values: Vec<i128>,
}

/// The alternate form has grids, with a dot where an array lacks a member.
impl Display for Point<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grids, mut separator) =
            (if f.alternate() { self.names.grids() } else { Vec::new() }, "");
        let in_grids: HashSet<_> = grids.iter().flat_map(|it| it.1.values()).flatten().collect();
        for (variable, (name, value)) in self.names.all().iter().zip(&self.values).enumerate() {
            if !in_grids.contains(&variable) {
                write!(f, "{}{name} = {value}", std::mem::replace(&mut separator, "\n"))?;
            }
        }
        for (array, grid) in &grids {
            let cells = grid.map(|cell| cell.map_or(".".into(), |it| self.values[it].to_string()));
            let width = cells.values().iter().map(String::len).fold(0, usize::max);
            write!(f, "{}{array} =", std::mem::replace(&mut separator, "\n"))?;
            for row in cells.rows() {
                f.write_str("\n ")?;
                row.iter().try_for_each(|cell| write!(f, " {cell:>width$}"))?;
            }
        }
        Ok(())
    }
}

impl Serialize for Point<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(self.names.all().iter().zip(self.values.iter().copied().map(Integer)))
    }
}

pub struct Analyzed<'a, F> {
    pub names: &'a [String],
    /// What a variable is called, unless it is left out.
    pub name: F,
    pub analysis: Analysis,
}

impl<N: Display, F: Fn(usize) -> Option<N>> Analyzed<'_, F> {
    fn unbounded(&self) -> Unbounded {
        let found = Unbounded::of(&self.analysis, self.names).expect("there are infinitely many");
        found.renamed(|it| format!("{:#}", (self.name)(it).expect("all others have bounds")))
    }

    pub fn spans(&self) -> impl Iterator<Item = Span<N>> {
        let (closed, open) = match &self.analysis {
            Analysis::Finite { ranges } => (&ranges[..], &[][..]),
            Analysis::Infinite { ranges, .. } => (&[][..], &ranges[..]),
            Analysis::None { .. } => (&[][..], &[][..]),
        };
        let ends = closed
            .iter()
            .map(|range| (Some(*range.start()), Some(*range.end())))
            .chain(open.iter().copied());
        ends.enumerate().filter_map(|(it, (low, high))| Some(Span((self.name)(it)?, low, high)))
    }
}

impl<N: Display, F: Fn(usize) -> Option<N>> Display for Analyzed<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = self.analysis.verdict();
        match self.analysis {
            Analysis::None { ref conflict } => write!(f, "{verdict}\n{conflict}"),
            Analysis::Infinite { .. } => {
                let why = self.unbounded();
                findings::write_ranges(f, format_args!("{verdict}\n{why}"), self.spans())
            }
            Analysis::Finite { .. } => findings::write_ranges(f, verdict, self.spans()),
        }
    }
}

impl<N: Display, F: Fn(usize) -> Option<N>> Finding for Analyzed<'_, F> {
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
            Analysis::Infinite { variable, .. } => {
                object.serialize_entry("why", &Text(self.unbounded()))?;
                object.serialize_entry("free", &self.names[variable])?;
                object.serialize_entry("ranges", &findings::ranges(|| self.spans()))
            }
            Analysis::Finite { .. } => {
                object.serialize_entry("ranges", &findings::ranges(|| self.spans()))
            }
        }
    }
}
