//! Looks for a solution by fixing the cells that the relaxation is surest of, a batch at a time.
//! It suits large systems with many solutions, and proves nothing when it fails.

use super::residual::Residual;
use super::{Range, State, reflection, relaxation};
use crate::rng::Rng;
use crate::{Budget, Stopped};

/// A batch starts as one in this many open cells, and halves after each failure.
const FIRST_BATCH: usize = 8;
/// How long reflection tries what is left after each batch.
const REFLECTIONS: u64 = 300;

/// `centre` is that of the relaxation of `state`. It gives up after `patience` batches have failed.
pub fn search(
    mut state: State,
    mut centre: Vec<f64>,
    patience: u64,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<u8>>, Stopped> {
    let mut failures = 0;
    while failures < patience.min(16) {
        let mut roundings = Vec::new();
        for (cell, &range) in state.ranges().iter().enumerate().filter(|(_, range)| range.is_open()) {
            let (rise, fall) = (centre[cell] - f64::from(range.low), f64::from(range.high) - centre[cell]);
            // The noise makes each dive a different one.
            let doubt = rise.min(fall) * (1000 + rng.below(500)) as f64;
            roundings.push((doubt, cell, if rise < fall { range.low } else { range.high }));
        }
        roundings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let start = state.mark();
        for &(_, cell, value) in roundings.iter().take(1 + ((roundings.len() / FIRST_BATCH) >> failures)) {
            let mark = state.mark();
            if !state.restrict(cell, Range::only(value)) {
                state.undo(mark);
            }
        }
        let Some(tighter) = (if state.mark() > start { relaxation::tighten(&mut state, budget)? } else { None }) else {
            state.undo(start);
            failures += 1;
            continue;
        };
        centre = tighter;
        let residual = Residual::of(&state);
        if let Some(values) = reflection::search(&residual.system, &residual.lower(&centre), REFLECTIONS, rng, budget)?
        {
            return Ok(Some(residual.lift(&values)));
        }
    }
    Ok(None)
}
