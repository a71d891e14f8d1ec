//! Counts without visiting each solution: independent parts multiply, and equal parts are counted once.

use dashu_int::UBig;

use super::residual::Residual;
use super::shapes::Shapes;
use super::{Lister, Range, State, System, order, relaxation, values};
use crate::rng::Rng;
use crate::{Budget, Stopped};

/// A count that branches more often than this is worth preparing for.
const QUICK_BRANCHES: u64 = 3000;
/// Up to this many solutions, finding each is a surer way to a limit than counting.
const WORTH_LISTING: u64 = 200;

pub fn count(system: &System, budget: &Budget) -> Result<UBig, Stopped> {
    Ok(Tally::of(system, None, budget)?.map_or(UBig::ZERO, |tally| tally.count))
}

/// The count of a system that has solutions, unless it takes more than a few seconds' worth of branches.
pub fn count_if_easy(system: &System, budget: &Budget) -> Result<Option<UBig>, Stopped> {
    const PATIENCE: u64 = 30_000_000;
    match Tally::with_effort(system, None, PATIENCE / system.ranges.len().max(1) as u64, budget) {
        Err(Stopped::Memory) => Ok(None),
        result => Ok(result?.map(|tally| tally.count)),
    }
}

pub fn count_up_to(system: &System, limit: u64, budget: &Budget) -> Result<u64, Stopped> {
    let mut lister = Lister::new(system);
    for found in 0..limit.min(WORTH_LISTING) {
        if lister.next(budget)?.is_none() {
            return Ok(found);
        }
    }
    if limit <= WORTH_LISTING {
        return Ok(limit);
    }
    let count = Tally::of(system, Some(limit.into()), budget)?.map_or(UBig::ZERO, |tally| tally.count);
    Ok(u64::try_from(count).map_or(limit, |count| count.min(limit)))
}

/// A finished count, with the tables from which solutions can be drawn.
pub struct Tally {
    residual: Residual,
    state: State,
    shapes: Shapes,
    /// Counts that reach this may stop short of the truth.
    cap: Option<UBig>,
    pub count: UBig,
}

/// A product of parts, being counted. Below the top, they are what one value of a cell leaves of a larger part.
struct Frame {
    parts: Vec<usize>,
    product: UBig,
}

/// A part whose first cell is being tried at each value.
struct Branch {
    shape: usize,
    mark: usize,
    untried: std::ops::RangeInclusive<u8>,
    sum: UBig,
}

impl Tally {
    /// `None` if there is no solution.
    pub fn of(system: &System, cap: Option<UBig>, budget: &Budget) -> Result<Option<Self>, Stopped> {
        Self::with_effort(system, cap, u64::MAX, budget)
    }

    /// Also `None` if it needs more than this many branches.
    fn with_effort(
        system: &System,
        cap: Option<UBig>,
        branches: u64,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let Some(mut state) = State::new(system) else { return Ok(None) };
        if state.ranges().len() >= relaxation::WORTHWHILE && relaxation::tighten(&mut state, budget)?.is_none() {
            return Ok(None);
        }
        let mut tally = Self::within(&state, cap.clone(), QUICK_BRANCHES, budget)?;
        // The counter does not learn from dead ends, so the search first removes the values that lead only to them.
        if tally.is_none() && values::narrow(&mut state, budget)?.is_some() {
            tally = Self::within(&state, cap, branches, budget)?;
        }
        Ok(tally.filter(|tally| !tally.count.is_zero()))
    }

    /// `None` if it needs more than this many branches.
    fn within(state: &State, cap: Option<UBig>, branches: u64, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let residual = Residual::of(state);
        let Some(state) = State::new(&residual.system) else { return Ok(None) };
        let shapes = Shapes::new(order::ranks(&residual.system), residual.system.sums.len());
        let mut tally = Self { residual, state, shapes, cap, count: UBig::ZERO };
        let parts = tally.shapes.split(None, &tally.state);
        Ok(tally.product(parts, branches, budget)?.map(|count| Self { count, ..tally }))
    }

    /// The product of these parts' counts. It keeps its own stack, as a part can have 10,000 cells.
    fn product(&mut self, parts: Vec<usize>, mut branches: u64, budget: &Budget) -> Result<Option<UBig>, Stopped> {
        let mut frame = Frame { parts, product: UBig::ONE };
        let mut stack: Vec<(Frame, Branch)> = Vec::new();
        loop {
            let (mut outer, mut branch) = match frame.parts.pop().filter(|_| !frame.product.is_zero()) {
                Some(shape) => match self.shapes.count(shape, &self.state) {
                    Some(known) => {
                        frame.product *= known;
                        continue;
                    }
                    None if branches == 0 => return Ok(None),
                    None => {
                        branches -= 1;
                        budget.step().and_then(|()| budget.allow(self.shapes.bytes))?;
                        (frame, self.branch(shape))
                    }
                },
                None => match stack.pop() {
                    Some((outer, branch)) => (outer, Branch { sum: branch.sum + frame.product, ..branch }),
                    None => return Ok(Some(frame.product)),
                },
            };
            frame = match self.next_value(&mut branch) {
                Some(parts) => {
                    stack.push((outer, branch));
                    Frame { parts, product: UBig::ONE }
                }
                None => {
                    outer.product *= &branch.sum;
                    self.shapes.store(branch.shape, &self.state, branch.sum);
                    outer
                }
            };
        }
    }

    fn branch(&self, shape: usize) -> Branch {
        let cell = self.shapes.shapes[shape].cells[0] as usize;
        Branch { shape, mark: self.state.mark(), untried: self.state.ranges()[cell].values(), sum: UBig::ZERO }
    }

    /// Sets the branch's cell to its next value that propagates, and returns the parts that are left.
    fn next_value(&mut self, branch: &mut Branch) -> Option<Vec<usize>> {
        let cell = self.shapes.shapes[branch.shape].cells[0] as usize;
        loop {
            self.state.undo(branch.mark);
            let value = branch.untried.next().filter(|_| self.cap.as_ref().is_none_or(|cap| branch.sum < *cap))?;
            if self.state.restrict(cell, Range::only(value)) {
                return Some(self.shapes.split(Some(branch.shape), &self.state));
            }
        }
    }

    /// A uniformly drawn solution. The count must have had no cap.
    pub fn draw(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Vec<u8>, Stopped> {
        let mut parts = self.shapes.split(None, &self.state);
        while let Some(shape) = parts.pop() {
            // A part that took its count from an equal one may itself still have to be counted.
            let mut index = rng.below_big(&self.product(vec![shape], u64::MAX, budget)?.unwrap_or_default());
            let mut branch = self.branch(shape);
            while let Some(rest) = self.next_value(&mut branch) {
                let ways = self.product(rest.clone(), u64::MAX, budget)?.unwrap_or_default();
                if index < ways {
                    parts.extend(rest);
                    break;
                }
                index -= ways;
            }
        }
        let values: Vec<_> = self.state.ranges().iter().map(|range| range.low).collect();
        self.state.undo(0);
        Ok(self.residual.lift(&values))
    }
}
