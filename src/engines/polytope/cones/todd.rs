//! The constant term of a sum of cones at q = e^(2t), modulo primes.
//!
//! In d dimensions, a cone with apex a and sizes s gives (-1/2)^d / ∏s times the coefficient of t^d
//! in e^(ct) ∏ g(st), where c = 2a - Σs is its centre and g(x) = x / sinh x. That is a Todd
//! polynomial in c. As g is even, it has only every second power. Cones with the same sizes share
//! it, so each only adds to the power sums of c. Scaling c and every s alike changes nothing.

use super::Cone;
use super::primes::Field;
use crate::base::bytes::Bytes;
use crate::base::interner::Interner;

/// What every Todd polynomial of one degree is made from, in one field. Each list runs over k from
/// 0 to half the degree.
pub struct Series {
    pub field: Field,
    one: u64,
    /// (-1/2)^d.
    factor: u64,
    /// 1/k.
    inverses: Vec<u64>,
    /// The inverse factorial of each power that the polynomial has.
    inverse_factorials: Vec<u64>,
    /// The coefficient of y^k in y g'(y) / g(y), where y is x².
    logarithm: Vec<u64>,
}

impl Series {
    pub fn new(field: Field, degree: usize) -> Self {
        let (of, half) = (|number: usize| field.of(number as u128), degree / 2);
        let inverses: Vec<_> =
            (0..=degree + 2).map(|k| if k == 0 { 0 } else { field.inverse(of(k)) }).collect();
        let mut inverse_factorials = vec![of(1)];
        for k in 1..=degree + 1 {
            inverse_factorials.push(field.times(inverse_factorials[k - 1], inverses[k]));
        }
        let every_second = |first: usize| inverse_factorials[first..].iter().step_by(2).copied();
        // With f = 1/g = Σ y^k / (2k + 1)!, the logarithm times f is -y f'.
        let (sinh, mut logarithm) = (Vec::from_iter(every_second(1)), vec![0]);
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
            inverse_factorials: every_second(degree % 2).take(half + 1).collect(),
            inverses,
            logarithm,
        }
    }

    /// The constant term of cones with these sizes, whose signed centres have these power sums, as
    /// a numerator and a denominator and without the factor.
    fn constant_term(&self, sizes: &[u64], power_sums: &[u64], room: &mut Vec<u64>) -> [u64; 2] {
        let (field, terms) = (self.field, power_sums.len());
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
        for (term, &factor) in product.iter_mut().zip(&self.inverse_factorials) {
            *term = field.times(*term, factor);
        }
        [field.dot(product, power_sums), denominator]
    }
}

/// Some cones, by their sizes.
pub struct Groups<'a> {
    series: &'a [Series],
    degree: usize,
    sizes: Interner<u64>,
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

    /// With room for its vectors to double.
    pub fn bytes(&self) -> Bytes {
        Bytes::of::<u64>(self.power_sums.len() + self.len() * (self.degree + 4)) * 2
    }

    pub fn add(&mut self, cone: &Cone) {
        let terms = self.degree / 2 + 1;
        let (group, length) = (self.sizes.intern(&cone.sizes) as usize, self.series.len() * terms);
        self.power_sums.resize(self.len() * length, 0);
        let sizes: i128 = cone.sizes.iter().map(|&size| i128::from(size)).sum();
        let is_odd = self.degree % 2 == 1;
        let is_negative = cone.is_negative != (is_odd && 2 * cone.apex < sizes);
        let by_field = self.power_sums[group * length..].chunks_mut(terms);
        for (series, sums) in self.series.iter().zip(by_field) {
            let field = series.field;
            let centre = field.scaled(sizes.abs_diff(2 * cone.apex));
            let (square, first) =
                (field.times(centre, centre), if is_odd { centre } else { series.one });
            let mut power = if is_negative { field.minus(0, first) } else { first };
            for sum in sums {
                *sum = field.plus(*sum, power);
                power = field.times(power, square);
            }
        }
    }

    /// Adds the cones' constant term to `totals`, which has one for each field, and forgets them.
    pub fn drain_into(&mut self, totals: &mut [u64]) {
        let (fields, mut room) = (self.series.len(), Vec::new());
        for (index, (series, total)) in self.series.iter().zip(totals).enumerate() {
            let (field, mut above, mut below) = (series.field, 0, series.one);
            let by_group = self.power_sums.chunks(self.degree / 2 + 1).skip(index).step_by(fields);
            // Adding fractions leaves just one inversion.
            for (group, sums) in by_group.enumerate() {
                let [top, bottom] = series.constant_term(self.sizes.get(group), sums, &mut room);
                above = field.plus(field.times(above, bottom), field.times(top, below));
                below = field.times(below, bottom);
            }
            let term = field.times(above, field.times(series.factor, field.inverse(below)));
            *total = field.plus(*total, term);
        }
        *self = Self::new(self.series, self.degree);
    }
}
