//! The generating function of a quasi-polynomial.

use std::collections::BTreeMap;
use std::fmt;

use dashu_int::IBig;

use super::newton::{Newton, drop_last_zeros, subtract_earlier};
use super::write::{Power, write_sum};
use crate::base::numbers::divisors;
use crate::{Budget, Fraction, Stopped};

/// The sum of t^n times the count at n, for each n from a [`Polynomial`](super::Polynomial)'s
/// threshold on.
///
/// It prints in the syntax of SymPy and Sage, such as `(1 + t)/((1 - t)**2*(1 - t**3))`. If the
/// parameter is called `t`, its own variable is `z`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub(crate) variable: &'static str,
    threshold: i64,
    numerator: Vec<Fraction>,
    denominator: Vec<usize>,
}

impl Series {
    /// `columns` has the coefficients of each power for one period, in any common unit.
    pub(super) fn new(
        parameter: &str,
        formula: Newton,
        columns: &[Vec<IBig>],
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let (threshold, denominator) = (formula.tail().from, denominator(columns, budget)?);
        let mut numerator = Vec::new();
        for value in formula.values().take(denominator.iter().sum()) {
            budget.check()?;
            numerator.push(value);
        }
        for &step in &denominator {
            budget.step()?;
            subtract_earlier(&mut numerator, step);
        }
        drop_last_zeros(&mut numerator);
        let numerator = numerator.into_iter().map(|entry| Fraction(entry.into())).collect();
        Ok(Self {
            variable: if parameter == "t" { "z" } else { "t" },
            threshold,
            numerator,
            denominator,
        })
    }

    /// Its whole coefficients, from that of t^threshold on, and without zeros at the end.
    pub fn numerator(&self) -> &[Fraction] {
        &self.numerator
    }

    /// The k of each factor 1 − t^k, in rising order.
    pub fn denominator(&self) -> &[usize] {
        &self.denominator
    }

    /// How many terms of the numerator are not 0.
    pub(crate) fn terms(&self) -> usize {
        self.numerator.iter().filter(|it| !it.0.is_zero()).count()
    }
}

/// The primitive q-th roots of unity are poles of order k + 1, where k is the highest power whose
/// coefficients have a part with that period. The poles are then covered from the longest period down.
fn denominator(columns: &[Vec<IBig>], budget: &Budget) -> Result<Vec<usize>, Stopped> {
    let (mut orders, mut factors) = (BTreeMap::new(), Vec::new());
    for (power, column) in columns.iter().enumerate().rev() {
        for period in divisors(column.len()) {
            budget.step()?;
            if !orders.contains_key(&period) && has_part(column, period) {
                orders.insert(period, power + 1);
            }
        }
    }
    while let Some((longest, order)) = orders.pop_last() {
        factors.extend(std::iter::repeat_n(longest, order));
        for (_, own) in orders.iter_mut().filter(|it| longest % it.0 == 0) {
            *own = own.saturating_sub(order);
        }
    }
    factors.reverse();
    Ok(factors)
}

/// Folding some values leaves the parts whose periods divide this one, and a difference at each
/// divisor that is less by a prime factor removes all but its own.
fn has_part(values: &[IBig], period: usize) -> bool {
    let mut folded =
        Vec::from_iter((0..period).map(|at| values[at..].iter().step_by(period).sum::<IBig>()));
    for prime in divisors(period).filter(|&it| divisors(it).count() == 2) {
        folded =
            (0..period).map(|at| &folded[at] - &folded[(at + period / prime) % period]).collect();
    }
    folded.iter().any(|it| !it.is_zero())
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = |exponent| Power(self.variable, exponent);
        let terms = (self.threshold as u64..).zip(&self.numerator);
        let terms = terms.map(|(exponent, it)| (std::slice::from_ref(it), power(exponent)));
        let brackets = |are_needed| if are_needed { ["(", ")"] } else { ["", ""] };
        let [open, close] = brackets(self.terms() > 1);
        f.write_str(open)?;
        write_sum(f, terms)?;
        f.write_str(close)?;
        let factors = Vec::from_iter(self.denominator.chunk_by(|a, b| a == b));
        let [open, close] = brackets(factors.len() > 1);
        for (index, same) in factors.iter().enumerate() {
            let factor = format!("(1 - {})", power(same[0] as u64));
            match index {
                0 => write!(f, "/{open}{}", Power(&factor, same.len() as u64)),
                _ => write!(f, "*{}", Power(&factor, same.len() as u64)),
            }?;
        }
        f.write_str(close)
    }
}
