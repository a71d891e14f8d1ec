//! Bounds on the cost of completing a table, from below and from above.
//!
//! The lower bound is a Lagrangian relaxation. Price a cell of x in a column of total c at
//! ln x! − x ln c. The price of a table then differs from its cost by a constant. Without the
//! columns' totals, each row is cheapest at the mode of a multinomial law. Those modes meet the
//! totals but for rounding, so the bound is close.
//!
//! A table's probability is also in proportion to the ways to deal each row's items into its cells,
//! and likewise each column's. Each further cell can only multiply those, which bounds the cost from
//! above. That is close where nearly all of each line is in one cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::base::bytes::Bytes;
use crate::fisher::logarithm::{Log, ln, ln_factorial, ln_factorials};
use crate::fisher::margins::Margins;
use crate::{Budget, Stopped};

/// So many neighbouring amounts are worked out together, as each follows from the one before.
const RUN: usize = 16;

/// How far the bounds are from the threshold, each on the path to a node where that is furthest.
#[derive(Clone, Copy)]
pub struct Slack {
    /// At 0 or less, every table counts.
    pub below: Log,
    /// By the ways of the rows and of the columns. If either is below 0, no table counts.
    pub above: [Log; 2],
}

impl Slack {
    /// Before the first cell.
    pub fn new(margins: &Margins, bound: &mut Bound, budget: &Budget) -> Result<Self, Stopped> {
        let of_cells = margins.threshold - margins.base;
        let mut below = of_cells;
        below -=
            bound.columns.iter().map(|&(total, ln_total)| Log::from(total) * ln_total).sum::<Log>();
        for &row in &margins.rows {
            budget.step()?;
            below -= bound.least(row);
        }
        let above =
            [&margins.rows, &margins.columns].map(|totals| ln_factorials(totals) - of_cells);
        Ok(Self { below, above })
    }

    pub fn include(&mut self, other: Self) {
        self.below = self.below.max(other.below);
        self.above = [0, 1].map(|at| self.above[at].max(other.above[at]));
    }
}

/// The columns from one on, each with its total and the logarithm of that.
pub struct Bound<'a> {
    columns: &'a [(u64, Log)],
    known: HashMap<u64, [Log; RUN], FixedState>,
}

pub fn price(x: u64, ln_column: Log) -> Log {
    ln_factorial(x) - Log::from(x) * ln_column
}

impl<'a> Bound<'a> {
    pub fn new(columns: &'a [(u64, Log)]) -> Self {
        Self { columns, known: HashMap::default() }
    }

    /// The least price of a row that has so much left for these columns. It is convex.
    #[inline]
    pub fn least(&mut self, left: u64) -> Log {
        let (columns, at) = (self.columns, left % RUN as u64);
        self.known.entry(left - at).or_insert_with(|| run(columns, left - at))[at as usize]
    }

    /// With the room to double.
    pub fn bytes(&self) -> Bytes {
        Bytes::block::<u8>(self.known.allocation_size()) * 3
    }
}

/// A mode gives each column at least its share rounded down, and each further unit to the column
/// where it is cheapest.
fn run(columns: &[(u64, Log)], start: u64) -> [Log; RUN] {
    let total: u128 = columns.iter().map(|&(column, _)| u128::from(column)).sum();
    let offer = |x: u64, ln_column| {
        Reverse((ln_factorial(x + 1) - ln_factorial(x) - ln_column, x + 1, ln_column))
    };
    let (mut placed, mut least) = (0, 0);
    let mut offers = BinaryHeap::from_iter(columns.iter().map(|&(column, ln_column)| {
        let x = (u128::from(start) * u128::from(column) / total) as u64;
        (placed, least) = (placed + x, least + price(x, ln_column));
        offer(x, ln_column)
    }));
    std::array::from_fn(|at| {
        while placed < start + at as u64 {
            let mut best = offers.peek_mut().expect("a column is left");
            let Reverse((rise, x, ln_column)) = *best;
            (placed, least, *best) = (placed + 1, least + rise, offer(x, ln_column));
        }
        least
    })
}

pub fn with_logarithms(columns: &[u64]) -> Vec<(u64, Log)> {
    columns.iter().map(|&column| (column, ln(column))).collect()
}
