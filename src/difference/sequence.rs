//! The counts of a parametric system: for a run of values, and as a polynomial.
//!
//! Values share work in two ways. Once the polynomial is determined, the rest follow by finite
//! differences. And where n only widens an order's ranges, one count gives those of all smaller n.

use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;

use dashu_int::ops::RemEuclid;
use dashu_int::{IBig, UBig};

use super::counter::Headroom;
use super::parametric::{Parametric, Tail};
use crate::polynomial::Differences;
use crate::ring::{Exact, Modular, Ring};
use crate::{Budget, Count, Natural, Polynomial, Stopped};

/// Below the proved threshold, the polynomial is compared with so many counts at a time, until one
/// differs or it has met the most.
const CHECKS: i64 = 32;
const MOST_CHECKS: i64 = 1024;

/// No more counts than this wait to be given.
const MAX_LEAP: i64 = 1000;

/// Why a count has no polynomial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PolynomialError {
    /// There are infinitely many solutions for every value from some value on.
    #[non_exhaustive]
    Infinite {
        /// That value.
        from: i64,
    },
    /// The constants pass 64 bits at the values that would determine it.
    TooLarge,
}

impl fmt::Display for PolynomialError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Infinite { from } => write!(f, "the count is infinite from {from} on"),
            Self::TooLarge => {
                f.write_str("the constants pass 9 × 10^18 before the polynomial is determined")
            }
        }
    }
}

impl std::error::Error for PolynomialError {}

impl Parametric {
    /// The count at each of these values, modulo `modulus` unless that is 0. It ends after an
    /// error. `None` if a constant passes 64 bits at some value.
    pub fn counts(
        &self,
        values: RangeInclusive<i64>,
        modulus: &Natural,
        budget: &Budget,
    ) -> Option<impl Iterator<Item = Result<Count, Stopped>> + use<>> {
        let fits =
            [values.start(), values.end()].iter().all(|&&end| self.unnamed_at(end).is_some());
        fits.then(|| Counts {
            system: self.clone(),
            values,
            modulus: modulus.clone(),
            budget: budget.clone(),
            tail: None,
            known: VecDeque::new(),
            leap: 0,
            points: Vec::new(),
            differences: None,
            has_stopped: false,
        })
    }

    /// The polynomial that equals the count for every value from some threshold on.
    ///
    /// A threshold is proved from the constants. It is then lowered past the values whose exact
    /// counts agree, of which it tries up to 1,024.
    ///
    /// ```
    /// use sumgrid::{Budget, text::ConstraintReader};
    ///
    /// let (pairs, _) = ConstraintReader::default().read_parametric("0 <= a <= b <= n".as_bytes(), "n")?;
    /// let polynomial = pairs.polynomial(&Budget::default())??;
    /// assert_eq!((polynomial.to_string(), polynomial.threshold()), ("n**2/2 + 3*n/2 + 1".into(), 0));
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
                return Ok(Err(PolynomialError::Infinite { from }));
            }
            None => return Ok(Err(PolynomialError::TooLarge)),
        };
        let below = from.min(CHECKS);
        let values = from.checked_add(degree).map(|last| from - below..=last);
        let Some(counts) =
            values.and_then(|values| self.counts(values, &Natural::default(), budget))
        else {
            return Ok(Err(PolynomialError::TooLarge));
        };
        let counts = counts.collect::<Result<Vec<_>, _>>()?;
        let finite = |count: &Count| match count {
            Count::Finite(count) => Some(count.0.clone()),
            Count::Infinite => None,
        };
        let (earlier, points) = counts.split_at(below as usize);
        let points = points.iter().map(|count| finite(count).expect("the tail is finite").into());
        let mut polynomial =
            Polynomial::new(&self.parameter, from, Differences::of(points.collect()));
        polynomial.extend_down(earlier.iter().rev().map(finite));
        while !polynomial.is_threshold_least() && from - polynomial.threshold() < MOST_CHECKS {
            let values = (polynomial.threshold() - CHECKS).max(0)..=polynomial.threshold() - 1;
            let counts = self
                .counts(values, &Natural::default(), budget)
                .expect("the constants fit at 0 and beyond");
            polynomial.extend_down(counts.collect::<Result<Vec<_>, _>>()?.iter().rev().map(finite));
        }
        Ok(Ok(polynomial))
    }
}

