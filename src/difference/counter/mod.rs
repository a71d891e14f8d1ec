//! Counts and samples one connected part, by whichever method suits its shape.
//!
//! Trees that hang off the part are summed into weights (`trees`), and the core that is left is
//! counted by fixing one variable at a time (`order`, `layers`, `totals`). A few variables with
//! huge ranges are counted bit by bit instead (`halving`), and a tree with huge ranges by
//! polynomials (`wide_tree`).

mod branches;
mod halving;
mod layers;
mod order;
mod piecewise;
mod step;
mod totals;
mod trees;
mod wide_tree;

use dashu_int::UBig;

use super::part::Part;
use crate::bytes::Bytes;
use crate::ring::Ring;
use crate::rng::Rng;
use crate::{Budget, Stopped};
use halving::Halving;
use totals::Totals;
use trees::Trees;
use wide_tree::WideTree;

/// Tables with an entry for each value cannot be longer than this.
const MAX_TABLE_WIDTH: i128 = 1 << 30;

/// Halving costs about the same for any range, but grows steeply with the variables. On a part
/// with cycles, tables win up to about these widths, for 3, 4, 5 and 6 variables.
const TABLES_WIN: [i128; 4] = [100, 200, 300, 500];
/// Up to this width, a tree's tables are too quick for anything else to be worth a try.
const NARROW: i128 = 1000;
/// Up to this many variables, halving may still succeed where tables have run out of memory.
const WORTH_HALVING: usize = 12;
/// Peeling a part and planning its orders take this many times the room of the part.
const PLANNING: usize = 4;

fn suits_halving(part: &Part, widest: i128) -> bool {
    let has_cycles = || part.neighbours().iter().map(Vec::len).sum::<usize>() >= 2 * part.len();
    let tables_win = part.len().checked_sub(3).and_then(|index| TABLES_WIN.get(index));
    widest > MAX_TABLE_WIDTH || tables_win.is_some_and(|&width| widest > width && has_cycles())
}

/// A counted part, with the tables of the method that counted it.
pub enum Counted<V> {
    Alone(V),
    Wide(V, WideTree),
    Halved(Halving<V>),
    Tabulated(Trees<V>, Totals<V>),
}

impl<V: Clone + Default> Counted<V> {
    /// With `keep`, the tables stay whole for sampling.
    pub fn new(
        ring: impl Ring<Value = V>,
        part: &Part,
        keep: bool,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        if let [width] = part.widths[..] {
            return Ok(Self::Alone(ring.of(width as u128 + 1)));
        }
        let (widest, budget) = (part.widest(), &budget.reserve(part.bytes() * PLANNING)?);
        let fits_tables = widest <= MAX_TABLE_WIDTH;
        if widest > NARROW {
            let tree = WideTree::new(part, fits_tables, budget);
            let has_rival = fits_tables || part.len() <= WORTH_HALVING;
            if let Some(tree) = if has_rival { budget.if_it_fits(tree)?.flatten() } else { tree? } {
                return Ok(Self::Wide(ring.of_big(&tree.count()), tree));
            }
        }
        if !suits_halving(part, widest) {
            let tables = Self::tabulate(ring, part, keep, budget);
            if part.len() > WORTH_HALVING {
                return tables;
            }
            if let Some(counted) = budget.if_it_fits(tables)? {
                return Ok(counted);
            }
        }
        Halving::new(ring, part, budget).map(Self::Halved)
    }

    fn tabulate(
        ring: impl Ring<Value = V>,
        part: &Part,
        keep: bool,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let (trees, weights) = Trees::fold(ring, part, keep, budget)?;
        let budget = budget.less(trees.bytes);
        let layers = layers::race(&trees.core(part), &budget)?;
        Ok(Self::Tabulated(trees, Totals::of(ring, layers, weights, keep, &budget)?))
    }

    pub fn count(&self) -> V {
        match self {
            Self::Alone(count) | Self::Wide(count, _) | Self::Halved(Halving { count, .. }) => {
                count.clone()
            }
            Self::Tabulated(_, totals) => totals.count(),
        }
    }

    pub fn bytes(&self) -> Bytes {
        match self {
            Self::Alone(_) => Bytes::ZERO,
            Self::Wide(_, tree) => tree.bytes,
            Self::Halved(halving) => halving.bytes,
            Self::Tabulated(trees, totals) => trees.bytes + totals.bytes,
        }
    }
}

impl Counted<UBig> {
    /// The rises of a uniformly drawn solution.
    pub fn draw(&self, rng: &mut Rng) -> Vec<i128> {
        match self {
            Self::Alone(count) => {
                vec![rng.below_big(count).try_into().expect("it lies within the width")]
            }
            Self::Wide(_, tree) => tree.draw(rng),
            Self::Halved(halving) => halving.draw(rng),
            Self::Tabulated(trees, totals) => trees.extend(&totals.draw(rng), rng),
        }
    }
}
