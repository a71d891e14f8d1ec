//! Counts a part that is a tree at a cost that does not grow with its ranges.
//!
//! It takes running sums from the leaves, with each table of weights held as a piecewise
//! polynomial. A bound on one side adds a piece, but bounds on both sides can double them.

mod function;

use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use dashu_int::ops::UnsignedAbs;

use super::branches::{Branch, peel};
use crate::base::bytes::Bytes;
use crate::engines::portfolio::{Counted, Goal, Method, Progress, Turn, Work};

use super::part::Part;
use crate::base::rng::Rng;
use crate::{Budget, Stopped};
use function::{Function, Polynomial};

/// Multiplying two coefficients.
const PRODUCT: Work = 2;

pub struct Piecewise {
    goal: Goal,
    part: Arc<Part>,
    /// Children before their parents.
    branches: Vec<Branch>,
    /// How many of them are folded into their parents.
    folded: usize,
    /// A variable's weights until its children are folded in, and their running sums after that.
    functions: Vec<Function>,
    work: Work,
    bytes: Bytes,
}

impl Piecewise {
    pub fn new(part: Arc<Part>, goal: Goal) -> Self {
        Self {
            goal,
            part,
            branches: Vec::new(),
            folded: 0,
            functions: Vec::new(),
            work: 0,
            bytes: Bytes::ZERO,
        }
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
        let ways = Function::combine(ends, end, Polynomial::minus, &mut admit)?;
        let factors = [(&functions[parent], 0), (&ways, 0)];
        functions[parent] = Function::combine(factors, end, Polynomial::times, &mut admit)?;
        Ok(())
    }
}

impl Method for Piecewise {
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        if self.functions.is_empty() {
            if !self.part.may_be_tree() {
                return Ok(Progress::Unsuited);
            }
            let (core, branches) = peel(&self.part);
            if core.len() > 1 {
                return Ok(Progress::Unsuited);
            }
            self.branches = branches;
            self.functions = (0..self.part.len()).map(|_| Function::one()).collect();
        }
        while let Some(&branch) = self.branches.get(self.folded) {
            if self.work > turn.allowance {
                return Ok(Progress::Paused);
            }
            self.fold(branch, budget)?;
            self.folded += 1;
            budget.set_progress(self.folded as f64 / self.branches.len() as f64);
        }
        let root = self.branches.last().expect("a tree has a branch").parent;
        let end = self.end(root);
        self.functions[root].accumulate(end);
        let count = self.functions[root].at(end).unsigned_abs();
        let Goal::Draws { .. } = self.goal else {
            return Ok(Progress::Counted(Counted::of(count)));
        };

        let (branches, functions) = (take(&mut self.branches), take(&mut self.functions));
        let tables = self.bytes;
        Ok(Progress::Counted(Counted::with_draws(count, tables, move |rng, budget| {
            let mut values = vec![0; functions.len()];
            values[root] = draw_within(&functions[root], 0..end, rng);
            for branch in branches.iter().rev() {
                budget.step()?;
                let window = branch.window(values[branch.parent]);
                values[branch.variable] = draw_within(&functions[branch.variable], window, rng);
            }
            Ok(values)
        })))
    }

    fn work(&self) -> Work {
        self.work
    }

    fn bytes(&self) -> Bytes {
        self.bytes
    }
}

/// A value in proportion to the weights whose running sums these are.
fn draw_within(sums: &Function, Range { mut start, mut end }: Range<i128>, rng: &mut Rng) -> i128 {
    let before = sums.at(start);
    let drawn = rng.below_big(&(sums.at(end) - &before).unsigned_abs()) + before;
    while end - start > 1 {
        let middle = start.midpoint(end);
        *if sums.at(middle) <= drawn { &mut start } else { &mut end } = middle;
    }
    start
}
