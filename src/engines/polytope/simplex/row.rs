//! A sparse row of the tableau.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};

use crate::base::bytes::Bytes;
use crate::base::ring::allocated_bytes;

/// `scale` times the basic variable is `value`, and moves with the terms. The scale is above 0.
#[derive(Default)]
pub struct BasicRow {
    pub basic: usize,
    pub scale: IBig,
    pub terms: Vec<(usize, IBig)>,
    pub value: IBig,
}

impl BasicRow {
    pub fn coefficient(&self, variable: usize) -> Option<&IBig> {
        let index = self.terms.binary_search_by_key(&variable, |&(variable, _)| variable);
        index.ok().map(|index| &self.terms[index].1)
    }

    pub fn take(&mut self, variable: usize) -> Option<IBig> {
        let index = self.terms.binary_search_by_key(&variable, |&(variable, _)| variable);
        index.ok().map(|index| self.terms.remove(index).1)
    }

    /// Adds `factor` times the basic variable of `other`, and tells of each variable that it gains.
    pub fn add(&mut self, factor: &IBig, other: &Self, mut gained: impl FnMut(usize)) {
        if !other.scale.is_one() {
            self.numbers().for_each(|number| *number *= &other.scale);
        }
        self.value += factor * &other.value;
        let mut own = std::mem::take(&mut self.terms).into_iter().peekable();
        self.terms.reserve(own.len() + other.terms.len());
        for (variable, coefficient) in &other.terms {
            self.terms.extend(std::iter::from_fn(|| own.next_if(|term| term.0 < *variable)));
            let same = own.next_if(|term| term.0 == *variable).map_or(IBig::ZERO, |term| term.1);
            if same.is_zero() {
                gained(*variable);
            }
            let sum = same + factor * coefficient;
            self.terms.extend((!sum.is_zero()).then_some((*variable, sum)));
        }
        self.terms.extend(own);
        self.reduce();
    }

    pub fn reduce(&mut self) {
        let mut factor = (&self.scale).unsigned_abs();
        for number in self.terms.iter().map(|(_, number)| number).chain([&self.value]) {
            if factor.is_one() {
                return;
            }
            factor = factor.gcd(number);
        }
        self.numbers().for_each(|number| *number /= &factor);
    }

    pub fn numbers(&mut self) -> impl Iterator<Item = &mut IBig> {
        self.terms.iter_mut().map(|(_, number)| number).chain([&mut self.scale, &mut self.value])
    }

    /// As if all its numbers were as long as its first and its value.
    pub fn bytes(&self) -> Bytes {
        let samples = self.terms.iter().take(1).map(|(_, number)| number).chain([&self.value]);
        let bits = samples.map(BitTest::bit_len).fold(0, usize::max);
        let heap = if bits > 128 { allocated_bytes(bits) } else { Bytes::ZERO };
        // Each term has places in its column too.
        Bytes::held(&self.terms)
            + Bytes::of::<[u32; 4]>(self.terms.len())
            + heap * (self.terms.len() + 2)
    }
}
