//! Sparse polynomials, cut off after some power.

use std::hint::select_unpredictable;

use crate::base::bytes::Bytes;
use crate::base::numbers::binomials;
use crate::base::ring::Ring;

/// What a polynomial can be multiplied by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Multiplier {
    /// 1 + t^power, or 1 − t^power.
    Binomial { power: u128, is_difference: bool },
    /// 1 + t^stride + t^(2·stride) + …, with so many terms.
    Geometric { stride: u128, terms: u128 },
}

impl Multiplier {
    pub fn geometric(stride: u128, terms: u128) -> Self {
        match terms {
            2 => Self::Binomial { power: stride, is_difference: false },
            _ => Self::Geometric { stride, terms },
        }
    }

    pub fn terms(self) -> u128 {
        match self {
            Self::Binomial { .. } => 2,
            Self::Geometric { terms, .. } => terms,
        }
    }

    pub fn degree(self) -> u128 {
        match self {
            Self::Binomial { power, .. } => power,
            Self::Geometric { stride, terms } => stride * (terms - 1),
        }
    }
}

/// How a power is stored. Where 64 bits are enough, terms take half the memory and less time.
pub trait Power: Copy + Ord + Into<u128> + Send + 'static {
    /// It must fit.
    fn of(power: u128) -> Self;
}

impl Power for u64 {
    fn of(power: u128) -> Self {
        power as u64
    }
}

impl Power for u128 {
    fn of(power: u128) -> Self {
        power
    }
}

/// Each power and its coefficient, from the lowest.
pub struct Polynomial<R: Ring, P = u128>(pub Vec<(P, R::Value)>);

impl<R: Ring, P: Power> Polynomial<R, P> {
    pub fn one(ring: R) -> Self {
        Self(vec![(P::of(0), ring.of(1))])
    }

    /// A binomial to some power, up to the power `last`.
    pub fn power(ring: R, (power, is_difference): (u128, bool), times: usize, last: u128) -> Self {
        let coefficients = (0..=last / power).zip(binomials(times as i128));
        let term = |(k, size)| {
            (P::of(k * power), signed(ring, ring.of_big(&size), is_difference && k % 2 == 1))
        };
        Self(coefficients.map(term).collect())
    }

    pub fn is_one(&self, ring: R) -> bool {
        self.0 == Self::one(ring).0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// What a term takes, at about the greatest.
    pub fn each(&self, ring: R) -> Bytes {
        let samples =
            self.0.iter().step_by(self.len() / 8 + 1).map(|term| ring.heap_bytes(&term.1));
        Bytes::of::<(P, R::Value)>(1) + samples.fold(Bytes::ZERO, Bytes::max)
    }

    /// The most terms that a product can have.
    pub fn len_times(&self, multiplier: Multiplier, last: u128) -> u128 {
        let degree = self.0.last().map_or(0, |term| term.0.into()) + multiplier.degree();
        multiplier.terms().saturating_mul(self.len() as u128).min(degree.min(last) + 1)
    }

    pub fn multiply(&mut self, ring: R, multiplier: Multiplier, last: u128) {
        match multiplier {
            Multiplier::Binomial { power, is_difference } => {
                self.add_shifted(ring, (power, is_difference), last)
            }
            Multiplier::Geometric { stride, terms } if terms % 2 == 0 => {
                self.multiply(ring, Multiplier::geometric(stride, terms / 2), last);
                self.add_shifted(ring, (stride * (terms / 2), false), last);
            }
            Multiplier::Geometric { stride, terms } => {
                let shifted = self
                    .0
                    .iter()
                    .map(|(power, term)| ((*power).into() + multiplier.degree(), term.clone()));
                let highest = Vec::from_iter(
                    shifted.take_while(|term| term.0 <= last).map(|(it, term)| (P::of(it), term)),
                );
                self.multiply(ring, Multiplier::geometric(stride, terms - 1), last);
                self.0.extend(highest);
                // Both are in order, so this is one merge.
                self.0.sort_by_key(|term| term.0);
                self.0.dedup_by(|term, kept| {
                    (term.0 == kept.0).then(|| ring.add(&mut kept.1, &term.1)).is_some()
                });
            }
        }
    }

    /// Adds or subtracts itself times t^shift. It merges from the top and in place, as fresh memory
    /// would take longer than that.
    fn add_shifted(&mut self, ring: R, (shift, is_difference): (u128, bool), last: u128) {
        let (terms, zero) = (&mut self.0, R::Value::default());
        // So many terms are still to be merged as they are, and so many shifted.
        let (mut own, mut shifted) =
            (terms.len(), terms.partition_point(|term| term.0.into() + shift <= last));
        let mut end = own + shifted;
        terms.reserve_exact(shifted);
        terms.resize(end, (P::of(0), zero.clone()));
        while shifted > 0 {
            let (kept, moved) = (terms[own - 1].0, P::of(terms[shifted - 1].0.into() + shift));
            let term = if kept == moved {
                let (mut joined, other) =
                    (std::mem::take(&mut terms[own - 1].1), &terms[shifted - 1].1);
                if is_difference {
                    ring.subtract(&mut joined, other)
                } else {
                    ring.add(&mut joined, other)
                }
                joined
            } else {
                let term = terms[select_unpredictable(kept > moved, own, shifted) - 1].1.clone();
                signed(ring, term, is_difference && moved > kept)
            };
            (own, shifted) =
                (own - usize::from(kept >= moved), shifted - usize::from(moved >= kept));
            if term != zero {
                end -= 1;
                terms[end] = (kept.max(moved), term);
            }
        }
        terms.drain(own..end);
    }
}

pub fn signed<R: Ring>(ring: R, size: R::Value, is_negative: bool) -> R::Value {
    if !is_negative {
        return size;
    }
    let mut negated = R::Value::default();
    ring.subtract(&mut negated, &size);
    negated
}
