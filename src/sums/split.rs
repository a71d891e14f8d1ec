//! Parts that share out a system's solutions.

use std::num::NonZeroUsize;

use super::plan::Plan;
use super::solve::Prepared;
use super::{Analysis, Constraint, Error, Relation, System};
use crate::difference::Edge;
use crate::split::{self, Cut, Guide};
use crate::{Budget, Stopped};

impl System {
    /// At most `most` systems that share out the solutions, so that their counts add up. Each is
    /// this one with a few more constraints. The likely largest comes first, and the parts are the
    /// same on every machine.
    ///
    /// Nothing is solved for this, so a part may have no solution.
    ///
    /// ```
    /// use sumgrid::{Budget, sums::System};
    ///
    /// let system: System = "a, b, c >= 0; a + 5b + 10c = 100".parse()?;
    /// let budget = Budget::default();
    /// let parts = system.split(4.try_into()?, &budget)?;
    /// let solutions = parts.iter().flat_map(|part| part.list(&budget).unwrap());
    /// assert_eq!((parts.len(), solutions.count()), (4, 121));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a variable lacks a bound, or the budget runs out. Its memory must hold all parts.
    pub fn split(&self, most: NonZeroUsize, budget: &Budget) -> Result<Vec<Self>, Error> {
        // A part's lists double as it gets its cuts.
        let each = self.bytes() * 2;
        match self.prepare(budget)? {
            Prepared::Impossible => Ok(Vec::new()),
            Prepared::Differences(system) => {
                self.parts(system.cubes(most, each, budget)?, Self::add_edge, budget)
            }
            Prepared::Parts(plan) => {
                let cubes = split::cubes(self.guide(plan, budget)?, most.get(), each, budget)?;
                self.parts(cubes, Self::add_cut, budget)
            }
        }
    }

    fn parts<C>(
        &self,
        cubes: Vec<Vec<C>>,
        add: fn(&mut Self, C),
        budget: &Budget,
    ) -> Result<Vec<Self>, Error> {
        let part = |cube: Vec<C>| {
            budget.step()?;
            let mut part = self.clone();
            cube.into_iter().for_each(|cut| add(&mut part, cut));
            Ok(part)
        };
        cubes.into_iter().map(part).collect()
    }

    fn add_cut(&mut self, Cut { variable, is_upper, value }: Cut) {
        let relation = if is_upper { Relation::AtMost } else { Relation::AtLeast };
        self.append(Constraint { terms: &[(variable, 1)], relation, constant: value, line: None });
    }

    fn add_edge(&mut self, Edge { left, right, weight, .. }: Edge) {
        let term = |(node, sign): (u32, i64)| Some(((node as usize).checked_sub(1)?, sign));
        let mut terms = Vec::from_iter([(left, 1), (right, -1)].into_iter().filter_map(term));
        terms.sort_unstable();
        let relation = Relation::AtMost;
        self.append(Constraint { terms: &terms, relation, constant: weight, line: None });
    }

    fn guide(&self, plan: Plan, budget: &Budget) -> Result<Guide, Stopped> {
        let terms: usize = self.constraints().map(|constraint| constraint.terms.len()).sum();
        let room = Guide::bytes_of(plan.len(), 2 * self.constraints().len(), 2 * terms);
        let budget = &budget.less(plan.bytes()).reserve(room)?;
        let mut ranges = vec![(0, 0); plan.len()];
        for part in &plan.parts {
            for (&variable, range) in part.variables.iter().zip(&part.problem.ranges) {
                ranges[variable] = (range.low.into(), range.high.into());
            }
        }
        let Analysis::Finite { ranges: others } = plan.differences.analyze(budget)? else {
            unreachable!("a plan's differences are solvable and bounded")
        };
        for (&(variable, is_flipped), range) in plan.flipped.variables.iter().zip(others) {
            let (low, high) = range.into_inner();
            ranges[variable] = if is_flipped { (-high, -low) } else { (low, high) };
        }
        Ok(Guide::new(&ranges, self.constraints().flat_map(Constraint::inequalities)))
    }
}
