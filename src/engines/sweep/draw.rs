//! Draws a path through the layers, in proportion to the ways in which each state is completed.
//!
//! In a long part those numbers grow with its length, so each layer's are scaled down and rounded
//! up. A draw that lands in what was added by rounding starts again, which keeps it exactly uniform.

use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use foldhash::HashMap;

use super::layer::Layer;
use super::plan::Plan;
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::base::rng::Rng;
use crate::engines::shifted::Shifted;
use crate::{Budget, Stopped};

/// Scaling leaves each weight so many bits, so that starting again is rare.
pub const PRECISION: usize = 40;

/// A variable's width, and its weight in each of its rows.
type Column = (u64, Vec<(usize, i64)>);

pub struct Sampler {
    part: Arc<Shifted>,
    plan: Plan,
    layers: Vec<Layer>,
    /// For each layer, the running sums of the next weights, and the bits that its own then lose.
    weights: Vec<(Vec<UBig>, usize)>,
    /// The variables by their columns, if rows trade places.
    variables: HashMap<Column, Vec<usize>>,
    pub bytes: Bytes,
}

fn scaled(weight: &UBig, lost_bits: usize) -> UBig {
    (weight + (UBig::ONE << lost_bits) - 1u8) >> lost_bits
}

impl Sampler {
    /// There is a solution.
    pub fn new(
        part: Arc<Shifted>,
        (plan, layers): (Plan, Vec<Layer>),
        precision: usize,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut bytes = plan.bytes + layers.iter().map(Layer::bytes).sum();
        let (mut next, mut weights) = (vec![UBig::ONE], Vec::new());
        for layer in layers.iter().rev() {
            budget.step()?;
            let each = Exact.bytes(next.iter().max().expect("there is a state"));
            bytes += each * (layer.points.len() + 4);
            budget.allow(bytes + each * (next.len() + layer.spans.len()))?;
            let running = layer.running(Exact, &next);
            next = layer.spans.iter().map(|span| layer.weight(Exact, span, &running)).collect();
            let least = next.iter().map(BitTest::bit_len).filter(|&bits| bits > 0).min();
            let lost_bits = least.expect("a state is completed").saturating_sub(precision);
            if lost_bits > 0 {
                next.iter_mut().for_each(|weight| *weight = scaled(weight, lost_bits));
            }
            weights.push((running, lost_bits));
        }
        weights.reverse();
        let mut variables = HashMap::<_, Vec<_>>::default();
        if plan.steps.iter().any(|step| step.is_mixed) {
            for (variable, column) in part.columns.iter().enumerate() {
                variables
                    .entry((part.widths[variable], column.clone()))
                    .or_default()
                    .push(variable);
            }
        }
        Ok(Self { part, plan, layers, weights, variables, bytes })
    }

    pub fn draw(&self, rng: &mut Rng, budget: &Budget) -> Result<Vec<i128>, Stopped> {
        loop {
            budget.step()?;
            if let Some(path) = self.path(rng) {
                return Ok(self.unsorted(path));
            }
        }
    }

    /// The value at each step, unless the draw has to start again.
    fn path(&self, rng: &mut Rng) -> Option<Vec<i64>> {
        let mut state = 0;
        let value = |(layer, (running, lost_bits)): (&Layer, &(Vec<UBig>, usize))| {
            let span = &layer.spans[state];
            let (weight, stretch) = (layer.weight(Exact, span, running), layer.stretch(span));
            let drawn = rng.below_big(&(scaled(&weight, *lost_bits) << *lost_bits));
            (drawn < weight).then_some(())?;
            let repeats = layer.repeats(span);
            let (passed, repeat) = (&drawn / repeats + &running[stretch.start], &drawn % repeats);
            let steps = running[stretch.clone()].partition_point(|sum| *sum <= passed) - 1;
            state = layer.points[stretch.start + steps] as usize;
            Some(span.first + steps as i64 + repeat as i64)
        };
        self.layers.iter().zip(&self.weights).map(value).collect()
    }

    /// The variables' values. Where rows have traded places, a step stands for the variable that
    /// has its weights in the rows that are now in those places.
    fn unsorted(&self, path: Vec<i64>) -> Vec<i128> {
        let (Plan { steps, layout, .. }, mut values) = (&self.plan, vec![0; path.len()]);
        if self.variables.is_empty() {
            steps.iter().zip(path).for_each(|(step, value)| values[step.variable] = value.into());
            return values;
        }
        let (mut rows, mut used) = (Vec::from_iter(0..self.part.rows.len()), vec![0; path.len()]);
        let (mut state, mut next) = (vec![0; layout.words], vec![0; layout.words]);
        let mut column = Column::default();
        for (step, value) in steps.iter().zip(path) {
            column.0 = step.width as u64;
            column.1.clear();
            column.1.extend(self.part.columns[step.variable].iter().map(|it| (rows[it.0], it.1)));
            column.1.sort_unstable();
            let alike = &self.variables[&column];
            values[alike[used[alike[0]]]] = value.into();
            used[alike[0]] += 1;
            step.follow(*layout, (&state, value), &mut next, |a, b| {
                rows.swap(a as usize, b as usize)
            });
            std::mem::swap(&mut state, &mut next);
        }
        values
    }
}
