//! Counting, solving, listing and sampling.

use super::list::Odometer;
use super::plan::{Plan, Planned};
use super::problem::Problem;
use super::race::{self, Limits};
use super::sample::Sampler;
use super::{Error, System, Unbounded, search};
use crate::base::bytes::Bytes;
use crate::base::ring::{Countable, Ring};
use crate::base::rng::Rng;
use crate::{Budget, Count, Infinite, Natural, Solutions, Stopped, difference};

/// A system, ready for its engines.
pub(super) enum Prepared {
    Impossible,
    /// As a whole, so it may be unbounded.
    Differences(difference::System),
    Parts(Plan),
}

impl Countable for Plan {
    fn count_in(&self, ring: impl Ring, budget: &Budget) -> Result<Count, Stopped> {
        race::finished(race::count_plan(self, ring, Limits::WHOLE, budget)?).map(Count::exactly)
    }
}

impl System {
    pub(super) fn prepare(&self, budget: &Budget) -> Result<Prepared, Error> {
        let sizes = self.constraints().map(|constraint| constraint.terms.len());
        let (rows, terms) = (sizes.clone().filter(|&size| size > 1).count(), sizes.sum());
        let edges = Bytes::of::<difference::Edge>(4 * self.constraints().len());
        budget.allow(Problem::bytes_of(4 * self.names().len(), rows, terms) + edges)?;
        if let Some(differences) = self.as_difference() {
            return Ok(Prepared::Differences(differences));
        }
        match Plan::of(Problem::of(self.names().len(), self.constraints()), budget)? {
            Planned::Impossible => Ok(Prepared::Impossible),
            Planned::Bounded(plan) => Ok(Prepared::Parts(plan)),
            Planned::Unbounded(gap) => {
                Err(Error::Unbounded(Unbounded { gap, name: self.names()[gap.variable].clone() }))
            }
        }
    }

    /// The exact number of integer solutions. Only for a difference system can it be infinite.
    ///
    /// # Errors
    /// If a variable lacks a bound, the budget runs out, or a part suits no counter.
    pub fn count(&self, budget: &Budget) -> Result<Count, Error> {
        self.count_mod(&Natural::default(), budget)
    }

    /// The number of solutions modulo `modulus`, prime or not. A modulus of 0 leaves it whole.
    ///
    /// # Errors
    /// As for [`System::count`].
    pub fn count_mod(&self, modulus: &Natural, budget: &Budget) -> Result<Count, Error> {
        Ok(match self.prepare(budget)? {
            Prepared::Impossible => 0.into(),
            Prepared::Differences(system) => system.count_mod(modulus, budget)?,
            Prepared::Parts(plan) => plan.count_modulo(modulus, budget)?,
        })
    }

    /// One solution, or `None` if there is none.
    ///
    /// ```
    /// use sumgrid::{Budget, sums::System};
    ///
    /// let system: System = "x, y >= 0; 1000003x + 999983y = 10^15".parse()?;
    /// let solution = system.solve(&Budget::default())?.unwrap();
    /// assert_eq!(1_000_003 * solution[0] + 999_983 * solution[1], 10i128.pow(15));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a variable lacks a bound, or the budget runs out.
    pub fn solve(&self, budget: &Budget) -> Result<Option<Vec<i128>>, Error> {
        Ok(match self.prepare(budget)? {
            Prepared::Impossible => None,
            Prepared::Differences(system) => system.solve(budget)?,
            Prepared::Parts(plan) => solve(&plan, &budget.less(plan.bytes()))?,
        })
    }

    /// Every solution, once. It counts nothing, so the first ones come even where counting is
    /// hopeless.
    ///
    /// # Errors
    /// If a variable lacks a bound. If the budget runs out, that is the last item.
    pub fn list(&self, budget: &Budget) -> Result<Solutions<Vec<i128>>, Error> {
        self.stream(
            |system| system.list(budget),
            |plan| {
                let mut odometer = Odometer::new(plan, budget)?;
                Ok(Some(Solutions::new(move || odometer.next())))
            },
            budget,
        )
    }

    /// Independent, exactly uniform solutions without end, or nothing if there is none. It counts
    /// first, unless random points often hit a solution.
    ///
    /// # Errors
    /// If a variable lacks a bound. If the budget runs out, that is the last item.
    pub fn sample(&self, seed: u64, budget: &Budget) -> Result<Solutions<Vec<i128>>, Error> {
        self.stream(|system| system.sample(seed, budget), |plan| sample(plan, seed, budget), budget)
    }

    fn stream(
        &self,
        of_differences: impl FnOnce(difference::System) -> Result<Solutions<Vec<i128>>, Infinite>,
        of_parts: impl FnOnce(Plan) -> Result<Option<Solutions<Vec<i128>>>, Stopped>,
        budget: &Budget,
    ) -> Result<Solutions<Vec<i128>>, Error> {
        let solutions = match self.prepare(budget) {
            Ok(Prepared::Differences(system)) => {
                return of_differences(system).map_err(|Infinite| Error::Infinite);
            }
            Ok(Prepared::Impossible) => Ok(None),
            Ok(Prepared::Parts(plan)) => of_parts(plan),
            Err(Error::Stopped(why)) => Err(why),
            Err(other) => return Err(other),
        };
        Ok(Solutions::prepared(solutions, Ok))
    }
}

fn solve(plan: &Plan, budget: &Budget) -> Result<Option<Vec<i128>>, Stopped> {
    let mut solution = vec![0; plan.len()];
    for part in &plan.parts {
        let Some(values) = search::solve(&part.problem, budget)? else { return Ok(None) };
        part.place(&values, &mut solution);
    }
    let values = plan.differences.solve(budget)?.expect("the differences have a solution");
    plan.flipped.place(&values, &mut solution);
    Ok(Some(solution))
}

fn sample(plan: Plan, seed: u64, budget: &Budget) -> Result<Option<Solutions<Vec<i128>>>, Stopped> {
    // Threads could change which method wins, and so what a seed draws.
    let (mut budget, mut samplers) = (budget.less(plan.bytes()).with_threads(1), Vec::new());
    for part in &plan.parts {
        let Some(sampler) = Sampler::new(&part.problem, &budget)? else { return Ok(None) };
        budget = budget.reserve(sampler.bytes() + part.problem.working_bytes())?;
        samplers.push(sampler);
    }
    let mut differences = plan.differences.sample(seed, &budget).expect("a plan is bounded");
    let mut rng = Rng::stream(seed, 0);
    Ok(Some(Solutions::new(move || {
        let Some(values) = differences.next().transpose()? else { return Ok(None) };
        let mut solution = vec![0; plan.len()];
        plan.flipped.place(&values, &mut solution);
        for (part, sampler) in plan.parts.iter().zip(&mut samplers) {
            part.place(&sampler.draw(&part.problem, &mut rng, &budget)?, &mut solution);
        }
        Ok(Some(solution))
    })))
}
