//! Arithmetic for counting, exact or modular, so that each counter is written once.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::bytes::Bytes;
use crate::{Budget, Natural, Stopped};

pub trait Ring: Copy + Send + 'static {
    type Value: Clone + PartialEq + Default + Send + 'static;
    /// Whether values grow with the count.
    const EXACT: bool;

    fn of(self, number: u128) -> Self::Value;
    fn of_big(self, number: &UBig) -> Self::Value;
    fn to_big(self, value: Self::Value) -> UBig;
    fn add(self, sum: &mut Self::Value, term: &Self::Value);
    /// In a ring of natural numbers, the true difference must not be negative.
    fn subtract(self, difference: &mut Self::Value, term: &Self::Value);
    fn multiply(self, a: &Self::Value, b: &Self::Value) -> Self::Value;
    /// What a value holds besides itself.
    fn heap_bytes(self, value: &Self::Value) -> Bytes;

    /// Whether a value only says that it is too large for the ring.
    fn is_saturated(self, _: &Self::Value) -> bool {
        false
    }

    /// What a value takes in a table.
    fn bytes(self, value: &Self::Value) -> Bytes {
        Bytes::of::<Self::Value>(1) + self.heap_bytes(value)
    }

    /// Multiplies in a balanced tree, so that the large multiplications have factors of equal size.
    fn product(
        self,
        factors: impl Iterator<Item = Self::Value>,
        budget: &Budget,
    ) -> Result<Self::Value, Stopped> {
        // Like the digits of a binary counter: each entry has twice as many factors as the next.
        let mut partial: Vec<Self::Value> = Vec::new();
        for (mut factor, count) in factors.zip(1u64..) {
            for _ in 0..count.trailing_zeros() {
                let equal = partial.pop().expect("each carry has an entry");
                factor = self.multiply_within(&equal, &factor, budget)?;
            }
            partial.push(factor);
        }
        partial
            .iter()
            .rev()
            .try_fold(self.of(1), |product, factor| self.multiply_within(&product, factor, budget))
    }

    /// By repeated squaring.
    fn power(self, base: u128, exponent: u64, budget: &Budget) -> Result<Self::Value, Stopped> {
        let base = self.of(base);
        let Some(top_bit) = exponent.checked_ilog2() else { return Ok(self.of(1)) };
        (0..top_bit).rev().try_fold(base.clone(), |power, bit| {
            let square = self.multiply_within(&power, &power, budget)?;
            Ok(if exponent >> bit & 1 == 1 { self.multiply(&square, &base) } else { square })
        })
    }

    fn multiply_within(
        self,
        a: &Self::Value,
        b: &Self::Value,
        budget: &Budget,
    ) -> Result<Self::Value, Stopped> {
        /// Multiplying, and later printing, take about this many times the room of the product.
        const SCRATCH: usize = 8;
        budget.step()?;
        budget.allow((self.heap_bytes(a) + self.heap_bytes(b)) * SCRATCH)?;
        Ok(self.multiply(a, b))
    }
}

#[derive(Clone, Copy)]
pub struct Exact;

impl Ring for Exact {
    type Value = UBig;
    const EXACT: bool = true;

    fn of(self, number: u128) -> UBig {
        number.into()
    }

    fn of_big(self, number: &UBig) -> UBig {
        number.clone()
    }

    fn to_big(self, value: UBig) -> UBig {
        value
    }

    fn add(self, sum: &mut UBig, term: &UBig) {
        *sum += term;
    }

    fn subtract(self, difference: &mut UBig, term: &UBig) {
        *difference -= term;
    }

    fn multiply(self, a: &UBig, b: &UBig) -> UBig {
        a * b
    }

    fn heap_bytes(self, value: &UBig) -> Bytes {
        heap_bytes(value.bit_len())
    }
}

/// Exact, for sums whose terms have either sign.
#[derive(Clone, Copy)]
pub struct Signed;

impl Ring for Signed {
    type Value = IBig;
    const EXACT: bool = true;

    fn of(self, number: u128) -> IBig {
        number.into()
    }

    fn of_big(self, number: &UBig) -> IBig {
        number.clone().into()
    }

    fn to_big(self, value: IBig) -> UBig {
        value.try_into().expect("a count is not negative")
    }

    fn add(self, sum: &mut IBig, term: &IBig) {
        *sum += term;
    }

    fn subtract(self, difference: &mut IBig, term: &IBig) {
        *difference -= term;
    }

    fn multiply(self, a: &IBig, b: &IBig) -> IBig {
        a * b
    }

    fn heap_bytes(self, value: &IBig) -> Bytes {
        heap_bytes(value.bit_len())
    }
}

fn heap_bytes(bits: usize) -> Bytes {
    // Two words are stored inline.
    if bits <= 128 { Bytes::ZERO } else { allocated_bytes(bits) }
}

/// What a big number of this many bits takes on the heap, with spare capacity and the allocator's
/// header.
pub fn allocated_bytes(bits: usize) -> Bytes {
    Bytes(bits as u64 / 7 + 48)
}

/// Remainders modulo a number from 1, prime or not: nothing divides.
#[derive(Clone, Copy)]
pub struct Modular(pub u64);

impl Modular {
    /// `None` for 0, which leaves a count whole, and for a modulus that fits no machine word.
    pub fn new(modulus: &Natural) -> Option<Self> {
        modulus.to_u64().filter(|&small| small > 0).map(Self)
    }
}

impl Ring for Modular {
    type Value = u64;
    const EXACT: bool = false;

    fn of(self, number: u128) -> u64 {
        u64::try_from(number)
            .map_or_else(|_| (number % u128::from(self.0)) as u64, |small| small % self.0)
    }

    fn of_big(self, number: &UBig) -> u64 {
        number % self.0
    }

    fn to_big(self, value: u64) -> UBig {
        value.into()
    }

    #[inline]
    fn add(self, sum: &mut u64, term: &u64) {
        let room = self.0 - *sum;
        *sum = if *term < room { *sum + term } else { term - room };
    }

    #[inline]
    fn subtract(self, difference: &mut u64, term: &u64) {
        *difference =
            if *term <= *difference { *difference - term } else { self.0 - (term - *difference) };
    }

    fn multiply(self, a: &u64, b: &u64) -> u64 {
        self.of(u128::from(*a) * u128::from(*b))
    }

    fn heap_bytes(self, _: &u64) -> Bytes {
        Bytes::ZERO
    }
}

/// Exact below `u128::MAX`, which stands for any number, and stays through all but a product with
/// 0.
#[derive(Clone, Copy)]
pub struct Saturating;

impl Ring for Saturating {
    type Value = u128;
    const EXACT: bool = false;

    fn of(self, number: u128) -> u128 {
        number
    }

    fn of_big(self, number: &UBig) -> u128 {
        number.try_into().unwrap_or(u128::MAX)
    }

    fn to_big(self, value: u128) -> UBig {
        value.into()
    }

    fn add(self, sum: &mut u128, term: &u128) {
        *sum = sum.saturating_add(*term);
    }

    fn subtract(self, difference: &mut u128, term: &u128) {
        if *difference < u128::MAX {
            *difference -= term;
        }
    }

    fn multiply(self, a: &u128, b: &u128) -> u128 {
        a.saturating_mul(*b)
    }

    fn heap_bytes(self, _: &u128) -> Bytes {
        Bytes::ZERO
    }

    fn is_saturated(self, value: &u128) -> bool {
        *value == u128::MAX
    }
}
