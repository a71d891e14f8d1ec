//! Finds the solutions of one part: by clause learning where its ranges are mostly narrow, and
//! otherwise by branch and bound.

use super::narrow;
use crate::base::bytes::Bytes;
use crate::engines::cells::search::Lister;
use crate::engines::cells::{self, State};
use crate::engines::polytope::lattice::Lattice;
use crate::engines::polytope::points;
use crate::engines::polytope::problem::Problem;
use crate::engines::portfolio::Work;
use crate::engines::shifted::Shifted;
use crate::{Budget, Stopped};

/// Learning has a literal for each value. It takes so many for each variable, and so many more.
const VALUES_EACH: u64 = 16;
const SPARE_VALUES: u64 = 1 << 16;
/// What learning holds for a literal.
const PER_VALUE: Bytes = Bytes(160);
const FEW_VARIABLES: usize = 12;

/// How many values a part has in all, if learning suits it.
fn values_to_learn(problem: &Problem) -> Option<u64> {
    let values = problem.ranges.iter().map(|range| range.width()).fold(0, u64::saturating_add);
    let most = SPARE_VALUES + VALUES_EACH * problem.len() as u64;
    (values <= most && problem.is_bounded() && problem.is_mostly_narrow()).then_some(values)
}

pub fn as_cells(problem: &Problem) -> Option<cells::System> {
    let values = values_to_learn(problem)?;
    narrow::cells(&Shifted::of(problem)?, values)
}

/// For a problem that is too wide for learning, and so large that the simplex method is slow.
pub fn for_plunging(problem: &Problem) -> Option<State> {
    let is_worth_it =
        problem.len() > FEW_VARIABLES && problem.is_bounded() && values_to_learn(problem).is_none();
    let system = is_worth_it.then(|| narrow::cells(&Shifted::of(problem)?, u64::MAX))??;
    let mut state = State::untouched(&system);
    (state.propagate_within(problem.terms()) == Some(true)).then_some(state)
}

/// What a search holds from its start.
pub fn bytes(problem: &Problem) -> Bytes {
    problem.working_bytes() + PER_VALUE * values_to_learn(problem).unwrap_or(0) as usize
}

/// What a search does between two looks at its budget: a conflict, or a row of a pivot.
pub fn per_look(problem: &Problem) -> Work {
    match values_to_learn(problem) {
        Some(_) => 500 + problem.terms() as Work / 16,
        None => 25 + problem.len().min(1000) as Work / 4,
    }
}

/// The problem is bounded.
pub fn solve(problem: &Problem, budget: &Budget) -> Result<Option<Vec<i64>>, Stopped> {
    let budget = &budget.reserve(bytes(problem))?;
    match as_cells(problem) {
        Some(system) => {
            Ok(cells::search::solve(&system, budget)?.map(|it| narrow::lift(problem, &it)))
        }
        None => match for_plunging(problem)
            .and_then(|mut it| cells::search::plunge(&mut it, None, |_| false))
        {
            Some(values) => Ok(Some(narrow::lift(problem, &values))),
            None => Lattice::of(problem, budget)?
                .map_or(Ok(None), |it| points::Points::first(it, problem.len(), budget)),
        },
    }
}

/// Steps through the solutions.
pub enum Points {
    Narrow(Box<Lister>),
    Wide(Option<points::Points>),
}

impl Points {
    /// With narrow ranges, the first solution is the hard one, as the others lie near it.
    pub fn new(problem: &Problem, budget: &Budget) -> Result<Self, Stopped> {
        Ok(match as_cells(problem) {
            Some(system) => {
                let Some(first) = problem.solution(budget)? else { return Ok(Self::Wide(None)) };
                let rises = first
                    .iter()
                    .zip(&problem.ranges)
                    .map(|(value, range)| (value - range.low) as u32);
                Self::Narrow(Lister::starting_with(&system, rises.collect()).into())
            }
            None => {
                let points = Lattice::of(problem, budget)?
                    .map(|it| points::Points::new(it, problem.len(), budget));
                Self::Wide(points.transpose()?)
            }
        })
    }

    pub fn next(
        &mut self,
        problem: &Problem,
        budget: &Budget,
    ) -> Result<Option<Vec<i64>>, Stopped> {
        match self {
            Self::Narrow(lister) => Ok(lister.next(budget)?.map(|it| narrow::lift(problem, &it))),
            Self::Wide(points) => points.as_mut().map_or(Ok(None), |it| it.next(budget)),
        }
    }
}
