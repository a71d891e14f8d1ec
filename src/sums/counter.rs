//! Counts without visiting each solution, by component caching as #SAT solvers do: independent
//! parts multiply, and equal parts are counted once.

use std::ops::RangeInclusive;

use dashu_int::UBig;

use super::residual::Residual;
use super::shapes::{self, Shapes};
use super::trace::{Node, Trace};
use super::{Lister, Range, State, System, order, relaxation, values};
use crate::rng::Rng;
use crate::{Budget, Distribution, Stopped};

/// A count that branches more often than this is worth preparing for.
const QUICK_BRANCHES: u64 = 3000;
/// Up to this many solutions, finding each is a surer way to a limit than counting.
const WORTH_LISTING: u64 = 200;
/// Branches times cells that take a few seconds.
const EASY_EFFORT: u64 = 30_000_000;

pub fn count(system: &System, budget: &Budget) -> Result<UBig, Stopped> {
    Ok(Tally::of(system, None, budget)?.map_or(UBig::ZERO, |tally| tally.count))
}

/// The count, unless it takes more than a few seconds or more memory than there is.
pub fn count_if_easy(system: &System, budget: &Budget) -> Result<Option<UBig>, Stopped> {
    let branches = EASY_EFFORT / system.ranges.len().max(1) as u64;
    Ok(match budget.if_it_fits(Tally::attempt(system, &Goal::Count, branches, budget))? {
        Some(Attempt::Counted(tally)) => Some(tally.count),
        Some(Attempt::Impossible) => Some(UBig::ZERO),
        Some(Attempt::GaveUp) | None => None,
    })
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
    let count =
        Tally::of(system, Some(limit.into()), budget)?.map_or(UBig::ZERO, |tally| tally.count);
    Ok(u64::try_from(count).map_or(limit, |count| count.min(limit)))
}

/// The count and each cell's marginals, or `None` if there is no solution.
pub fn marginals(
    system: &System,
    budget: &Budget,
) -> Result<Option<(UBig, Vec<Distribution>)>, Stopped> {
    let Some(tally) = Tally::finish(system, &Goal::Marginals, budget)? else { return Ok(None) };
    let Tally { residual, state, trace, count, .. } = tally;
    let open = trace.expect("it was traced").marginals(&state, budget)?;
    let mut open = residual.cells.iter().zip(open).peekable();
    let distribution = |(cell, range): (usize, &Range)| {
        let counts = open.next_if(|&(&next, _)| next == cell).map(|(_, counts)| counts);
        Distribution::new(range.low.into(), counts.unwrap_or_else(|| vec![count.clone()]))
    };
    let distributions = residual.ranges.iter().enumerate().map(distribution).collect();
    Ok(Some((count, distributions)))
}

enum Goal {
    Count,
    CountUpTo(UBig),
    Marginals,
}

/// A finished count above 0, with the tables from which solutions can be drawn.
pub struct Tally {
    residual: Residual,
    /// Between calls it is as it was at the start: the trail is undone.
    state: State,
    shapes: Shapes,
    /// Counts that reach this may stop short of the truth.
    cap: Option<UBig>,
    trace: Option<Trace>,
    pub count: UBig,
}

/// How a count with an allowance of branches ends.
enum Attempt {
    Counted(Box<Tally>),
    Impossible,
    GaveUp,
}

/// A product of parts, being counted. Below the top, they are what one value of a cell leaves of a
/// larger part.
struct Frame {
    parts: Vec<usize>,
    product: UBig,
    /// For a trace, the parts that are multiplied in.
    nodes: Vec<Node>,
}

impl Frame {
    fn new(parts: Vec<usize>) -> Self {
        Self { parts, product: UBig::ONE, nodes: Vec::new() }
    }
}

/// A part whose first cell is being tried at each value.
struct Branch {
    shape: usize,
    mark: usize,
    untried: RangeInclusive<u8>,
    sum: UBig,
    node: Option<Node>,
}

impl Tally {
    /// `None` if there is no solution.
    pub fn of(
        system: &System,
        cap: Option<UBig>,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        Self::finish(system, &cap.map_or(Goal::Count, Goal::CountUpTo), budget)
    }

    fn finish(system: &System, goal: &Goal, budget: &Budget) -> Result<Option<Self>, Stopped> {
        match Self::attempt(system, goal, u64::MAX, budget)? {
            Attempt::Counted(tally) => Ok(Some(*tally)),
            Attempt::Impossible => Ok(None),
            Attempt::GaveUp => unreachable!("the branches do not run out"),
        }
    }

    fn attempt(
        system: &System,
        goal: &Goal,
        branches: u64,
        budget: &Budget,
    ) -> Result<Attempt, Stopped> {
        let Some(mut state) = State::new(system) else { return Ok(Attempt::Impossible) };
        if !relaxation::tighten_if_large(&mut state, budget)? {
            return Ok(Attempt::Impossible);
        }
        match Self::within(&state, goal, QUICK_BRANCHES, budget)? {
            Attempt::GaveUp => {}
            settled => return Ok(settled),
        }
        // The counter does not learn from dead ends, so the search first removes the values that
        // lead only to them.
        match values::narrow(&mut state, budget)? {
            Some(_) => Self::within(&state, goal, branches, budget),
            None => Ok(Attempt::Impossible),
        }
    }

