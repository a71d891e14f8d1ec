//! Polynomials that take integers to integers, in Newton's form.

use std::fmt;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use dashu_ratio::RBig;

use super::bytes::Bytes;
use super::ring::allocated_bytes;
use crate::{Budget, Natural, Stopped};

/// A rational number in lowest terms. It prints as `-37/10`, or as `4` if it is whole.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(RBig);

impl Fraction {
    pub(crate) fn new(numerator: IBig, denominator: UBig) -> Self {
        Self(RBig::from_parts(numerator, denominator))
    }

    pub(crate) fn over(self, divisor: u64) -> Self {
        Self(self.0 / UBig::from(divisor))
    }

    /// Such as `7/2 = 3.5` or `22/7 ≈ 3.143`, or just a whole number.
    pub(crate) fn with_decimals(&self) -> String {
        let (above, below) = (self.numerator().0 * 1000u16, self.0.denominator());
        let relation = if (&above % below).is_zero() { '=' } else { '≈' };
        let thousandths = (above * 2u8 / below + 1u8) / 2u8;
        let decimals = format!("{}.{:03}", &thousandths / 1000u16, &thousandths % 1000u16);
        let decimals = if relation == '=' { decimals.trim_end_matches('0') } else { &decimals };
        match (below.is_one(), self.is_negative()) {
            (true, _) => self.to_string(),
            (_, is_negative) => {
                format!("{self} {relation} {}{decimals}", if is_negative { "-" } else { "" })
            }
        }
    }

    /// `None` unless it is whole, and fits.
    pub(crate) fn as_whole(&self) -> Option<i128> {
        self.0.numerator().try_into().ok().filter(|_| self.0.denominator().is_one())
    }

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
    pub fn of(mut values: Vec<IBig>, budget: &Budget) -> Result<Self, Stopped> {
        for order in 1..values.len() {
            budget.step()?;
            subtract_previous(&mut values[order - 1..]);
        }
        Ok(Self(without_last_zeros(values)))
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

    /// Moves to the previous point, if the polynomial has this value there.
    pub fn retreat_to(&mut self, value: &IBig) -> bool {
        for index in (1..self.0.len()).rev() {
            let (lower, higher) = self.0.split_at_mut(index);
            lower[index - 1] -= &higher[0];
        }
        let agrees = self.value() == *value;
        if !agrees {
            self.advance();
        }
        agrees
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

    /// Horner's rule on Newton's form at `point`, over the common denominator degree!.
    fn coefficients(&self, point: i64, budget: &Budget) -> Result<Vec<Fraction>, Stopped> {
        let (mut numerators, mut scale) = (vec![IBig::ZERO], UBig::ONE);
        for (k, difference) in self.0.iter().enumerate().rev() {
            budget.step()?;
            numerators[0] += difference * &scale;
            if k > 0 {
                let root = i128::from(point) + k as i128 - 1;
                numerators.insert(0, IBig::ZERO);
                for degree in 1..numerators.len() {
                    let product = &numerators[degree] * root;
                    numerators[degree - 1] -= product;
                }
                scale *= k;
            }
        }
        let fraction = |numerator| {
            budget.step().map(|()| Fraction(RBig::from_parts(numerator, scale.clone())))
        };
        numerators.into_iter().map(fraction).collect()
    }

    /// The series of the values from here on, times (1 − t)^(degree + 1).
    fn h_star(&self, budget: &Budget) -> Result<Vec<Fraction>, Stopped> {
        let (mut moving, mut series) = (self.clone(), Vec::new());
        for _ in &self.0 {
            budget.step()?;
            series.push(moving.value());
            moving.advance();
        }
        for _ in &self.0 {
            budget.step()?;
            subtract_previous(&mut series);
        }
        Ok(without_last_zeros(series).into_iter().map(|entry| Fraction(entry.into())).collect())
    }
}

fn subtract_previous(values: &mut [IBig]) {
    for index in (1..values.len()).rev() {
        let (earlier, later) = values.split_at_mut(index);
        later[0] -= &earlier[index - 1];
    }
}

fn without_last_zeros(mut values: Vec<IBig>) -> Vec<IBig> {
    values.truncate(values.iter().rposition(|last| !last.is_zero()).map_or(0, |last| last + 1));
    values
}

/// The polynomial that equals a count for every value of a parameter from some threshold on.
///
/// It prints in the syntax of SymPy and Sage, such as `n**2/2 + 3*n/2 + 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial {
    parameter: String,
    threshold: i64,
    is_threshold_least: bool,
    /// At the threshold.
    differences: Differences,
    coefficients: Vec<Fraction>,
    h_star: Option<Vec<Fraction>>,
}

impl Polynomial {
    /// `differences` are those at the threshold.
    pub(crate) fn new(
        parameter: &str,
        (threshold, is_threshold_least): (i64, bool),
        differences: Differences,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        // No number outgrows the largest difference by more than two factors for each degree. Each
        // degree has a difference, a numerator, a denominator, and two numbers for h*.
        let terms = differences.0.len();
        let factor = (threshold as u64 + terms as u64).bit_len();
        let largest = differences.0.iter().map(|it| it.bit_len()).max().unwrap_or(0);
        budget.allow(
            (allocated_bytes(largest + 2 * terms * factor) + Bytes::of::<Fraction>(1))
                * (5 * terms),
        )?;
        let coefficients = differences.coefficients(threshold, budget)?;
        let h_star = (threshold == 0).then(|| differences.h_star(budget)).transpose()?;
        Ok(Self {
            parameter: parameter.into(),
            threshold,
            is_threshold_least,
            differences,
            coefficients,
            h_star,
        })
    }

    pub(crate) fn parameter(&self) -> &str {
        &self.parameter
    }

    /// It equals the count from this value on, which is never negative.
    pub fn threshold(&self) -> i64 {
        self.threshold
    }

    /// Whether the threshold is 0, or the count below it is known to differ.
    pub fn is_threshold_least(&self) -> bool {
        self.is_threshold_least
    }

    /// Its value anywhere, which is whole. Below the threshold it need not be the count.
    pub fn at(&self, point: i64) -> Fraction {
        Fraction(
            self.differences.value_after(i128::from(point) - i128::from(self.threshold)).into(),
        )
    }

    /// The coefficients, lowest degree first. The zero polynomial has one.
    pub fn coefficients(&self) -> &[Fraction] {
        &self.coefficients
    }

    /// The leading coefficient times the factorial of the degree. For the order polynomial of a
    /// poset, it is the number of linear extensions.
    pub fn normalized_volume(&self) -> Natural {
        Natural(self.differences.0.last().map_or(UBig::ZERO, UnsignedAbs::unsigned_abs))
    }

    /// If the threshold is 0: the numerator of the counts' generating function over
    /// (1 − t)^(degree + 1), without zeros at the end. Its entries are whole.
    pub fn h_star(&self) -> Option<&[Fraction]> {
        self.h_star.as_deref()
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
