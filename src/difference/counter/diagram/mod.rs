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

use super::method::{HEAD_START, Method, Progress, Sampler, Work};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::base::rng::Rng;
use crate::difference::part::Part;
use crate::{Budget, Stopped};
pub use flows::Flows;
use layers::Passes;
use totals::Totals;
use trees::{Trees, Weights};

/// Tables with an entry for each value cannot be longer than this.
const MAX_WIDTH: i128 = 1 << 30;
/// Finding where one value leads from one state.
const TRANSITION: Work = 25;
/// Summing over one value of a tree.
const VALUE: Work = 5;
/// Peeling a part and planning its orders take this many times the room of the part.
const PLANNING: usize = 4;

pub struct Diagram<R: Ring> {
    ring: R,
    part: Arc<Part>,
    /// Whether the tables stay whole for sampling.
    keep: bool,
    stage: Stage<R::Value>,
}

enum Stage<V> {
    Waiting,
    Expanding(Trees<V>, Vec<Weights<V>>, Box<Passes>),
    Counted(Trees<V>, Totals<V>),
}

impl<R: Ring> Diagram<R> {
    pub fn new(ring: R, part: Arc<Part>, keep: bool) -> Self {
        Self { ring, part, keep, stage: Stage::Waiting }
    }
}

impl<R: Ring> Method<R::Value> for Diagram<R> {
    fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<R::Value>, Stopped> {
        if self.part.widest() > MAX_WIDTH {
            return Ok(Progress::Unsuited);
        }
        // Even with one state for each variable, it visits every value.
        let least_work = self.part.widths.iter().sum::<i128>() as Work * VALUE;
        let head_start = if self.part.may_be_tree() { HEAD_START / 4 } else { 1 };
        if least_work > allowance.saturating_mul(head_start) {
            return Ok(Progress::Paused);
        }
        let budget = budget.reserve(self.part.bytes() * PLANNING)?;
        let (trees, weights, mut passes) = match std::mem::replace(&mut self.stage, Stage::Waiting)
        {
            Stage::Expanding(trees, weights, passes) => (trees, weights, passes),
            Stage::Waiting | Stage::Counted(..) => {
                let (trees, weights) = Trees::fold(self.ring, &self.part, self.keep, &budget)?;
                let passes = Box::new(Passes::new(trees.core(&self.part)));
                (trees, weights, passes)
            }
        };
        let budget = budget.less(trees.bytes);
        let limit = usize::try_from(allowance / TRANSITION).unwrap_or(usize::MAX);
        let layers = match passes.advance(limit, &budget) {
            Err(Stopped::OutOfReach) => return Ok(Progress::Unsuited),
            layers => layers?,
        };
        let Some(layers) = layers else {
            self.stage = Stage::Expanding(trees, weights, passes);
            return Ok(Progress::Paused);
        };
        drop(passes);
        let totals = Totals::of(self.ring, layers, weights, self.keep, &budget)?;
        let count = totals.count();
        self.stage = Stage::Counted(trees, totals);
        Ok(Progress::Counted(count))
    }

    fn bytes(&self) -> Bytes {
        match &self.stage {
            Stage::Waiting => Bytes::ZERO,
            Stage::Expanding(trees, _, passes) => {
                self.part.bytes() * 2 + trees.bytes + passes.bytes()
            }
            Stage::Counted(trees, totals) => self.part.bytes() + trees.bytes + totals.bytes,
        }
    }
}

impl Sampler for Diagram<Exact> {
    fn draw(&mut self, rng: &mut Rng, _: &Budget) -> Result<Vec<i128>, Stopped> {
        let Stage::Counted(trees, totals) = &self.stage else { unreachable!("it has counted") };
        Ok(trees.extend(&totals.draw(rng), rng))
    }
}
