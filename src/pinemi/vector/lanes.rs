//! One byte for each cell of a board up to 15×15, and sums and maxima over neighbours.
//!
//! A row takes 16 lanes. Of N registers, number k holds rows k and k + N, so the rows above and
//! below lie in the same lanes of the neighbouring registers, and only two registers ever swap
//! halves. At 10×10:
//!
//! ```text
//!             lanes 0..10  10..16   16..26  26..32
//! register 0  | row 0     | pad  || row 5 | pad  |
//! register 1  | row 1     | pad  || row 6 | pad  |
//!    ...
//! register 4  | row 4     | pad  || row 9 | pad  |
//! ```

use fearless_simd::{i8x32, prelude::*, u8x32};

/// The lanes in memory.
pub type Stored<const N: usize> = [[i8; 32]; N];

/// The register and the first lane of a row.
pub const fn place<const N: usize>(row: usize) -> (usize, usize) {
    (row % N, row / N * 16)
}

/// Builds an array of `N` registers from an expression of the register's number. A closure would
/// do, but one that is not inlined is compiled without the processor's vector features.
macro_rules! each {
    ($k:ident => $register:expr) => {{
        let $k = 0;
        let mut registers = [$register; N];
        #[allow(clippy::needless_range_loop, reason = "the number indexes other arrays too")]
        for $k in 1..N {
            registers[$k] = $register;
        }
        registers
    }};
}
pub(super) use each;

pub type Lanes<S, const N: usize> = [i8x32<S>; N];

#[inline(always)]
fn zero<S: Simd>(like: i8x32<S>) -> i8x32<S> {
    i8x32::splat(like.simd, 0)
}

/// Each lane takes the value of the cell to its left.
#[inline(always)]
fn from_left<S: Simd>(rows: i8x32<S>) -> i8x32<S> {
    zero(rows).slide_within_blocks::<15>(rows)
}

#[inline(always)]
fn from_right<S: Simd>(rows: i8x32<S>) -> i8x32<S> {
    rows.slide_within_blocks::<1>(zero(rows))
}

#[inline(always)]
fn from_above<S: Simd, const N: usize>(x: &Lanes<S, N>) -> Lanes<S, N> {
    each!(k => if k == 0 { zero(x[0]).slide::<16>(x[N - 1]) } else { x[(k + N - 1) % N] })
}

#[inline(always)]
fn from_below<S: Simd, const N: usize>(x: &Lanes<S, N>) -> Lanes<S, N> {
    each!(k => if k == N - 1 { x[0].slide::<16>(zero(x[0])) } else { x[(k + 1) % N] })
}

#[inline(always)]
pub fn largest<S: Simd, const N: usize>(x: &Lanes<S, N>) -> i8x32<S> {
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

/// The largest value in each cell's 3×3 block. Beyond the edges lie zeros.
#[inline(always)]
pub fn block_max<S: Simd, const N: usize>(x: &Lanes<S, N>) -> Lanes<S, N> {
    let (above, below) = (from_above(x), from_below(x));
    let tall = each!(k => x[k].max(above[k]).max(below[k]));
    each!(k => tall[k].max(from_left(tall[k])).max(from_right(tall[k])))
}

/// For each cell, the sum of its 3×3 block, of its row and of its column.
/// A row's sum covers 12 lanes, or 15 on the larger boards, so it can take in padding.
#[derive(Clone, Copy)]
pub struct Sums<S: Simd, const N: usize> {
    pub blocks: Lanes<S, N>,
    pub rows: Lanes<S, N>,
    pub cols: i8x32<S>,
}

impl<S: Simd, const N: usize> Sums<S, N> {
    #[inline(always)]
    pub fn of(x: &Lanes<S, N>) -> Self {
        let simd = x[0].simd;
        let triples = each!(k => x[k] + from_left(x[k]) + from_right(x[k]));
        let (above, below) = (from_above(&triples), from_below(&triples));
        // Lane 1 of `sixes` sums lanes 0 to 5, and lane 7 sums lanes 6 to 11. Lane 13 of `triples`
        // sums 12 to 14.
        let sixes = each!(k => triples[k] + triples[k].slide_within_blocks::<3>(zero(x[k])));
        let (first, second, third) =
            (u8x32::splat(simd, 1), u8x32::splat(simd, 7), u8x32::splat(simd, 13));
        let twelves = each!(k => sixes[k].swizzle_dyn_within_blocks(first) + sixes[k].swizzle_dyn_within_blocks(second));
        let halves = total(x);
        Self {
            blocks: each!(k => triples[k] + above[k] + below[k]),
            rows: if 2 * N <= 12 {
                twelves
            } else {
                each!(k => twelves[k] + triples[k].swizzle_dyn_within_blocks(third))
            },
            cols: halves + halves.slide::<16>(halves),
        }
    }
}
