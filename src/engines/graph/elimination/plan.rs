//! Greedy orders of elimination, with the size of every table known before any is filled.
//!
//! Eliminating a node links all its neighbours, and tightens their differences by the paths through
//! it: directional path consistency. Those ranges are the axes of the table.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::engines::graph::homogeneous::Graph;
use crate::engines::graph::matrix::Matrix;
use crate::engines::portfolio::Work;
use crate::{Budget, Stopped};

/// No table has more axes or entries.
const MAX_SCOPE: usize = 24;
const MAX_ENTRIES: f64 = (1u64 << 31) as f64;

/// One node summed out.
pub struct Step {
    pub node: usize,
    /// Its neighbours, which the new table is over. First come those that the inputs are over too.
    pub scope: Vec<usize>,
    pub shared: usize,
    /// The closed bounds among the scope and then the node.
    pub matrix: Matrix,
    /// The earlier steps whose tables are over the node.
    pub inputs: Vec<usize>,
    /// For how many values of its origin the pass back visits it, which is 0 if no marginal needs it.
    pub visits: usize,
}

pub struct BucketTree {
    pub steps: Vec<Step>,
    /// The tables that no step takes in. They are over the last node alone, so each is one number.
    pub factors: Vec<usize>,
    /// How many entries are written or read.
    pub cost: f64,
    pub bytes: Bytes,
}

/// The pass back through a table costs so many times its filling.
const BACK: f64 = 2.0;

/// How one order is chosen.
#[derive(Clone, Copy)]
pub struct Strategy {
    /// With a start it sweeps, and only takes nodes next to those that are gone.
    pub start: Option<usize>,
    /// Each table looks up to this many times larger than it is, less one.
    pub noise: f64,
    /// Whether a table also looks larger for each new link among its scope, as in min-fill.
    pub shuns_fill: bool,
    /// It gives up at this cost.
    pub ceiling: f64,
}

pub struct Planner<'a> {
    graph: &'a Graph,
    /// The closed matrix of the whole graph, where that is cheap.
    closure: Option<&'a Matrix>,
    /// For marginals, zero: it stays to the end, and is the origin of every table that it is in.
    anchor: Option<usize>,
    /// For marginals, whether each variable is wanted, or is in a table that has summed one out.
    is_needed: Vec<bool>,
    /// For each node that is left and each neighbour, the most by which it can lie above that.
    gaps: Vec<BTreeMap<usize, i128>>,
    /// For each node, the steps whose tables are over it, used up or not.
    tables: Vec<Vec<usize>>,
    is_used: Vec<bool>,
    pub work: Work,
}

impl<'a> Planner<'a> {
    /// `wanted` is empty unless the plan is for marginals.
    pub fn new(graph: &'a Graph, closure: Option<&'a Matrix>, wanted: &[bool]) -> Self {
        let (anchor, is_needed) = ((!wanted.is_empty()).then(|| graph.zero()), wanted.to_vec());
        let (gaps, tables) =
            (vec![BTreeMap::new(); graph.nodes()], vec![Vec::new(); graph.nodes()]);
        let work = 10 * graph.links.len() as Work;
        let mut planner =
            Self { graph, closure, anchor, is_needed, gaps, tables, is_used: Vec::new(), work };
        for link in &graph.links {
            for (upper, lower, slack) in
                [(link.from, link.to, link.slack), (link.to, link.from, i128::MAX)]
            {
                let gap = planner.gap(upper, lower).min(slack);
                planner.gaps[upper].insert(lower, gap);
            }
        }
        planner
    }

    fn gap(&self, upper: usize, lower: usize) -> i128 {
        let otherwise =
            || self.closure.map_or(self.graph.widths[upper], |closure| closure.gap(upper, lower));
        self.gaps[upper].get(&lower).copied().unwrap_or_else(otherwise)
    }

    /// The bounds among a scope and then a node, tightened through that node.
    fn matrix(&mut self, scope: &[usize], node: usize) -> Matrix {
        let member = |index: usize| scope.get(index).copied().unwrap_or(node);
        let mut matrix =
            Matrix::new(scope.len() + 1, |row, col| self.gap(member(row), member(col)));
        matrix.relax(scope.len());
        self.work += 20 + 2 * (scope.len() as Work + 1).pow(2);
        matrix
    }

    fn visits(&self, node: usize, origin: usize) -> usize {
        let values = usize::try_from(self.graph.widths[origin] + 1).unwrap_or(usize::MAX);
        if self.is_needed.get(node) == Some(&true) { values } else { 0 }
    }

    /// The entries of the table that eliminating a node now would make, with those that the pass
    /// back would visit, if that is allowed.
    fn entries(&mut self, node: usize) -> Option<f64> {
        if self.anchor == Some(node) || !(1..=MAX_SCOPE).contains(&self.gaps[node].len()) {
            return None;
        }
        let scope: Vec<_> = self.gaps[node].keys().copied().collect();
        let entries = self.matrix(&scope, node).volume(&Vec::from_iter(0..scope.len()));
        // Zero is the last node.
        let visits = self.visits(node, scope[scope.len() - 1]) as f64;
        (entries * visits.max(1.0) <= MAX_ENTRIES).then_some(entries * (1.0 + BACK * visits))
    }

