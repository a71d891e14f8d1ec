//! Two ways to look for a solution that has one variable at an end of its range.

use super::{narrow, search};
use crate::engines::cells::search::Outcome;
use crate::engines::cells::{self, State};
use crate::engines::polytope::branching::{Branching, FEW_NODES};
use crate::engines::polytope::problem::{HIGH, Problem, Range};
use crate::{Budget, Stopped};

/// A shortcut is given up once it has failed this often.
const FAILURES: u32 = 3;

/// Finds the ends of wide ranges by propagation alone, for as long as that succeeds.
pub struct Plunger {
    state: Option<State>,
    failures_left: u32,
}

/// An end of a range, with a solution unless one has been seen.
type Reached = (i64, Option<Vec<i64>>);

impl Plunger {
    pub fn new(problem: &Problem) -> Self {
        Self { state: search::for_plunging(problem), failures_left: FAILURES }
    }

    pub fn reach(
        &mut self,
        problem: &Problem,
        (variable, side): (usize, usize),
        seen: &[[i64; 2]],
        budget: &Budget,
    ) -> Result<Option<Reached>, Stopped> {
        let Some(state) = self.state.as_mut().filter(|_| self.failures_left > 0) else {
            return Ok(None);
        };
        budget.step()?;
        let rise = cells::search::shave(state, variable, side == HIGH);
        let end = problem.ranges[variable].low + i64::from(rise);
        if end == seen[variable][side] {
            return Ok(Some((end, None)));
        }
        // Aiming at ends that are still unseen shows many at once, but fails more often.
        let is_unseen =
            |other: usize| other > variable && seen[other][HIGH] < problem.ranges[other].high;
        let found = cells::search::plunge(state, Some((variable, rise)), is_unseen)
            .or_else(|| cells::search::plunge(state, Some((variable, rise)), |_| false));
        self.failures_left -= u32::from(found.is_none());
        Ok(found.map(|values| (end, Some(narrow::lift(problem, &values)))))
    }
}

/// Answers many questions about one block.
pub enum Prober {
    /// With how many more aimed searches may give up.
    Narrow(State, u32),
    Wide(Branching),
}

impl Prober {
    /// `None` if the block turns out to have no solution.
    pub fn new(problem: &Problem, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let Some(system) = search::as_cells(problem) else {
            return Ok(Branching::new(problem, budget)?.map(Self::Wide));
        };
        let Some(mut state) = State::new(&system) else { return Ok(None) };
        Ok(cells::search::tighten_if_large(&mut state, budget)?
            .then_some(Self::Narrow(state, FAILURES)))
    }

    /// A bound that is quick to find, though no solution need reach it. `None` if there is none.
    pub fn bound(
        &mut self,
        problem: &Problem,
        (variable, side): (usize, usize),
        budget: &Budget,
    ) -> Result<Option<i64>, Stopped> {
        match self {
            Self::Narrow(state, _) => {
                let cells::Range { low, high } = state.ranges()[variable];
                Ok(Some(problem.ranges[variable].low + i64::from([low, high][side])))
            }
            Self::Wide(branching) => {
                let bound = branching.reach(variable, side, budget)?;
                bound.map(|bound| Range::value(bound).ok_or(Stopped::Unbounded)).transpose()
            }
        }
    }

    /// A solution with one variable in a part of its range.
    pub fn find(
        &mut self,
        problem: &Problem,
        (variable, range): (usize, Range),
        seen: &[[i64; 2]],
        budget: &Budget,
    ) -> Result<Option<Vec<i64>>, Stopped> {
        let (state, failures_left) = match self {
            Self::Narrow(state, failures_left) => (state, failures_left),
            Self::Wide(branching) => {
                // A thin slice needs coordinates of its own.
                let afresh = || problem.with(variable, range).into_solution(budget);
                return branching
                    .find(Some((variable, range)), FEW_NODES, budget)?
                    .map_or_else(afresh, Ok);
            }
        };
        let rise = |value: i64| (value - problem.ranges[variable].low) as u32;
        let (mark, rises) =
            (state.mark(), cells::Range { low: rise(range.low), high: rise(range.high) });
        // One solution can show the ends of many variables, if it aims at them.
        let unseen = |(own, seen): (&Range, &[i64; 2])| {
            if seen[HIGH] < own.high { own.width() as f64 } else { 0.0 }
        };
        let aimed = match state.restrict(variable, rises) {
            true if *failures_left == 0 => Outcome::GaveUp,
            true => cells::search::near(
                state,
                &Vec::from_iter(problem.ranges.iter().zip(seen).map(unseen)),
                budget,
            )?,
            false => Outcome::Impossible,
        };
        let found = match aimed {
            Outcome::Solved(values) => Some(values),
            Outcome::Impossible => None,
            Outcome::GaveUp => {
                *failures_left = failures_left.saturating_sub(1);
                cells::search::complete(state, budget)?
            }
        };
        state.undo(mark);
        Ok(found.map(|values| narrow::lift(problem, &values)))
    }
}
