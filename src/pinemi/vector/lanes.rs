//! Sums and maxima over each cell's neighbours, its row and its column.

use fearless_simd::{i8x32, prelude::*};

use super::layout::{HALF, Lanes, SMALL, Shuffle, each};

/// Each cell's neighbours in its row: the one in the same lane of the other half, and the other.
#[inline(always)]
fn beside<S: Simd, const N: usize>(x: &Lanes<S, N>) -> [Lanes<S, N>; 2] {
    let near = each!(k => x[k].slide::<HALF>(x[k]));
    [near, each!(k => const { Shuffle::shift::<N>(0, [-1, 1]) }.of(near[k]))]
}

/// Each cell's neighbours in its column. The first is in the register that pairs with its own, so
/// that the two share an operation.
#[inline(always)]
fn above_and_below<S: Simd, const N: usize>(x: &Lanes<S, N>) -> [Lanes<S, N>; 2] {
    let far = each!(k => match k {
        0 => const { Shuffle::shift::<N>(-1, [0; 2]) }.of(x[N - 1]),
        _ if k == N - 1 => const { Shuffle::shift::<N>(1, [0; 2]) }.of(x[0]),
        _ if k % 2 == 0 => x[(k + N - 1) % N],
        _ => x[(k + 1) % N],
    });
    [each!(k => x[k ^ 1]), far]
}

#[inline(always)]
pub fn largest<S: Simd, V: SimdInt<S>, const N: usize>(x: &[V; N]) -> V {
    let mut most = x[0].max(x[1]).max(x[2].max(x[3]));
    for &register in &x[4..] {
        most = most.max(register);
    }
    most
}

#[inline(always)]
pub fn total<S: Simd, const N: usize>(x: &Lanes<S, N>) -> i8x32<S> {
    let mut sum = x[0];
    for &register in &x[1..] {
        sum += register;
    }
    sum
}

/// For each cell, a number about its 3×3 block, one about its row and one about its column.
#[derive(Clone, Copy)]
pub struct Sums<S: Simd, const N: usize> {
    pub blocks: Lanes<S, N>,
    /// Only where a row and a column are both even or both odd. The other lanes are another row's.
    pub rows: Lanes<S, N>,
    pub cols: i8x32<S>,
}

impl<S: Simd, const N: usize> Sums<S, N> {
    #[inline(always)]
    pub fn of(x: &Lanes<S, N>) -> Self {
        Self::with_total(x, total(x))
    }

    #[inline(always)]
    pub fn with_total(x: &Lanes<S, N>, total: i8x32<S>) -> Self {
        let [near, far] = beside(x);
        let pairs = each!(k => x[k] + near[k]);
        let triples = each!(k => pairs[k] + far[k]);
        let [near, far] = above_and_below(&triples);
        // Both halves of `pairs` are the same, so two registers share the sums of their rows.
        let shared = each!(k => pairs[k & !1].split().0.combine(pairs[k | 1].split().1));
        Self {
            blocks: each!(k => triples[k] + near[k] + far[k]),
            rows: each!(k => along_bands::<S, N>(shared[k])),
            cols: across_bands::<S, N>(total),
        }
    }

    /// For each cell, the most that the sum of a block, row or column with that cell exceeds its
    /// threshold by, or `least` if that is more. `least` must not be negative.
    #[inline(always)]
    pub fn excess(&self, thresholds: &Self, least: &Lanes<S, N>) -> Lanes<S, N> {
        let blocks = each!(k => self.blocks[k] - thresholds.blocks[k]);
        let [near, far] = above_and_below(&blocks);
        let rows = each!(k => self.rows[k] - thresholds.rows[k]);
        let tall = each!(k => blocks[k].max(near[k]).max(far[k]).max(rows[k]));
        let [near, far] = beside(&tall);
        let cols = self.cols - thresholds.cols;
        // What is ready first comes first, as each sweep waits for the one before it.
        each!(k => least[k].max(cols).max(tall[k]).max(near[k].max(far[k])))
    }
}

/// Sums the 5 or 8 lanes of each band.
#[inline(always)]
fn along_bands<S: Simd, const N: usize>(ones: i8x32<S>) -> i8x32<S> {
    let twos = ones + const { Shuffle::rotate::<N>(0, 1) }.of(ones);
    let fours = twos + const { Shuffle::rotate::<N>(0, 2) }.of(twos);
    fours + const { Shuffle::rotate::<N>(0, 4) }.of(if N == SMALL { ones } else { fours })
}

/// Sums the 3 or 2 bands of each half, lane by lane.
#[inline(always)]
fn across_bands<S: Simd, const N: usize>(ones: i8x32<S>) -> i8x32<S> {
    let twos = ones + const { Shuffle::rotate::<N>(1, 0) }.of(ones);
    if N == SMALL { twos + const { Shuffle::rotate::<N>(2, 0) }.of(ones) } else { twos }
}