    /// How many links eliminating a node would add.
    fn fill(&self, node: usize) -> f64 {
        let scope = || self.gaps[node].keys();
        let unlinked = |&one: &usize| {
            scope()
                .filter(move |&&other| other < one && !self.gaps[one].contains_key(&other))
                .count()
        };
        scope().map(unlinked).sum::<usize>() as f64
    }

    /// Always the node with the smallest table. `None` if the plan passes the ceiling.
    pub fn plan(
        &mut self,
        strategy: Strategy,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<BucketTree>, Stopped> {
        let nodes = self.graph.nodes();
        let mut plan =
            BucketTree { steps: Vec::new(), factors: Vec::new(), cost: 0.0, bytes: Bytes::ZERO };
        // Only a node's latest entry in the heap counts.
        let (mut heap, mut latest, mut clock) = (BinaryHeap::new(), vec![0; nodes], 0u64);
        let mut changed: Vec<_> =
            strategy.start.map_or_else(|| (0..nodes).collect(), |start| vec![start]);
        while plan.steps.len() + 1 < nodes {
            budget.step()?;
            budget.allow(plan.bytes + Bytes::of::<[u64; 3]>(heap.capacity()))?;
            for &node in &changed {
                clock += 1;
                latest[node] = clock;
                if let Some(entries) = self.entries(node) {
                    let noise =
                        1.0 + strategy.noise * rng.below(1 << 20) as f64 / f64::from(1 << 20);
                    // Unlike powers, square roots are the same on every processor.
                    let size = match strategy.shuns_fill.then(|| 0.5 + self.fill(node)) {
                        Some(fill) => fill * fill * entries.sqrt().sqrt().sqrt(),
                        None => entries,
                    };
                    // Positive floats are ordered as their bits are.
                    heap.push(Reverse(((size * noise).to_bits(), clock, node)));
                }
            }
            let mut entries = std::iter::from_fn(|| heap.pop());
            let Some(Reverse((_, _, node))) =
                entries.find(|&Reverse((_, time, node))| latest[node] == time)
            else {
                return Ok(None);
            };
            let step = self.eliminate(node, &plan.steps);
            plan.cost += step.cost() + step.cost_back();
            if plan.cost >= strategy.ceiling {
                return Ok(None);
            }
            plan.bytes += step.bytes();
            changed.clone_from(&step.scope);
            plan.steps.push(step);
        }
        plan.factors = (0..plan.steps.len()).filter(|&step| !self.is_used[step]).collect();
        Ok(Some(plan))
    }

    fn eliminate(&mut self, node: usize, steps: &[Step]) -> Step {
        let mut inputs = std::mem::take(&mut self.tables[node]);
        inputs.retain(|&step| !std::mem::replace(&mut self.is_used[step], true));
        let is_shared = |&other: &usize| {
            self.anchor == Some(other)
                || inputs.iter().any(|&step| steps[step].scope.contains(&other))
        };
        let (mut scope, others): (Vec<_>, Vec<_>) =
            self.gaps[node].keys().copied().partition(is_shared);
        scope.sort_by_key(|&other| self.anchor != Some(other));
        // The first of the scope is the origin, so it is always fixed.
        let shared = scope.len().max(1);
        scope.extend(others);
        let mut matrix = self.matrix(&scope, node);
        (0..scope.len()).for_each(|via| matrix.relax(via));
        self.gaps[node].clear();
        for (row, &upper) in scope.iter().enumerate() {
            self.gaps[upper].remove(&node);
            let others = scope.iter().enumerate().filter(|&(col, _)| col != row);
            self.gaps[upper].extend(others.map(|(col, &lower)| (lower, matrix.gap(row, col))));
            self.tables[upper].push(steps.len());
        }
        self.is_used.push(false);
        self.work += (scope.len() as Work + 1).pow(3) / 2;
        let visits = self.visits(node, scope[0]);
        for &other in scope.iter().filter(|&&other| visits > 0 && other != self.graph.zero()) {
            self.is_needed[other] = true;
        }
        Step { node, scope, shared, matrix, inputs, visits }
    }
}

impl Step {
    pub fn cost(&self) -> f64 {
        let written = self.matrix.volume(&Vec::from_iter(0..self.scope.len()));
        let summed: Vec<_> = (0..self.shared).chain([self.scope.len()]).collect();
        written + self.matrix.volume(&summed) * self.inputs.len() as f64
    }

    pub fn cost_back(&self) -> f64 {
        if self.visits == 0 { 0.0 } else { self.cost() * BACK * self.visits as f64 }
    }

    /// With its links in the planner, and its table's axes.
    fn bytes(&self) -> Bytes {
        Bytes::of::<Self>(4)
            + self.matrix.bytes() * 2
            + Bytes::of::<usize>(4 * self.scope.len() + 2 * self.inputs.len())
    }
}
