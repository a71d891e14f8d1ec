//! Looks for a solution by propagation alone, which takes ranges far too wide for learning.

use crate::engines::cells::{Range, State};

/// Bounds can creep through wide ranges, so one move may change each cell this often on average.
const CHANGES: usize = 8;

/// `None` if the bounds creep.
fn restrict(state: &mut State, cell: usize, range: Range) -> Option<bool> {
    state.set(cell, range);
    state.propagate_within(state.mark() + CHANGES * state.ranges().len())
}

/// The outermost value of a cell that propagation does not refute, found by bisection.
pub fn shave(state: &mut State, cell: usize, from_top: bool) -> u32 {
    let (mark, mut range) = (state.mark(), state.ranges()[cell]);
    while range.is_open() {
        let middle = range.low + range.width() / 2;
        let (lower, upper) = (Range { high: middle, ..range }, Range { low: middle + 1, ..range });
        let (outer, inner) = if from_top { (upper, lower) } else { (lower, upper) };
        range = if restrict(state, cell, outer) == Some(false) { inner } else { outer };
        state.undo(mark);
    }
    range.low
}

/// Fixes one cell at a value, if any, and then each other as near as it can to the end that it aims
/// at. It never goes back, so `None` proves nothing. The state is as before.
pub fn plunge(
    state: &mut State,
    first: Option<(usize, u32)>,
    aims_high: impl Fn(usize) -> bool,
) -> Option<Vec<u32>> {
    let start = state.mark();
    let fix = |state: &mut State, cell: usize, value: u32| {
        let mark = state.mark();
        restrict(state, cell, Range::only(value)) == Some(true) || (state.undo(mark), false).1
    };
    let is_solved = first.is_none_or(|(cell, value)| fix(state, cell, value))
        && (0..state.ranges().len()).all(|cell| {
            let (range, is_high) = (state.ranges()[cell], aims_high(cell));
            !range.is_open() || fix(state, cell, if is_high { range.high } else { range.low }) || {
                let value = shave(state, cell, is_high);
                fix(state, cell, value)
            }
        });
    let values = is_solved.then(|| state.ranges().iter().map(|range| range.low).collect());
    state.undo(start);
    values
}
