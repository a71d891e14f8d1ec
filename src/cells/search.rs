//! Finds one solution, by ever stronger means.
//!
//! A short run of clause learning settles most systems. For the others, the linear relaxation
//! narrows the ranges, and then a portfolio of three searches takes turns with growing allowances:
//! learning, which alone can prove that there is no solution, reflection, and diving. All are
//! deterministic. The allowances were tuned on planted Pinemi boards from 15×15 to 50×50.

use super::learning::Learner;
use super::outcome::Outcome;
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

pub fn solve(system: &System, budget: &Budget) -> Result<Option<Vec<u32>>, Stopped> {
    State::new(system).map_or(Ok(None), |state| complete(&state, budget))
}

/// A solution within the ranges of `state`, if there is one.
pub fn complete(state: &State, budget: &Budget) -> Result<Option<Vec<u32>>, Stopped> {
    match attempt(state, u64::MAX, budget)? {
        Outcome::Solved(values) => Ok(Some(values)),
        Outcome::Impossible => Ok(None),
        Outcome::GaveUp => unreachable!("the rounds do not end"),
    }
}

/// Like `complete`, but it gives up after this many rounds of turns.
pub fn attempt(state: &State, rounds: u64, budget: &Budget) -> Result<Outcome, Stopped> {
    match learn(state, |residual| vec![0.0; residual.cells.len()], budget)? {
        Outcome::GaveUp => take_turns(state.clone(), rounds, budget),
        decided => Ok(decided),
    }
}

/// A short search that starts from a guess at each cell, and keeps to it where it can.
pub fn near(state: &State, guess: &[f64], budget: &Budget) -> Result<Outcome, Stopped> {
    learn(state, |residual| residual.lower(guess), budget)
}

fn learn(
    state: &State,
    guess: impl FnOnce(&Residual) -> Vec<f64>,
    budget: &Budget,
) -> Result<Outcome, Stopped> {
    let residual = Residual::of(state);
    Ok(match Learner::new(&residual.system, &guess(&residual)).search(QUICK_CONFLICTS, budget)? {
        Outcome::Solved(values) => Outcome::Solved(residual.lift(&values)),
        other => other,
    })
}

fn take_turns(mut state: State, rounds: u64, budget: &Budget) -> Result<Outcome, Stopped> {
    let Some(centre) = relaxation::tighten(&mut state, budget)? else {
        return Ok(Outcome::Impossible);
    };
    let residual = Residual::of(&state);
    let guess = residual.lower(&centre);
    let (mut learner, mut rng) = (Learner::new(&residual.system, &guess), Rng::new(0));
    for round in 1..=rounds {
        // Learning's share grows fastest: the longer the others fail, the likelier there is no
        // solution.
        match learner.search(CONFLICTS.saturating_mul(round * round), budget)? {
            Outcome::Solved(values) => return Ok(Outcome::Solved(residual.lift(&values))),
            Outcome::Impossible => return Ok(Outcome::Impossible),
            Outcome::GaveUp => {}
        }
        let budget = budget.less(learner.bytes());
        let iterations = REFLECTIONS * round;
        if let Some(values) = reflection::search(&residual, &centre, iterations, &mut rng, &budget)?
        {
            return Ok(Outcome::Solved(values));
        }
        let patience = DIVING_FAILURES + round / 2;
        if let Some(values) =
            diving::search(state.clone(), centre.clone(), patience, &mut rng, &budget)?
        {
            return Ok(Outcome::Solved(values));
        }
    }
    Ok(Outcome::GaveUp)
}
