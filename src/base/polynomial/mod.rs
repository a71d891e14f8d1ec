//! Quasi-polynomials: polynomials whose coefficients repeat with a period.

mod newton;
mod series;
mod volume;
mod write;

pub use newton::{Newton, Tail};
pub use series::Series;
pub use volume::Volume;

use std::fmt;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::bytes::Bytes;
use super::numbers::{divisors, factorial};
use super::ring::allocated_bytes;
use crate::{Budget, Fraction, Stopped};
use write::{Power, write_sum};

/// The polynomial that equals a count for every value of a parameter from some threshold on. Its
/// coefficients may depend on the remainder of that value by a period.
///
/// It prints in the syntax of Python, such as `n**2/2 + 3*n/2 + 1`, or `n/2 + [1, 1/2][n % 2]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial {
    parameter: String,
    threshold: i64,
    is_threshold_least: bool,
    /// For each power, its coefficients by the remainder, for their own least period.
    columns: Vec<Vec<Fraction>>,
    period: usize,
    volume: Volume,
    series: Series,
}

impl Polynomial {
    /// The formula is seen from the threshold.
    pub(crate) fn new(
        parameter: &str,
        formula: Newton,
        is_threshold_least: bool,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        // No number outgrows the largest difference by more than two factors for each degree. Each
        // coefficient has a difference, two numerators, a denominator, and a term of the series.
        let tail @ Tail { from: threshold, period, degree } = formula.tail();
        let bits = formula.bits() + 2 * (degree + 1) * (tail.last() as u64 + 1).bit_len();
        budget.allow((allocated_bytes(bits) + Bytes::of::<Fraction>(1)) * (5 * tail.span()))?;
        let (mut numerators, volume) = (formula.numerators(budget)?, formula.volume());
        for column in &mut numerators {
            let repeats = |&step: &usize| column[step..] == column[..period - step];
            column.truncate(divisors(period).find(repeats).expect("the period is one"));
        }
        let series = Series::new(parameter, formula, &numerators, budget)?;
        let is_shared =
            |period: &usize| numerators.iter().all(|it| period.is_multiple_of(it.len()));
        let least = divisors(period).find(is_shared).expect("the period is one");
        let scale = factorial(degree) * UBig::from(period).pow(degree);
        let fraction = |numerator| budget.check().map(|()| Fraction::new(numerator, scale.clone()));
        let columns =
            numerators.into_iter().map(|column| column.into_iter().map(fraction).collect());
        let (parameter, columns) = (parameter.into(), columns.collect::<Result<_, _>>()?);
        Ok(Self {
            parameter,
            threshold,
            is_threshold_least,
            columns,
            period: least,
            volume,
            series,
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

    /// The least period of its coefficients, which is 1 for a true polynomial.
    pub fn period(&self) -> usize {
        self.period
    }

    /// The coefficients that hold at a point, and at any number of periods from it. The lowest degree
    /// comes first, and the last is 0 only if it is the only one.
    pub fn constituent(&self, point: i64) -> Vec<&Fraction> {
        let residue = point.rem_euclid(self.period as i64) as usize;
        let mut all = Vec::from_iter(self.columns.iter().map(|it| &it[residue % it.len()]));
        all.truncate(all.iter().rposition(|it| !it.0.is_zero()).unwrap_or(0) + 1);
        all
    }

    /// Its value anywhere, which is whole. Below the threshold it need not be the count.
    pub fn at(&self, point: i64) -> Fraction {
        let coefficients = self.constituent(point).into_iter();
        Fraction(coefficients.rfold(RBig::ZERO, |sum, it| sum * IBig::from(point) + &it.0))
    }

    /// Its leading term.
    pub fn volume(&self) -> &Volume {
        &self.volume
    }

    /// The generating function of the counts from the threshold on.
    pub fn series(&self) -> &Series {
        &self.series
    }

    /// If the threshold is 0 and the period 1: the numerator of the [series](Self::series), which is
    /// then over (1 − t)^(degree + 1).
    pub fn h_star(&self) -> Option<&[Fraction]> {
        (self.threshold == 0 && self.period == 1).then(|| self.series.numerator())
    }

    /// How many numbers it prints in lists.
    pub(crate) fn periodic_numbers(&self) -> usize {
        self.columns.iter().map(Vec::len).filter(|&period| period > 1).sum()
    }

    /// The terms above all that have a period, and the order of the rest. `None` if there is none above.
    pub(crate) fn steady_terms(&self) -> Option<String> {
        let steady = self.columns.iter().rev().take_while(|it| it.len() == 1).count();
        let rest = self.columns.len().checked_sub(steady + 1).filter(|_| steady > 0)?;
        let mut text = String::new();
        write_sum(&mut text, self.terms().take(steady)).ok()?;
        Some(format!("{text} + O({})", Power(&self.parameter, rest as u64)))
    }

    fn terms(&self) -> impl Iterator<Item = (&[Fraction], Power<'_>)> {
        let all = self.columns.iter().enumerate().rev();
        all.map(|(power, column)| (&column[..], Power(&self.parameter, power as u64)))
    }
}

impl fmt::Display for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_sum(f, self.terms())
    }
}
