//! A board's count with an interval, as that of a system of sums.

use super::Board;
use super::model::Model;
use super::simd;
use crate::engines::polytope::problem::{Problem, Range, Row};
use crate::linear::Planned;
use crate::{Budget, Count, Estimate, Unfinished};

impl Board {
    /// The number of solutions within a relative `error`, as for
    /// [`System::estimate`](crate::sums::System::estimate).
    ///
    /// ```
    /// use sumgrid::{Budget, pinemi::Board};
    ///
    /// let board = ". . . . . . . . . . . .\n".repeat(12).parse::<Board>()?.with_total(24);
    /// let estimate = board.estimate(0.1, 1, &Budget::default())?;
    /// assert!(estimate.error() <= 0.1 && estimate.count().to_string().len() == 50);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out, or no interval can be trusted.
    pub fn estimate(&self, error: f64, seed: u64, budget: &Budget) -> Result<Estimate, Unfinished> {
        budget.check()?;
        if budget.method().is_none()
            && let Ok(count) = simd::count(self, u64::MAX)
        {
            return Ok(Count::from(count).into());
        }
        let (Model { system, .. }, budget) = &Model::within(self, budget)?;
        let ranges =
            system.ranges.iter().map(|it| Range { low: it.low.into(), high: it.high.into() });
        let rows = system.sums.iter().map(|sum| {
            let mut terms = Vec::from_iter(sum.terms());
            terms.sort_unstable();
            Row { terms, limits: [sum.low, sum.high].map(|limit| Some(limit.into())) }
        });
        let problem = Problem { ranges: ranges.collect(), rows: rows.collect() };
        Planned::of(problem, budget)?.estimate(error, seed, budget)
    }
}
