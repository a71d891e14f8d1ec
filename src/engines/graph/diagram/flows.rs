//! The marginals of a diagram, by one pass from its root: the outside half of inside-outside.
//!
//! The *outer* count of a state, or of a variable's value, is the number of ways to set all that is
//! not below it. It flows through the core's states, and then down the trees.

use dashu_int::UBig;

use super::layers::{Layer, NO_REST};
use super::totals::Totals;
use super::trees::{Trees, window};
use crate::engines::portfolio::Histograms;

use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};

use crate::{Budget, Stopped};

pub fn histograms(
    trees: &Trees<UBig>,
    totals: &Totals<UBig>,
    (widths, wanted): (&[i128], &[bool]),
    budget: &Budget,
) -> Result<Histograms, Stopped> {
    let (count, mut is_needed) = (&totals.count(), wanted.to_vec());
    for (branch, _) in &trees.branches {
        is_needed[branch.parent] |= is_needed[branch.variable];
    }
    let values =
        |(&width, &is_needed): (&i128, &bool)| if is_needed { width as usize + 1 } else { 0 };
    let sizes = || widths.iter().zip(&is_needed).map(values);
    let budget = budget.reserve(Exact.bytes(count) * sizes().sum::<usize>())?;
    let mut outers: Histograms = sizes().map(|size| vec![UBig::ZERO; size]).collect();

    let mut states = vec![Vec::new(); totals.layers.len()];
    states[totals.layers[0].variable] = vec![UBig::ONE];
    let mut held = Bytes::ZERO;
    for layer in &totals.layers {
        let own = std::mem::take(&mut states[layer.variable]);
        let below = layer.children.iter().map(|&child| totals.counts[child].len());
        held += Exact.bytes(count) * below.sum::<usize>();
        let room = budget.reserve(held)?;
        held -= held.min(Exact.bytes(count) * own.len());
        let outer = &mut outers[trees.core[layer.variable]];
        flow_through(layer, totals, own, &mut states, outer, &room)?;
    }
    let weights = Weights::of(trees, totals);
    flow_down_trees(trees, &weights, &mut outers, &budget)?;
    for (variable, histogram) in outers.iter_mut().enumerate() {
        histogram.truncate(if wanted[variable] { histogram.len() } else { 0 });
        for (value, ways) in histogram.iter_mut().enumerate() {
            budget.step()?;
            *ways *= weights.at(variable, value);
        }
    }
    Ok(outers)
}

/// Hands the outer counts of a layer's states to its children's, and to its variable's values
/// unless `outer` is empty.
fn flow_through(
    layer: &Layer,
    totals: &Totals<UBig>,
    mut own: Vec<UBig>,
    states: &mut [Vec<UBig>],
    outer: &mut [UBig],
    budget: &Budget,
) -> Result<(), Stopped> {
    layer
        .children
        .iter()
        .for_each(|&child| states[child] = vec![UBig::ZERO; totals.counts[child].len()]);
    let mut windows = Windows::new(if layer.children.is_empty() { outer.len() } else { 0 });
    for state in layer.rests_first().into_iter().rev() {
        budget.step()?;
        let (entry, flow) = (layer.entries[state], std::mem::take(&mut own[state]));
        if entry.rest != NO_REST {
            own[entry.rest as usize] += &flow;
        }
        if layer.children.is_empty() {
            windows.add(entry.low as usize, (entry.high + 1).max(0) as usize, &flow);
            continue;
        }
        for value in entry.low..=entry.high {
            let below = || layer.children.iter().zip(layer.after(entry, value));
            let count = |(&child, &state): (&usize, &u32)| &totals.counts[child][state as usize];
            let weight =
                totals.weights[layer.variable].as_ref().map(|weights| &weights[value as usize]);
            if let ([child], None) = (&layer.children[..], weight) {
                let state = layer.after(entry, value)[0] as usize;
                states[*child][state] += &flow;
                outer
                    .get_mut(value as usize)
                    .into_iter()
                    .for_each(|sum| *sum += &flow * &totals.counts[*child][state]);
                continue;
            }
            let through = below().map(count).fold(flow.clone(), |product, count| product * count);
            if through.is_zero() {
                continue;
            }
            let weighted = weight.map_or_else(|| through.clone(), |weight| &through * weight);
            below().for_each(|target| {
                states[*target.0][*target.1 as usize] += &weighted / count(target)
            });
            outer.get_mut(value as usize).into_iter().for_each(|sum| *sum += &through);
        }
    }
    if layer.children.is_empty() {
        windows.write(outer);
    }
    Ok(())
}

/// Parents first: a value's outer count is that of each parent's value whose window holds it, times
/// the parent's other trees.
fn flow_down_trees(
    trees: &Trees<UBig>,
    weights: &Weights,
    outers: &mut Histograms,
    budget: &Budget,
) -> Result<(), Stopped> {
    for (branch, sums) in trees.branches.iter().rev() {
        if outers[branch.variable].is_empty() {
            continue;
        }
        let mut windows = Windows::new(outers[branch.variable].len());
        for (value, outer) in outers[branch.parent].iter().enumerate() {
            budget.step()?;
            let (start, end) = window(branch, value);
            let own = sums
                .as_ref()
                .map_or_else(|| (end - start).into(), |sums| &sums[end] - &sums[start]);
            windows.add(start, end, &(weights.at(branch.parent, value) / own * outer));
        }
        windows.write(&mut outers[branch.variable]);
    }
    Ok(())
}

/// For each variable, the ways to set the trees below it.
struct Weights<'a>(Vec<Weight<'a>>);

#[derive(Clone, Copy)]
enum Weight<'a> {
    One,
    Table(&'a [UBig]),
    RunningSums(&'a [UBig]),
}

impl<'a> Weights<'a> {
    fn of(trees: &'a Trees<UBig>, totals: &'a Totals<UBig>) -> Self {
        let mut weights = vec![Weight::One; trees.core.len() + trees.branches.len()];
        for (&variable, table) in trees.core.iter().zip(&totals.weights) {
            weights[variable] = table.as_deref().map_or(Weight::One, Weight::Table);
        }
        for (branch, sums) in &trees.branches {
            weights[branch.variable] = sums.as_deref().map_or(Weight::One, Weight::RunningSums);
        }
        Self(weights)
    }

    fn at(&self, variable: usize, value: usize) -> UBig {
        match self.0[variable] {
            Weight::One => UBig::ONE,
            Weight::Table(table) => table[value].clone(),
            Weight::RunningSums(sums) => &sums[value + 1] - &sums[value],
        }
    }
}

/// A difference array: for each value, what starts there and what ends there.
struct Windows(Vec<[UBig; 2]>);

impl Windows {
    fn new(values: usize) -> Self {
        Self(vec![[UBig::ZERO; 2]; values])
    }

    fn add(&mut self, start: usize, end: usize, amount: &UBig) {
        if start < end && !self.0.is_empty() {
            self.0[start][0] += amount;
            self.0[end - 1][1] += amount;
        }
    }

    fn write(self, sums: &mut [UBig]) {
        let mut running = UBig::ZERO;
        for (sum, [starting, ending]) in sums.iter_mut().zip(self.0) {
            *sum = running + starting;
            running = &*sum - ending;
        }
    }
}
