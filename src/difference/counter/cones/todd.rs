//! The constant term of a sum of cones at q = e^t, modulo primes.
//!
//! For d variables, a cone with apex a and sizes s gives (-1)^d / ∏s times the coefficient of t^d
//! in e^(at) ∏ B(st), where B(x) = x / (e^x - 1). That is a Todd polynomial in a. Cones with the
//! same sizes share it, so each only adds to the power sums of a.

use super::primes::Field;
use super::walk::Cone;
use crate::interner::Interner;

/// What every Todd polynomial of one degree is made from, in one field.
pub struct Series {
    pub field: Field,
    /// By k from 0 to the degree: k, 1/k, 1/k!, and the coefficient of x^k in x B'(x) / B(x).
    numbers: Vec<u64>,
    inverses: Vec<u64>,
    inverse_factorials: Vec<u64>,
    logarithm: Vec<u64>,
}

impl Series {
    pub fn new(field: Field, degree: usize) -> Self {
        let (one, numbers): (_, Vec<_>) =
            (field.of(1), (0..=degree as u128 + 1).map(|k| field.of(k)).collect());
        let inverses: Vec<_> =
            [0].into_iter().chain(numbers[1..].iter().map(|&k| field.inverse(k))).collect();
        let mut inverse_factorials = vec![one];
        (1..=degree + 1).for_each(|k| {
            inverse_factorials.push(field.times(inverse_factorials[k - 1], inverses[k]))
        });
        // B times (e^x - 1) / x is 1.
        let mut bernoulli = vec![one];
        for k in 1..=degree {
            bernoulli.push(
                field.minus(0, dot(field, bernoulli.iter().rev(), &inverse_factorials[2..=k + 1])),
            );
        }
        // x B' / B = 1 - x - B.
        let mut logarithm: Vec<_> =
            bernoulli.into_iter().map(|term| field.minus(0, term)).collect();
        (logarithm[0], logarithm[1]) = (0, field.minus(logarithm[1], one));
        Self { field, numbers, inverses, inverse_factorials, logarithm }
    }

    /// The constant term of cones with these sizes, whose signed apexes have these power sums.
    fn constant_term(&self, sizes: &[u32], power_sums: &[u64]) -> u64 {
        let (field, degree) = (self.field, sizes.len());
        let mut logarithm = vec![0; degree + 1];
        for equal in sizes.chunk_by(u32::eq) {
            let (size, mut power) = (self.numbers[equal[0] as usize], self.numbers[equal.len()]);
            for term in &mut logarithm[1..] {
                power = field.times(power, size);
                *term = field.plus(*term, power);
            }
        }
        logarithm
            .iter_mut()
            .zip(&self.logarithm)
            .for_each(|(term, &factor)| *term = field.times(*term, factor));
        // The product's coefficients, from its logarithmic derivative.
        let mut product = Vec::with_capacity(degree + 1);
        product.push(self.numbers[1]);
        for k in 1..=degree {
            product.push(
                field.times(dot(field, product.iter().rev(), &logarithm[1..]), self.inverses[k]),
            );
        }
        product.reverse();
        product
            .iter_mut()
            .zip(&self.inverse_factorials)
            .for_each(|(term, &factor)| *term = field.times(*term, factor));
        let term = dot(field, product.iter(), power_sums);
        let term =
            sizes.iter().fold(term, |term, &size| field.times(term, self.inverses[size as usize]));
        if degree % 2 == 0 { term } else { field.minus(0, term) }
    }
}

fn dot<'a>(field: Field, left: impl Iterator<Item = &'a u64>, right: &[u64]) -> u64 {
    left.zip(right).fold(0, |sum, (&a, &b)| field.plus(sum, field.times(a, b)))
}

/// Some cones, by their sizes.
pub struct Groups<'a> {
    series: &'a [Series],
    degree: usize,
    sizes: Interner<u32>,
    /// By group, field and power.
    power_sums: Vec<u64>,
}

impl<'a> Groups<'a> {
    pub fn new(series: &'a [Series], degree: usize) -> Self {
        Self { series, degree, sizes: Interner::new(degree), power_sums: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.sizes.len()
    }

    pub fn add(&mut self, cone: &Cone) {
        let (group, length) =
            (self.sizes.intern(&cone.sizes) as usize, self.series.len() * (self.degree + 1));
        self.power_sums.resize(self.len() * length, 0);
        let by_field = self.power_sums[group * length..].chunks_mut(self.degree + 1);
        for (series, sums) in self.series.iter().zip(by_field) {
            let (field, one) = (series.field, series.numbers[1]);
            let apex = field.of(cone.apex);
            let mut power = if cone.is_negative { field.minus(0, one) } else { one };
            for sum in sums {
                *sum = field.plus(*sum, power);
                power = field.times(power, apex);
            }
        }
    }

    /// Adds the cones' constant term to `totals`, which has one for each field, and forgets them.
    pub fn drain_into(&mut self, totals: &mut [u64]) {
        let mut sums = self.power_sums.chunks(self.degree + 1);
        for group in 0..self.len() {
            for ((series, total), sums) in self.series.iter().zip(&mut *totals).zip(&mut sums) {
                *total =
                    series.field.plus(*total, series.constant_term(self.sizes.get(group), sums));
            }
        }
        *self = Self::new(self.series, self.degree);
    }
}
