//! The counts of a parametric system for a run of values.
//!
//! Values share work in two ways. Once the polynomial is determined, the rest follow by finite
//! differences. And where n only widens an order's ranges, one count gives those of all smaller n.

use std::borrow::Borrow;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

use dashu_int::ops::RemEuclid;
use dashu_int::{IBig, UBig};

use super::parametric::Parametric;
use super::part::Prepared;
use crate::base::bytes::Bytes;
use crate::base::polynomial::Differences;
use crate::base::ring::{Exact, Modular, Ring};
use crate::engines::portfolio::Headroom;
use crate::{Budget, Count, Natural, Stopped};

/// No more counts than this wait to be given.
const MAX_LEAP: i64 = 1000;

impl Parametric {
    /// The count at each of these values, modulo `modulus` unless that is 0. It ends after an
    /// error. `None` if a constant passes 64 bits at some value.
    pub(crate) fn counts(
        &self,
        values: RangeInclusive<i64>,
        modulus: &Natural,
        budget: &Budget,
    ) -> Option<impl Iterator<Item = Result<Count, Stopped>> + use<>> {
        let fits = self.fits(*values.start()) && self.fits(*values.end());
        fits.then(|| Counts::new(self.clone(), values, modulus, budget))
    }
}

pub(super) struct Counts<S> {
    system: S,
    values: RangeInclusive<i64>,
    modulus: Natural,
    /// What is left beside the counts that are held.
    pub budget: Budget,
    /// From which value the count is a polynomial, and its degree, once that has been looked for.
    pub tail: Option<Option<(i64, usize)>>,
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

impl<S: Borrow<Parametric>> Iterator for Counts<S> {
    type Item = Result<Count, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let value = self.values.next().filter(|_| !self.has_stopped)?;
        let count = self.count(value).map(|count| count.reduced(&self.modulus));
        self.has_stopped = count.is_err();
        Some(count)
    }
}

impl<S: Borrow<Parametric>> Counts<S> {
    /// The constants must fit at every value.
    pub fn new(system: S, values: RangeInclusive<i64>, modulus: &Natural, budget: &Budget) -> Self {
        Self {
            system,
            values,
            modulus: modulus.clone(),
            budget: budget.clone(),
            tail: None,
            known: VecDeque::new(),
            leap: 0,
            points: Vec::new(),
            differences: None,
            has_stopped: false,
        }
    }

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
            let tail = self.system.borrow().tail(&self.budget)?;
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
            // Their differences are up to a bit longer for each degree.
            self.budget = self.budget.reserve(Exact.bytes(&count.0) + Bytes(degree as u64 / 8))?;
            self.points.push(count.0.clone().into());
            if self.points.len() > degree && !self.values.is_empty() {
                let mut differences =
                    Differences::of(std::mem::take(&mut self.points), &self.budget)?;
                for _ in 0..degree {
                    self.budget.step()?;
                    differences.advance();
                }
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
        let headroom = parts.zip(self.system.borrow().widening());
        if let Count::Finite(largest) = &count {
            self.budget.allow(Exact.bytes(&largest.0) * leap as usize)?;
        }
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
        let (ring, budget) = (Modular::new(&self.modulus), &self.budget);
        let parts = match self.system.borrow().plan_at(value, budget)?.prepared(budget)? {
            Prepared::Impossible => return Ok((0.into(), None)),
            Prepared::Infinite => return Ok((Count::Infinite, None)),
            Prepared::Finite(parts) => parts,
        };
        let mut known = Vec::new();
        let (count, _) = parts.count(ring, |headroom| known.extend(headroom), budget)?;
        let has_all = !known.is_empty() && known.len() == parts.parts.len();
        Ok((Count::exactly(count), has_all.then_some(known)))
    }
}
