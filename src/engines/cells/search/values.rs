//! The values that each cell takes in some solution, by probing: one search for each value that no
//! solution so far has shown.

use super::relaxation;
use crate::engines::cells::{Range, State, System, search};
use crate::{Budget, Stopped};

/// For each cell, its values in increasing order; or `None` if there is no solution.
pub fn possible_values(system: &System, budget: &Budget) -> Result<Option<Vec<Vec<u32>>>, Stopped> {
    State::new(system).map_or(Ok(None), |mut state| narrow(&mut state, budget))
}

/// Like `possible_values`, and it narrows `state` to them.
pub fn narrow(state: &mut State, budget: &Budget) -> Result<Option<Vec<Vec<u32>>>, Stopped> {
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
            if state.restrict(cell, Range::only(value))
                && let Some(solution) = search::complete(state, budget)?
            {
                record(&solution, &mut values);
            }
            state.undo(mark);
        }
        let (low, high) = (values[cell][0], values[cell][values[cell].len() - 1]);
        let possible = state.restrict(cell, Range { low, high });
        assert!(possible, "no solution was ruled out");
    }
    Ok(Some(values))
}

fn record(solution: &[u32], values: &mut [Vec<u32>]) {
    for (known, found) in values.iter_mut().zip(solution) {
        if let Err(place) = known.binary_search(found) {
            known.insert(place, *found);
        }
    }
}
