//! The polynomial of a parametric system, from its counts beyond a proved threshold.

use std::ops::RangeInclusive;

use dashu_int::IBig;

use super::parametric::{Parametric, Tail};
use super::plan::Planned;
use super::sequence::Counts;
use crate::base::polynomial::Differences;
use crate::base::ring::{Exact, Ring};
use crate::{Budget, Count, Natural, Polynomial, Stopped};

/// Below the proved threshold, the polynomial is compared with so many counts at a time, until one
/// differs or it has met the most.
const CHECKS: i64 = 32;
const MOST_CHECKS: i64 = 1024;

/// Why a count has no polynomial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PolynomialError {
    /// There are infinitely many solutions for every value from some value on.
    #[non_exhaustive]
    #[error("the count is infinite from {from} on")]
    Infinite {
        /// The least such value, but for negative ones.
        from: i64,
    },
    /// The constants pass 64 bits at the values that would determine it.
    #[error("the constants pass 9 × 10^18 before the polynomial is determined")]
    TooLarge,
}

impl Parametric {
    /// The polynomial that equals the count for every value from some threshold on.
    ///
    /// A threshold is proved from the constants. It is then lowered past the values whose exact
    /// counts agree, of which it tries up to 1,024.
    ///
    /// ```
    /// use sumgrid::{Budget, text::ConstraintReader};
    ///
    /// let text = "0 <= a <= b <= n".as_bytes();
    /// let (pairs, _) = ConstraintReader::default().read_parametric(text, "n")?;
    /// let polynomial = pairs.polynomial(&Budget::default())??;
    /// assert_eq!(polynomial.to_string(), "n**2/2 + 3*n/2 + 1");
    /// assert_eq!(polynomial.threshold(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out. The inner error is for a count that has no polynomial.
    pub fn polynomial(
        &self,
        budget: &Budget,
    ) -> Result<Result<Polynomial, PolynomialError>, Stopped> {
        let (from, degree) = match self.tail(budget)? {
            Some(Tail { from, degree: Some(degree) }) => (from, degree as i64),
            Some(Tail { from, degree: None }) => {
                return Ok(Err(PolynomialError::Infinite {
                    from: self.first_solvable(from, budget)?,
                }));
            }
            None => return Ok(Err(PolynomialError::TooLarge)),
        };
        let Some(last) = from.checked_add(degree).filter(|&last| self.fits(last)) else {
            return Ok(Err(PolynomialError::TooLarge));
        };
        // The first checks share the work of the points.
        let (below, tail) = (from.min(CHECKS), (from, degree as usize));
        let (mut checks, room) = self.held_counts(from - below..=last, tail, budget)?;
        let mut differences = Differences::of(checks.split_off(below as usize), &room)?;
        let mut threshold = from;
        let is_least = loop {
            match checks.pop() {
                Some(count) if differences.retreat_to(&count) => threshold -= 1,
                Some(_) => break true,
                None if threshold == 0 || from - threshold >= MOST_CHECKS => break threshold == 0,
                None => {
                    checks = self
                        .held_counts((threshold - CHECKS).max(0)..=threshold - 1, tail, &room)?
                        .0
                }
            }
        };
        drop(checks);
        Polynomial::new(&self.parameter, (threshold, is_least), differences, budget).map(Ok)
    }

    /// The counts, with −1 for an infinite one, and what is left of the budget beside them.
    fn held_counts(
        &self,
        values: RangeInclusive<i64>,
        tail: (i64, usize),
        budget: &Budget,
    ) -> Result<(Vec<IBig>, Budget), Stopped> {
        let (mut counts, mut held) =
            (Counts::new(self, values, &Natural::default(), budget), Vec::new());
        counts.tail = Some(Some(tail));
        while let Some(count) = counts.next() {
            held.push(match count? {
                Count::Finite(count) => {
                    counts.budget = counts.budget.reserve(Exact.bytes(&count.0) * 2)?;
                    count.0.into()
                }
                Count::Infinite => IBig::NEG_ONE,
            });
        }
        Ok((held, counts.budget))
    }

    /// By bisection, as the values with a solution form an interval. `solvable` is one of them.
    fn first_solvable(&self, mut solvable: i64, budget: &Budget) -> Result<i64, Stopped> {
        let mut low = 0;
        while low < solvable {
            let middle = low.midpoint(solvable);
            match self.plan_at(middle, budget)? {
                Planned::Impossible(_) => low = middle + 1,
                _ => solvable = middle,
            }
        }
        Ok(solvable)
    }
}
