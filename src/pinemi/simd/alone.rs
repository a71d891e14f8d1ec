//! The search on one board.

use fearless_simd::{i8x32, mask8x32, prelude::*};
use smallvec::SmallVec;

use super::bounds::{Bounds, FIXED, Rules};
use super::choice::choose;
use super::lanes::tally;
use super::register::{Register, each, largest};
use super::search::{Search, USUAL_DEPTH};
use crate::pinemi::Board;

#[inline(always)]
pub fn search<S: Simd, const N: usize>(simd: S, board: &Board, limit: u64) -> Search<N> {
    let mut search = Search::new(board);
    let codes = i8x32::transposed(&each!(k => {
        let [even, odd] = search.cells.halves(simd, k);
        even.combine(odd)
    }));
    let (side, total) = (i8x32::splat(simd, search.side), i8x32::splat(simd, search.total));
    let (rules, mut bounds) = (Rules::new(&codes, side, total), Bounds::new(&codes));
    let mut untried = SmallVec::<[_; USUAL_DEPTH]>::new();
    loop {
        if propagate(&mut bounds, &rules, search.nodes == 1) {
            let widest = largest(&each!(k => FIXED - bounds.narrowed[k]));
            if widest.simd_gt(0).any_true() {
                let cell = choose(&rules, &bounds, mask8x32::splat(simd, true));
                let [highest, lower] = bounds.branch(&cell);
                untried.push(lower);
                (bounds, search.nodes) = (highest, search.nodes + 1);
                continue;
            }
            search.count += 1;
            let rise = bounds.rise();
            let numbers = i8x32::transposed(&each!(k => codes[k].max(rise[k])));
            for (group, halves) in numbers.iter().enumerate() {
                search.cells.set_halves(group, halves.split());
            }
        }
        match untried.pop() {
            Some(next) if search.backtrack(limit) => bounds = next,
            _ => return search,
        }
    }
}

/// Applies every rule until nothing changes. At the root, both sides are new. False if a rule
/// cannot be met.
#[inline(always)]
fn propagate<S: Simd, const N: usize>(
    bounds: &mut Bounds<i8x32<S>, N>,
    rules: &Rules<i8x32<S>, N>,
    mut is_root: bool,
) -> bool {
    // Ranges only narrow, so their tally shows any change.
    let mut before = tally(&bounds.narrowed);
    loop {
        bounds.sweep(rules);
        if largest(&bounds.narrowed).simd_gt(FIXED).any_true() {
            return false;
        }
        let after = tally(&bounds.narrowed);
        if !after.simd_gt(before).any_true() && !is_root {
            return true;
        }
        (before, is_root) = (after, false);
    }
}
