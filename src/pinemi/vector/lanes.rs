//! One byte for each cell of a board up to 10×10, and sums and maxima over neighbours.
//!
//! A row takes 16 lanes. Register k holds rows k and k + 5, so the rows above and below lie in
//! the same lanes of the neighbouring registers, and only two registers ever swap halves:
//!
//! ```text
//!             lanes 0..10  10..16   16..26  26..32
//! register 0  | row 0     | pad  || row 5 | pad  |
//! register 1  | row 1     | pad  || row 6 | pad  |
//!    ...
//! register 4  | row 4     | pad  || row 9 | pad  |
//! ```

use fearless_simd::{i8x32, prelude::*, u8x32};

pub const MAX_SIDE: usize = 10;
pub const REGISTERS: usize = 5;

/// The lanes in memory.
pub type Stored = [[i8; 32]; REGISTERS];

/// The register and the first lane of a row.
pub const fn place(row: usize) -> (usize, usize) {
    (row % REGISTERS, row / REGISTERS * 16)
}

/// Builds [`Lanes`] from an expression of the register's number. A closure would do, but one that
/// is not inlined is compiled without the processor's vector features.
macro_rules! each {
    ($k:ident => $register:expr) => {
        $crate::pinemi::vector::lanes::each!(@unrolled $k => $register; 0 1 2 3 4)
    };
    (@unrolled $k:ident => $register:expr; $($number:literal)*) => {
        [$({ let $k: usize = $number; $register }),*]
    };
}
pub(super) use each;

pub type Lanes<S> = [i8x32<S>; REGISTERS];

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
fn from_above<S: Simd>(x: &Lanes<S>) -> Lanes<S> {
    [zero(x[4]).slide::<16>(x[4]), x[0], x[1], x[2], x[3]]
}

#[inline(always)]
fn from_below<S: Simd>(x: &Lanes<S>) -> Lanes<S> {
    [x[1], x[2], x[3], x[4], x[0].slide::<16>(zero(x[0]))]
}

#[inline(always)]
pub fn largest<S: Simd>(x: &Lanes<S>) -> i8x32<S> {
    x[0].max(x[1]).max(x[2].max(x[3])).max(x[4])
}

/// The largest value in each cell's 3×3 block. Beyond the edges lie zeros.
#[inline(always)]
pub fn block_max<S: Simd>(x: &Lanes<S>) -> Lanes<S> {
    let (above, below) = (from_above(x), from_below(x));
    let tall = each!(k => x[k].max(above[k]).max(below[k]));
    each!(k => tall[k].max(from_left(tall[k])).max(from_right(tall[k])))
}

/// For each cell, the sum of its 3×3 block, of its row and of its column.
/// A row's sum covers lanes 0 to 11, so it takes in two lanes of padding.
#[derive(Clone, Copy)]
pub struct Sums<S: Simd> {
    pub blocks: Lanes<S>,
    pub rows: Lanes<S>,
    pub cols: i8x32<S>,
}

impl<S: Simd> Sums<S> {
    #[inline(always)]
    pub fn of(x: &Lanes<S>) -> Self {
        let simd = x[0].simd;
        let triples = each!(k => x[k] + from_left(x[k]) + from_right(x[k]));
        let (above, below) = (from_above(&triples), from_below(&triples));
        // Lane 1 of `sixes` sums lanes 0 to 5, and lane 7 sums lanes 6 to 11.
        let sixes = each!(k => triples[k] + triples[k].slide_within_blocks::<3>(zero(x[k])));
        let (first, second) = (u8x32::splat(simd, 1), u8x32::splat(simd, 7));
        let halves = x[0] + x[1] + x[2] + x[3] + x[4];
        Self {
            blocks: each!(k => triples[k] + above[k] + below[k]),
            rows: each!(k => sixes[k].swizzle_dyn_within_blocks(first) + sixes[k].swizzle_dyn_within_blocks(second)),
            cols: halves + halves.slide::<16>(halves),
        }
    }
}
