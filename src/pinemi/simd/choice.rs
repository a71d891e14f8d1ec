//! Fail first: the search branches on the open cell beside the clues with the least freedom left.

use fearless_simd::{i8x16, i8x32, prelude::*, u16x16};

use super::bounds::{Bounds, FIXED, Rules};
use super::lanes::{over_blocks, over_cells};
use super::layout::Layout;
use super::register::{Registers, each, largest, layout, table};

/// How much a clue draws the search to its cells, by the summed widths of their ranges.
/// Eight of them fit a lane. Tuned for the fewest nodes on planted 10×10 boards.
const PULL: [i8; 16] = [0, 0, 15, 15, 13, 11, 9, 8, 7, 6, 5, 4, 4, 3, 3, 2];

/// A 1 among zeros. There must be an open cell.
#[inline(always)]
pub fn choose<S: Simd, const N: usize>(
    rules: &Rules<S, N>,
    Bounds { narrowed, .. }: &Bounds<S, N>,
) -> Registers<S, N> {
    let simd = narrowed[0].simd;
    let (zero, table) = (i8x32::splat(simd, 0), i8x32::block_splat(i8x16::load_array(simd, PULL)));
    let widths = each!(k => zero + FIXED - narrowed[k]);
    let freedom = over_cells(&widths);
    let pull =
        each!(k => table.swizzle_dyn_within_blocks(freedom[k].min(rules.at_clues[k]).to_bytes()));
    let pulled = over_blocks(&pull);
    let scores = each!(k => widths[k].simd_gt(0).select(pulled[k] + 1, zero));
    let ranks = table!(simd, cell => rank(layout::<N>(), cell));
    let best = i8x32::splat(simd, best_rank(&scores, &ranks));
    each!(k => ranks[k].simd_eq(best).select(zero + 1, zero))
}

/// The rank of the highest score, and of several the highest. Both count as unsigned.
#[inline(always)]
fn best_rank<S: Simd, const N: usize>(scores: &Registers<S, N>, ranks: &Registers<S, N>) -> i8 {
    // With the score above the rank in 16 bits, one maximum finds both.
    let keys: [_; N] = each!(k => {
        let (scores, ranks): (u16x16<S>, u16x16<S>) = (scores[k].bitcast(), ranks[k].bitcast());
        (scores << 8 | ranks & 0xff).max(scores & 0xff00 | ranks >> 8)
    });
    largest(&keys).reduce_max() as i8
}

/// Breaks ties: the upper half of the board comes first, and in each half column by column. Any
/// order would do, but what a seed generates depends on it. Padding has 0.
const fn rank(layout: Layout, (row, col): (usize, usize)) -> u8 {
    let (side, half) = (layout.max_side(), layout.band());
    if row < side && col < side { !((row / half * 128 + col * half + row % half) as u8) } else { 0 }
}
