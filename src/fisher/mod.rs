//! Fisher's exact test of independence, for a table of counts of any shape.
//!
//! ```
//! use sumgrid::{Budget, Grid, fisher::Counts};
//!
//! let tea = Counts::new(Grid::from_rows([[3, 1], [1, 3]]).expect("it is a rectangle"))?;
//! assert_eq!(tea.fisher(&Budget::default())?.to_string(), "0.4857142857");
//!
//! let sampled = tea.estimate_fisher(1, &Budget::default())?;
//! assert!(sampled.low < 34.0 / 70.0 && 34.0 / 70.0 < sampled.high);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Throughout, the cost of an event is minus the logarithm of its probability. A table counts
//! towards p if it costs at least as much as the observed one.

mod descent;
mod draw;
mod hypergeometric;
mod logarithm;
mod margins;
mod network;
mod p_value;
mod sample;
mod strip;

pub use p_value::PValue;
pub use sample::Sampled;

use crate::{Budget, Grid, Stopped};
use margins::Margins;

/// Up to 2×4 and 3×3, meeting in the middle would visit no fewer points than the descent does.
const MAX_LINES_OF_DESCENT: usize = 6;

/// A contingency table: a grid of counts, whose total is at most [`Counts::MAX_TOTAL`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counts(Grid<u64>);

/// The counts add up to more than [`Counts::MAX_TOTAL`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the counts add up to more than 10^12, which is the limit for Fisher's test")]
#[non_exhaustive]
pub struct TooLarge;

impl Counts {
    /// The largest total of a table, 10^12.
    pub const MAX_TOTAL: u64 = 1_000_000_000_000;

    /// The table of these counts.
    ///
    /// # Errors
    /// If their total is too large.
    pub fn new(grid: Grid<u64>) -> Result<Self, TooLarge> {
        let total = grid.values().iter().fold(0, |sum: u64, &count| sum.saturating_add(count));
        if total <= Self::MAX_TOTAL { Ok(Self(grid)) } else { Err(TooLarge) }
    }

    /// The counts, as they were given.
    pub fn grid(&self) -> &Grid<u64> {
        &self.0
    }

    /// The two-sided p-value: the probability, given the totals of the rows and columns, of the
    /// tables that are no likelier than this one. It is right to 10 significant digits.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn fisher(&self, budget: &Budget) -> Result<PValue, Stopped> {
        let (margins, budget) = Margins::of(&self.0, budget)?;
        let cost = if margins.freedom() == 0 {
            0
        } else if margins.rows.len() + margins.columns.len() <= MAX_LINES_OF_DESCENT {
            descent::cost_of_tail(&margins, &budget)?
        } else {
            network::cost_of_tail(&margins, &budget)?
        };
        Ok(PValue::of_cost(cost))
    }

    /// Estimates the p-value from 100,000 random tables with the same totals. The interval is
    /// narrower than 0.01, and a seed always gives the same one.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn estimate_fisher(&self, seed: u64, budget: &Budget) -> Result<Sampled, Stopped> {
        let (margins, budget) = Margins::of(&self.0, budget)?;
        sample::estimate(&margins, seed, &budget)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    /// These counts are too large for a check in exact arithmetic. The two share only the logarithms.
    #[test]
    fn the_descent_and_the_network_agree_on_large_counts() {
        let mut rng = Rng::new(1);
        let shapes = [
            (2, 3, 100_000, 900),
            (2, 3, 1, 3000),
            (2, 4, 900, 200),
            (2, 5, 1, 100),
            (3, 3, 1, 70),
            (2, 7, 20, 14),
            (3, 4, 10, 14),
        ];
        for (height, width, least, spread) in shapes.repeat(2) {
            let counts = (0..height * width).map(|_| least + rng.below(spread)).collect();
            let grid = Grid::from_values(width, counts);
            let (margins, budget) = Margins::of(&grid, &Budget::default()).unwrap();
            let costs = [descent::cost_of_tail, network::cost_of_tail];
            let [one, other] = costs.map(|cost| cost(&margins, &budget).unwrap());
            assert!(logarithm::to_float(one - other).abs() < 1e-11, "{grid:?}");
        }
    }
}
