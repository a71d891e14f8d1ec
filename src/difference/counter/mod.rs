//! Counts and samples one connected part, by whichever method suits its shape.
//!
//! Trees that hang off the part are summed into weights (`trees`), and the core that is left is
//! counted by fixing one variable at a time (`order`, `layers`, `totals`). A few variables with
//! huge ranges are counted bit by bit instead (`halving`).

mod halving;
mod layers;
mod order;
mod step;
mod totals;
mod trees;

use dashu_int::UBig;

use super::part::Part;
use crate::ring::Ring;
use crate::rng::Rng;
use crate::{Budget, Stopped};
use halving::Halving;
use totals::Totals;
use trees::Trees;

/// Tables with an entry for each value cannot be longer than this.
const MAX_TABLE_WIDTH: i128 = 1 << 30;

/// Halving costs about the same for any range, but grows steeply with the variables. Tables win
/// up to about these widths, for a tree and for any other part of 1, 2, 3, … variables.
const TABLES_WIN: [(i128, i128); 6] =
    [(0, 0), (1000, 0), (10_000, 100), (100_000, 200), (300_000, 300), (1_000_000, 500)];
/// Up to this many variables, halving may still succeed where tables have run out of memory.
const WORTH_HALVING: usize = 12;

fn suits_halving(part: &Part) -> bool {
    let widest = part.widths.iter().copied().max().unwrap_or(0);
    if part.len() > TABLES_WIN.len() {
        return widest > MAX_TABLE_WIDTH;
    }
    let (tree, other) = TABLES_WIN[part.len() - 1];
    let is_tree = part.neighbours().iter().map(Vec::len).sum::<usize>() == 2 * (part.len() - 1);
    widest > if is_tree { tree } else { other }
}

/// A counted part, with the tables of the method that counted it.
pub enum Counted<V> {
    Alone(V),
    Halved(Halving<V>),
    Tabulated(Trees<V>, Totals<V>),
}

impl<V: Clone + Default> Counted<V> {
    /// With `keep`, the tables stay whole for sampling.
    pub fn new(ring: impl Ring<Value = V>, part: &Part, keep: bool, budget: &Budget) -> Result<Self, Stopped> {
        if let [width] = part.widths[..] {
            return Ok(Self::Alone(ring.of(width as u128 + 1)));
        }
        if !suits_halving(part) {
            match Self::tabulate(ring, part, keep, budget) {
                Err(Stopped::Memory) if part.len() <= WORTH_HALVING => {}
                result => return result,
            }
        }
        Halving::new(ring, part, budget).map(Self::Halved)
    }

    fn tabulate(ring: impl Ring<Value = V>, part: &Part, keep: bool, budget: &Budget) -> Result<Self, Stopped> {
        let (trees, weights) = Trees::fold(ring, part, keep, budget)?;
        let budget = budget.less(trees.bytes);
        let layers = layers::race(&trees.core(part), &budget)?;
        Ok(Self::Tabulated(trees, Totals::of(ring, layers, weights, keep, &budget)?))
    }

    pub fn count(&self) -> V {
        match self {
            Self::Alone(count) | Self::Halved(Halving { count, .. }) => count.clone(),
            Self::Tabulated(_, totals) => totals.count(),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Alone(_) => 0,
            Self::Halved(halving) => halving.bytes,
            Self::Tabulated(trees, totals) => trees.bytes + totals.bytes,
        }
    }
}

impl Counted<UBig> {
    /// The rises of a uniformly drawn solution.
    pub fn draw(&self, rng: &mut Rng) -> Vec<i128> {
        match self {
            Self::Alone(count) => vec![rng.below_big(count).try_into().unwrap_or_default()],
            Self::Halved(halving) => halving.draw(rng),
            Self::Tabulated(trees, totals) => trees.extend(&totals.draw(rng), rng),
        }
    }
}
