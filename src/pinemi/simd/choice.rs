//! Fail first: the search branches on the open cell beside the clues with the least freedom left.

use fearless_simd::{i8x16, prelude::*};

use super::bounds::{Bounds, FIXED, Rules};
use super::lanes::{over_blocks, over_cells};
use super::layout::Layout;
use super::register::{Register, each, layout, table};

/// How much a clue draws the search to its cells, by the summed widths of their ranges.
/// Eight of them fit a lane. Tuned for the fewest nodes on planted 10×10 boards.
const PULL: [i8; 16] = [0, 0, 15, 15, 13, 11, 9, 8, 7, 6, 5, 4, 4, 3, 3, 2];

/// No lane has this [`rank`].
const NO_RANK: i8 = 1;

/// A 1 among zeros for each board in `is_open`, which must have an open cell.
#[inline(always)]
pub fn choose<R: Register, const N: usize>(
    rules: &Rules<R, N>,
    Bounds { narrowed, .. }: &Bounds<R, N>,
    is_open: R::Mask,
) -> [R; N] {
    let simd = narrowed[0].token();
    let (zero, table) = (R::splat(simd, 0), R::block_splat(i8x16::load_array(simd, PULL)));
    let widths = each!(k => zero + FIXED - narrowed[k]);
    let freedom = over_cells(&widths);
    let pull =
        each!(k => table.swizzle_dyn_within_blocks(freedom[k].min(rules.at_clues[k]).to_bytes()));
    let pulled = over_blocks(&pull);
    let scores = each!(k => widths[k].simd_gt(0).select(pulled[k] + 1, zero));
    let ranks = table!(simd, cell => rank(layout::<R, N>(), cell));
    let best = is_open.select(R::best_rank(&scores, &ranks), zero + NO_RANK);
    each!(k => ranks[k].simd_eq(best).select(zero + 1, zero))
}

/// Breaks ties: the upper half of the board comes first, and in each half column by column. Any
/// order would do, but what a seed generates depends on it. Padding has 0.
const fn rank(layout: Layout, (row, col): (usize, usize)) -> u8 {
    let (side, half) = (layout.max_side(), layout.band());
    if row < side && col < side { !((row / half * 128 + col * half + row % half) as u8) } else { 0 }
}
