//! Counting, estimating, solving, listing and sampling.

use super::System;
use super::best::Best;
use super::choices::Form;
use super::part::Prepared;

use crate::base::ring::Modular;
use crate::engines::portfolio::{Parts, Work};
use crate::{Budget, Count, Estimate, Infinite, Natural, Solutions, Stopped, Unfinished};

type Points = Solutions<Vec<i128>>;

impl System {
    /// The exact number of integer solutions.  It can be infinite.
    ///
    /// Several methods take turns on each independent part. Thin systems, small orders, narrow
    /// ranges and about a dozen variables with any ranges are quick, but others can take
    /// exponential time and memory.
    ///
    /// # Errors
    /// If the budget runs out, a part suits no method, or a value
    /// [lies too far out](Stopped::Unbounded).
    pub fn count(&self, budget: &Budget) -> Result<Count, Stopped> {
        self.count_mod(&Natural::default(), budget)
    }

    /// The number of solutions modulo `modulus`, prime or not. A modulus of 0 leaves it whole.
    ///
    /// # Errors
    /// As for [`System::count`].
    pub fn count_mod(&self, modulus: &Natural, budget: &Budget) -> Result<Count, Stopped> {
        Ok(self.count_with_work(modulus, budget)?.0)
    }

    pub(super) fn count_with_work(
        &self,
        modulus: &Natural,
        budget: &Budget,
    ) -> Result<(Count, Work), Stopped> {
        Ok(match self.plan_for(|_| false, budget)?.prepared(budget)? {
            Prepared::Impossible => (0.into(), 0),
            Prepared::Infinite => (Count::Infinite, 0),
            Prepared::Finite(parts) => {
                let (count, work) = parts.count(Modular::new(modulus), budget)?;
                (Count::exactly(count).reduced(modulus), work)
            }
        })
    }

    /// The number of solutions with an interval of 99%, which reaches at most `error` times the
    /// estimate to each side. Parts that can be counted as soon are, and if all are, it is exact.
    ///
    /// It uses the budget's threads, and the seed fixes the result whatever their number. Half the error
    /// takes four times as long.
    ///
    /// ```
    /// use sumgrid::{Budget, sums::System};
    ///
    /// let system: System = "0 <= a <= b <= c <= 999".parse()?;
    /// assert_eq!(system.estimate(0.01, 7, &Budget::default())?.to_string(), "167167000");
    ///
    /// let forced = Budget::default().with_method("monte-carlo".parse()?);
    /// let estimate = system.estimate(0.01, 7, &forced)?;
    /// assert!((estimate.low()..=estimate.high()).contains(&167_167_000.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`System::count`], or if [no interval can be trusted](Stopped::Unreliable).
    pub fn estimate(&self, error: f64, seed: u64, budget: &Budget) -> Result<Estimate, Unfinished> {
        self.plan_for(|_| false, budget)?.estimate(error, seed, budget)
    }

    /// One solution, or `None` if there is none.
    ///
    /// A difference system takes polynomial time. If each of its
    /// variables has a lower bound, each takes its least value.
    ///
    /// ```
    /// use sumgrid::{Budget, sums::System};
    ///
    /// let system: System = "x, y >= 0; 1000003x + 999983y = 10^15".parse()?;
    /// let solution = system.solve(&Budget::default())?.unwrap();
    /// assert_eq!(1_000_003 * solution[0] + 999_983 * solution[1], 10i128.pow(15));
    ///
    /// let schedule: System = "3 <= a < b".parse()?;
    /// assert_eq!(schedule.solve(&Budget::default())?, Some(vec![3, 4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out, or a value [lies too far out](Stopped::Unbounded).
    pub fn solve(&self, budget: &Budget) -> Result<Option<Vec<i128>>, Stopped> {
        if self.rules.is_empty() {
            return self.plan(budget)?.solution(budget);
        }
        Ok(match self.relaxation(budget)?.model.best(&Form::default(), budget)? {
            Best::Found(point) => Some(self.own_values(&point)),
            _ => None,
        })
    }

    /// Every solution, once. It needs no count, so the first ones come even where counting is
    /// hopeless.
    ///
    /// # Errors
    /// If there are infinitely many. Whatever else stops it is its last item.
    pub fn list(&self, budget: &Budget) -> Result<Solutions<Vec<i128>>, Infinite> {
        self.stream(|parts| parts.list(budget).map(Some), budget)
    }

    /// Independent, exactly uniform solutions without end, or nothing if there is none. It counts
    /// first, unless random points often hit a solution, or coupling from the past is quicker.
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
    /// As for [`System::list`].
    pub fn sample(&self, seed: u64, budget: &Budget) -> Result<Solutions<Vec<i128>>, Infinite> {
        self.stream(|parts| parts.sample(seed, budget), budget)
    }

    fn stream(
        &self,
        start: impl FnOnce(Parts) -> Result<Option<Points>, Stopped>,
        budget: &Budget,
    ) -> Result<Points, Infinite> {
        let solutions = match self.plan(budget).and_then(|it| it.prepared(budget)) {
            Ok(Prepared::Infinite) => return Err(Infinite),
            Ok(Prepared::Impossible) => Ok(None),
            Ok(Prepared::Finite(parts)) => start(parts),
            Err(why) => Err(why),
        };
        Ok(Solutions::prepared(solutions, Ok))
    }
}
