//! Counts a part that is a tree at a cost that does not grow with its ranges.
//!
//! This is the method of `trees`, with each table of weights held as a piecewise polynomial. A
//! bound on one side adds a piece, but bounds on both sides can double them, so tables may still be
//! cheaper.

use std::ops::Range;

use dashu_int::UBig;
use dashu_int::ops::UnsignedAbs;

use super::super::part::Part;
use super::branches::{Branch, peel};
use super::piecewise::{Piecewise, Polynomial};
use crate::bytes::Bytes;
use crate::rng::Rng;
use crate::{Budget, Stopped};

pub struct WideTree {
    root: usize,
    root_end: i128,
    /// Children before their parents.
    branches: Vec<Branch>,
    /// For each variable, the running sums of its weights.
    sums: Vec<Piecewise>,
    pub bytes: Bytes,
}

/// Multiplying two coefficients costs about as much as this many entries of a table.
const ENTRIES_PER_PRODUCT: i128 = 4;

/// Why folding ended early.
enum Halt {
    TablesAreCheaper,
    Stopped(Stopped),
}

impl WideTree {
    /// `None` if the part is no tree, or if it `fits_tables` and they would take less work.
    pub fn new(part: &Part, fits_tables: bool, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let (core, branches) = peel(part);
        let &[root] = &core[..] else { return Ok(None) };
        let entries: i128 = part.widths.iter().sum();
        let allowance = if fits_tables { entries / ENTRIES_PER_PRODUCT } else { i128::MAX };
        match Self::fold(part, root, branches, allowance, budget) {
            Ok(tree) => Ok(Some(tree)),
            Err(Halt::TablesAreCheaper) => Ok(None),
            Err(Halt::Stopped(stopped)) => Err(stopped),
        }
    }

    fn fold(
        part: &Part,
        root: usize,
        branches: Vec<Branch>,
        mut allowance: i128,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let mut bytes = Bytes::ZERO;
        let mut admit = |coefficients: usize, piece: Bytes| {
            allowance -= (coefficients as i128 + 1).pow(2);
            bytes += piece;
            budget.step().and(budget.allow(bytes)).map_err(Halt::Stopped)?;
            if allowance < 0 { Err(Halt::TablesAreCheaper) } else { Ok(()) }
        };
        let end = |variable: usize| part.widths[variable] + 1;
        // A variable's weights until its children are folded in, and their running sums after that.
        let mut functions: Vec<_> = (0..part.len()).map(|_| Piecewise::one()).collect();
        for &Branch { variable, parent, below, above, .. } in &branches {
            functions[variable].accumulate(end(variable));
            let ends = [(&functions[variable], above + 1), (&functions[variable], -below)];
            let ways = Piecewise::combine(ends, end(parent), Polynomial::minus, &mut admit)?;
            let factors = [(&functions[parent], 0), (&ways, 0)];
            functions[parent] =
                Piecewise::combine(factors, end(parent), Polynomial::times, &mut admit)?;
        }
        functions[root].accumulate(end(root));
        Ok(Self { root, root_end: end(root), branches, sums: functions, bytes })
    }

    pub fn count(&self) -> UBig {
        self.sums[self.root].at(self.root_end).unsigned_abs()
    }

    pub fn draw(&self, rng: &mut Rng) -> Vec<i128> {
        let mut values = vec![0; self.sums.len()];
        values[self.root] = draw_within(&self.sums[self.root], 0..self.root_end, rng);
        for branch in self.branches.iter().rev() {
            values[branch.variable] =
                draw_within(&self.sums[branch.variable], branch.window(values[branch.parent]), rng);
        }
        values
    }
}

/// A value in proportion to the weights whose running sums these are.
fn draw_within(sums: &Piecewise, Range { mut start, mut end }: Range<i128>, rng: &mut Rng) -> i128 {
    let before = sums.at(start);
    let drawn = rng.below_big(&(sums.at(end) - &before).unsigned_abs()) + before;
    while end - start > 1 {
        let middle = start.midpoint(end);
        *if sums.at(middle) <= drawn { &mut start } else { &mut end } = middle;
    }
    start
}