struct Counts {
    system: Parametric,
    values: RangeInclusive<i64>,
    modulus: Natural,
    budget: Budget,
    /// From which value the count is a polynomial, and its degree, once that has been looked for.
    tail: Option<Option<(i64, usize)>>,
    /// The counts of the coming values, as far as they are known.
    known: VecDeque<Option<Count>>,
    /// How far ahead one count is likely to give those before it too.
    leap: i64,
    /// The counts within the tail, until they determine its polynomial.
    points: Vec<IBig>,
    /// At the last value that was given.
    differences: Option<Differences>,
    has_stopped: bool,
}

impl Iterator for Counts {
    type Item = Result<Count, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let value = self.values.next().filter(|_| !self.has_stopped)?;
        let count = self.count(value).map(|count| count.reduced(&self.modulus));
        self.has_stopped = count.is_err();
        Some(count)
    }
}

impl Counts {
    fn count(&mut self, value: i64) -> Result<Count, Stopped> {
        self.budget.step()?;
        if let Some(differences) = &mut self.differences {
            differences.advance();
            return Ok(Count::exactly(match &self.modulus.0 {
                whole if whole.is_zero() => differences.value().try_into().expect("it is a count"),
                modulus => differences.value().rem_euclid(IBig::from(modulus.clone())),
            }));
        }
        if self.tail.is_none() {
            let tail = self.system.tail(&self.budget)?;
            self.tail = Some(tail.and_then(|tail| Some((tail.from, tail.degree?))));
        }
        if self.known.is_empty() {
            self.count_ahead(value)?;
        }
        let count = match self.known.pop_front().flatten() {
            Some(count) => count,
            None => self.count_afresh(value)?.0,
        };
        if let (Some(Some((from, degree))), Count::Finite(count)) = (self.tail, &count)
            && value >= from
        {
            self.points.push(count.0.clone().into());
            if self.points.len() > degree && !self.values.is_empty() {
                let mut differences = Differences::of(std::mem::take(&mut self.points));
                (0..degree).for_each(|_| differences.advance());
                self.differences = Some(differences);
            }
        }
        Ok(count)
    }

    /// Counts at a value ahead, and takes from that what it tells of those from `value` on. The
    /// ranges at most double, so the first terms come early and the last count costs most.
    fn count_ahead(&mut self, value: i64) -> Result<(), Stopped> {
        let needed = match self.tail.flatten() {
            Some((from, degree)) => from
                .saturating_sub(value)
                .max(0)
                .saturating_add((degree - self.points.len()) as i64),
            None => i64::MAX,
        };
        let left = if self.values.is_empty() { 0 } else { self.values.end().saturating_sub(value) };
        let leap = self.leap.min(needed).min(left).min(MAX_LEAP);
        let (count, parts) = self.count_afresh(value + leap)?;
        let headroom = parts.zip(self.system.widening());
        for steps in (1..=leap).rev() {
            let narrower = headroom.as_ref().and_then(|(parts, gain)| {
                let counts = parts.iter().map(|part| part.count_less(gain * i128::from(steps)));
                counts.collect::<Option<Vec<UBig>>>()
            });
            let product = narrower.map(|counts| Exact.product(counts.into_iter(), &self.budget));
            self.known.push_back(product.transpose()?.map(Count::exactly));
        }
        self.known.push_back(Some(count));
        self.leap = headroom.map_or(0, |(parts, gain)| {
            let orders = parts.iter().filter(|part| part.ways.len() > 2);
            orders
                .map(|part| (part.levels / gain).min(MAX_LEAP.into()) as i64 - 1)
                .min()
                .map_or(0, |leap| leap.max(0))
        });
        Ok(())
    }

    /// The count, and each part's headroom if there is a solution and all have one.
    fn count_afresh(&self, value: i64) -> Result<(Count, Option<Vec<Headroom>>), Stopped> {
        let system = self.system.unnamed_at(value).expect("the constants fit at both ends");
        let mut parts = Vec::new();
        let observe = |headroom| parts.push(headroom);
        let count = match self.modulus.to_u64() {
            Some(small @ 1..) => system.count_by_part(Modular(small), observe, &self.budget),
            _ => system.count_by_part(Exact, observe, &self.budget),
        }?;
        let has_parts = !parts.is_empty();
        Ok((count, parts.into_iter().collect::<Option<_>>().filter(|_| has_parts)))
    }
}
