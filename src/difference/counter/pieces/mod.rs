//! Counts a part that is a tree at a cost that does not grow with its ranges.
//!
//! It takes running sums from the leaves, with each table of weights held as a piecewise
//! polynomial. A bound on one side adds a piece, but bounds on both sides can double them.

mod piecewise;

use std::ops::Range;
use std::sync::Arc;

use dashu_int::ops::UnsignedAbs;

use super::branches::{Branch, peel};
use super::method::{Method, Progress, Sampler, Work};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::base::rng::Rng;
use crate::difference::part::Part;
use crate::{Budget, Stopped};
use piecewise::{Piecewise, Polynomial};

/// Up to this width, a tree's tables are too quick for anything else to be worth a try.
const NARROW: i128 = 100;
/// Multiplying two coefficients.
const PRODUCT: Work = 2;
/// Peeling a part and a first function for each variable take this many times its room.
const PEELING: usize = 3;

pub struct Pieces<R> {
    ring: R,
    part: Arc<Part>,
    /// Children before their parents.
    branches: Vec<Branch>,
    /// How many of them are folded into their parents.
    folded: usize,
    /// A variable's weights until its children are folded in, and their running sums after that.
    functions: Vec<Piecewise>,
    work: Work,
    bytes: Bytes,
}

impl<R> Pieces<R> {
    pub fn new(ring: R, part: Arc<Part>) -> Self {
        Self {
            ring,
            part,
            branches: Vec::new(),
            folded: 0,
            functions: Vec::new(),
            work: 0,
            bytes: Bytes::ZERO,
        }
    }

    fn root(&self) -> usize {
        self.branches.last().expect("a tree has a branch").parent
    }

    fn end(&self, variable: usize) -> i128 {
        self.part.widths[variable] + 1
    }

    fn fold(
        &mut self,
        Branch { variable, parent, below, above, .. }: Branch,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let (own_end, end) = (self.end(variable), self.end(parent));
        let mut admit = |coefficients: usize, piece: Bytes| {
            self.work += (coefficients as Work + 1).pow(2) * PRODUCT;
            self.bytes += piece;
            budget.step().and(budget.allow(self.bytes))
        };
        let functions = &mut self.functions;
        functions[variable].accumulate(own_end);
        let ends = [(&functions[variable], above + 1), (&functions[variable], -below)];
        let ways = Piecewise::combine(ends, end, Polynomial::minus, &mut admit)?;
        let factors = [(&functions[parent], 0), (&ways, 0)];
        functions[parent] = Piecewise::combine(factors, end, Polynomial::times, &mut admit)?;
        Ok(())
    }
}

impl<R: Ring> Method<R::Value> for Pieces<R> {
    fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<R::Value>, Stopped> {
        if self.functions.is_empty() {
            if self.part.widest() <= NARROW || !self.part.may_be_tree() {
                return Ok(Progress::Unsuited);
            }
            self.bytes = self.part.bytes() * PEELING;
            budget.allow(self.bytes)?;
            let (core, branches) = peel(&self.part);
            if core.len() > 1 {
                return Ok(Progress::Unsuited);
            }
            self.branches = branches;
            self.functions = (0..self.part.len()).map(|_| Piecewise::one()).collect();
        }
        while let Some(&branch) = self.branches.get(self.folded) {
            if self.work > allowance {
                return Ok(Progress::Paused);
            }
            self.fold(branch, budget)?;
            self.folded += 1;
        }
        let (root, end) = (self.root(), self.end(self.root()));
        self.functions[root].accumulate(end);
        Ok(Progress::Counted(self.ring.of_big(&self.functions[root].at(end).unsigned_abs())))
    }

    fn bytes(&self) -> Bytes {
        self.bytes
    }
}

impl Sampler for Pieces<Exact> {
    fn draw(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Vec<i128>, Stopped> {
        let (root, mut values) = (self.root(), vec![0; self.functions.len()]);
        values[root] = draw_within(&self.functions[root], 0..self.end(root), rng);
        for branch in self.branches.iter().rev() {
            budget.step()?;
            let window = branch.window(values[branch.parent]);
            values[branch.variable] = draw_within(&self.functions[branch.variable], window, rng);
        }
        Ok(values)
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
