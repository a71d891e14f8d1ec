//! Counts a dense part by branching on literals, with component caching.
//!
//! Ordered by implication, the statements "x is at least v" form a poset whose ideals are the
//! solutions. Deciding one literal decides all above or all below it, which on bit sets is one
//! operation, and soon leaves parts that are independent. The cache has a fixed size, so the memory
//! does not grow with the time.

mod cache;
mod poset;
mod search;
mod set;
mod tasks;

use super::super::part::Part;
use super::graph::{self, Graph};
use super::matrix::Matrix;
use super::method::{Method, Progress, Sampler, Work};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::base::rng::Rng;
use crate::{Budget, Stopped};
use poset::{Anchor, Poset};
use tasks::{Ideals, Tasks};

/// No set has more literals.
const MAX_LITERALS: Work = 1024;
/// With more than this, only a part that falls apart soon would ever be finished.
const PROMISING: i128 = 400;
/// One unit of work is so many steps of the closure.
const CLOSURE_STEPS: Work = 4;

/// The variable that this method would measure the others from, unless that is zero or the part
/// is too large for it.
pub fn anchor(part: &Part, budget: &Budget) -> Result<Option<usize>, Stopped> {
    if part.len() as i128 > PROMISING {
        return Ok(None);
    }
    let graph = Graph::of(part);
    let best = Anchor::best(&Matrix::of(&graph, budget)?, graph.nodes());
    Ok((best.node != graph.zero() && best.literals <= MAX_LITERALS.into()).then_some(best.node))
}

pub struct Literals<R> {
    ring: R,
    graph: Graph,
    /// Until they are counted, one for each variable, which is the least.
    literals: i128,
    ideals: Option<Box<dyn Ideals>>,
}

impl<R> Literals<R> {
    pub fn new(ring: R, graph: Graph) -> Self {
        Self { ring, literals: graph.zero() as i128, graph, ideals: None }
    }

    /// It does nothing while the literals are too many to order within the allowance.
    fn start(&mut self, allowance: Work, budget: &Budget) -> Result<(), Stopped> {
        fn tasks<const W: usize>(
            matrix: &Matrix,
            nodes: usize,
            anchor: usize,
            budget: &Budget,
        ) -> Result<Box<dyn Ideals>, Stopped> {
            budget.allow(matrix.bytes() + Tasks::<W>::FIXED)?;
            Ok(Box::new(Tasks::new(Poset::<W>::new(matrix, nodes, anchor))))
        }
        let (matrix, nodes) = (Matrix::of(&self.graph, budget)?, self.graph.nodes());
        let anchor = Anchor::best(&matrix, nodes);
        self.literals = anchor.literals;
        let tasks = match Work::try_from(anchor.literals) {
            Ok(literals) if literals.saturating_pow(2) > allowance => return Ok(()),
            Ok(..=256) => tasks::<4>,
            Ok(..=512) => tasks::<8>,
            Ok(..=MAX_LITERALS) => tasks::<16>,
            _ => return Ok(()),
        };
        self.ideals = Some(tasks(&matrix, nodes, anchor.node, budget)?);
        Ok(())
    }
}

impl<R: Ring> Method<R::Value> for Literals<R> {
    fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<R::Value>, Stopped> {
        let is_too_large = |literals| literals > i128::from(MAX_LITERALS);
        let closure = (self.graph.nodes() as Work).saturating_pow(3) / CLOSURE_STEPS;
        if self.ideals.is_none() && !is_too_large(self.literals) && closure <= allowance {
            self.start(allowance, budget)?;
        }
        let Some(ideals) = &mut self.ideals else {
            return Ok(if is_too_large(self.literals) {
                Progress::Unsuited
            } else {
                Progress::Paused
            });
        };
        let count = ideals.advance(allowance, budget)?;
        Ok(count.map_or(Progress::Paused, |count| Progress::Counted(self.ring.of_big(&count))))
    }

    fn bytes(&self) -> Bytes {
        self.graph.bytes() + self.ideals.iter().map(|ideals| ideals.bytes()).sum()
    }

    fn is_promising(&self) -> bool {
        self.ideals.is_some() && self.literals <= PROMISING
    }
}

impl Sampler for Literals<Exact> {
    fn draw(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Vec<i128>, Stopped> {
        self.ideals.as_mut().expect("it has counted").draw(rng, budget).map(graph::rises)
    }
}
