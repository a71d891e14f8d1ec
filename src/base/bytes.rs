//! Amounts of memory.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

/// What an allocator adds to each block, for its header and alignment.
const BLOCK_OVERHEAD: u64 = 16;
/// The sum of the doubling blocks that glibc may keep once they are freed: those up to 32 MiB.
const KEPT: Bytes = Bytes(64 << 20);

/// A number of bytes. It has 64 bits on every target and saturates, so that no estimate wraps round
/// to a small one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

impl Bytes {
    pub const ZERO: Self = Self(0);

    /// So many values, end to end.
    pub const fn of<T>(count: usize) -> Self {
        Self((count as u64).saturating_mul(size_of::<T>() as u64))
    }

    /// A block of its own for so many values.
    pub const fn block<T>(count: usize) -> Self {
        Self(Self::of::<T>(count).0.saturating_add(if count > 0 { BLOCK_OVERHEAD } else { 0 }))
    }

    /// The block of a vector, without what its items point to.
    pub fn held<T>(vector: &Vec<T>) -> Self {
        Self::block::<T>(vector.capacity())
    }

    /// The block of a vector that doubles, with the earlier ones, which the allocator may keep.
    pub fn grown<T>(vector: &Vec<T>) -> Self {
        Self::held(vector) + Self::held(vector).min(KEPT)
    }

    /// The blocks of a vector of vectors.
    pub fn nested<T>(vectors: &Vec<Vec<T>>) -> Self {
        Self::held(vectors) + vectors.iter().map(Self::held).sum()
    }
}

impl Add for Bytes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Bytes {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        debug_assert!(other <= self, "only what was counted is freed");
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<usize> for Bytes {
    type Output = Self;

    fn mul(self, times: usize) -> Self {
        Self(self.0.saturating_mul(times as u64))
    }
}

impl AddAssign for Bytes {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Bytes {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Bytes {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Self::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sum_or_product_wraps() {
        assert_eq!(Bytes::of::<u64>(1 << 30) * 4 + Bytes(1), Bytes((1 << 35) + 1));
        assert_eq!(Bytes(u64::MAX / 2) * 3, Bytes(u64::MAX));
        assert_eq!([Bytes(u64::MAX), Bytes(2)].into_iter().sum::<Bytes>(), Bytes(u64::MAX));
    }
}
