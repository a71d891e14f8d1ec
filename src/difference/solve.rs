//! Counting, solving, listing and sampling.

use super::System;
use super::counter::{self, Headroom, Sampler};
use super::list::Odometers;
use super::paths::Bounds;
use super::simplify::Simplified;
use crate::base::bytes::Bytes;
use crate::base::ring::{Countable, Exact, Ring};
use crate::base::rng::Rng;
use crate::{Budget, Count, Infinite, Natural, Solutions, Stopped};

/// A system, ready to be counted or listed.
pub(super) enum Prepared {
    Impossible,
    Unbounded,
    Finite(Simplified),
}

impl Countable for System {
    fn count_in(&self, ring: impl Ring, budget: &Budget) -> Result<Count, Stopped> {
        self.count_by_part(ring, |_| {}, budget)
    }
}

impl System {
    /// The count. `observe` is told what each part's counter knows of narrower ranges.
    pub(super) fn count_by_part(
        &self,
        ring: impl Ring,
        mut observe: impl FnMut(Option<Headroom>),
        budget: &Budget,
    ) -> Result<Count, Stopped> {
        let simplified = match self.prepare(budget)? {
            Prepared::Impossible => return Ok(0.into()),
            Prepared::Unbounded => return Ok(Count::Infinite),
            Prepared::Finite(simplified) => simplified,
        };
        let budget = &budget.less(simplified.bytes());
        let count = |part| {
            let (count, headroom) = counter::count(ring, part, budget)?;
            observe(headroom);
            Ok(count)
        };
        let counts = simplified.parts.into_iter().map(count).collect::<Result<Vec<_>, _>>()?;
        Ok(Count::exactly(ring.to_big(ring.product(counts.into_iter(), budget)?)))
    }

    /// The exact number of integer solutions.
    ///
    /// It picks a method for each independent part. Thin systems, small orders and about a dozen
    /// variables with any ranges are quick, but others can take exponential time and memory.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn count(&self, budget: &Budget) -> Result<Count, Stopped> {
        self.count_in(Exact, budget)
    }

    /// The number of solutions modulo `modulus`, prime or not. A modulus of 0 leaves it whole.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn count_mod(&self, modulus: &Natural, budget: &Budget) -> Result<Count, Stopped> {
        self.count_modulo(modulus, budget)
    }

    /// One solution, also of infinitely many, or `None` if there is none. If every variable has a
    /// lower bound, each takes its least value. At worst it takes time in proportion to variables ×
    /// constraints, and on a chain about linear time.
    ///
    /// ```
    /// use sumgrid::{Budget, difference::System};
    ///
    /// let system: System = "3 <= a < b".parse()?;
    /// let solution = system.solve(&Budget::default())?.unwrap();
    /// assert!(3 <= solution[0] && solution[0] < solution[1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn solve(&self, budget: &Budget) -> Result<Option<Vec<i128>>, Stopped> {
        let Ok(bounds) = Bounds::of(self, budget)? else { return Ok(None) };
        // The lower bounds are a solution too, and the one that people expect: the earliest
        // schedule.
        let earliest: Option<Vec<_>> = bounds.lows.into_iter().collect();
        Ok(Some(earliest.unwrap_or(bounds.point).split_off(1)))
    }

    /// Every solution, once. It counts nothing, so the first ones come at once even where counting
    /// is hopeless.
    ///
    /// # Errors
    /// If there are infinitely many.
    pub fn list(&self, budget: &Budget) -> Result<Solutions<Vec<i128>>, Infinite> {
        self.stream(budget, |mut simplified, budget| {
            // An odometer takes less room than its part.
            let budget = budget.reserve(simplified.bytes())?;
            let mut odometers = Odometers::new(std::mem::take(&mut simplified.parts));
            let mut started = false;
            Ok(Solutions::new(move || {
                budget.step()?;
                let more = !std::mem::replace(&mut started, true) || odometers.advance(&budget)?;
                Ok(more
                    .then(|| simplified.solution(|part, place| odometers.each[part].rise(place))))
            }))
        })
    }

    /// Independent, exactly uniform solutions without end, or nothing if there is none. It counts
    /// first, and keeps the counter's tables.
    ///
    /// ```
    /// use sumgrid::{Budget, difference::System};
    ///
    /// let system: System = "0 <= a < b < c <= 1000000000000".parse()?;
    /// for solution in system.sample(7, &Budget::default())?.take(3) {
    ///     assert!(system.check(&solution?).is_empty());
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are infinitely many.
    pub fn sample(&self, seed: u64, budget: &Budget) -> Result<Solutions<Vec<i128>>, Infinite> {
        self.stream(budget, |mut simplified, budget| {
            let (mut samplers, mut held) = (Vec::new(), Bytes::ZERO);
            for part in std::mem::take(&mut simplified.parts) {
                let sampler = counter::sampler(part, &budget.less(held))?;
                held += sampler.bytes();
                samplers.push(sampler);
            }
            let (mut rng, budget) = (Rng::new(seed), budget.less(held).with_threads(1));
            Ok(Solutions::new(move || {
                budget.step()?;
                let draw = |sampler: &mut Box<dyn Sampler>| sampler.draw(&mut rng, &budget);
                let rises = samplers.iter_mut().map(draw).collect::<Result<Vec<_>, _>>()?;
                Ok(Some(simplified.solution(|part, place| rises[part][place])))
            }))
        })
    }

    pub(super) fn prepare(&self, budget: &Budget) -> Result<Prepared, Stopped> {
        let Ok(bounds) = Bounds::of(self, budget)? else { return Ok(Prepared::Impossible) };
        let Ok(ranges) = bounds.ranges() else { return Ok(Prepared::Unbounded) };
        Simplified::of(self, &ranges, budget).map(Prepared::Finite)
    }

    fn stream(
        &self,
        budget: &Budget,
        start: impl FnOnce(Simplified, Budget) -> Result<Solutions<Vec<i128>>, Stopped>,
    ) -> Result<Solutions<Vec<i128>>, Infinite> {
        let simplified = match self.prepare(budget) {
            Ok(Prepared::Unbounded) => return Err(Infinite),
            Ok(Prepared::Impossible) => Ok(None),
            Ok(Prepared::Finite(simplified)) => Ok(Some(simplified)),
            Err(stopped) => Err(stopped),
        };
        Ok(Solutions::prepared(simplified, |simplified| {
            let budget = budget.less(simplified.bytes());
            start(simplified, budget)
        }))
    }
}