    fn within(
        state: &State,
        goal: &Goal,
        branches: u64,
        budget: &Budget,
    ) -> Result<Attempt, Stopped> {
        let residual = Residual::of(state);
        let state = State::new(&residual.system).expect("a residual has propagated already");
        let shapes =
            Shapes::new(order::ranks(&residual.system, budget)?, residual.system.sums.len());
        let (shapes, cap, trace) = match goal {
            Goal::Count => (shapes, None, None),
            Goal::CountUpTo(cap) => (shapes, Some(cap.clone()), None),
            Goal::Marginals => {
                let colours = shapes::colours(&state);
                (shapes.with_colours(colours.clone()), None, Some(Trace::new(colours)))
            }
        };
        let mut tally = Self { residual, state, shapes, cap, trace, count: UBig::ZERO };
        let parts = tally.shapes.split(None, &tally.state);
        Ok(match tally.product(parts, branches, budget)? {
            Some(count) if count.is_zero() => Attempt::Impossible,
            Some(count) => Attempt::Counted(Box::new(Self { count, ..tally })),
            None => Attempt::GaveUp,
        })
    }

    /// The product of these parts' counts, unless it needs more branches. It keeps its own stack,
    /// as a part can have 10,000 cells.
    fn product(
        &mut self,
        parts: Vec<usize>,
        mut branches: u64,
        budget: &Budget,
    ) -> Result<Option<UBig>, Stopped> {
        let mut frame = Frame::new(parts);
        let mut stack: Vec<(Frame, Branch)> = Vec::new();
        loop {
            let (mut outer, mut branch) = match self.next_unknown(&mut frame) {
                Some(_) if branches == 0 => return Ok(None),
                Some(shape) => {
                    branches -= 1;
                    budget.step()?;
                    budget.allow(self.shapes.bytes + self.trace.iter().map(Trace::bytes).sum())?;
                    let node = self.trace.as_mut().map(Trace::add_node).transpose()?;
                    (frame, Branch { node, ..self.branch(shape) })
                }
                None => {
                    let above = stack.pop();
                    self.record(above.as_ref().map(|(_, branch)| branch), &frame);
                    let Some((outer, branch)) = above else { return Ok(Some(frame.product)) };
                    (outer, Branch { sum: branch.sum + frame.product, ..branch })
                }
            };
            frame = match self.next_value(&mut branch) {
                Some(parts) => {
                    stack.push((outer, branch));
                    Frame::new(parts)
                }
                None => {
                    outer.product *= &branch.sum;
                    if let Some((trace, node)) = self.trace.as_mut().zip(branch.node) {
                        trace.store(branch.shape, node, &branch.sum);
                        outer.nodes.push(node);
                    }
                    self.shapes.store(branch.shape, &self.state, branch.sum)?;
                    outer
                }
            };
        }
    }

    /// Traces a finished frame: one value of a branch, or the whole system.
    fn record(&mut self, branch: Option<&Branch>, frame: &Frame) {
        if let Some(trace) = &mut self.trace {
            let cells = branch.map_or(&[][..], |branch| self.shapes.cells(branch.shape));
            let owner = branch.and_then(|branch| branch.node);
            trace.add_choice(owner, cells, &self.state, &frame.nodes, &frame.product);
        }
    }

    /// Multiplies in the frame's cached parts, up to one that has to be counted.
    fn next_unknown(&mut self, frame: &mut Frame) -> Option<usize> {
        while !frame.product.is_zero() {
            let shape = frame.parts.pop()?;
            let Some((part, known)) = self.shapes.count(shape, &self.state) else {
                return Some(shape);
            };
            frame.product *= known;
            frame.nodes.extend(self.trace.iter().map(|trace| trace.stored(shape, part)));
        }
        None
    }

    fn branch(&self, shape: usize) -> Branch {
        let untried = self.state.ranges()[self.shapes.first_cell(shape)].values();
        Branch { shape, mark: self.state.mark(), untried, sum: UBig::ZERO, node: None }
    }

    /// Sets the branch's cell to its next value that propagates, and returns the parts that are
    /// left.
    fn next_value(&mut self, branch: &mut Branch) -> Option<Vec<usize>> {
        let cell = self.shapes.first_cell(branch.shape);
        let is_short = self.cap.as_ref().is_none_or(|cap| branch.sum < *cap);
        loop {
            self.state.undo(branch.mark);
            let value = branch.untried.next().filter(|_| is_short)?;
            if self.state.restrict(cell, Range::only(value)) {
                return Some(self.shapes.split(Some(branch.shape), &self.state));
            }
        }
    }

    /// A uniformly drawn solution.
    pub fn draw(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Vec<u8>, Stopped> {
        assert!(self.cap.is_none(), "capped counts are no weights");
        let mut parts = self.shapes.split(None, &self.state);
        while let Some(shape) = parts.pop() {
            let mut index = rng.below_big(&self.ways(vec![shape], budget)?);
            let mut branch = self.branch(shape);
            loop {
                let rest =
                    self.next_value(&mut branch).expect("a part's values add up to its count");
                let ways = self.ways(rest.clone(), budget)?;
                if index < ways {
                    parts.extend(rest);
                    break;
                }
                index -= ways;
            }
        }
        debug_assert!(self.state.is_solved());
        let values: Vec<_> = self.state.ranges().iter().map(|range| range.low).collect();
        self.state.undo(0);
        Ok(self.residual.lift(&values))
    }

    /// A part that took its count from an equal one may itself still have to be counted.
    fn ways(&mut self, parts: Vec<usize>, budget: &Budget) -> Result<UBig, Stopped> {
        Ok(self.product(parts, u64::MAX, budget)?.expect("the branches do not run out"))
    }
}
