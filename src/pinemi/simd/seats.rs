//! A register of 64 lanes has four *seats* of 16, and each seat belongs to one board.

use std::ops::{BitAnd, BitOr, Sub};

use fearless_simd::{i8x16, i8x64, mask8x64, prelude::*};

use super::layout::HALF;
use super::register::each;

pub const SEATS: usize = 4;

#[derive(Clone, Copy)]
pub struct Seat(pub usize);

impl Seat {
    pub const fn only(self) -> Seats {
        Seats(1 << (HALF * self.0))
    }

    #[inline(always)]
    pub fn take<S: Simd>(self, from: &i8x64<S>) -> i8x16<S> {
        i8x16::load_array(from.simd, from.as_slice().as_chunks().0[self.0])
    }

    #[inline(always)]
    pub fn put<S: Simd, const N: usize>(self, lanes: &[i8x16<S>; N], into: &mut [i8x64<S>; N]) {
        let mask = self.only().mask(lanes[0].simd);
        *into = each!(k => mask.select(i8x64::block_splat(lanes[k]), into[k]));
    }
}

/// A set of seats, as the bit of each one's first lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seats(u64);

impl Seats {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0x0001_0001_0001_0001);

    /// Those in which any lane is true.
    #[inline(always)]
    pub fn with_any<S: Simd>(mask: mask8x64<S>) -> Self {
        // Any of a seat's other lanes carries into its last.
        let (lanes, others) = (mask.to_bitmask(), Self::ALL.0 * 0x7fff);
        Self((((lanes & others) + others) | lanes) >> (HALF - 1) & Self::ALL.0)
    }

    #[inline(always)]
    pub fn mask<S: Simd>(self, simd: S) -> mask8x64<S> {
        mask8x64::from_bitmask(simd, self.0 * 0xffff)
    }

    #[inline(always)]
    pub fn has(self, seat: Seat) -> bool {
        self & seat.only() != Self::NONE
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }
}

impl Iterator for Seats {
    type Item = Seat;

    #[inline(always)]
    fn next(&mut self) -> Option<Seat> {
        let seat = (self.0 != 0).then_some(self.0.trailing_zeros() as usize / HALF)?;
        self.0 &= self.0 - 1;
        Some(Seat(seat))
    }
}

impl BitAnd for Seats {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Seats {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Seats {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
