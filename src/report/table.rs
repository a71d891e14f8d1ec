//! A table with totals as a puzzle: its system, with solutions and answers that are whole tables.

use std::fmt::{self, Display};
use std::io::Read;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::answer::Finding;
use super::findings::{self, Checked, Name, Span};
use super::json::{self, Array, Text};
use super::linear::Analyzed;
use super::puzzle::{Found, Spread};
use super::{Puzzle, Refusal};
use crate::linear::table::Figures;
use crate::linear::{Analysis, System, Table};
use crate::text::{self, Note, ReadError};
use crate::{Budget, Count, Grid, Infinite, Natural, Solutions, Stopped};

impl Puzzle for Table {
    type Solution = Grid<i128>;
    type Answer = Grid<i64>;
    type Unknown = usize;

    fn read_answer(&self, source: impl Read) -> Result<(Option<Grid<i64>>, Vec<Note>), ReadError> {
        text::read_table_answer(source, self)
    }

    fn count_mod(&self, modulus: &Natural, budget: &Budget) -> Result<Count, Stopped> {
        self.system().count_mod(modulus, budget)
    }

    fn solve(&self, budget: &Budget) -> Result<Option<Grid<i128>>, Stopped> {
        Ok(self.system().solve(budget)?.map(self.filling()))
    }

    fn solutions(
        &self,
        seed: Option<u64>,
        budget: &Budget,
    ) -> Result<Solutions<Grid<i128>>, Infinite> {
        Ok(self.system().solutions(seed, budget)?.converted(self.filling()))
    }

    fn marginals(&self, of: Option<&[usize]>, budget: &Budget) -> Result<Spread<usize>, Stopped> {
        self.system().marginals(Some(of.unwrap_or(&self.hidden())), budget)
    }

    fn analysis<'a>(&'a self, budget: &Budget) -> Found<impl Finding + use<'a>> {
        let name = |variable| self.is_hidden(variable).then(|| Name::of(self.name(variable)));
        let names = self.system().names();
        Ok(self.audit(budget).map(|analysis| Audit(Analyzed { names, name, analysis })))
    }

    fn faults(&self, cells: &Grid<i64>) -> Checked {
        self.violations(&cells.map(|&cell| cell.into())).into_iter().collect()
    }

    fn as_system(&self) -> Option<&System> {
        Some(self.system())
    }

    fn solution_with(&self, values: Vec<i128>) -> Option<Grid<i128>> {
        self.filled(&values)
    }

    fn unknown(&self, name: &str) -> Result<usize, Refusal> {
        self.system().unknown(name)
    }

    fn name(&self, variable: usize) -> impl Display {
        Name(self.system().names()[variable].clone(), self.label(variable))
    }

    fn shown(&self, cells: Grid<i128>) -> impl Display + Serialize {
        Filled(cells, &self.figures)
    }

    fn why_unbounded(&self, budget: &Budget) -> Option<String> {
        Some(self.system().unbounded(budget).ok()??.renamed(|it| self.label(it)).to_string())
    }
}

/// As text it has its totals, and as JSON it has none.
struct Filled<'a>(Grid<i128>, &'a Figures);

impl Display for Filled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Filled<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json::rows(&self.1.inner(&self.0)).serialize(serializer)
    }
}

/// The ranges of the hidden cells, and which of them have only one value.
struct Audit<'a, F>(Analyzed<'a, F>);

impl<F: Fn(usize) -> Option<Name>> Audit<'_, F> {
    fn has_solutions(&self) -> bool {
        !matches!(self.0.analysis, Analysis::None { .. })
    }

    fn disclosed(&self) -> impl Iterator<Item = Span<Name>> {
        self.0.spans().filter(|Span(_, low, high)| low.is_some() && low == high)
    }
}

impl<F: Fn(usize) -> Option<Name>> Display for Audit<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)?;
        match (self.disclosed().count(), self.0.spans().count()) {
            _ if !self.has_solutions() => Ok(()),
            (_, 0) => f.write_str("\n\nno cell is hidden"),
            (0, _) => f.write_str("\n\nno hidden cell is disclosed"),
            (some, all) if some == all => f.write_str("\n\nevery hidden cell is disclosed"),
            (some, all) => {
                let verb = if some == 1 { "is" } else { "are" };
                let heading = format!("\n\n{some} of the {all} hidden cells {verb} disclosed:");
                findings::write_ranges(f, heading, self.disclosed())
            }
        }
    }
}

impl<F: Fn(usize) -> Option<Name>> Finding for Audit<'_, F> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        self.0.members(object)?;
        let names = Array(|| self.disclosed().map(|span| Text(span.0)));
        if self.has_solutions() { object.serialize_entry("disclosed", &names) } else { Ok(()) }
    }
}
