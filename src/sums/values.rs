//! The values that each cell takes in some solution.

use super::{Range, State, System, relaxation, search};
use crate::{Budget, Stopped};

/// For each cell, its values in increasing order; or `None` if there is no solution.
pub fn possible_values(system: &System, budget: &Budget) -> Result<Option<Vec<Vec<u8>>>, Stopped> {
    State::new(system).map_or(Ok(None), |mut state| narrow(&mut state, budget))
}

/// Like `possible_values`, and it narrows `state` to them.
pub fn narrow(state: &mut State, budget: &Budget) -> Result<Option<Vec<Vec<u8>>>, Stopped> {
    if relaxation::tighten(state, budget)?.is_none() {
        return Ok(None);
    }
    let Some(first) = search::complete(state, budget)? else { return Ok(None) };
    let mut values: Vec<_> = first.iter().map(|&value| vec![value]).collect();
    for cell in 0..values.len() {
        for value in state.ranges()[cell].values() {
            if values[cell].contains(&value) {
                continue;
            }
            let mark = state.mark();
            let solution =
                if state.restrict(cell, Range::only(value)) { search::complete(state, budget)? } else { None };
            state.undo(mark);
            for (known, found) in values.iter_mut().zip(solution.unwrap_or_default()) {
                if let Err(place) = known.binary_search(&found) {
                    known.insert(place, found);
                }
            }
        }
        state.restrict(cell, Range { low: values[cell][0], high: values[cell][values[cell].len() - 1] });
    }
    Ok(Some(values))
}
