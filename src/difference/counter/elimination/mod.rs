//! Bucket elimination: sums the nodes out one at a time, into dense tables over their neighbours.
//!
//! Zero is eliminated like any other node. The cost is known from the order alone, so it tries
//! orders for a fraction of the best one's cost, and then runs that.

mod backward;
mod plan;
mod table;

use std::collections::VecDeque;
use std::sync::Arc;

use dashu_int::UBig;

use super::graph::{self, Graph};
use super::matrix::Matrix;
use super::method::{ENDLESS, HEAD_START, Method, Progress, Sampler, Work};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring, Saturating};
use crate::base::rng::Rng;
use crate::difference::adjacency::Adjacency;
use crate::difference::part::Part;
use crate::{Budget, Stopped};
pub use backward::Backward;
use plan::{Plan, Planner, Strategy};
use table::{Table, Weights};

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

pub struct Elimination<R: Ring> {
    ring: R,
    graph: Graph,
    keep: bool,
    /// For marginals, whether each variable's are wanted. Otherwise it is empty.
    wanted: Vec<bool>,
    closure: Option<Matrix>,
    best: Option<Plan>,
    /// Whether the best plan is a sweep, so that more sweeps are worth trying.
    is_sweep: bool,
    tries: u64,
    work: Work,
    /// One for each step.
    tables: Vec<Table<R::Value>>,
    table_bytes: Bytes,
}

impl<R: Ring> Elimination<R> {
    pub fn new(ring: R, part: Arc<Part>, keep: bool) -> Self {
        let (graph, tables) = (Graph::of(&part), Vec::new());
        Self {
            ring,
            graph,
            keep,
            wanted: Vec::new(),
            closure: None,
            best: None,
            is_sweep: false,
            tries: 0,
            work: 0,
            tables,
            table_bytes: Bytes::ZERO,
        }
    }

    fn cost(&self) -> Work {
        self.best.as_ref().map_or(ENDLESS, |plan| (plan.cost * ENTRY) as Work)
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
        let budget = budget.less(self.bytes()).reserve(Planner::bytes(&self.graph))?;
        if self.tries == 0 && self.graph.nodes() <= CHEAP_CLOSURE {
            self.closure = Some(Matrix::of(&self.graph, &budget)?);
        }
        let mut rng = Rng::new(self.tries);
        let strategy = self.next_strategy(&mut rng);
        let mut planner = Planner::new(&self.graph, self.closure.as_ref(), &self.wanted);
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
            if self.tries == 0 && !self.wanted.is_empty() { zero } else { rng.index(zero) };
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
    fn prepare(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<()>, Stopped> {
        let affordable = allowance.saturating_mul(HEAD_START);
        loop {
            let is_due = self.cost() <= affordable;
            if self.work > self.cost() / PLANNING || (!is_due && self.work > allowance / 2) {
                return Ok(if is_due { Progress::Counted(()) } else { Progress::Paused });
            }
            if self.best.is_none() && self.tries == FAILURES {
                return Ok(Progress::Unsuited);
            }
            self.try_order(budget)?;
        }
    }

    fn count(&mut self, budget: &Budget) -> Result<R::Value, Stopped> {
        let (budget, plan) =
            (budget.less(self.bytes()), self.best.as_ref().expect("it has a plan"));
        // Machine words are several times faster, and a count that outgrows them mostly does so
        // early.
        if R::EXACT && !self.keep {
            let tables = fill(Saturating, plan, false, fits, &budget)?;
            if let Some(tables) = tables {
                let factors =
                    plan.factors.iter().map(|&step| self.ring.of(tables[step].entries[0]));
                return self.ring.product(factors, &budget);
            }
        }
        self.tables =
            fill(self.ring, plan, self.keep, |_| true, &budget)?.expect("all tables pass");
        self.table_bytes = self.tables.iter().map(|table| table.bytes).sum();
        self.ring
            .product(plan.factors.iter().map(|&step| self.tables[step].entries[0].clone()), &budget)
    }
}

fn fits(table: &Table<u128>) -> bool {
    !table.entries.contains(&u128::MAX)
}

/// The tables of a plan, or `None` at the first that does not pass. Without `keep`, those that are
/// used up are empty.
fn fill<R: Ring>(
    ring: R,
    plan: &Plan,
    keep: bool,
    passes: impl Fn(&Table<R::Value>) -> bool,
    budget: &Budget,
) -> Result<Option<Vec<Table<R::Value>>>, Stopped> {
    let (mut tables, mut held, mut done) = (Vec::new(), Bytes::ZERO, 0.0);
    for step in &plan.steps {
        let weights = Weights::new(ring, step, &plan.steps, &tables);
        let table = Table::fill(step, weights, &budget.less(held))?;
        if !passes(&table) {
            return Ok(None);
        }
        held += table.bytes;
        tables.push(table);
        for &input in step.inputs.iter().filter(|_| !keep) {
            held -= std::mem::take(&mut tables[input]).bytes;
        }
        done += step.cost();
        budget.set_progress(done / plan.cost);
    }
    Ok(Some(tables))
}

impl<R: Ring> Method<R::Value> for Elimination<R> {
    fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<R::Value>, Stopped> {
        self.prepare(allowance, budget)?.then(|()| self.count(budget))
    }

    fn bytes(&self) -> Bytes {
        let plan = self.best.iter().map(|plan| plan.bytes).sum();
        self.graph.bytes() + self.closure.iter().map(Matrix::bytes).sum() + plan + self.table_bytes
    }
}

impl Sampler for Elimination<Exact> {
    /// Backwards: each node by its weights, given its scope. The last node stays at 0.
    fn draw(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Vec<i128>, Stopped> {
        let steps = &self.best.as_ref().expect("it has counted").steps;
        let mut values = vec![0; self.graph.nodes()];
        for step in steps.iter().rev() {
            budget.step()?;
            let scope: Vec<_> = step.scope.iter().map(|&node| values[node]).collect();
            let (low, high) = table::window(step, scope.len(), &scope).into_inner();
            if step.inputs.is_empty() {
                values[step.node] = low + rng.below_wide(high - low + 1);
                continue;
            }
            let mut weights = Weights::new(Exact, step, steps, &self.tables);
            weights.set(&scope);
            let mut sum = UBig::ZERO;
            (low..=high).for_each(|value| weights.add(value, &mut sum));
            let (drawn, mut passed) = (rng.below_big(&sum), UBig::ZERO);
            let reaches = |&value: &i128| {
                weights.add(value, &mut passed);
                passed > drawn
            };
            values[step.node] = (low..=high).find(reaches).expect("it lies below the sum");
        }
        Ok(graph::rises(values))
    }
}
