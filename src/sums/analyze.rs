//! Why a system has the solutions that it has.

use std::ops::RangeInclusive;

use super::plan::Plan;
use super::solve::Prepared;
use super::{Analysis, Error, System, search};
use crate::{Budget, Stopped};

impl System {
    /// Each variable's least and greatest value, or else constraints that conflict. It counts
    /// nothing, but searches at least once for each end of a range that no solution has shown yet.
    ///
    /// ```
    /// use sumgrid::{Budget, sums::{Analysis, System}};
    ///
    /// let system: System = "x, y >= 0; 3x + 5y = 30".parse()?;
    /// let Analysis::Finite { ranges, .. } = system.analyze(&Budget::default())? else { unreachable!() };
    /// assert_eq!(ranges, [0..=10, 0..=6]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a variable lacks a bound, or the budget runs out.
    pub fn analyze(&self, budget: &Budget) -> Result<Analysis, Error> {
        let cycle = match self.prepare(budget)? {
            Prepared::Impossible => None,
            Prepared::Differences(mut system) => {
                system.names = self.names.clone();
                match system.analyze(budget)? {
                    Analysis::None { conflict } => Some(conflict),
                    analysis => return Ok(analysis),
                }
            }
            Prepared::Parts(plan) => match ranges(&plan, |_| true, budget)? {
                Some(ranges) => return Ok(Analysis::Finite { ranges }),
                None => None,
            },
        };
        Ok(Analysis::None { conflict: self.conflict(cycle, budget)? })
    }
}

/// A range for each variable, which is tight if it is wanted, or `None` if there is no solution.
pub(super) fn ranges(
    plan: &Plan,
    is_wanted: impl Fn(usize) -> bool,
    budget: &Budget,
) -> Result<Option<Vec<RangeInclusive<i128>>>, Stopped> {
    let (budget, mut all) = (&budget.less(plan.bytes() * 2), vec![0..=0; plan.len()]);
    for part in &plan.parts {
        let is_wanted = |index: usize| is_wanted(part.variables[index]);
        let Some(own) = search::extremes(&part.problem, is_wanted, budget)? else {
            return Ok(None);
        };
        for (&variable, range) in part.variables.iter().zip(own) {
            all[variable] = range.low.into()..=range.high.into();
        }
    }
    let Analysis::Finite { ranges } = plan.differences.analyze(budget)? else {
        unreachable!("the differences have solutions, and finitely many")
    };
    for (&(variable, is_flipped), range) in plan.flipped.variables.iter().zip(ranges) {
        all[variable] = if is_flipped { -range.end()..=-range.start() } else { range };
    }
    Ok(Some(all))
}
