//! The two ways to hold the groups of a [`Layout`] in an array of `N` registers. In both, cells are
//! kept *by half*: the even columns are in the even registers, and the odd ones in the odd.
//!
//! - One board: a register of 32 lanes has the same half of two groups.
//! - Four boards abreast: a register of 64 lanes has the same half of one group, for each board.

use fearless_simd::{i8x16, i8x32, i8x64, prelude::*, u16x16, u16x32};

use super::layout::{HALF, Layout};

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

/// Builds `N` registers of type `R`, by half, from a constant expression of a lane's row and column.
macro_rules! table {
    ($simd:expr, $cell:pat => $value:expr) => {{
        let registers = const {
            const MOST_LANES: usize = 64;
            let (mut registers, mut index) = ([[0; MOST_LANES]; N], 0);
            while index < MOST_LANES * N {
                let (k, lane, groups) = (index / MOST_LANES, index % MOST_LANES, 2 / R::PER_GROUP);
                let group = k / 2 * groups + lane / super::layout::HALF % groups;
                let $cell = layout::<R, N>().cell(group, k % 2, lane % super::layout::HALF);
                registers[k][lane] = $value as i8;
                index += 1;
            }
            registers
        };
        each!(k => R::from_slice($simd, &registers[k][..R::LEN]))
    }};
}
pub(super) use table;

pub const fn layout<R: Register, const N: usize>() -> Layout {
    Layout { groups: N / R::PER_GROUP }
}

pub trait Register:
    SimdInt<<Self as Register>::Simd, Element = i8, Block = i8x16<<Self as Register>::Simd>>
{
    type Simd: Simd;
    const PER_GROUP: usize;

    /// From registers by half to those *by group*, which each have lanes of one group only, or back.
    /// On AMD Zen 3, crossing two registers like this is quicker than swapping the halves of each.
    fn transposed<const N: usize>(x: &[Self; N]) -> [Self; N];

    /// For each board, in all its lanes: the rank of the highest score, and of several the highest.
    /// Both count as unsigned.
    fn best_rank<const N: usize>(scores: &[Self; N], ranks: &[Self; N]) -> Self;

    /// Each lane takes the value of its source in the same half, or 0 for a negative one. It compiles
    /// to one instruction.
    #[inline(always)]
    fn shuffled(self, sources: [i8; HALF]) -> Self {
        let sources = Self::block_splat(i8x16::load_array(self.token(), sources));
        let taken = self.swizzle_dyn_within_blocks(sources.max(0).to_bytes());
        sources.simd_ge(0).select(taken, Self::splat(self.token(), 0))
    }
}

impl<S: Simd> Register for i8x32<S> {
    type Simd = S;
    const PER_GROUP: usize = 1;

    #[inline(always)]
    fn transposed<const N: usize>(x: &[Self; N]) -> [Self; N] {
        each!(k => {
            let (even, odd) = (x[k & !1].split(), x[k | 1].split());
            if k % 2 == 0 { even.0.combine(odd.0) } else { even.1.combine(odd.1) }
        })
    }

    #[inline(always)]
    fn best_rank<const N: usize>(scores: &[Self; N], ranks: &[Self; N]) -> Self {
        Self::splat(
            scores[0].simd,
            largest_keys::<_, u16x16<S>, N>(scores, ranks).reduce_max() as i8,
        )
    }
}

impl<S: Simd> Register for i8x64<S> {
    type Simd = S;
    const PER_GROUP: usize = 2;

    #[inline(always)]
    fn transposed<const N: usize>(x: &[Self; N]) -> [Self; N] {
        *x
    }

    #[inline(always)]
    fn best_rank<const N: usize>(scores: &[Self; N], ranks: &[Self; N]) -> Self {
        let keys = largest_keys::<_, u16x32<S>, N>(scores, ranks);
        let keys = keys.max(keys.slide_within_blocks::<4>(keys));
        let keys = keys.max(keys.slide_within_blocks::<2>(keys));
        let keys = keys.max(keys.slide_within_blocks::<1>(keys));
        keys.bitcast::<Self>().shuffled([0; HALF])
    }
}

/// With the score above the rank in 16 bits, one maximum finds both.
#[inline(always)]
fn largest_keys<R: Register, K, const N: usize>(scores: &[R; N], ranks: &[R; N]) -> K
where
    K: SimdInt<R::Simd, Element = u16, ByteVector = R::ByteVector>,
{
    largest(&each!(k => {
        let (scores, ranks) = (scores[k].bitcast::<K>(), ranks[k].bitcast::<K>());
        (scores << 8 | ranks & 0xff).max(scores & 0xff00 | ranks >> 8)
    }))
}

#[inline(always)]
pub fn largest<S: Simd, V: SimdInt<S>, const N: usize>(x: &[V; N]) -> V {
    let mut most = x[0].max(x[1]).max(x[2].max(x[3]));
    for &[a, b, c, d] in x[4..].as_chunks().0 {
        most = most.max(a.max(b).max(c.max(d)));
    }
    most
}
