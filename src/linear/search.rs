//! Finds the solutions of one part: by clause learning where its ranges are mostly narrow, and
//! otherwise by branch and bound.

use super::narrow;
use crate::base::bytes::Bytes;
use crate::engines::cells::search::Lister;
use crate::engines::cells::{self, State};
use crate::engines::polytope::branching::Branching;
use crate::engines::polytope::problem::{HIGH, LOW, Problem, Range};
use crate::{Budget, Stopped};

/// Learning has a literal for each value. It takes so many for each variable, and so many more.
const VALUES_EACH: u64 = 16;
const SPARE_VALUES: u64 = 1 << 16;
/// What learning holds for a literal.
const PER_VALUE: Bytes = Bytes(160);

/// How many values a part has in all, if learning suits it.
fn values_to_learn(problem: &Problem) -> Option<u64> {
    let values = problem.ranges.iter().map(|range| range.width()).fold(0, u64::saturating_add);
    let most = SPARE_VALUES + VALUES_EACH * problem.len() as u64;
    (values <= most && problem.is_mostly_narrow()).then_some(values)
}

fn as_cells(problem: &Problem) -> Option<cells::System> {
    narrow::cells(problem, values_to_learn(problem)?)
}

/// What a search holds from its start.
pub fn bytes(problem: &Problem) -> Bytes {
    problem.working_bytes() + PER_VALUE * values_to_learn(problem).unwrap_or(0) as usize
}

pub fn solve(problem: &Problem, budget: &Budget) -> Result<Option<Vec<i64>>, Stopped> {
    let budget = &budget.reserve(bytes(problem))?;
    match as_cells(problem) {
        Some(system) => {
            Ok(cells::search::solve(&system, budget)?.map(|it| narrow::lift(problem, &it)))
        }
        None => Branching::new(problem, budget)?.map_or(Ok(None), |mut it| it.next(budget)),
    }
}

/// Steps through the solutions.
pub enum Points {
    Narrow(Box<Lister>),
    Wide(Option<Branching>),
}

impl Points {
    pub fn new(problem: &Problem, budget: &Budget) -> Result<Self, Stopped> {
        Ok(match as_cells(problem) {
            Some(system) => Self::Narrow(Lister::new(&system).into()),
            None => Self::Wide(Branching::new(problem, budget)?),
        })
    }

    pub fn next(
        &mut self,
        problem: &Problem,
        budget: &Budget,
    ) -> Result<Option<Vec<i64>>, Stopped> {
        match self {
            Self::Narrow(lister) => Ok(lister.next(budget)?.map(|it| narrow::lift(problem, &it))),
            Self::Wide(branching) => branching.as_mut().map_or(Ok(None), |it| it.next(budget)),
        }
    }
}

/// Answers many questions about one part.
enum Prober {
    Narrow(State),
    Wide(Branching),
}

impl Prober {
    /// `None` if the part turns out to have no solution.
    fn new(problem: &Problem, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let Some(system) = as_cells(problem) else {
            return Ok(Branching::new(problem, budget)?.map(Self::Wide));
        };
        let Some(mut state) = State::new(&system) else { return Ok(None) };
        Ok(cells::search::tighten_if_large(&mut state, budget)?.then_some(Self::Narrow(state)))
    }

    /// A bound that is quick to find, though no solution need reach it.
    fn bound(
        &mut self,
        problem: &Problem,
        (variable, side): (usize, usize),
        budget: &Budget,
    ) -> Result<i64, Stopped> {
        match self {
            Self::Narrow(state) => {
                let cells::Range { low, high } = state.ranges()[variable];
                Ok(problem.ranges[variable].low + i64::from([low, high][side]))
            }
            Self::Wide(branching) => branching.reach(variable, side, budget),
        }
    }

    /// A solution with one variable in a part of its range.
    fn find(
        &mut self,
        problem: &Problem,
        (variable, range): (usize, Range),
        budget: &Budget,
    ) -> Result<Option<Vec<i64>>, Stopped> {
        let state = match self {
            Self::Narrow(state) => state,
            Self::Wide(branching) => {
                // A thin slice needs coordinates of its own.
                let afresh = || {
                    let slice = problem.with(variable, range).presolved(budget)?;
                    slice.map_or(Ok(None), |slice| solve(&slice, budget))
                };
                return branching.find_quickly(variable, range, budget)?.map_or_else(afresh, Ok);
            }
        };
        let rise = |value: i64| (value - problem.ranges[variable].low) as u32;
        let (mark, rises) =
            (state.mark(), cells::Range { low: rise(range.low), high: rise(range.high) });
        let found = if state.restrict(variable, rises) {
            cells::search::complete(state, budget)?
        } else {
            None
        };
        state.undo(mark);
        Ok(found.map(|values| narrow::lift(problem, &values)))
    }
}

/// The least and the greatest value of each wanted variable, or `None` if there is no solution.
/// The others keep their ranges.
///
/// It probes at a variable's bound, and then bisects between that and the best value seen.
pub fn extremes(
    problem: &Problem,
    is_wanted: impl Fn(usize) -> bool,
    budget: &Budget,
) -> Result<Option<Vec<Range>>, Stopped> {
    let budget = &budget.reserve(bytes(problem) + problem.working_bytes())?;
    let Some(mut prober) = Prober::new(problem, budget)? else { return Ok(None) };
    let Some(first) = prober.find(problem, (0, problem.ranges[0]), budget)? else {
        return Ok(None);
    };
    let (mut seen, mut ranges) =
        (Vec::from_iter(first.iter().map(|&it| [it; 2])), problem.ranges.clone());
    for variable in (0..problem.len()).filter(|&variable| is_wanted(variable)) {
        for (side, inwards) in [(LOW, 1), (HIGH, -1)] {
            if ranges[variable].ends()[side] == Some(seen[variable][side]) {
                continue;
            }
            let mut bound = prober.bound(problem, (variable, side), budget)?;
            let mut target = bound;
            while bound != seen[variable][side] {
                let range = Range { low: bound.min(target), high: bound.max(target) };
                match prober.find(problem, (variable, range), budget)? {
                    Some(solution) => seen.iter_mut().zip(solution).for_each(|(ends, value)| {
                        *ends = [ends[LOW].min(value), ends[HIGH].max(value)];
                    }),
                    None => bound = target + inwards,
                }
                target = bound + (seen[variable][side] - bound) / 2;
            }
        }
        ranges[variable] = Range { low: seen[variable][LOW], high: seen[variable][HIGH] };
    }
    Ok(Some(ranges))
}
