//! Bucket elimination: sums the nodes out one at a time, into dense tables over their neighbours.
//!
//! Zero is eliminated like any other node. The cost is known from the order alone, so it tries
//! orders for a fraction of the best one's cost, and then runs that.

mod backward;
mod forward;
mod plan;
mod table;

use std::collections::VecDeque;
use std::sync::Arc;

use super::adjacency::Adjacency;
use super::homogeneous::Graph;
use super::matrix::Matrix;
use super::part::Part;
use crate::base::bytes::Bytes;
use crate::base::ring::Exact;
use crate::base::rng::Rng;
use crate::engines::portfolio::{Counted, Goal, Method, Progress, TUNING, Turn, Work};
use crate::{Budget, Stopped};

use plan::{BucketTree, Planner, Strategy};

/// Writing or reading one entry.
const ENTRY: f64 = 1.5;
/// It plans for up to this fraction of the best plan's cost, and for half its allowance.
const PLANNING: Work = 8;
/// If so many orders all need a table that is too large, so would more.
const FAILURES: u64 = 6;
/// Up to this many nodes, the closure of the whole graph costs less than one plan.
const CHEAP_CLOSURE: usize = 50;
/// The orders in a round, and the rounds that always have a sweep.
const ROUND: u64 = 4;
const SWEEPS: u64 = 3;
/// The noise of sweeps only breaks ties. That of the other orders lets them differ.
const SWEEP_NOISE: f64 = 0.01;
const NOISE: f64 = 3.0;

pub struct Elimination {
    graph: Graph,
    goal: Goal,
    closure: Option<Matrix>,
    best: Option<BucketTree>,
    /// Whether the best plan is a sweep, so that more sweeps are worth trying.
    is_sweep: bool,
    tries: u64,
    work: Work,
}

impl Elimination {
    pub fn new(part: Arc<Part>, goal: Goal) -> Self {
        let graph = Graph::of(&part);
        Self { graph, goal, closure: None, best: None, is_sweep: false, tries: 0, work: 0 }
    }

    /// It is empty unless the goal is marginals.
    fn wanted(&self) -> &[bool] {
        if let Goal::Marginals(wanted) = &self.goal { wanted } else { &[] }
    }

    fn cost(&self) -> Work {
        self.best.as_ref().map_or(TUNING.endless, |plan| (plan.cost * ENTRY) as Work)
    }

    /// In each round: a sweep from a far end, and three orders that start everywhere, of which the
    /// middle one goes by size alone. Sweeps drop out unless one is the best so far.
    fn next_strategy(&self, rng: &mut Rng) -> Strategy {
        let (round, place) = (self.tries / ROUND, self.tries % ROUND);
        let sweeps = place == 0 && (round < SWEEPS || self.is_sweep);
        let noise = match (round, place) {
            _ if sweeps => SWEEP_NOISE,
            (0, 1 | 2) => 0.0,
            _ => NOISE,
        };
        let (start, ceiling) = (sweeps.then(|| self.far_end(rng)), self.cost() as f64 / ENTRY);
        Strategy { start, noise, shuns_fill: !sweeps && place != 2, ceiling }
    }

    fn try_order(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let budget = budget.less(self.bytes());
        if self.tries == 0 && self.graph.nodes() <= CHEAP_CLOSURE {
            self.closure = Some(Matrix::of(&self.graph, &budget)?);
        }
        let mut rng = Rng::new(self.tries);
        let strategy = self.next_strategy(&mut rng);
        let mut planner = Planner::new(&self.graph, self.closure.as_ref(), self.wanted());
        let plan = planner.plan(strategy, &mut rng, &budget)?;
        (self.work, self.tries) = (self.work + planner.work, self.tries + 1);
        if plan.is_some() {
            self.is_sweep = strategy.start.is_some();
        }
        self.best = plan.or(self.best.take());
        Ok(())
    }

    /// The last variable that breadth-first search reaches from a random one. The first sweep for
    /// marginals searches from zero, where it must end.
    fn far_end(&self, rng: &mut Rng) -> usize {
        let zero = self.graph.zero();
        let both_ways =
            self.graph.links.iter().flat_map(|link| [(link.from, link.to), (link.to, link.from)]);
        let neighbours = Adjacency::new(self.graph.nodes(), both_ways);
        let mut last =
            if self.tries == 0 && !self.wanted().is_empty() { zero } else { rng.index(zero) };
        let mut seen = vec![false; self.graph.nodes()];
        (seen[last], seen[zero]) = (true, true);
        let mut queue = VecDeque::from([last]);
        while let Some(node) = queue.pop_front() {
            last = node;
            queue.extend(
                neighbours.of(node).filter(|&next| !std::mem::replace(&mut seen[next], true)),
            );
        }
        last
    }

    /// Plans until the best plan is worth running.
    fn prepare(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<()>, Stopped> {
        loop {
            let is_due = self.cost() <= turn.to_finish;
            if self.work > self.cost() / PLANNING || (!is_due && self.work > turn.allowance / 2) {
                return Ok(if is_due { Progress::Counted(()) } else { Progress::Paused });
            }
            if self.best.is_none() && self.tries == FAILURES {
                return Ok(Progress::Unsuited);
            }
            self.try_order(budget)?;
        }
    }

    fn count(&mut self, budget: &Budget) -> Result<Counted, Stopped> {
        self.work += self.cost();
        let (budget, plan) = (&budget.less(self.bytes()), self.best.take().expect("it has a plan"));
        match &self.goal {
            Goal::Count | Goal::Ranges(_) | Goal::Best(_) => {
                forward::count(Exact, &plan, budget).map(Counted::of)
            }
            Goal::Remainder(ring) => forward::count(*ring, &plan, budget).map(Counted::of),
            Goal::Draws { .. } => forward::with_draws(plan, budget),
            Goal::Marginals(wanted) => {
                backward::histograms(&plan, (&self.graph.widths, wanted), budget)
                    .map(Counted::of_histograms)
            }
        }
    }
}

impl Method for Elimination {
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        self.prepare(turn, budget)?.then(|()| self.count(budget))
    }

    fn work(&self) -> Work {
        self.work
    }

    fn bytes(&self) -> Bytes {
        self.closure.iter().map(Matrix::bytes).chain(self.best.iter().map(|plan| plan.bytes)).sum()
    }
}
