//! A decision diagram: fixes one variable at a time, and counts equal remainders once.
//!
//! Trees that hang off the part are summed into weights (`trees`). The core that is left is
//! expanded along several orders (`order`, `layers`), and the first to finish is added up
//! (`totals`).

mod flows;
mod layers;
mod order;
mod step;
mod totals;
mod trees;

use std::sync::Arc;

use super::branches::{Branch, peel};
use super::part::Part;
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::engines::portfolio::{Counted, Goal, Method, Progress, Turn, Work};
use crate::{Budget, Stopped};
use layers::{Layer, Passes};
use totals::Totals;
use trees::Trees;

/// Tables with an entry for each value cannot be longer than this.
const MAX_WIDTH: i128 = 1 << 30;
/// Finding where one value leads from one state.
const TRANSITION: Work = 25;
/// Summing over one value of a tree.
const VALUE: Work = 5;

/// The core's variables, and the trees that hang off them.
type Peeled = (Vec<usize>, Vec<Branch>);

pub struct Diagram {
    part: Arc<Part>,
    goal: Goal,
    expansion: Option<(Peeled, Passes)>,
    work: Work,
}

impl Diagram {
    pub fn new(part: Arc<Part>, goal: Goal) -> Self {
        Self { part, goal, expansion: None, work: 0 }
    }

    fn count(
        &self,
        peeled: Peeled,
        layers: Vec<Layer>,
        budget: &Budget,
    ) -> Result<Counted, Stopped> {
        Ok(match &self.goal {
            Goal::Count | Goal::Ranges(_) | Goal::Best(_) => {
                Counted::of(self.add_up(Exact, peeled, layers, budget)?.1.count())
            }
            Goal::Remainder(ring) => {
                Counted::of(self.add_up(*ring, peeled, layers, budget)?.1.count().into())
            }
            Goal::Draws { .. } => {
                let (trees, totals) = self.add_up(Exact, peeled, layers, budget)?;
                let (count, tables) = (totals.count(), trees.bytes + totals.bytes);
                Counted::with_draws(count, tables, move |rng, _| {
                    Ok(trees.extend(&totals.draw(rng), rng))
                })
            }
            Goal::Marginals(wanted) => {
                let (trees, totals) = self.add_up(Exact, peeled, layers, budget)?;
                let budget = &budget.less(trees.bytes + totals.bytes);
                Counted::of_histograms(flows::histograms(
                    &trees,
                    &totals,
                    (&self.part.widths, wanted),
                    budget,
                )?)
            }
        })
    }

    fn add_up<V: Clone + Default>(
        &self,
        ring: impl Ring<Value = V>,
        peeled: Peeled,
        layers: Vec<Layer>,
        budget: &Budget,
    ) -> Result<(Trees<V>, Totals<V>), Stopped> {
        let keep = matches!(self.goal, Goal::Draws { .. } | Goal::Marginals(_));
        let beside_layers = budget.less(layers.iter().map(Layer::bytes).sum());
        let (trees, weights) = Trees::fold(ring, &self.part, peeled, keep, &beside_layers)?;
        let totals = Totals::of(ring, layers, weights, keep, &budget.less(trees.bytes))?;
        Ok((trees, totals))
    }
}

impl Method for Diagram {
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        if self.part.widest() > MAX_WIDTH {
            return Ok(Progress::Unsuited);
        }
        // Even with one state for each variable, it visits every value. A tree takes no more, but
        // waits a little in case piecewise polynomials are quicker.
        let least_work = self.part.widths.iter().sum::<i128>() as Work * VALUE;
        if least_work > if self.part.may_be_tree() { turn.to_finish / 4 } else { turn.allowance } {
            return Ok(Progress::Paused);
        }
        let (_, passes) = self.expansion.get_or_insert_with(|| {
            let (core, branches) = peel(&self.part);
            let within = self.part.restricted(&core, |variable| core.binary_search(&variable).ok());
            ((core, branches), Passes::new(within))
        });
        let layers = passes
            .advance(usize::try_from(turn.allowance / TRANSITION).unwrap_or(usize::MAX), budget);
        self.work = passes.work as Work * TRANSITION;
        Progress::from(layers?).then(|layers| {
            let (peeled, _) = self.expansion.take().expect("it has been expanded");
            self.work += least_work;
            self.count(peeled, layers, budget)
        })
    }

    fn work(&self) -> Work {
        self.work
    }

    fn bytes(&self) -> Bytes {
        self.expansion.iter().map(|(_, passes)| passes.bytes()).sum()
    }
}
