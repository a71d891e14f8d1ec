//! The verbs of tables with totals that show or take a whole table. For the others, give
//! [`Table::system`] to those of [`sums`](super::sums).

use std::fmt::{self, Display};

use serde::ser::{Serialize, Serializer};

use super::json::{Array, Integer};
use super::sums::{answer, denial, each};
use super::verbs::Solved;
use super::{Refusal, Report};
use crate::sums::Table;
use crate::{Budget, Grid};

/// One way to fill it.
///
/// # Errors
/// If a variable lacks a bound.
pub fn solve(table: &Table, budget: &Budget) -> Result<impl Report + use<>, Refusal> {
    answer(table.system().solve(budget).map(|values| filled(table, values)))
}

/// A report for each way to fill it, or one that there is none.
///
/// # Errors
/// If a variable lacks a bound.
pub fn list<'a>(
    table: &'a Table,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<'a>, Refusal> {
    each(table.system().list(budget), table.system(), budget, |values| filled(table, values))
}

/// Reports of uniform ways to fill it without end, or one that there is none.
///
/// # Errors
/// If a variable lacks a bound.
pub fn sample<'a>(
    table: &'a Table,
    seed: u64,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<'a>, Refusal> {
    each(table.system().sample(seed, budget), table.system(), budget, |values| {
        filled(table, values)
    })
}

/// What is wrong with some cells, with their totals or without, or with `None`, which claims that
/// there is no solution.
///
/// # Errors
/// If that is claimed, and a variable lacks a bound.
pub fn check(
    table: &Table,
    claimed: Option<&Grid<i64>>,
    budget: &Budget,
) -> Result<impl Report + use<>, Refusal> {
    answer(claimed.map_or_else(
        || denial(table.system(), budget),
        |cells| Ok(table.faults(&cells.map(|&cell| cell.into())).into_iter().collect()),
    ))
}

/// As text it has its totals, and as JSON it has none.
struct Filled(Grid<i128>);

fn filled(table: &Table, values: Option<Vec<i128>>) -> Solved<Filled> {
    Solved(values.map(|values| Filled(table.filled(&values).expect("it is a solution"))))
}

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
