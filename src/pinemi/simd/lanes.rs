//! Sums and maxima over each cell's neighbours, its row and its column.
//!
//! Work along the rows is done on registers *by half*, and work down the columns *by group*, so that
//! a cell's neighbours are never across the middle of a register. See [`transposed`].

use fearless_simd::{i8x32, prelude::*};

use super::layout::SMALL;
use super::register::{Registers, each, layout, shuffled, transposed};

/// By half: each cell's neighbours in its row. The first is in the same lane of the other half, so
/// that the two share an operation.
#[inline(always)]
fn beside<S: Simd, const N: usize>(x: &Registers<S, N>) -> [Registers<S, N>; 2] {
    let shifts = const { [layout::<N>().shift(0, -1), layout::<N>().shift(0, 1)] };
    [each!(k => x[k ^ 1]), each!(k => shuffled(x[k ^ 1], shifts[k % 2]))]
}

/// By group: each cell's neighbours in its column. The first is in the group that pairs with its
/// own, for the same reason.
#[inline(always)]
fn above_and_below<S: Simd, const N: usize>(x: &Registers<S, N>) -> [Registers<S, N>; 2] {
    let far = each!(k => match (x[(k + N - 1) % N], x[(k + 1) % N]) {
        (last, _) if k == 0 => shuffled(last, const { layout::<N>().shift(-1, 0) }),
        (_, first) if k == N - 1 => shuffled(first, const { layout::<N>().shift(1, 0) }),
        (above, _) if k % 2 == 0 => above,
        (_, below) => below,
    });
    [each!(k => x[k ^ 1]), far]
}

#[inline(always)]
fn plus<S: Simd, const N: usize>(
    x: &Registers<S, N>,
    [near, far]: [Registers<S, N>; 2],
) -> Registers<S, N> {
    each!(k => x[k] + near[k] + far[k])
}

/// By group, the sum of each 3×3 block of cells that are given by half.
#[inline(always)]
pub fn over_cells<S: Simd, const N: usize>(cells: &Registers<S, N>) -> Registers<S, N> {
    let wide = transposed(&plus(cells, beside(cells)));
    plus(&wide, above_and_below(&wide))
}

/// The way back: by half, the sum of the blocks that each cell is in.
#[inline(always)]
pub fn over_blocks<S: Simd, const N: usize>(blocks: &Registers<S, N>) -> Registers<S, N> {
    let tall = transposed(&plus(blocks, above_and_below(blocks)));
    plus(&tall, beside(&tall))
}

/// The sum of the even registers, and that of the odd ones.
#[inline(always)]
fn sum_by_half<S: Simd, const N: usize>(x: &Registers<S, N>) -> Registers<S, 2> {
    let mut sums = [x[0], x[1]];
    for k in 2..N {
        sums[k % 2] += x[k];
    }
    sums
}

/// A register that grows whenever any of these does.
#[inline(always)]
pub fn checksum<S: Simd, const N: usize>(x: &Registers<S, N>) -> i8x32<S> {
    let [even, odd] = sum_by_half(x);
    even + odd
}

/// For each cell, a number about its 3×3 block, one about its row and one about its column.
#[derive(Clone, Copy)]
pub struct Sums<S: Simd, const N: usize> {
    /// By group.
    pub blocks: Registers<S, N>,
    /// By half.
    pub rows: Registers<S, N>,
    /// The same for every group.
    pub cols: i8x32<S>,
}

impl<S: Simd, const N: usize> Sums<S, N> {
    #[inline(always)]
    pub fn of(x: &Registers<S, N>) -> Self {
        let [even, odd] = transposed(&sum_by_half(x));
        let bands = even + odd;
        Self {
            blocks: over_cells(x),
            rows: each!(k => along_bands::<S, N>(x[k] + x[k ^ 1])),
            cols: across_bands::<S, N>(bands),
        }
    }

    /// For each cell, the most that the sum of a block, row or column with that cell exceeds its
    /// threshold by, or `least` if that is more. `least` must not be negative.
    #[inline(always)]
    pub fn excess(&self, thresholds: &Self, least: &Registers<S, N>) -> Registers<S, N> {
        let blocks = each!(k => self.blocks[k] - thresholds.blocks[k]);
        let [near, far] = above_and_below(&blocks);
        let tall = transposed(&each!(k => blocks[k].max(near[k]).max(far[k])));
        let [_, far] = beside(&tall);
        let rows = each!(k => self.rows[k] - thresholds.rows[k & !1]);
        let cols = transposed(&[self.cols - thresholds.cols; N]);
        let pairs = each!(k => rows[k].max(tall[k & !1]).max(tall[k | 1]));
        // What is ready first comes first, as each sweep waits for the one before it.
        each!(k => least[k].max(cols[k]).max(far[k]).max(pairs[k]))
    }
}

/// Sums the 5 or 8 lanes of each band.
#[inline(always)]
fn along_bands<S: Simd, const N: usize>(ones: i8x32<S>) -> i8x32<S> {
    let twos = ones + shuffled(ones, const { layout::<N>().rotate(0, 1) });
    let fours = twos + shuffled(twos, const { layout::<N>().rotate(0, 2) });
    let rest = if N == SMALL { ones } else { fours };
    fours + shuffled(rest, const { layout::<N>().rotate(0, 4) })
}

/// Sums the 3 or 2 bands of each half, lane by lane.
#[inline(always)]
fn across_bands<S: Simd, const N: usize>(ones: i8x32<S>) -> i8x32<S> {
    let twos = ones + shuffled(ones, const { layout::<N>().rotate(1, 0) });
    match N {
        SMALL => twos + shuffled(ones, const { layout::<N>().rotate(2, 0) }),
        _ => twos,
    }
}
