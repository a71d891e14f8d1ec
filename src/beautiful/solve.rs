//! Counting, solving, listing and sampling.

use dashu_int::UBig;

use super::parts::Parts;
use super::shifts::{self, Groups, Layer};
use super::{Puzzle, capped};
use crate::base::ring::{Exact, Modular, Ring};
use crate::base::rng::Rng;
use crate::{Budget, Count, Grid, Infinite, Natural, Solutions, Stopped};

/// The completions under this cap, or under none.
pub fn count(
    ring: impl Ring,
    parts: &Parts,
    max: Option<i64>,
    budget: &Budget,
) -> Result<Count, Stopped> {
    let count = match max {
        Some(max) => capped::count(ring, parts, max, budget)?,
        None if parts.free_rows + parts.free_cols > 0 => return Ok(Count::Infinite),
        None => shifts::count_uncapped(ring, parts, budget)?,
    };
    Ok(Count::exactly(ring.to_big(count)))
}

impl Puzzle {
    fn count_in(&self, ring: impl Ring, budget: &Budget) -> Result<Count, Stopped> {
        let Ok(parts) = Parts::of(self, budget)? else { return Ok(0.into()) };
        count(ring, &parts, parts.max, &budget.less(parts.bytes))
    }

    /// The exact number of completions.
    ///
    /// Without a cap it takes a pass over the givens and two products. With a cap the work grows
    /// with the cube of the number of connected parts, but not with the cap.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn count(&self, budget: &Budget) -> Result<Count, Stopped> {
        self.count_in(Exact, budget)
    }

    /// The number of completions modulo `modulus`, prime or not. A modulus of 0 leaves it whole.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn count_mod(&self, modulus: &Natural, budget: &Budget) -> Result<Count, Stopped> {
        match Modular::new(modulus) {
            Some(ring) => self.count_in(ring, budget),
            None => Ok(self.count(budget)?.reduced(modulus)),
        }
    }

    /// One completion, also of infinitely many, or `None` if there is none. It takes linear time.
    ///
    /// ```
    /// use sumgrid::{Budget, beautiful::Puzzle};
    ///
    /// let puzzle: Puzzle = "1 4\n2 ?".parse()?;
    /// assert_eq!(puzzle.solve(&Budget::default())?.unwrap().to_string(), "1 4\n2 5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out, as it does when the whole grid does not fit its memory.
    pub fn solve(&self, budget: &Budget) -> Result<Option<Grid<i64>>, Stopped> {
        let Ok(parts) = Parts::of(self, budget)? else { return Ok(None) };
        // In the first layer, the part with the widest rows reaches both 0 and the top.
        let layer = parts.max.map(|max| Layer { top: capped::tops(&parts, max).start, max });
        let budget = budget.less(parts.bytes);
        shifts::grid(&parts, &shifts::lowest(&parts, layer, &budget)?, &budget).map(Some)
    }

    /// Every completion, once.
    ///
    /// ```
    /// use sumgrid::{Budget, beautiful::Puzzle};
    ///
    /// let puzzle: Puzzle = "1 ?\n? 2".parse()?;
    /// let grids = puzzle.list(&Budget::default())?.collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(grids.len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are infinitely many.
    pub fn list(&self, budget: &Budget) -> Result<Solutions<Grid<i64>>, Infinite> {
        self.stream(budget, |parts, budget| {
            let groups = Groups::of(&parts, &budget)?;
            let budget = budget.less(groups.bytes());
            let tops = parts.max.map_or(0..1, |max| capped::tops(&parts, max));
            let max = parts.max;
            let mut layers = tops.map(move |top| max.map(|max| Layer { top, max }));
            let (mut layer, mut left) = (None, UBig::ZERO);
            Ok(Solutions::new(move || {
                while left.is_zero() {
                    let Some(next) = layers.next() else { return Ok(None) };
                    layer = next;
                    left = match layer {
                        Some(layer) => groups.count(Exact, layer, &budget)?,
                        None => shifts::count_uncapped(Exact, &parts, &budget)?,
                    };
                }
                left -= 1u8;
                let shifts = shifts::nth(&parts, layer, left.clone(), &budget)?;
                shifts::grid(&parts, &shifts, &budget).map(Some)
            }))
        })
    }

    /// Independent, exactly uniform completions without end, or nothing if there is none.
    ///
    /// # Errors
    /// If there are infinitely many.
    pub fn sample(&self, seed: u64, budget: &Budget) -> Result<Solutions<Grid<i64>>, Infinite> {
        self.stream(budget, |parts, budget| {
            let index = parts.max.map(|max| capped::Index::of(&parts, max, &budget)).transpose()?;
            let budget = budget.less(index.iter().map(|index| index.bytes).sum());
            let count = match &index {
                Some(index) => index.count.clone(),
                None => shifts::count_uncapped(Exact, &parts, &budget)?,
            };
            let mut rng = Rng::new(seed);
            Ok(Solutions::new(move || {
                let number = rng.below_big(&count);
                let (layer, number) = match &index {
                    Some(index) => index
                        .locate(number, &budget)
                        .map(|(layer, number)| (Some(layer), number))?,
                    None => (None, number),
                };
                let shifts = shifts::nth(&parts, layer, number, &budget)?;
                shifts::grid(&parts, &shifts, &budget).map(Some)
            }))
        })
    }

    fn stream(
        &self,
        budget: &Budget,
        start: impl FnOnce(Parts, Budget) -> Result<Solutions<Grid<i64>>, Stopped>,
    ) -> Result<Solutions<Grid<i64>>, Infinite> {
        match Parts::of(self, budget).map(Result::ok) {
            Ok(Some(parts)) if parts.is_infinite() => Err(Infinite),
            parts => Ok(Solutions::prepared(parts, |parts| {
                let budget = budget.less(parts.bytes);
                start(parts, budget)
            })),
        }
    }
}
