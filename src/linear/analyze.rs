//! Why a system has the solutions that it has.

use super::plan::{Gap, Plan, Planned};
use super::{Analysis, System, Unbounded};
use crate::{Budget, Stopped};

impl System {
    /// Each variable's least and greatest value, or else constraints that conflict. It needs
    /// no count. A difference system takes as long as [`System::solve`], and any other at least a
    /// search for each end of a range that no solution has shown yet.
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
    /// If the budget runs out, or a value [lies too far out](Stopped::Unbounded).
    pub fn analyze(&self, budget: &Budget) -> Result<Analysis, Stopped> {
        self.analyze_among(|_| true, budget)
    }

    /// The ranges of the variables that are not wanted may be too wide.
    pub(super) fn analyze_among(
        &self,
        is_wanted: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Analysis, Stopped> {
        let none = |cycle| Ok(Analysis::None { conflict: self.conflict(cycle, budget)? });
        let shown = self.names().len();
        let ends = match self.plan(budget)? {
            Planned::Impossible(cycle) => return none(cycle),
            Planned::TooFar(_) => return Err(Stopped::Unbounded),
            Planned::Endless(_) => {
                let model = self.relaxation(budget)?.model;
                let ends = |it| {
                    Ok(model.ends(it, budget)?.map(|ends| ends.map(|end| end.map(i128::from))))
                };
                (0..shown).map(ends).collect::<Result<_, _>>()?
            }
            Planned::Ready(plan) => {
                plan.tightened(|it| it < shown && is_wanted(it), budget)?.map(|it| it.ends())
            }
        };
        let Some(ends) = ends else { return none(None) };
        Ok(match Gap::first(ends.iter().copied()) {
            Some(Gap { variable, .. }) => {
                let [low, high] = ends[variable];
                Analysis::Infinite {
                    variable,
                    low,
                    high,
                    ranges: ends.into_iter().map(Into::into).collect(),
                }
            }
            None => Analysis::Finite {
                ranges: ends.into_iter().filter_map(|[low, high]| Some(low?..=high?)).collect(),
            },
        })
    }

    /// A variable that lacks a bound. Then there are infinitely many solutions, if there are any.
    /// It also names the variable for which a verb gives [`Stopped::Unbounded`].
    ///
    /// ```
    /// use sumgrid::{Budget, Count, sums::System};
    ///
    /// let (system, budget): (System, _) = ("x >= 0; x + 2y <= 9".parse()?, Budget::default());
    /// assert_eq!(system.count(&budget)?, Count::Infinite);
    /// assert_eq!(system.unbounded(&budget)?.unwrap().to_string(), "x has no upper bound");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn unbounded(&self, budget: &Budget) -> Result<Option<Unbounded>, Stopped> {
        Ok(self.plan(budget)?.unbounded(self.names()))
    }
}

impl Planned {
    pub fn unbounded(self, names: &[String]) -> Option<Unbounded> {
        let gap = match self {
            Self::Impossible(_) => None,
            // A helper lies that far out only by large values of the user's variables.
            Self::TooFar(variable) => {
                (variable < names.len()).then_some(Gap { variable, lacks: [false; 2] })
            }
            Self::Endless(gap) => Some(gap),
            Self::Ready(plan) => Gap::first(plan.ends()),
        };
        gap.map(|gap| Unbounded::new(gap, names))
    }
}

impl Plan {
    /// With tight ranges for the wanted variables, or `None` if there is no solution.
    pub fn tightened(
        mut self,
        is_wanted: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let budget = &budget.less(self.bytes());
        for block in &mut self.blocks.others {
            let wanted =
                Vec::from_iter(block.variables.iter().map(|&variable| is_wanted(variable)));
            let Some(ranges) = block.problem.extremes(&wanted, budget)? else {
                return Ok(None);
            };
            block.problem.ranges = ranges;
        }
        Ok(Some(self))
    }
}
