//! The two ways to hold the groups of a [`Layout`] in an array of `N` registers.
//!
//! - One board: a register of 32 lanes is a whole group.
//! - Four boards abreast: a register of 64 lanes has the same half of each board's group.

use fearless_simd::{i8x16, i8x32, i8x64, prelude::*, u16x16, u16x32};

use super::layout::{Group, HALF, Layout};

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

/// Builds `N` registers of type `R` from a constant expression of a lane's row and column.
macro_rules! table {
    ($simd:expr, $cell:pat => $value:expr) => {{
        let groups = const {
            let (mut groups, mut index) = ([[[0; 16]; 2]; N], 0);
            while index < 32 * N {
                let (group, half, lane) = (index / 32, index / 16 % 2, index % 16);
                let $cell = layout::<R, N>().cell(group, half, lane);
                groups[group][half][lane] = $value as i8;
                index += 1;
            }
            groups
        };
        each!(k => R::of_group($simd, groups[k / R::PER_GROUP], k))
    }};
}
pub(super) use table;

pub const fn layout<R: Register, const N: usize>() -> Layout {
    Layout { groups: N / R::PER_GROUP }
}

pub trait Register: SimdInt<<Self as Register>::Simd, Element = i8> {
    type Simd: Simd;
    const PER_GROUP: usize;

    /// What register `k` holds of a group that is the same for every board.
    fn of_group(simd: Self::Simd, group: Group, k: usize) -> Self;

    /// Register `k`, if the halves of its group were swapped.
    fn swapped<const N: usize>(x: &[Self; N], k: usize) -> Self;

    /// Where both halves are alike, two groups can share the work on them. This is the register that
    /// `k` then takes: the first half of an even group, and the second of the odd one after it.
    fn shared<const N: usize>(x: &[Self; N], k: usize) -> Self;

    /// Whether register `k` has any of the halves that `shared` takes.
    fn is_shared(k: usize) -> bool;

    /// For each board, in all its lanes: the rank of the highest score, and of several the highest.
    /// Both count as unsigned.
    fn best_rank<const N: usize>(scores: &[Self; N], ranks: &[Self; N]) -> Self;

    /// Each lane of register `k` takes the value of its source in the same half, or 0 for a negative
    /// one. It compiles to one instruction.
    #[inline(always)]
    fn shuffled(self, sources: Group, k: usize) -> Self {
        let sources = Self::of_group(self.token(), sources, k);
        let taken = self.swizzle_dyn_within_blocks(sources.max(0).to_bytes());
        sources.simd_ge(0).select(taken, Self::splat(self.token(), 0))
    }
}

impl<S: Simd> Register for i8x32<S> {
    type Simd = S;
    const PER_GROUP: usize = 1;

    #[inline(always)]
    fn of_group(simd: S, [even, odd]: Group, _: usize) -> Self {
        i8x16::load_array(simd, even).combine(i8x16::load_array(simd, odd))
    }

    #[inline(always)]
    fn swapped<const N: usize>(x: &[Self; N], k: usize) -> Self {
        x[k].slide::<HALF>(x[k])
    }

    #[inline(always)]
    fn shared<const N: usize>(x: &[Self; N], k: usize) -> Self {
        x[k & !1].split().0.combine(x[k | 1].split().1)
    }

    #[inline(always)]
    fn is_shared(_: usize) -> bool {
        true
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
    fn of_group(simd: S, group: Group, k: usize) -> Self {
        Self::block_splat(i8x16::load_array(simd, group[k % 2]))
    }

    #[inline(always)]
    fn swapped<const N: usize>(x: &[Self; N], k: usize) -> Self {
        x[k ^ 1]
    }

    #[inline(always)]
    fn shared<const N: usize>(x: &[Self; N], k: usize) -> Self {
        if Self::is_shared(k) { x[k] } else { x[k ^ 2] }
    }

    #[inline(always)]
    fn is_shared(k: usize) -> bool {
        k % 2 == k / 2 % 2
    }

    #[inline(always)]
    fn best_rank<const N: usize>(scores: &[Self; N], ranks: &[Self; N]) -> Self {
        let keys = largest_keys::<_, u16x32<S>, N>(scores, ranks);
        let keys = keys.max(keys.slide_within_blocks::<4>(keys));
        let keys = keys.max(keys.slide_within_blocks::<2>(keys));
        let keys = keys.max(keys.slide_within_blocks::<1>(keys));
        keys.bitcast::<Self>().shuffled([[0; HALF]; 2], 0)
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
