//! How many solutions give each variable each value.

use super::System;
use super::part::Prepared;
use super::plan::{Gap, Plan, Planned};
use crate::base::marginals::{MAX_VALUES, without_repeats};
use crate::{Budget, Marginals, MarginalsError, Stopped};

impl System {
    /// The marginals of the variables with these indices, or of all.
    ///
    /// Where a part is counted by tables, they take one more pass through those. Otherwise its
    /// solutions are listed if they are few, or else each value is a count of its own.
    ///
    /// ```
    /// use sumgrid::{Budget, sums::System};
    ///
    /// let mines: System = "0 <= a, b, c, d <= 1; a + b + c = 1; c + d = 1".parse()?;
    /// let marginals = mines.marginals(Some(&[2]), &Budget::default())??;
    /// let (_, of_c) = marginals.iter().next().unwrap();
    /// assert!(of_c.iter().map(|(value, count)| (value, count.to_u64().unwrap())).eq([(0, 2), (1, 1)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`System::count`]. The inner error is for a system that has no marginals to give.
    pub fn marginals(
        &self,
        of: Option<&[usize]>,
        budget: &Budget,
    ) -> Result<Result<Marginals<usize>, MarginalsError<usize>>, Stopped> {
        let asked = of.map_or_else(|| (0..self.names().len()).collect(), without_repeats);
        if let Some(&stray) = asked.iter().find(|&&variable| variable >= self.names().len()) {
            return Ok(Err(MarginalsError::NoUnknown(stray)));
        }
        let mut is_asked = vec![false; self.names().len()];
        asked.iter().for_each(|&variable| is_asked[variable] = true);
        self.plan_for(|variable| is_asked[variable], budget)?.marginals(&asked, budget)
    }
}

impl Planned {
    pub fn marginals(
        self,
        asked: &[usize],
        budget: &Budget,
    ) -> Result<Result<Marginals<usize>, MarginalsError<usize>>, Stopped> {
        if let Self::Endless(_) = self {
            return Ok(Err(MarginalsError::Infinite));
        }
        let Some(plan) =
            self.ready()?.map_or(Ok(None), |plan| tightened_if_wide(plan, asked, budget))?
        else {
            return Ok(Ok(Marginals::of_no_solution()));
        };
        match plan.prepared(budget)? {
            Prepared::Impossible => Ok(Ok(Marginals::of_no_solution())),
            Prepared::Infinite => Ok(Err(MarginalsError::Infinite)),
            Prepared::Finite(parts) => parts.marginals(asked, budget),
        }
    }
}

/// Tightens the ranges of these variables if they seem too many, or a wide block may take a count
/// for each value. `None` if there turns out to be no solution.
fn tightened_if_wide(
    plan: Plan,
    asked: &[usize],
    budget: &Budget,
) -> Result<Option<Plan>, Stopped> {
    let ends = plan.ends();
    let values = asked.iter().filter_map(|&it| Some(ends[it][1]?.abs_diff(ends[it][0]?) + 1));
    let is_narrow = plan.blocks.others.iter().all(|block| block.problem.is_mostly_narrow());
    if is_narrow && values.sum::<u128>() <= MAX_VALUES || Gap::first(ends.iter().copied()).is_some()
    {
        return Ok(Some(plan));
    }
    let mut is_wanted = vec![false; plan.blocks.variables()];
    asked.iter().for_each(|&variable| is_wanted[variable] = true);
    plan.tightened(|variable| is_wanted[variable], budget)
}
