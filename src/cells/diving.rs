//! Diving, as in integer programming: looks for a solution by fixing the cells that the relaxation
//! is surest of, a batch at a time. It suits large systems with many solutions, and proves nothing
//! when it fails.

use super::residual::Residual;
use super::{Range, State, reflection, relaxation};
use crate::rng::Rng;
use crate::{Budget, Stopped};

/// A batch starts as one in this many open cells, and halves after each failure.
const FIRST_BATCH: usize = 8;
/// How long reflection tries what is left after each batch.
const REFLECTIONS: u64 = 300;
/// After this many halvings a batch is one cell, on any board.
const MAX_FAILURES: u64 = 16;
/// A cell's doubt is its distance from a bound, times 1 to 1.5 in thousandths. The noise makes each
/// dive a different one.
const NOISE: u64 = 500;

/// `centre` is that of the relaxation of `state`. It gives up after `patience` batches have failed.
pub fn search(
    mut state: State,
    mut centre: Vec<f64>,
    patience: u64,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Stopped> {
    let mut failures = 0;
    while failures < patience.min(MAX_FAILURES) {
        let (start, roundings) = (state.mark(), surest_first(&state, &centre, rng));
        let batch = 1 + ((roundings.len() / FIRST_BATCH) >> failures);
        for &Rounding { cell, value, .. } in roundings.iter().take(batch) {
            let mark = state.mark();
            if !state.restrict(cell, Range::only(value)) {
                state.undo(mark);
            }
        }
        let fixed_any = state.mark() > start;
        let tighter = if fixed_any { relaxation::tighten(&mut state, budget)? } else { None };
        let Some(tighter) = tighter else {
            state.undo(start);
            failures += 1;
            continue;
        };
        centre = tighter;
        let residual = Residual::of(&state);
        if let Some(values) = reflection::search(&residual, &centre, REFLECTIONS, rng, budget)? {
            return Ok(Some(values));
        }
    }
    Ok(None)
}

/// An open cell, and the bound that the centre lies nearer to.
struct Rounding {
    cell: usize,
    value: u32,
    doubt: f64,
}

fn surest_first(state: &State, centre: &[f64], rng: &mut Rng) -> Vec<Rounding> {
    let round = |(cell, range): (usize, &Range)| {
        let rise = centre[cell] - f64::from(range.low);
        let fall = f64::from(range.high) - centre[cell];
        let doubt = rise.min(fall) * (1000 + rng.below(NOISE)) as f64;
        Rounding { cell, value: if rise < fall { range.low } else { range.high }, doubt }
    };
    let open = state.ranges().iter().enumerate().filter(|(_, range)| range.is_open());
    let mut roundings: Vec<_> = open.map(round).collect();
    roundings.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));
    roundings
}
