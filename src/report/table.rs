//! A table with totals as a puzzle: its system, with solutions and answers that are whole tables.

use std::fmt::{self, Display};
use std::io::Read;

use serde::ser::{Serialize, Serializer};

use super::answer::Finding;
use super::findings::Checked;
use super::json::{Array, Integer};
use super::puzzle::{Found, Spread};
use super::{Puzzle, Refusal};
use crate::linear::{System, Table};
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
        self.system().marginals(of, budget)
    }

    fn analysis<'a>(&'a self, budget: &Budget) -> Found<impl Finding + use<'a>> {
        self.system().analysis(budget)
    }

    fn faults(&self, cells: &Grid<i64>) -> Checked {
        self.violations(&cells.map(|&cell| cell.into())).into_iter().collect()
    }

    fn as_system(&self) -> Option<&System> {
        Some(self.system())
    }

    fn solution_with(&self, values: Vec<i128>) -> Option<Grid<i128>> {
        Some(self.filling()(values))
    }

    fn unknown(&self, name: &str) -> Result<usize, Refusal> {
        self.system().unknown(name)
    }

    fn name(&self, variable: usize) -> impl Display {
        self.system().name(variable)
    }

    fn shown(&self, cells: Grid<i128>) -> impl Display + Serialize {
        Filled(cells)
    }

    fn why_unbounded(&self, budget: &Budget) -> Option<String> {
        self.system().why_unbounded(budget)
    }
}

/// As text it has its totals, and as JSON it has none.
struct Filled(Grid<i128>);

impl Display for Filled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Filled {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = self.0.rows().take(self.0.height() - 1);
        serializer.collect_seq(
            rows.map(|row| Array(move || row[..row.len() - 1].iter().copied().map(Integer))),
        )
    }
}
