//! Polynomials that take integers to integers, in Newton's form.

use std::fmt;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, Sign, UBig};
use dashu_ratio::RBig;

use crate::Natural;

/// A rational number in lowest terms. It prints as `-37/10`, or as `4` if it is whole.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(RBig);

impl Fraction {
    /// Whether it is below 0.
    pub fn is_negative(&self) -> bool {
        self.0.sign() == Sign::Negative
    }

    /// The numerator, without its sign.
    pub fn numerator(&self) -> Natural {
        Natural(self.0.numerator().unsigned_abs())
    }

    /// The denominator, which is at least 1.
    pub fn denominator(&self) -> Natural {
        Natural(self.0.denominator().clone())
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A polynomial's value at one point, and its forward differences there. Moving the point only adds
/// and subtracts, so it works for remainders too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Differences(Vec<IBig>);

impl Differences {
    /// At the first of some consecutive points, for the least degree that gives these values.
    pub fn of(mut values: Vec<IBig>) -> Self {
        for order in 1..values.len() {
            for index in (order..values.len()).rev() {
                let (earlier, later) = values.split_at_mut(index);
                later[0] -= &earlier[index - 1];
            }
        }
        values.truncate(values.iter().rposition(|last| !last.is_zero()).map_or(0, |last| last + 1));
        Self(values)
    }

    pub fn value(&self) -> IBig {
        self.0.first().cloned().unwrap_or_default()
    }

    /// Moves to the next point.
    pub fn advance(&mut self) {
        for index in 1..self.0.len() {
            let (lower, higher) = self.0.split_at_mut(index);
            lower[index - 1] += &higher[0];
        }
    }

    /// Newton's formula: the value so many points on is the sum of C(steps, k) times the k-th.
    fn value_after(&self, steps: i128) -> IBig {
        let (mut sum, mut binomial) = (IBig::ZERO, IBig::ONE);
        for (k, difference) in (0..).zip(&self.0) {
            sum += &binomial * difference;
            binomial = binomial * (steps - k) / (k + 1);
        }
        sum
    }
}

/// The polynomial that equals a count for every value of a parameter from some threshold on.
///
/// It prints as SymPy and Sage read it, such as `n**2/2 + 3*n/2 + 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial {
    parameter: String,
    threshold: i64,
    /// Whether the count just below the threshold is known to differ.
    differs_below: bool,
    /// The point of the differences.
    origin: i64,
    differences: Differences,
}

impl Polynomial {
    /// `differences` are those at `origin`, from which the polynomial holds.
    pub(crate) fn new(parameter: &str, origin: i64, differences: Differences) -> Self {
        Self {
            parameter: parameter.into(),
            threshold: origin,
            differs_below: false,
            origin,
            differences,
        }
    }

    /// Lowers the threshold past each count that agrees. `counts` are those below it, the nearest
    /// first, with `None` for an infinite one.
    pub(crate) fn extend_down(&mut self, counts: impl Iterator<Item = Option<UBig>>) {
        for count in counts {
            self.differs_below = Some(self.value_at(self.threshold - 1)) != count.map(IBig::from);
            if self.differs_below {
                break;
            }
            self.threshold -= 1;
        }
    }

    fn value_at(&self, point: i64) -> IBig {
        self.differences.value_after(i128::from(point) - i128::from(self.origin))
    }

    pub(crate) fn parameter(&self) -> &str {
        &self.parameter
    }

    /// It equals the count from this value on, which is never negative.
    pub fn threshold(&self) -> i64 {
        self.threshold
    }

    /// Whether no lower threshold is right, but for a negative one. If not, that is unknown.
    pub fn is_threshold_least(&self) -> bool {
        self.threshold == 0 || self.differs_below
    }

    /// Its value anywhere, which is whole. Below the threshold it need not be the count.
    pub fn at(&self, point: i64) -> Fraction {
        Fraction(self.value_at(point).into())
    }

    /// The coefficients, lowest degree first. The zero polynomial has one.
    pub fn coefficients(&self) -> Vec<Fraction> {
        // Horner's rule on Newton's form, over the common denominator degree!.
        let (mut numerators, mut scale) = (vec![IBig::ZERO], UBig::ONE);
        for (k, difference) in self.differences.0.iter().enumerate().rev() {
            numerators[0] += difference * &scale;
            if k > 0 {
                let root = i128::from(self.origin) + k as i128 - 1;
                numerators.insert(0, IBig::ZERO);
                for degree in 1..numerators.len() {
                    let product = &numerators[degree] * root;
                    numerators[degree - 1] -= product;
                }
                scale *= k;
            }
        }
        let fraction = |numerator| Fraction(RBig::from_parts(numerator, scale.clone()));
        numerators.into_iter().map(fraction).collect()
    }

    /// The leading coefficient times the factorial of the degree. For the order polynomial of a
    /// poset, it is the number of linear extensions.
    pub fn normalized_volume(&self) -> Natural {
        Natural(self.differences.0.last().map_or(UBig::ZERO, UnsignedAbs::unsigned_abs))
    }

    /// If the threshold is 0: the numerator of the counts' generating function over
    /// (1 − t)^(degree + 1), without zeros at the end. Its entries are whole.
    pub fn h_star(&self) -> Option<Vec<Fraction>> {
        if self.threshold != 0 {
            return None;
        }
        let length = self.differences.0.len();
        let mut series: Vec<_> = (0..length as i64).map(|point| self.value_at(point)).collect();
        for index in (0..length).flat_map(|_| (1..length).rev()) {
            let (earlier, later) = series.split_at_mut(index);
            later[0] -= &earlier[index - 1];
        }
        series.truncate(series.iter().rposition(|last| !last.is_zero()).map_or(0, |last| last + 1));
        Some(series.into_iter().map(|entry| Fraction(entry.into())).collect())
    }
}

impl fmt::Display for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let coefficients = self.coefficients();
        let top = coefficients.len() - 1;
        for (degree, coefficient) in coefficients.iter().enumerate().rev() {
            let (numerator, denominator) = (coefficient.numerator().0, coefficient.denominator().0);
            if numerator.is_zero() && degree < top {
                continue;
            }
            if degree < top {
                f.write_str(if coefficient.is_negative() { " - " } else { " + " })?;
            }
            match (degree, numerator.is_one()) {
                (0, _) => write!(f, "{numerator}"),
                (_, true) => f.write_str(&self.parameter),
                (_, false) => write!(f, "{numerator}*{}", self.parameter),
            }?;
            if degree > 1 {
                write!(f, "**{degree}")?;
            }
            if !denominator.is_one() {
                write!(f, "/{denominator}")?;
            }
        }
        Ok(())
    }
}
