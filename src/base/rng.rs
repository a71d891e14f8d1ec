//! Seeded random numbers. Everything is drawn from `next_u64`, so a seed means the same on every
//! platform and with every version of the generator's crate.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

#[derive(Clone, Debug)]
pub(crate) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many unrelated streams from the same seed.
    pub fn stream(seed: u64, index: u64) -> Self {
        Self::new(Self::new(seed).next_u64() ^ Self::new(!index).next_u64().rotate_left(32))
    }

    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Exactly uniform in `0..end`, by Lemire's multiply-and-reject method.
    pub fn below(&mut self, end: u64) -> u64 {
        loop {
            let product = u128::from(self.next_u64()) * u128::from(end);
            let fraction = product as u64;
            if fraction >= end || fraction >= end.wrapping_neg() % end {
                return (product >> 64) as u64;
            }
        }
    }

    /// From 0 to just under 1.
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    /// Exactly uniform in `0..end`.
    pub fn below_big(&mut self, end: &UBig) -> UBig {
        if let Ok(small) = u64::try_from(end) {
            return self.below(small).into();
        }
        let bits = end.bit_len();
        loop {
            let words = (0..bits.div_ceil(64)).map(|_| self.next_u64());
            let mut drawn =
                UBig::from_le_bytes(&words.flat_map(u64::to_le_bytes).collect::<Vec<_>>());
            drawn.clear_high_bits(bits);
            if drawn < *end {
                return drawn;
            }
        }
    }

    /// Exactly uniform in `0..end`, which is not empty.
    pub fn below_wide(&mut self, end: i128) -> i128 {
        match u64::try_from(end) {
            Ok(small) => self.below(small).into(),
            Err(_) => {
                self.below_big(&(end as u128).into()).try_into().expect("it lies below the end")
            }
        }
    }

    /// An index, in proportion to these weights, which are not all 0.
    pub fn weighted(&mut self, weights: &[UBig]) -> usize {
        let (drawn, mut passed) = (self.below_big(&weights.iter().sum()), UBig::ZERO);
        let reaches = |weight: &UBig| {
            passed += weight;
            passed > drawn
        };
        weights.iter().position(reaches).expect("it lies below the sum")
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}
