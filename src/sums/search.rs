//! Finds one solution, by ever stronger means.
//!
//! A short run of learning settles most systems. For the others, the linear relaxation narrows the
//! ranges, and then three searches take turns with growing allowances: learning, which alone can
//! prove that there is no solution, reflection, and diving. All are deterministic.

use super::learning::Learner;
use super::residual::Residual;
use super::{State, System, diving, reflection, relaxation};
use crate::rng::Rng;
use crate::{Budget, Stopped};

/// Conflicts before the relaxation is worth its cost.
const QUICK_CONFLICTS: u64 = 50;
/// The allowances of the first round.
const CONFLICTS: u64 = 100;
const REFLECTIONS: u64 = 1000;
const DIVING_FAILURES: u64 = 3;

pub enum Outcome {
    Solved(Vec<u8>),
    Impossible,
    /// The search used up its allowance.
    Unknown,
}

pub fn solve(system: &System, budget: &Budget) -> Result<Option<Vec<u8>>, Stopped> {
    State::new(system).map_or(Ok(None), |state| complete(&state, budget))
}

/// A solution within the ranges of `state`.
pub fn complete(state: &State, budget: &Budget) -> Result<Option<Vec<u8>>, Stopped> {
    Ok(match attempt(state, u64::MAX, budget)? {
        Outcome::Solved(values) => Some(values),
        _ => None,
    })
}

/// Like `complete`, but it gives up after this many rounds of turns.
pub fn attempt(state: &State, rounds: u64, budget: &Budget) -> Result<Outcome, Stopped> {
    let residual = Residual::of(state);
    match Learner::new(&residual.system, &vec![0.0; residual.cells.len()]).search(QUICK_CONFLICTS, budget)? {
        Outcome::Solved(values) => return Ok(Outcome::Solved(residual.lift(&values))),
        Outcome::Impossible => return Ok(Outcome::Impossible),
        Outcome::Unknown => {}
    }
    let mut state = state.clone();
    let Some(centre) = relaxation::tighten(&mut state, budget)? else { return Ok(Outcome::Impossible) };
    let residual = Residual::of(&state);
    let guess = residual.lower(&centre);
    let (mut learner, mut rng) = (Learner::new(&residual.system, &guess), Rng::new(0));
    for round in 1..=rounds {
        // Learning's share grows fastest: the longer the others fail, the likelier there is no solution.
        let found = match learner.search(CONFLICTS.saturating_mul(round * round), budget)? {
            Outcome::Impossible => return Ok(Outcome::Impossible),
            Outcome::Solved(values) => Some(values),
            Outcome::Unknown => reflection::search(&residual.system, &guess, REFLECTIONS * round, &mut rng, budget)?,
        };
        let found = match found {
            Some(values) => Some(residual.lift(&values)),
            None => diving::search(state.clone(), centre.clone(), DIVING_FAILURES + round / 2, &mut rng, budget)?,
        };
        if let Some(values) = found {
            return Ok(Outcome::Solved(values));
        }
    }
    Ok(Outcome::Unknown)
}
