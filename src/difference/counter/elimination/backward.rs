//! The marginals of a plan, by one pass back through its tables, as in a bucket tree.
//!
//! Each entry gets an *outer* count: the ways to set all that its table has not summed out. Zero
//! stays to the end and is in the scope of every wanted variable, whose values are then its rises.

use std::sync::Arc;

use super::super::graph::Link;
use super::super::method::{Method, Progress, Tallies, Work};
use super::plan::{Plan, Step};
use super::table::{BATCH, Table, Weights, moved, window};
use super::{Elimination, fill, fits};
use crate::bytes::Bytes;
use crate::difference::part::Part;
use crate::ring::{Exact, Ring, Saturating};
use crate::{Budget, Stopped};

/// Both passes cost so many times the first.
const PASSES: Work = 3;

pub struct Backward<'a> {
    elimination: Elimination<Exact>,
    wanted: &'a [bool],
}

impl<'a> Backward<'a> {
    pub fn new(part: Arc<Part>, wanted: &'a [bool]) -> Self {
        let mut elimination =
            Elimination { is_anchored: true, ..Elimination::new(Exact, part, true) };
        let graph = &mut elimination.graph;
        for from in (0..wanted.len()).filter(|&variable| wanted[variable]) {
            graph.links.push(Link { from, to: graph.zero(), slack: graph.widths[from] });
        }
        Self { elimination, wanted }
    }

    fn tallies(&self, budget: &Budget) -> Result<Tallies, Stopped> {
        let plan = self.elimination.best.as_ref().expect("it has a plan");
        let budget = &budget.less(self.elimination.bytes());
        if let Some(tables) = fill(Saturating, plan, true, fits, budget)? {
            let tallies = self.go_back(Saturating, plan, tables, budget)?;
            if !tallies.iter().flatten().any(|ways| *ways == u128::MAX.into()) {
                return Ok(tallies);
            }
        }
        let tables = fill(Exact, plan, true, |_| true, budget)?.expect("all tables pass");
        self.go_back(Exact, plan, tables, budget)
    }

    fn go_back<R: Ring>(
        &self,
        ring: R,
        plan: &Plan,
        mut tables: Vec<Table<R::Value>>,
        budget: &Budget,
    ) -> Result<Tallies, Stopped> {
        let (steps, widths) = (&plan.steps, &self.elimination.graph.widths);
        assert_eq!(plan.factors, [steps.len() - 1], "the variables are connected without zero");
        let mut is_needed = Vec::with_capacity(steps.len());
        for step in steps {
            is_needed
                .push(self.wanted[step.node] || step.inputs.iter().any(|&input| is_needed[input]));
        }
        // No outer count that matters is larger than the whole count.
        let per_entry = ring.bytes(&tables[steps.len() - 1].entries[0]);
        let mut held: Bytes = tables.iter().map(|table| table.bytes).sum();
        let (mut outers, mut tallies) =
            (vec![Vec::new(); steps.len()], vec![Vec::new(); self.wanted.len()]);
        outers[steps.len() - 1] = vec![ring.of(1)];
        held += per_entry;
        for (index, step) in steps.iter().enumerate().rev() {
            let (table, outer) =
                (tables.pop().expect("each step has one"), std::mem::take(&mut outers[index]));
            if is_needed[index] {
                let size =
                    |&input: &usize| if is_needed[input] { tables[input].entries.len() } else { 0 };
                let values =
                    if self.wanted[step.node] { widths[step.node] as usize + 1 } else { 0 };
                held += per_entry * (step.inputs.iter().map(size).sum::<usize>() + values);
                let mut spreader = Spreader {
                    ring,
                    step,
                    strides: &table.strides,
                    outer: &outer,
                    weights: Weights::new(ring, step, steps, &tables),
                    inner: Vec::new(),
                    tally: Vec::new(),
                    values: vec![0],
                    edges: Vec::new(),
                    first: 0,
                    suffixes: Vec::new(),
                    unchecked: 0,
                    per_entry,
                    budget: &budget.reserve(held)?,
                };
                spreader
                    .inner
                    .extend(step.inputs.iter().map(|input| vec![R::Value::default(); size(input)]));
                spreader.tally.resize(values, R::Value::default());
                let (low, high) = window(step, step.scope.len(), &[0]).into_inner();
                spreader.visit(table.base, low, high)?;
                step.inputs
                    .iter()
                    .zip(spreader.inner)
                    .for_each(|(&input, outer)| outers[input] = outer);
                tallies[step.node] =
                    spreader.tally.into_iter().map(|ways| ring.to_big(ways)).collect();
            }
            held -= table.bytes + per_entry * outer.len();
        }
        Ok(tallies)
    }
}

