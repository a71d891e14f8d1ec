//! The counts of a parametric system for a run of values.
//!
//! They are counted one at a time until a formula is known, and then follow by finite differences.
//! It comes from those counts, or from a try at it that takes no more than they have.

use std::ops::RangeInclusive;

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;

use super::counter::Counter;
use super::error::Miss;
use super::parametric::Parametric;
use super::race::Effort;
use crate::base::polynomial::{Newton, Tail};
use crate::base::ring::{Exact, Modular, Ring};
use crate::engines::portfolio::{TUNING, Work};
use crate::{Budget, Count, Natural, Stopped};

/// A try at the formula starts afresh, so each may take so many times the one before.
const GROWTH: Work = 3;

impl Parametric {
    /// The count at each of these values, modulo `modulus` unless that is 0. `None` if a constant
    /// passes 64 bits at some value, or the budget is not enough to start.
    pub(crate) fn counts(
        &self,
        values: RangeInclusive<i64>,
        modulus: &Natural,
        budget: &Budget,
    ) -> Option<impl Iterator<Item = Result<Count, Stopped>> + use<>> {
        let counter = self.counter(Modular::new(modulus), budget).ok()?;
        let (last, modulus) = (*values.end(), modulus.clone());
        (counter.family.fits(*values.start()) && counter.family.fits(last)).then_some(())?;
        let (tail, next_try) =
            (counter.tail(), (!counter.prefers_counts()).then_some(TUNING.first_formula));
        let (points, whole, budget) = (Vec::new(), budget.clone(), budget.clone());
        let mut counts = Counts {
            counter,
            last,
            budget,
            tail,
            points,
            ahead: i64::MIN,
            work: [0; 2],
            next_try,
            formula: None,
            terms: None,
        };
        Some(values.map(move |value| counts.count(value, &modulus, &whole)))
    }
}

struct Counts {
    counter: Counter,
    /// The last value that is wanted.
    last: i64,
    /// What is left beside the counts that are held.
    budget: Budget,
    /// What the shape proves, and the counts within that so far.
    tail: Option<Tail>,
    points: Vec<IBig>,
    /// The last value that it has leapt to.
    ahead: i64,
    /// What all counts have taken, and the last alone.
    work: [Work; 2],
    /// The least that another try at the formula is worth, unless none is.
    next_try: Option<Work>,
    formula: Option<Newton>,
    /// Its values from the next on.
    terms: Option<Box<dyn Iterator<Item = IBig> + Send>>,
}

impl Counts {
    /// If a formula leaves too little memory, it goes on without one.
    fn count(&mut self, value: i64, modulus: &Natural, whole: &Budget) -> Result<Count, Stopped> {
        let term = self.term(value, modulus);
        if let Some(count) = whole.if_it_fits(term)? {
            return Ok(count);
        }
        (self.tail, self.next_try, self.formula, self.terms) = (None, None, None, None);
        (self.points, self.budget) = (Vec::new(), whole.clone());
        self.term(value, modulus)
    }

    fn term(&mut self, value: i64, modulus: &Natural) -> Result<Count, Stopped> {
        self.budget.step()?;
        if self.terms.is_none() {
            self.try_formula(value)?;
            if let Some(formula) = self.formula.take_if(|it| it.tail().from <= value) {
                self.terms = Some(Box::new(formula.seen_from(value, &self.budget)?.values()));
            }
        }
        let Some(term) = self.terms.as_mut().and_then(Iterator::next) else {
            return Ok(self.count_singly(value)?.reduced(modulus));
        };
        Ok(Count::exactly(match &modulus.0 {
            whole if whole.is_zero() => term.try_into().expect("it is a count"),
            modulus => term.rem_euclid(IBig::from(modulus.clone())),
        }))
    }

    /// How many counts after this one may be needed.
    fn needed(&self, value: i64) -> u64 {
        let to_come = |tail: Tail| {
            tail.from
                .max(value)
                .abs_diff(value)
                .saturating_add((tail.span() - 1 - self.points.len()) as u64)
        };
        self.tail.map_or(u64::MAX, to_come).min(self.last.abs_diff(value))
    }

    fn try_formula(&mut self, value: i64) -> Result<(), Stopped> {
        let Some(least) = self.next_try else { return Ok(()) };
        let [all, last] = self.work;
        let to_come = last.max(GROWTH * self.counter.overhead()).saturating_mul(self.needed(value));
        let left = to_come.min(all.saturating_add(TUNING.formula_ahead));
        if left < least {
            return Ok(());
        }
        let (mut counter, budget) = (self.counter.exact(), &self.budget);
        self.next_try = None;
        match (Effort { left, budget }).formula(&mut counter) {
            Ok(formula) => {
                self.budget = budget.reserve(formula.bytes() * 2)?;
                self.formula = Some(formula);
            }
            Err(Miss::Spent) => self.next_try = Some(left.saturating_mul(GROWTH)),
            Err(Miss::Refused(_) | Miss::Infinite(_)) => {}
            Err(Miss::Stopped(Stopped::OutOfReach | Stopped::Unsuited | Stopped::Unbounded)) => {}
            Err(Miss::Stopped(why)) => return Err(why),
        }
        Ok(())
    }

    fn count_singly(&mut self, value: i64) -> Result<Count, Stopped> {
        if value > self.ahead {
            self.ahead =
                value.saturating_add_unsigned(self.needed(value).min(self.counter.leap() as u64));
            if self.ahead > value {
                self.counter.count(self.ahead, &self.budget)?;
            }
        }
        let (count, work) = self.counter.count(value, &self.budget)?;
        self.work = [self.work[0] + work, work];
        match (self.tail.filter(|tail| value >= tail.from && self.formula.is_none()), &count) {
            (Some(tail), Count::Finite(count)) => {
                self.budget = self.budget.reserve(Exact.bytes(&count.0) * 2)?;
                self.points.push(count.0.clone().into());
                if self.points.len() == tail.span() && value < self.last {
                    let tail = Tail { from: value + 1 - tail.span() as i64, ..tail };
                    self.formula = Some(Newton::of(tail, self.points.drain(..), &self.budget)?);
                    self.next_try = None;
                }
            }
            (Some(_), Count::Infinite) => self.tail = None,
            (None, _) => {}
        }
        Ok(count)
    }
}
