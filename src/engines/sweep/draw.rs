//! Draws a path through the layers, in proportion to the ways in which each state is completed.
//!
//! In a long part those numbers grow with its length, so each keeps only its first bits, rounded
//! up. A draw that lands in what was added by rounding starts again, which keeps it exactly uniform.

use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use foldhash::HashMap;

use super::layer::{Layer, Span};
use super::plan::Plan;
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::base::rng::Rng;
use crate::engines::shifted::Shifted;
use crate::{Budget, Stopped};

/// Each weight keeps so many bits, so that starting again is rare.
pub const PRECISION: usize = 40;

/// A variable's width, and its weight in each of its rows.
type Column = (u64, Vec<(usize, i64)>);

pub struct Sampler {
    part: Arc<Shifted>,
    plan: Plan,
    layers: Vec<Layer>,
    /// For each layer, the running sums of the next weights. Points that no state spans together may
    /// have different scales.
    running: Vec<Vec<UBig>>,
    precision: usize,
    /// The variables by their columns, if rows trade places.
    variables: HashMap<Column, Vec<usize>>,
    pub bytes: Bytes,
}

/// A weight's first bits, rounded up, and how many it has lost.
fn rounded(weight: &UBig, precision: usize) -> (UBig, usize) {
    let lost = weight.bit_len().saturating_sub(precision);
    ((weight + (UBig::ONE << lost) - 1u8) >> lost, lost)
}

/// For each point, the least exponent among those that overlapping spans join it to.
fn scales(layer: &Layer, weights: &[(UBig, usize)]) -> Vec<usize> {
    let (mut ends, mut scales) =
        (vec![0; layer.points.len()], Vec::with_capacity(layer.points.len()));
    for stretch in layer.spans.iter().map(|span| layer.stretch(span)).filter(|it| !it.is_empty()) {
        ends[stretch.start] = stretch.end.max(ends[stretch.start]);
    }
    let mut end = 0;
    for (point, own) in ends.into_iter().enumerate() {
        end = end.max(own);
        if end == point + 1 {
            let joined =
                layer.points[scales.len()..end].iter().map(|&state| &weights[state as usize]);
            scales
                .resize(end, joined.filter(|it| !it.0.is_zero()).map(|it| it.1).min().unwrap_or(0));
        }
    }
    scales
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
        // Each state's weight, as a number and an exponent of 2.
        let (mut next, mut all) = (vec![(UBig::ONE, 0)], Vec::new());
        for layer in layers.iter().rev() {
            budget.step()?;
            let scales = scales(layer, &next);
            let weights = layer.at_points(&next).zip(&scales);
            let shifts =
                weights.clone().map(|((_, exponent), &scale)| exponent.saturating_sub(scale));
            let longest = UBig::ONE << (shifts.clone().fold(0, usize::max) + precision + 32);
            bytes += Exact.bytes(&longest) * (layer.points.len() + 4);
            budget.allow(
                bytes + Bytes::of::<[usize; 5]>(next.len() + layer.spans.len() + scales.len()),
            )?;
            let running = Layer::running(
                Exact,
                weights.zip(shifts).map(|(((own, _), _), shift)| own << shift),
            );
            let weight = |span: &Span| {
                let (weight, lost) = rounded(&layer.weight(Exact, span, &running), precision);
                (weight, lost + scales.get(layer.stretch(span).start).unwrap_or(&0))
            };
            next = layer.spans.iter().map(weight).collect();
            all.push(running);
        }
        all.reverse();
        let mut variables = HashMap::<_, Vec<_>>::default();
        if plan.steps.iter().any(|step| step.is_mixed) {
            for (variable, column) in part.columns.iter().enumerate() {
                variables
                    .entry((part.widths[variable], column.clone()))
                    .or_default()
                    .push(variable);
            }
        }
        Ok(Self { part, plan, layers, running: all, precision, variables, bytes })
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
        let value = |(layer, running): (&Layer, &Vec<UBig>)| {
            let span = &layer.spans[state];
            let (weight, stretch) = (layer.weight(Exact, span, running), layer.stretch(span));
            let (first_bits, lost) = rounded(&weight, self.precision);
            let drawn = rng.below_big(&(first_bits << lost));
            (drawn < weight).then_some(())?;
            let repeats = layer.repeats(span);
            let (passed, repeat) = (&drawn / repeats + &running[stretch.start], &drawn % repeats);
            let steps = running[stretch.clone()].partition_point(|sum| *sum <= passed) - 1;
            state = layer.points[stretch.start + steps] as usize;
            Some(span.first + steps as i64 + repeat as i64)
        };
        self.layers.iter().zip(&self.running).map(value).collect()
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
