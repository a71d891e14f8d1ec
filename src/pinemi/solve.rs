//! Solving, counting, listing and sampling. The vector solver gets the first try, and the general engine the rest.

use super::model::Model;
use super::{Board, vector};
use crate::rng::Rng;
use crate::sums::{self, Lister, Tally};
use crate::{Budget, Count, Grid, Natural, Solutions, Stopped};

impl Board {
    /// One solution, or `None` if there is none. It is the same on every processor.
    ///
    /// A board of the published size takes under a microsecond; large ones can take exponential time.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn solve(&self, budget: &Budget) -> Result<Option<Grid<u32>>, Stopped> {
        budget.check()?;
        if let Some(answer) = vector::solve(self) {
            return Ok(answer);
        }
        let model = Model::new(self);
        Ok(sums::solve(&model.system, budget)?.map(|strokes| model.solution(&strokes)))
    }

    /// The exact number of solutions, which is always finite. It can take exponential time and memory.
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
        match vector::count(self, u64::MAX) {
            Some(count) => Ok(count.into()),
            None => sums::count(&Model::new(self).system, budget).map(Count::exactly),
        }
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
        match vector::count(self, limit) {
            Some(count) => Ok(count),
            None => sums::count_up_to(&Model::new(self).system, limit, budget),
        }
    }

    /// Every solution, once. It counts nothing, so the first ones come early even where counting is hopeless.
    ///
    /// ```
    /// use sumgrid::{Budget, pinemi::Board};
    ///
    /// let board = ". . .\n. . .\n. . .".parse::<Board>()?.with_total(4);
    /// assert_eq!(board.list(&Budget::default()).count(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn list(&self, budget: &Budget) -> Solutions<Grid<u32>> {
        let (model, budget) = (Model::new(self), budget.clone());
        let mut lister = Lister::new(&model.system);
        Solutions::new(move || Ok(lister.next(&budget)?.map(|strokes| model.solution(&strokes))))
    }

    /// Independent, exactly uniform solutions without end, or nothing if there is none. It counts
    /// first, and keeps the counter's tables.
    pub fn sample(&self, seed: u64, budget: &Budget) -> Solutions<Grid<u32>> {
        let (model, budget, mut rng) = (Model::new(self), budget.clone(), Rng::new(seed));
        Solutions::prepared(Tally::of(&model.system, None, &budget), |mut tally| {
            Ok(Solutions::new(move || {
                budget.step()?;
                Ok(Some(model.solution(&tally.draw(&mut rng, &budget)?)))
            }))
        })
    }
}
