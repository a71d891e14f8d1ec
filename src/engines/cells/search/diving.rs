//! Diving, or belief-guided decimation: looks for a solution by fixing the cells that expectation
//! propagation is surest of, a batch at a time.
//!
//! The moves are only a plan for clause learning, which overrules those that it can refute. After
//! each batch, the rest is presolved, weighed again, and given a short search of its own. If that
//! shows a dead end, the cause is mostly local, so learning is sent there before a batch is undone.

use super::Outcome;
use super::beliefs::{self, Belief, Site};
use super::learning::Learner;
use super::presolve::{DeadEnd, Reduced};
use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::engines::cells::{Range, State, System};
use crate::{Budget, Stopped};

// These were tuned on planted Pinemi boards from 50×50 to 100×100.
/// A batch is one in this many open cells.
const BATCH: usize = 4;
/// Conflicts for making the moves, and again for searching the rest.
const CONFLICTS: u64 = 50;
/// How often a batch may be repaired, and the conflicts for each time.
const REPAIRS: usize = 6;
const REPAIR_CONFLICTS: u64 = 100;
/// Iterations before the first batch and the later ones. Beliefs that converge grow too sure.
const FIRST_ITERATIONS: usize = 5;
const LATER_ITERATIONS: usize = 2;
/// Each dive starts up to this far from the centre, and each uncertainty is up to this share greater, so
/// that no two tries are alike.
const JITTER: f64 = 0.3;
const NOISE: f64 = 0.5;
/// A failure undoes this many batches, every second one twice as many, every fourth four times.
const RETREAT: usize = 2;

/// Gives up after `patience` failures. `learner` is one of `system`, and `centre` is that of its
/// relaxation.
pub fn search(
    system: &System,
    learner: &mut Learner,
    centre: &[f64],
    patience: u64,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Outcome, Stopped> {
    let (mut path, mut failures) = (Vec::<Position>::new(), 0);
    while failures < patience {
        let mut position =
            path.last().cloned().unwrap_or_else(|| Position::new(system, centre, rng));
        let budget = &budget.reserve(position.bytes() * (path.len() + 1))?;
        match position.advance(system, learner, rng, budget)? {
            Step::Deeper => path.push(position),
            Step::Ended(Outcome::GaveUp) => {
                failures += 1;
                path.truncate(path.len().saturating_sub(RETREAT << failures.trailing_zeros()));
            }
            Step::Ended(decided) => return Ok(decided),
        }
    }
    learner.plan(&[]);
    Ok(Outcome::GaveUp)
}

/// The cells to fix with their values, and what was believed when the last ones were chosen.
#[derive(Clone)]
struct Position {
    moves: Vec<(usize, u32)>,
    sites: Vec<Site>,
}

enum Step {
    Deeper,
    Ended(Outcome),
}

impl Position {
    fn new(system: &System, centre: &[f64], rng: &mut Rng) -> Self {
        let site = |(mean, range): (&f64, &Range)| {
            Site::vague(mean + JITTER * (2.0 * rng.fraction() - 1.0), range.high)
        };
        Self { moves: Vec::new(), sites: centre.iter().zip(&system.ranges).map(site).collect() }
    }

    fn bytes(&self) -> Bytes {
        Bytes::held(&self.moves) + Bytes::held(&self.sites)
    }

    /// Makes the moves, with repairs where they lead nowhere, and goes on from there.
    fn advance(
        &mut self,
        system: &System,
        learner: &mut Learner,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Step, Stopped> {
        learner.plan(&self.moves);
        for _ in 0..=REPAIRS {
            let ranges = match learner.follow_plan(CONFLICTS, budget)? {
                Outcome::Solved(ranges) => ranges,
                Outcome::Impossible => return Ok(Step::Ended(Outcome::Impossible)),
                Outcome::GaveUp => break,
            };
            let state = State::new(&system.within(ranges)).expect("the learner has propagated");
            match self.extend(&state, rng, &budget.less(learner.bytes()))? {
                Ok(step) => return Ok(step),
                // Without moves, the ranges are those that every solution lies in.
                Err(_) if self.moves.is_empty() => return Ok(Step::Ended(Outcome::Impossible)),
                Err(DeadEnd { near }) => learner.focus_on(&near),
            }
            match learner.search(REPAIR_CONFLICTS, budget)? {
                Outcome::GaveUp => {}
                decided => return Ok(Step::Ended(decided)),
            }
        }
        Ok(Step::Ended(Outcome::GaveUp))
    }

    /// Tries to finish from `state`, and otherwise adds a batch of moves.
    fn extend(
        &mut self,
        state: &State,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Result<Step, DeadEnd>, Stopped> {
        let rest = match Reduced::of(state, budget)? {
            Ok(rest) => rest,
            Err(dead_end) => return Ok(Err(dead_end)),
        };
        let beliefs = self.weigh(&rest, budget)?;
        let guess = Vec::from_iter(beliefs.iter().map(|belief| f64::from(belief.likeliest)));
        let mut finisher = Learner::new(&rest.system, &guess);
        Ok(match finisher.search(CONFLICTS, budget)? {
            Outcome::Solved(values) => Ok(Step::Ended(Outcome::Solved(rest.lift(&values)))),
            Outcome::Impossible => Err(rest.dead_end(finisher.most_active_cell())),
            Outcome::GaveUp => {
                let rate = |((cell, low), belief): ((usize, u32), Belief)| {
                    (
                        belief.uncertainty * (1.0 + NOISE * rng.fraction()),
                        (cell, low + belief.likeliest),
                    )
                };
                let mut rated = Vec::from_iter(rest.origins().zip(beliefs).map(rate));
                rated.sort_by(|a, b| a.0.total_cmp(&b.0));
                self.moves.extend(rated[..=rated.len() / BATCH].iter().map(|&(_, surest)| surest));
                Ok(Step::Deeper)
            }
        })
    }

    /// Beliefs about the cells of `rest`, which carry on from the sites.
    fn weigh(&mut self, rest: &Reduced, budget: &Budget) -> Result<Vec<Belief>, Stopped> {
        let iterations = if self.moves.is_empty() { FIRST_ITERATIONS } else { LATER_ITERATIONS };
        let shifted = |site: Site, by: f64| Site { mean: site.mean + by, ..site };
        let lowered = rest.origins().map(|(cell, low)| shifted(self.sites[cell], -f64::from(low)));
        let mut sites = lowered.collect();
        let beliefs = beliefs::refine(&rest.system, &mut sites, iterations, budget)?;
        for ((cell, low), site) in rest.origins().zip(sites) {
            self.sites[cell] = shifted(site, low.into());
        }
        Ok(beliefs)
    }
}
