//! Holds the `N` groups of a [`Layout`] in as many registers.
//!
//! Cells are kept *by half*: a register has the same half of two groups, so the even columns are in
//! the even registers, and the odd ones in the odd.

use fearless_simd::{i8x16, i8x32, prelude::*};

use super::layout::{HALF, Layout};

pub type Registers<S, const N: usize> = [i8x32<S>; N];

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

/// Builds `N` registers, by half, from a constant expression of a lane's row and column.
macro_rules! table {
    ($simd:expr, $cell:pat => $value:expr) => {{
        let registers = const {
            use super::layout::HALF;
            let (mut registers, mut index) = ([[0; 2 * HALF]; N], 0);
            while index < 2 * HALF * N {
                let (k, lane) = (index / (2 * HALF), index % (2 * HALF));
                let $cell = layout::<N>().cell(k / 2 * 2 + lane / HALF, k % 2, lane % HALF);
                registers[k][lane] = $value as i8;
                index += 1;
            }
            registers
        };
        each!(k => i8x32::load_array($simd, registers[k]))
    }};
}
pub(super) use table;

pub const fn layout<const N: usize>() -> Layout {
    Layout { groups: N }
}

/// From registers by half to those *by group*, which each have the lanes of one group, or back.
/// On AMD Zen 3, crossing two registers like this is quicker than swapping the halves of each.
#[inline(always)]
pub fn transposed<S: Simd, const N: usize>(x: &Registers<S, N>) -> Registers<S, N> {
    each!(k => {
        let (even, odd) = (x[k & !1].split(), x[k | 1].split());
        if k % 2 == 0 { even.0.combine(odd.0) } else { even.1.combine(odd.1) }
    })
}

/// Each lane takes the value of its source in the same half, or 0 for a negative one. It compiles
/// to one instruction.
#[inline(always)]
pub fn shuffled<S: Simd>(x: i8x32<S>, sources: [i8; HALF]) -> i8x32<S> {
    let sources = i8x32::block_splat(i8x16::load_array(x.simd, sources));
    let taken = x.swizzle_dyn_within_blocks(sources.max(0).to_bytes());
    sources.simd_ge(0).select(taken, i8x32::splat(x.simd, 0))
}

#[inline(always)]
pub fn largest<S: Simd, V: SimdInt<S>, const N: usize>(x: &[V; N]) -> V {
    let mut most = x[0].max(x[1]).max(x[2].max(x[3]));
    for &[a, b, c, d] in x[4..].as_chunks().0 {
        most = most.max(a.max(b).max(c.max(d)));
    }
    most
}
