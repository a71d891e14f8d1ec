//! Expert: two rules whose open cells do not meet act as one, and are set against a third that overlaps both.

use super::combination::{Combination, Group, WIDEST, for_each_overlap};
use crate::sums::State;

pub fn find(state: &State) -> Vec<Combination> {
    let (mut found, mut close) = (Vec::new(), Vec::new());
    for_each_overlap(state, |sum, others| {
        // A rule adds to a combination's slack its own, less the shared width. Too much of that narrows nothing.
        close.clear();
        close.extend(others.iter().copied().filter(|&(other, shared)| state.slack(other).least() - shared < WIDEST));
        for (index, &(first, shared)) in close.iter().enumerate() {
            for &(second, more_shared) in &close[index + 1..] {
                let (one, two) = (Group::one(sum), Group::two(first, second));
                let apart = || !Group::one(first).open_cells(state).any(|cell| Group::one(second).covers(cell, state));
                let both_ways = [Combination { target: one, source: two }, Combination { target: two, source: one }];
                found.extend(
                    both_ways.into_iter().filter(|triple| triple.is_useful(shared + more_shared, state) && apart()),
                );
            }
        }
    });
    found
}
