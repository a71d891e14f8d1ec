//! The constant term of a sum of cones at q = e^(2t), modulo primes.
//!
//! In d dimensions, a cone with apex a and sizes s gives (-1/2)^d / ∏s times the coefficient of t^d
//! in e^(ct) ∏ g(st), where c = 2a - Σs is its centre and g(x) = x / sinh x. That is a Todd
//! polynomial in c. As g is even, it has only every second power. Scaling c and every s alike
//! changes nothing.

use std::sync::Arc;

use super::primes::Field;
use super::{Cone, Measures};
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

impl Cone {
    pub(super) fn centre(&self) -> i128 {
        2 * self.apex - self.sizes.iter().map(|&size| i128::from(size)).sum::<i128>()
    }
}

/// What every Todd polynomial of one degree is made from, in one field.
pub struct Todd {
    pub field: Field,
    pub one: u64,
    /// (-1/2)^d.
    pub factor: u64,
    /// 1/k.
    inverses: Vec<u64>,
    /// 1/k!.
    pub inverse_factorials: Vec<u64>,
    /// The coefficient of y^k in y g'(y) / g(y), where y is x², up to half the degree.
    logarithm: Vec<u64>,
}

impl Todd {
    /// In enough fields for a count.
    pub fn covering(measures: Measures, budget: &Budget) -> Result<Arc<[Self]>, Stopped> {
        budget.allow(Self::bytes(measures))?;
        let todd = |field| budget.step().map(|()| Self::new(field, measures.dimension));
        Field::covering(measures.bits).map(todd).collect()
    }

    /// Of all those.
    pub fn bytes(measures: Measures) -> Bytes {
        Bytes::of::<[u64; 8]>(measures.dimension + 5) * measures.fields()
    }

    fn new(field: Field, degree: usize) -> Self {
        let (of, half) = (|number: usize| field.of(number as u128), degree / 2);
        let inverses: Vec<_> =
            (0..=degree + 2).map(|k| if k == 0 { 0 } else { field.inverse(of(k)) }).collect();
        let mut inverse_factorials = vec![of(1)];
        for k in 1..=degree + 1 {
            inverse_factorials.push(field.times(inverse_factorials[k - 1], inverses[k]));
        }
        // With f = 1/g = Σ y^k / (2k + 1)!, the logarithm times f is -y f'.
        let (sinh, mut logarithm) =
            (Vec::from_iter(inverse_factorials[1..].iter().step_by(2).copied()), vec![0]);
        for k in 1..=half {
            let known = field.dot(&logarithm, &sinh[1..]);
            logarithm.insert(0, field.minus(0, field.plus(known, field.times(of(k), sinh[k]))));
        }
        logarithm.reverse();
        let minus_half = field.minus(0, inverses[2]);
        Self {
            field,
            one: of(1),
            factor: (0..degree).fold(of(1), |power, _| field.times(power, minus_half)),
            inverse_factorials,
            inverses,
            logarithm,
        }
    }

    /// The even coefficients of ∏ g(st) for these sizes, highest first, and the sizes' product.
    pub fn product<'a>(&self, sizes: &[u64], room: &'a mut Vec<u64>) -> (&'a mut [u64], u64) {
        let (field, terms) = (self.field, self.logarithm.len());
        room.clear();
        room.resize(2 * terms + 3 * sizes.len(), self.one);
        let (logarithm, rest) = room.split_at_mut(terms);
        let (product, rest) = rest.split_at_mut(terms);
        let (squares, rest) = rest.split_at_mut(sizes.len());
        let (mut lower, mut upper) = rest.split_at_mut(sizes.len());
        let mut denominator = self.one;
        for (square, &size) in squares.iter_mut().zip(sizes) {
            let size = field.scaled(size.into());
            (*square, denominator) = (field.times(size, size), field.times(denominator, size));
        }
        // The sum of the squares' k-th powers is the dot product of their powers near k/2.
        upper.copy_from_slice(squares);
        for (k, (term, &factor)) in logarithm.iter_mut().zip(&self.logarithm).enumerate().skip(1) {
            if k % 2 == 1 && k > 1 {
                (lower, upper) = (upper, lower);
                for ((next, &power), &square) in upper.iter_mut().zip(&*lower).zip(&*squares) {
                    *next = field.times(power, square);
                }
            }
            let sum = field.dot(if k % 2 == 1 { lower } else { upper }, upper);
            *term = field.times(sum, factor);
        }
        // The product's coefficients, highest first, from its logarithmic derivative.
        product[terms - 1] = self.one;
        for k in 1..terms {
            let sum = field.dot(&product[terms - k..], &logarithm[1..]);
            product[terms - 1 - k] = field.times(sum, self.inverses[k]);
        }
        (product, denominator)
    }
}
