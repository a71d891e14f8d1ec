//! Arithmetic modulo large primes, and the Chinese remainder theorem.

use dashu_int::UBig;
use num_modular::{Montgomery, Reducer};

/// Every prime here lies between 2^61 and 2^62.
const BITS: u32 = 61;
/// With these witnesses the Miller-Rabin test is exact below 2^64 (Sorenson and Webster).
const WITNESSES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// The integers modulo a prime. Its elements are in Montgomery's form.
#[derive(Clone, Copy)]
pub struct Field {
    prime: u64,
    reducer: Montgomery<u64>,
}

impl Field {
    fn new(prime: u64) -> Self {
        Self { prime, reducer: Montgomery::<u64>::new(prime) }
    }

    /// Enough fields to tell apart all numbers up to 2^`bits`.
    pub fn covering(bits: u64) -> impl Iterator<Item = Self> {
        let candidates = (1 << BITS..1 << (BITS + 1)).rev().step_by(2);
        let candidates =
            candidates.filter(|number| WITNESSES.iter().all(|small| number % small != 0));
        let primes = candidates
            .map(Self::new)
            .filter(|field| WITNESSES.iter().all(|&witness| field.passes(witness)));
        primes.take(Self::needed(bits))
    }

    pub fn needed(bits: u64) -> usize {
        (bits / u64::from(BITS) + 1) as usize
    }

    fn passes(self, witness: u64) -> bool {
        let (twos, one) = ((self.prime - 1).trailing_zeros(), self.of(1));
        let first = self.reducer.pow(self.of(witness.into()), &((self.prime - 1) >> twos));
        let mut squares =
            std::iter::successors(Some(first), |&power| Some(self.times(power, power)))
                .take(twos as usize);
        first == one || squares.any(|power| power == self.minus(0, one))
    }

    pub fn of(self, number: u128) -> u64 {
        self.reducer.transform(self.scaled(number))
    }

    /// The number times some constant of the field, which unlike `of` seldom takes a division.
    #[inline]
    pub fn scaled(self, number: u128) -> u64 {
        let prime = u128::from(self.prime);
        (if number < prime { number } else { number % prime }) as u64
    }

    /// Like `scaled`, for a number of either sign.
    #[inline]
    pub fn signed(self, number: i128) -> u64 {
        let size = self.scaled(number.unsigned_abs());
        if number < 0 { self.minus(0, size) } else { size }
    }

    pub fn scaled_big(self, number: &UBig) -> u64 {
        number % self.prime
    }

    pub fn of_big(self, number: &UBig) -> u64 {
        self.reducer.transform(self.scaled_big(number))
    }

    #[inline]
    pub fn plus(self, a: u64, b: u64) -> u64 {
        Reducer::add(&self.reducer, &a, &b)
    }

    #[inline]
    pub fn minus(self, a: u64, b: u64) -> u64 {
        Reducer::sub(&self.reducer, &a, &b)
    }

    #[inline]
    pub fn times(self, a: u64, b: u64) -> u64 {
        Reducer::mul(&self.reducer, &a, &b)
    }

    /// The sum of the products of two lists' members, as far as the shorter goes.
    #[inline]
    pub fn dot(self, left: &[u64], right: &[u64]) -> u64 {
        // Four products add up to less than the prime times 2^64, so they can be reduced as one.
        left.chunks(4).zip(right.chunks(4)).fold(0, |sum, (left, right)| {
            let wide: u128 =
                left.iter().zip(right).map(|(&a, &b)| u128::from(a) * u128::from(b)).sum();
            self.plus(sum, self.plus((wide >> 64) as u64, self.reducer.residue(wide as u64)))
        })
    }

    /// Adds two fractions, each as its numerator and its denominator, which puts off the inversion.
    #[inline]
    pub fn plus_ratio(self, [a, b]: [u64; 2], [c, d]: [u64; 2]) -> [u64; 2] {
        [self.plus(self.times(a, d), self.times(c, b)), self.times(b, d)]
    }

    pub fn inverse(self, a: u64) -> u64 {
        self.reducer.inv(a).expect("the modulus is prime")
    }

    /// Montgomery's trick: one inversion of their product gives each one's.
    pub fn invert_all(self, numbers: &mut [u64]) {
        let mut products = vec![self.of(1)];
        numbers.iter().for_each(|&it| products.push(self.times(products[products.len() - 1], it)));
        let mut inverse = self.inverse(products[numbers.len()]);
        for (number, before) in numbers.iter_mut().zip(products).rev() {
            (*number, inverse) = (self.times(inverse, before), self.times(inverse, *number));
        }
    }
}

/// Garner's method. Each field has the inverse of the product of the primes before it.
pub struct Garner(Vec<(Field, u64)>);

impl Garner {
    pub fn new(fields: impl Iterator<Item = Field>) -> Self {
        let mut modulus = UBig::ONE;
        let with_inverse = |field: Field| {
            let inverse = field.inverse(field.of_big(&modulus));
            modulus *= field.prime;
            (field, inverse)
        };
        Self(fields.map(with_inverse).collect())
    }

    /// The least number with these residues.
    pub fn combine(&self, residues: impl Iterator<Item = u64>) -> UBig {
        let (mut number, mut modulus) = (UBig::ZERO, UBig::ONE);
        for (&(field, inverse), residue) in self.0.iter().zip(residues) {
            let digit = field.times(field.minus(residue, field.of_big(&number)), inverse);
            number += &modulus * field.reducer.residue(digit);
            modulus *= field.prime;
        }
        number
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_product_of_the_largest_elements_does_not_overflow() {
        for field in Field::covering(200) {
            let largest = Vec::from_iter((1..20).map(|below| field.prime - below));
            let mut sum = 0;
            for (last, &element) in largest.iter().enumerate() {
                sum = field.plus(sum, field.times(element, element));
                assert_eq!(field.dot(&largest, &largest[..=last]), sum);
            }
        }
    }
}