/// Visits a step's entries as they were filled, and hands each outer count to the values that the
/// entry summed.
struct Spreader<'a, R: Ring> {
    ring: R,
    step: &'a Step,
    strides: &'a [usize],
    outer: &'a [R::Value],
    weights: Weights<'a, R>,
    /// The outer counts of each input, or none if they are not needed.
    inner: Vec<Vec<R::Value>>,
    tally: Vec<R::Value>,
    values: Vec<i128>,
    /// For each value from `first` on, the outer counts of the windows that start and end there.
    edges: Vec<[R::Value; 2]>,
    first: i128,
    suffixes: Vec<R::Value>,
    unchecked: usize,
    per_entry: Bytes,
    budget: &'a Budget,
}

impl<R: Ring> Spreader<'_, R> {
    /// With some of the scope set, which puts the entry at `place` and the node in `low..=high`.
    fn visit(&mut self, place: usize, low: i128, high: i128) -> Result<(), Stopped> {
        let (step, member) = (self.step, self.values.len());
        if member == step.shared {
            self.weights.set(&self.values);
        }
        if member == step.scope.len() {
            let outer = &self.outer[place];
            return (low..high + 1).try_for_each(|value| self.credit(value, outer));
        }
        if member == step.shared {
            self.budget.allow(self.per_entry * (2 * (high - low + 1) as usize))?;
            self.first = low;
            self.edges.resize((high - low + 1) as usize, Default::default());
        }
        self.branch(place, low, high)?;
        if member == step.shared {
            let (mut edges, mut outer) = (std::mem::take(&mut self.edges), R::Value::default());
            for (value, [starting, ending]) in (low..).zip(edges.drain(..)) {
                self.ring.add(&mut outer, &starting);
                self.credit(value, &outer)?;
                self.ring.subtract(&mut outer, &ending);
            }
            self.edges = edges;
        }
        Ok(())
    }

    fn branch(&mut self, place: usize, low: i128, high: i128) -> Result<(), Stopped> {
        let (step, member) = (self.step, self.values.len());
        let node = step.scope.len();
        let marks = member + 1 == node && step.shared < node;
        let (below, above) = (step.matrix.gap(member, node), step.matrix.gap(node, member));
        let (first, last) = window(step, member, &self.values).into_inner();
        self.values.push(0);
        for value in first..last + 1 {
            self.values[member] = value;
            let place = moved(place, value, self.strides[member]);
            let (low, high) = (low.max(value - below), high.min(value + above));
            if marks {
                self.ring.add(&mut self.edges[(low - self.first) as usize][0], &self.outer[place]);
                self.ring.add(&mut self.edges[(high - self.first) as usize][1], &self.outer[place]);
                self.count_work()
            } else {
                self.visit(place, low, high)
            }?;
        }
        self.values.pop();
        Ok(())
    }

    /// Each input's entry gains `outer` times the other inputs' entries, and the value times all.
    #[inline]
    fn credit(&mut self, value: i128, outer: &R::Value) -> Result<(), Stopped> {
        let ring = self.ring;
        for (_, entry) in self.weights.entries(value).rev().take(self.inner.len().saturating_sub(1))
        {
            let suffix = self
                .suffixes
                .last()
                .map_or_else(|| entry.clone(), |later| ring.multiply(entry, later));
            self.suffixes.push(suffix);
        }
        let mut prefix = None;
        for ((place, entry), inner) in self.weights.entries(value).zip(&mut self.inner) {
            let earlier = prefix.as_ref().unwrap_or(outer);
            match (self.suffixes.pop(), inner.get_mut(place)) {
                (Some(later), Some(sum)) => ring.add(sum, &ring.multiply(earlier, &later)),
                (None, Some(sum)) => ring.add(sum, earlier),
                (_, None) => {}
            }
            prefix = Some(ring.multiply(earlier, entry));
        }
        if !self.tally.is_empty() {
            ring.add(&mut self.tally[value as usize], prefix.as_ref().unwrap_or(outer));
        }
        self.count_work()
    }

    #[inline]
    fn count_work(&mut self) -> Result<(), Stopped> {
        self.unchecked = (self.unchecked + 1) % BATCH;
        if self.unchecked == 0 { self.budget.step() } else { Ok(()) }
    }
}

impl Method<Tallies> for Backward<'_> {
    fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<Tallies>, Stopped> {
        self.elimination.prepare(allowance / PASSES, budget)?.then(|()| self.tallies(budget))
    }

    fn bytes(&self) -> Bytes {
        self.elimination.bytes()
    }
}
