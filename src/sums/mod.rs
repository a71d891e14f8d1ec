//! Cells with small ranges under sum rules: search and counting. It knows no geometry.

mod state;
mod system;

pub use system::{Range, Sum, System};

use dashu_int::UBig;

use crate::{Budget, Stopped};
use state::State;

fn visit(state: &mut State, budget: &Budget, found: &mut dyn FnMut(&State) -> bool) -> Result<bool, Stopped> {
    budget.step()?;
    let Some(cell) = state.ranges().iter().position(|range| range.is_open()) else {
        return Ok(found(state));
    };
    for value in state.ranges()[cell].values() {
        let mark = state.mark();
        if state.restrict(cell, Range::only(value)) && !visit(state, budget, found)? {
            return Ok(false);
        }
        state.undo(mark);
    }
    Ok(true)
}

pub fn solve(system: &System, budget: &Budget) -> Result<Option<Vec<u8>>, Stopped> {
    let mut solution = None;
    if let Some(mut state) = State::new(system) {
        visit(&mut state, budget, &mut |state| {
            solution = Some(state.ranges().iter().map(|range| range.low).collect());
            false
        })?;
    }
    Ok(solution)
}

pub fn count_up_to(system: &System, limit: u64, budget: &Budget) -> Result<u64, Stopped> {
    let mut count = 0;
    if let Some(mut state) = State::new(system).filter(|_| limit > 0) {
        visit(&mut state, budget, &mut |_| {
            count += 1;
            count < limit
        })?;
    }
    Ok(count)
}

pub fn count(system: &System, budget: &Budget) -> Result<UBig, Stopped> {
    count_up_to(system, u64::MAX, budget).map(UBig::from)
}
