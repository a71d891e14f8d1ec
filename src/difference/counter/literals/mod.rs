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

use super::graph::{self, Graph};
use super::matrix::Matrix;
use super::method::{Method, Progress, Sampler, Work};
use crate::bytes::Bytes;
use crate::ring::{Exact, Ring};
use crate::rng::Rng;
use crate::{Budget, Stopped};
use poset::{Anchor, Poset};
use tasks::{Ideals, Tasks};

/// No set has more literals.
const MAX_LITERALS: usize = 1024;
/// With more than this, only a part that falls apart soon would ever be finished.
const PROMISING: i128 = 400;
/// One unit of work is so many steps of the closure.
const CLOSURE_STEPS: Work = 4;

pub struct Literals<R> {
    ring: R,
    graph: Graph,
    literals: i128,
    ideals: Option<Box<dyn Ideals>>,
}

impl<R> Literals<R> {
    pub fn new(ring: R, graph: Graph) -> Self {
        Self { ring, literals: graph.zero() as i128, graph, ideals: None }
    }

    fn start(&mut self, budget: &Budget) -> Result<Option<Box<dyn Ideals>>, Stopped> {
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
        let tasks = match usize::try_from(anchor.literals) {
            Ok(..=256) => tasks::<4>,
            Ok(..=512) => tasks::<8>,
            Ok(..=MAX_LITERALS) => tasks::<16>,
            _ => return Ok(None),
        };
        tasks(&matrix, nodes, anchor.node, budget).map(Some)
    }
}

impl<R: Ring> Method<R::Value> for Literals<R> {
    fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<R::Value>, Stopped> {
        // Each variable has a literal at least.
        if self.graph.zero() > MAX_LITERALS {
            return Ok(Progress::Unsuited);
        }
        if (self.graph.nodes() as Work).pow(3) / CLOSURE_STEPS > allowance {
            return Ok(Progress::Paused);
        }
        if self.ideals.is_none() {
            self.ideals = self.start(budget)?;
        }
        let Some(ideals) = &mut self.ideals else { return Ok(Progress::Unsuited) };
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
