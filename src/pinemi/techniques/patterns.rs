//! Finds the combinations of sums that each of the first four techniques looks for.

use super::combination::{Combination, Group, WIDEST};
use crate::cells::State;

/// Easy: a rule whose cells are nearly at their least, or their most, leaves each of them little
/// room.
pub fn singles(state: &State) -> Vec<Combination> {
    let single = |sum| Combination { target: Group::one(sum), source: Group::default() };
    (0..state.system().sums.len()).map(single).filter(|single| single.is_useful(0, state)).collect()
}

/// Medium: if one rule's open cells all lie within another's, the other's remaining cells hold the
/// difference.
pub fn subsets(state: &State) -> Vec<Combination> {
    pairs(state, |shared, whole_source| shared == whole_source)
}

/// Hard: one rule bounds the cells that it shares with another, and so what is left for the other's
/// own cells.
pub fn overlaps(state: &State) -> Vec<Combination> {
    pairs(state, |shared, whole_source| shared < whole_source)
}

/// Expert: two rules whose open cells do not meet act as one, and are set against a third that
/// overlaps both.
pub fn triples(state: &State) -> Vec<Combination> {
    // A rule adds to a combination's slack its own, less the shared width. Too much of that narrows
    // nothing.
    let is_close = |&(other, shared): &(usize, i64)| state.slack(other).least() - shared < WIDEST;
    let are_apart = |first, second| {
        !Group::one(first).open_cells(state).any(|cell| Group::one(second).covers(cell, state))
    };
    let (mut found, mut close) = (Vec::new(), Vec::new());
    for_each_overlap(state, |sum, others| {
        close.clear();
        close.extend(others.iter().copied().filter(is_close));
        for (index, &(first, shared)) in close.iter().enumerate() {
            for &(second, more_shared) in &close[index + 1..] {
                let (one, two) = (Group::one(sum), Group::two(first, second));
                for (target, source) in [(one, two), (two, one)] {
                    let triple = Combination { target, source };
                    if triple.is_useful(shared + more_shared, state) && are_apart(first, second) {
                        found.push(triple);
                    }
                }
            }
        }
    });
    found
}

/// Calls `visit` with each unfinished sum and the others that share open cells with it, each with
/// the summed width of those cells.
fn for_each_overlap(state: &State, mut visit: impl FnMut(usize, &[(usize, i64)])) {
    let system = state.system();
    let (mut others, mut widths) = (Vec::new(), vec![0; system.sums.len()]);
    for sum in (0..system.sums.len()).filter(|&sum| state.slack(sum).width() > 0) {
        others.clear();
        for cell in Group::one(sum).open_cells(state) {
            for &other in system.sums_of(cell).iter().filter(|&&other| other != sum) {
                others.extend((widths[other] == 0).then_some((other, 0)));
                widths[other] += i64::from(state.ranges()[cell].width());
            }
        }
        others.iter_mut().for_each(|(other, shared)| *shared = std::mem::take(&mut widths[*other]));
        visit(sum, &others);
    }
}

/// The useful pairs of a target and a source for which `wanted(shared width, source's width)`
/// holds.
fn pairs(state: &State, wanted: impl Fn(i64, i64) -> bool) -> Vec<Combination> {
    let mut found = Vec::new();
    for_each_overlap(state, |target, others| {
        for &(source, shared) in others {
            let pair = Combination { target: Group::one(target), source: Group::one(source) };
            if wanted(shared, state.slack(source).width()) && pair.is_useful(shared, state) {
                found.push(pair);
            }
        }
    });
    found
}
