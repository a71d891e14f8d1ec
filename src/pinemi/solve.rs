//! Solving, counting, listing and sampling. The vector solver gets the first try, and the general
//! engine the rest.

use super::Board;
use super::model::Model;
use super::simd::{self, GaveUp};
use crate::base::rng::Rng;
use crate::engines::cells;
use crate::engines::cells::count::{ComponentCounter, Mode};
use crate::engines::cells::search::Lister;
use crate::{Budget, Count, Grid, Natural, Solutions, Stopped};

impl Board {
    /// One solution, or `None` if there is none. It is the same on every processor.
    ///
    /// A board of the published size takes under a microsecond; large ones can take exponential
    /// time.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn solve(&self, budget: &Budget) -> Result<Option<Grid<u32>>, Stopped> {
        budget.check()?;
        simd::solve(self).or_else(|GaveUp| self.solve_in_general(budget))
    }

    fn solve_in_general(&self, budget: &Budget) -> Result<Option<Grid<u32>>, Stopped> {
        let (model, budget) = Model::within(self, budget)?;
        Ok(cells::search::solve(&model.system, &budget)?.map(|strokes| model.solution(&strokes)))
    }

    /// The exact number of solutions, which is always finite. It can take exponential time and
    /// memory.
    ///
    /// ```
    /// use sumgrid::{Budget, Count, pinemi::Board};
    ///
    /// let board = ". . .\n. . .\n. . .".parse::<Board>()?.with_total(6);
    /// assert_eq!(board.count(&Budget::default())?, Count::from(31));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn count(&self, budget: &Budget) -> Result<Count, Stopped> {
        budget.check()?;
        simd::count(self, u64::MAX).map(Count::from).or_else(|GaveUp| self.count_in_general(budget))
    }

    fn count_in_general(&self, budget: &Budget) -> Result<Count, Stopped> {
        let (model, budget) = Model::within(self, budget)?;
        cells::count::count(&model.system, &budget).map(Count::exactly)
    }

    /// The number of solutions modulo `modulus`. A modulus of 0 leaves it whole.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn count_mod(&self, modulus: &Natural, budget: &Budget) -> Result<Count, Stopped> {
        Ok(self.count(budget)?.reduced(modulus))
    }

    /// The number of solutions, or `limit` if there are at least that many. A limit of 2 is the
    /// quickest test for uniqueness.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn count_up_to(&self, limit: u64, budget: &Budget) -> Result<u64, Stopped> {
        budget.check()?;
        simd::count(self, limit).or_else(|GaveUp| self.count_in_general_up_to(limit, budget))
    }

    fn count_in_general_up_to(&self, limit: u64, budget: &Budget) -> Result<u64, Stopped> {
        let (model, budget) = Model::within(self, budget)?;
        cells::count::count_up_to(&model.system, limit, &budget)
    }

    /// Every solution, once. It counts nothing, so the first ones come early even where counting is
    /// hopeless.
    ///
    /// ```
    /// use sumgrid::{Budget, pinemi::Board};
    ///
    /// let board = ". . .\n. . .\n. . .".parse::<Board>()?.with_total(4);
    /// let solutions = board.list(&Budget::default()).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(solutions.len(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn list(&self, budget: &Budget) -> Solutions<Grid<u32>> {
        Solutions::prepared(Model::within(self, budget).map(Some), |(model, budget)| {
            let mut lister = Lister::new(&model.system);
            Ok(Solutions::new(move || {
                Ok(lister.next(&budget)?.map(|strokes| model.solution(&strokes)))
            }))
        })
    }

    /// Independent, exactly uniform solutions without end, or nothing if there is none. It counts
    /// first, and keeps the counter's tables.
    pub fn sample(&self, seed: u64, budget: &Budget) -> Solutions<Grid<u32>> {
        let counted = Model::within(self, budget).and_then(|(model, budget)| {
            let mut counter = ComponentCounter::new(&model.system, Mode::Count);
            Ok((!counter.finish(&budget)?.is_zero()).then_some((model, budget, counter)))
        });
        let mut rng = Rng::new(seed);
        Solutions::prepared(counted, |(model, budget, mut counter)| {
            Ok(Solutions::new(move || {
                budget.step()?;
                Ok(Some(model.solution(&counter.draw(&mut rng, &budget)?)))
            }))
        })
    }
}
