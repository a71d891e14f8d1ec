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
    pub fn covering(bits: u64) -> Vec<Self> {
        let candidates = (1 << BITS..1 << (BITS + 1)).rev().step_by(2);
        let candidates =
            candidates.filter(|number| WITNESSES.iter().all(|small| number % small != 0));
        let primes = candidates
            .map(Self::new)
            .filter(|field| WITNESSES.iter().all(|&witness| field.passes(witness)));
        primes.take(Self::needed(bits)).collect()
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

    #[inline]
    pub fn of(self, number: u128) -> u64 {
        let small =
            u64::try_from(number).unwrap_or_else(|_| (number % u128::from(self.prime)) as u64);
        self.reducer.transform(small)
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

    pub fn inverse(self, a: u64) -> u64 {
        self.reducer.inv(a).expect("the modulus is prime")
    }
}

/// Garner's method: the least number with these residues.
pub fn combine(residues: impl Iterator<Item = (Field, u64)>) -> UBig {
    let (mut number, mut modulus) = (UBig::ZERO, UBig::ONE);
    for (field, residue) in residues {
        let of = |big: &UBig| field.of((big % field.prime).into());
        let digit = field.times(field.minus(residue, of(&number)), field.inverse(of(&modulus)));
        number += &modulus * field.reducer.residue(digit);
        modulus *= field.prime;
    }
    number
}
