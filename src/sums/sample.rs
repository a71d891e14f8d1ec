//! Draws a part's solutions, exactly uniformly.

use dashu_int::UBig;

use super::narrow;
use super::problem::{Problem, Range};
use super::race::{self, Limits, Race, Winner};
use super::rejection::Rejection;
use super::search;
use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::work::Work;
use crate::{Budget, Stopped};

/// A wide part needs no count if so many times, so much work hits a solution.
const PROBES: u64 = 3;
const PROBING_WORK: Work = 5_000_000;

pub enum Sampler {
    Rejection(Rejection),
    Counted(UBig, Winner),
}

impl Sampler {
    /// `None` if there is no solution.
    pub fn new(problem: &Problem, budget: &Budget) -> Result<Option<Self>, Stopped> {
        if !problem.is_mostly_narrow()
            && let Some(rejection) = Rejection::new(problem, budget)?
        {
            let (mut rng, mut hits) = (Rng::new(0), 0);
            while hits < PROBES
                && rejection.draw(trials(problem, PROBING_WORK), &mut rng, budget)?.is_some()
            {
                hits += 1;
            }
            if hits == PROBES {
                return Ok(Some(Self::Rejection(rejection)));
            }
        }
        let (count, winner) = race::finished(Race::new(problem, None, Limits::WHOLE).run(budget)?)?;
        Ok((!count.is_zero()).then_some(Self::Counted(count, winner)))
    }

    pub fn bytes(&self) -> Bytes {
        match self {
            Self::Counted(_, Winner::Tally(tally)) => tally.bytes(),
            Self::Counted(_, Winner::Spanning(spanning)) => spanning.bytes(),
            _ => Bytes::ZERO,
        }
    }

    pub fn draw(
        &mut self,
        problem: &Problem,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Vec<i64>, Stopped> {
        match self {
            Self::Rejection(rejection) => draw_until_hit(rejection, rng, budget),
            Self::Counted(_, Winner::Tally(tally)) => {
                Ok(narrow::lift(problem, &tally.draw(rng, budget)?))
            }
            Self::Counted(_, Winner::Spanning(spanning)) => {
                Ok(narrow::lift(problem, &spanning.draw(rng, budget)?))
            }
            Self::Counted(count, Winner::CountOnly(work)) => {
                by_halving(problem.clone(), count.clone(), trials(problem, *work), rng, budget)
            }
        }
    }
}

/// How many points can be drawn and tested with this much work.
fn trials(problem: &Problem, work: Work) -> u64 {
    1 + work / (problem.len() as Work + 2)
}

fn draw_until_hit(it: &Rejection, rng: &mut Rng, budget: &Budget) -> Result<Vec<i64>, Stopped> {
    Ok(it.draw(u64::MAX, rng, budget)?.expect("the trials do not run out"))
}

/// While rejection would take more trials than a count is worth, it halves the widest range, and
/// keeps one half in proportion to its count.
fn by_halving(
    mut problem: Problem,
    mut count: UBig,
    trials: u64,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Vec<i64>, Stopped> {
    while !count.is_one() {
        if let Some(rejection) = Rejection::new(&problem, budget)?
            && rejection.volume() <= &count * trials
        {
            return draw_until_hit(&rejection, rng, budget);
        }
        let widest = (0..problem.len()).max_by_key(|&variable| problem.ranges[variable].width());
        let widest = widest.expect("there is a variable");
        let Range { low, high } = problem.ranges[widest];
        let middle = low + (high - low) / 2;
        let lower = problem.with(widest, Range { low, high: middle });
        let in_lower = race::count(lower.clone(), budget)?;
        let (half, in_half) = match rng.below_big(&count) < in_lower {
            true => (lower, in_lower),
            false => (problem.with(widest, Range { low: middle + 1, high }), count - in_lower),
        };
        (problem, count) = (half.presolved(budget)?.expect("this half has a solution"), in_half);
    }
    Ok(search::solve(&problem, budget)?.expect("there is one solution"))
}
