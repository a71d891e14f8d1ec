//! Sets of literals or elements, as bits in a few words.

use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, Eq, Hash)]
#[allow(clippy::derived_hash_with_manual_eq, reason = "it compares the same words, without a call")]
pub struct Set<const W: usize>(pub [u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.0[member / 64] |= 1 << (member % 64));
        set
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        let mut len = 0;
        for word in self.0 {
            len += word.count_ones();
        }
        len
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let mut any = 0;
        for word in self.0 {
            any |= word;
        }
        any == 0
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        for (index, word) in self.0.into_iter().enumerate() {
            if word != 0 {
                return Some(64 * index + word.trailing_zeros() as usize);
            }
        }
        None
    }

    /// Takes out its first member.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let first = self.first()?;
        self.0[first / 64] &= self.0[first / 64] - 1;
        Some(first)
    }

    /// Its members, in order.
    pub fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }

    /// The same on every platform. Its high bits are the best mixed.
    #[inline(always)]
    pub fn digest(self) -> u64 {
        let mut digest = 0u64;
        for word in self.0 {
            digest = (digest.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        digest
    }
}

impl<const W: usize> PartialEq for Set<W> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let mut differences = 0;
        for index in 0..W {
            differences |= self.0[index] ^ other.0[index];
        }
        differences == 0
    }
}

macro_rules! by_word {
    ($trait:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $trait for Set<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for index in 0..W {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    self.0[index] = $word;
                }
                self
            }
        }
    };
}

by_word!(BitAnd, bitand, |a, b| a & b);
by_word!(BitOr, bitor, |a, b| a | b);
by_word!(Sub, sub, |a, b| a & !b);
