//! Finds one solution, by ever stronger means.
//!
//! A short run of clause learning settles most systems. The others are presolved, narrowed by the
//! linear relaxation, and presolved again. Then learning and diving take turns, with growing
//! allowances. Both are deterministic.

use super::learning::Learner;
use super::presolve::Reduced;

use super::{Outcome, diving, relaxation};
use crate::base::rng::Rng;
use crate::engines::cells::residual::Residual;
use crate::engines::cells::{State, System};
use crate::{Budget, Stopped};

/// Conflicts before the stronger means are worth their cost.
const QUICK_CONFLICTS: u64 = 50;
/// The allowances of the first round.
const CONFLICTS: u64 = 50;
const DIVING_FAILURES: u64 = 4;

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
        Outcome::GaveUp => simplify(state, rounds, budget),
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
    let outcome =
        Learner::new(&residual.system, &guess(&residual)).search(QUICK_CONFLICTS, budget)?;
    Ok(outcome.map(|values| residual.lift(&values)))
}

fn simplify(state: &State, rounds: u64, budget: &Budget) -> Result<Outcome, Stopped> {
    let Ok(first) = Reduced::of(state, budget)? else { return Ok(Outcome::Impossible) };
    let mut narrowed = State::new(&first.system).expect("its sums narrow nothing");
    let Some(centre) = relaxation::tighten(&mut narrowed, budget)? else {
        return Ok(Outcome::Impossible);
    };
    let Ok(second) = Reduced::of(&narrowed, budget)? else { return Ok(Outcome::Impossible) };
    let outcome = take_turns(&second.system, &second.lower(&centre), rounds, budget)?;
    let outcome = outcome.map(|values| first.lift(&second.lift(&values)));
    if let Outcome::Solved(values) = &outcome {
        let is_met = state.system().sums.iter().all(|sum| sum.is_met_by(values));
        assert!(is_met, "presolve keeps the solutions");
    }
    Ok(outcome)
}

fn take_turns(
    system: &System,
    centre: &[f64],
    rounds: u64,
    budget: &Budget,
) -> Result<Outcome, Stopped> {
    let (mut learner, mut rng) = (Learner::new(system, centre), Rng::new(0));
    for round in 1..=rounds {
        // Learning's share grows faster, as failed dives suggest that there is no solution.
        let outcome = match learner.search(CONFLICTS.saturating_mul(round * round), budget)? {
            Outcome::GaveUp => {
                let patience = DIVING_FAILURES * round;
                diving::search(system, &mut learner, centre, patience, &mut rng, budget)?
            }
            decided => decided,
        };
        if outcome != Outcome::GaveUp {
            return Ok(outcome);
        }
    }
    Ok(Outcome::GaveUp)
}
