//! Sums and maxima over each cell's neighbours, its row and its column.
//!
//! Work along the rows is done on registers *by half*, and work down the columns *by group*, so that
//! a cell's neighbours are never across the middle of a register. See [`Register::transposed`].

use super::layout::SMALL;
use super::register::{Register, each, layout};

/// By half: each cell's neighbours in its row. The first is in the same lane of the other half, so
/// that the two share an operation.
#[inline(always)]
fn beside<R: Register, const N: usize>(x: &[R; N]) -> [[R; N]; 2] {
    let shifts = const { [layout::<R, N>().shift(0, -1), layout::<R, N>().shift(0, 1)] };
    [each!(k => x[k ^ 1]), each!(k => x[k ^ 1].shuffled(shifts[k % 2]))]
}

/// By group: each cell's neighbours in its column. The first is in the group that pairs with its
/// own, for the same reason.
#[inline(always)]
fn above_and_below<R: Register, const N: usize>(x: &[R; N]) -> [[R; N]; 2] {
    let step = R::PER_GROUP;
    let far = each!(k => match (x[(k + N - step) % N], x[(k + step) % N]) {
        (last, _) if k < step => last.shuffled(const { layout::<R, N>().shift(-1, 0) }),
        (_, first) if k >= N - step => first.shuffled(const { layout::<R, N>().shift(1, 0) }),
        (above, _) if k & step == 0 => above,
        (_, below) => below,
    });
    [each!(k => x[k ^ step]), far]
}

#[inline(always)]
fn plus<R: Register, const N: usize>(x: &[R; N], [near, far]: [[R; N]; 2]) -> [R; N] {
    each!(k => x[k] + near[k] + far[k])
}

/// By group, the sum of each 3×3 block of cells that are given by half.
#[inline(always)]
pub fn over_cells<R: Register, const N: usize>(cells: &[R; N]) -> [R; N] {
    let wide = R::transposed(&plus(cells, beside(cells)));
    plus(&wide, above_and_below(&wide))
}

/// The way back: by half, the sum of the blocks that each cell is in.
#[inline(always)]
pub fn over_blocks<R: Register, const N: usize>(blocks: &[R; N]) -> [R; N] {
    let tall = R::transposed(&plus(blocks, above_and_below(blocks)));
    plus(&tall, beside(&tall))
}

/// The sum of the even registers, and that of the odd ones.
#[inline(always)]
fn sum_by_half<R: Register, const N: usize>(x: &[R; N]) -> [R; 2] {
    let mut sums = [x[0], x[1]];
    for k in 2..N {
        sums[k % 2] += x[k];
    }
    sums
}

/// A register that grows whenever any of these does.
#[inline(always)]
pub fn tally<R: Register, const N: usize>(x: &[R; N]) -> R {
    let [even, odd] = sum_by_half(x);
    even + odd
}

/// From cells by half to the sum of all groups, in every group.
#[inline(always)]
fn across_groups<R: Register, const N: usize>(x: &[R; N]) -> [R; N] {
    let sums = R::transposed(&sum_by_half(x));
    each!(k => if R::PER_GROUP == 1 { sums[0] + sums[1] } else { sums[k % 2] })
}

/// For each cell, a number about its 3×3 block, one about its row and one about its column.
#[derive(Clone, Copy)]
pub struct Sums<R, const N: usize> {
    /// By group.
    pub blocks: [R; N],
    /// By half.
    pub rows: [R; N],
    /// By group.
    pub cols: [R; N],
}

impl<R: Register, const N: usize> Sums<R, N> {
    #[inline(always)]
    pub fn of(x: &[R; N]) -> Self {
        let bands = across_groups(x);
        Self {
            blocks: over_cells(x),
            rows: each!(k => along_bands::<R, N>(x[k] + x[k ^ 1])),
            cols: each!(k => across_bands::<R, N>(bands[k])),
        }
    }

    /// For each cell, the most that the sum of a block, row or column with that cell exceeds its
    /// threshold by, or `least` if that is more. `least` must not be negative.
    #[inline(always)]
    pub fn excess(&self, thresholds: &Self, least: &[R; N]) -> [R; N] {
        let blocks = each!(k => self.blocks[k] - thresholds.blocks[k]);
        let [near, far] = above_and_below(&blocks);
        let tall = R::transposed(&each!(k => blocks[k].max(near[k]).max(far[k])));
        let [_, far] = beside(&tall);
        let rows = each!(k => self.rows[k] - thresholds.rows[k & !1]);
        let cols = R::transposed(&each!(k => self.cols[k] - thresholds.cols[k % R::PER_GROUP]));
        let pairs = each!(k => rows[k].max(tall[k & !1]).max(tall[k | 1]));
        // What is ready first comes first, as each sweep waits for the one before it.
        each!(k => least[k].max(cols[k]).max(far[k]).max(pairs[k]))
    }
}

/// Sums the 5 or 8 lanes of each band.
#[inline(always)]
fn along_bands<R: Register, const N: usize>(ones: R) -> R {
    let twos = ones + ones.shuffled(const { layout::<R, N>().rotate(0, 1) });
    let fours = twos + twos.shuffled(const { layout::<R, N>().rotate(0, 2) });
    let rest = if layout::<R, N>().groups == SMALL { ones } else { fours };
    fours + rest.shuffled(const { layout::<R, N>().rotate(0, 4) })
}

/// Sums the 3 or 2 bands of each half, lane by lane.
#[inline(always)]
fn across_bands<R: Register, const N: usize>(ones: R) -> R {
    let twos = ones + ones.shuffled(const { layout::<R, N>().rotate(1, 0) });
    match layout::<R, N>().groups {
        SMALL => twos + ones.shuffled(const { layout::<R, N>().rotate(2, 0) }),
        _ => twos,
    }
}
