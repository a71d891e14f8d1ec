//! The marginals of a plan, by one pass back through its tables, as in a bucket tree.
//!
//! Each entry gets an *outer* count: the ways to set all that its table has not summed out. A table
//! knows only differences, so there is one for each rise of its origin. Zero stays to the end, and
//! is the origin wherever it is in the scope.
//!
//! The plan makes each window exact, so whatever has an outer count extends to a solution. No outer
//! count is then larger than the whole count, and no rise lies outside its range.

use super::forward::fill;
use super::plan::{BucketTree, Step};
use super::table::{BATCH, Table, Weights, moved, window};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring, Saturating};
use crate::engines::portfolio::Histograms;

use crate::{Budget, Stopped};

/// `variables` are their widths, and whether each is wanted.
pub fn histograms(
    plan: &BucketTree,
    variables: (&[i128], &[bool]),
    budget: &Budget,
) -> Result<Histograms, Stopped> {
    if let Some(tables) = fill(Saturating, plan, true, budget)? {
        return go_back(Saturating, plan, tables, variables, budget);
    }
    let tables = fill(Exact, plan, true, budget)?.expect("this ring never saturates");
    go_back(Exact, plan, tables, variables, budget)
}

fn go_back<R: Ring>(
    ring: R,
    plan: &BucketTree,
    mut tables: Vec<Table<R::Value>>,
    (widths, wanted): (&[i128], &[bool]),
    budget: &Budget,
) -> Result<Histograms, Stopped> {
    let steps = &plan.steps;
    assert_eq!(plan.factors, [steps.len() - 1], "the variables are connected without zero");
    let per_entry = ring.bytes(&tables[steps.len() - 1].entries[0]);
    let mut held = per_entry + tables.iter().map(|table| table.bytes).sum();
    let mut left: f64 = steps.iter().map(Step::cost_back).sum();
    let (mut outers, mut histograms) =
        (vec![Vec::new(); steps.len()], vec![Vec::new(); wanted.len()]);
    outers[steps.len() - 1] = vec![ring.of(1)];
    for (index, step) in steps.iter().enumerate().rev() {
        let (table, outer) =
            (tables.pop().expect("each step has one"), std::mem::take(&mut outers[index]));
        let size = |&input: &usize| tables[input].entries.len().saturating_mul(steps[input].visits);
        let values = if wanted[step.node] { widths[step.node] as usize + 1 } else { 0 };
        held += per_entry * values + step.inputs.iter().map(|input| per_entry * size(input)).sum();
        let budget = &budget.reserve(held)?;
        let inner = |input: &usize| Inner {
            outer: vec![R::Value::default(); size(input)],
            entries: tables[*input].entries.len(),
            origin: step.scope.iter().position(|&node| node == steps[*input].scope[0]),
        };
        let mut spreader = Spreader {
            ring,
            step,
            strides: &table.strides,
            outer: &[],
            rise: 0,
            weights: Weights::new(ring, step, steps, &tables),
            inners: step.inputs.iter().map(inner).collect(),
            histogram: vec![R::Value::default(); values],
            values: vec![0],
            edges: Vec::new(),
            first: 0,
            suffixes: Vec::new(),
            unchecked: 0,
            per_entry,
            budget,
        };
        let (low, high) = window(step, step.scope.len(), &[0]).into_inner();
        for (rise, outer) in (0..).zip(outer.chunks(table.entries.len())) {
            (spreader.rise, spreader.outer) = (rise, outer);
            spreader.visit(table.base, low, high)?;
        }
        for (&input, inner) in step.inputs.iter().zip(spreader.inners) {
            outers[input] = inner.outer;
        }
        histograms[step.node] =
            spreader.histogram.into_iter().map(|ways| ring.to_big(ways)).collect();
        held -= table.bytes + per_entry * outer.len();
        left -= step.cost_back();
        budget.set_progress(1.0 - left / plan.cost);
    }
    Ok(histograms)
}

/// The outer counts of an input, rise by rise, or none if no marginal needs them.
struct Inner<V> {
    outer: Vec<V>,
    entries: usize,
    /// Where its origin is in the step's scope, unless it is the step's node.
    origin: Option<usize>,
}

/// Visits a step's entries as they were filled, and hands each outer count to the values that the
/// entry summed.
struct Spreader<'a, R: Ring> {
    ring: R,
    step: &'a Step,
    strides: &'a [usize],
    /// The outer counts for one rise of the origin.
    outer: &'a [R::Value],
    rise: i128,
    weights: Weights<'a, R>,
    inners: Vec<Inner<R::Value>>,
    histogram: Vec<R::Value>,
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
        if *outer == R::Value::default() {
            return self.count_work();
        }
        let ring = self.ring;
        for (_, entry) in
            self.weights.entries(value).rev().take(self.inners.len().saturating_sub(1))
        {
            let suffix = self
                .suffixes
                .last()
                .map_or_else(|| entry.clone(), |later| ring.multiply(entry, later));
            self.suffixes.push(suffix);
        }
        let mut prefix = None;
        for ((place, entry), inner) in self.weights.entries(value).zip(&mut self.inners) {
            let (earlier, later) = (prefix.as_ref().unwrap_or(outer), self.suffixes.pop());
            if !inner.outer.is_empty() {
                let rise = self.rise + inner.origin.map_or(value, |member| self.values[member]);
                let sum = &mut inner.outer[rise as usize * inner.entries + place];
                match &later {
                    Some(later) => ring.add(sum, &ring.multiply(earlier, later)),
                    None => ring.add(sum, earlier),
                }
            }
            if later.is_some() || !self.histogram.is_empty() {
                prefix = Some(ring.multiply(earlier, entry));
            }
        }
        if !self.histogram.is_empty() {
            ring.add(
                &mut self.histogram[(self.rise + value) as usize],
                prefix.as_ref().unwrap_or(outer),
            );
        }
        self.count_work()
    }

    #[inline]
    fn count_work(&mut self) -> Result<(), Stopped> {
        self.unchecked = (self.unchecked + 1) % BATCH;
        if self.unchecked == 0 { self.budget.step() } else { Ok(()) }
    }
}
