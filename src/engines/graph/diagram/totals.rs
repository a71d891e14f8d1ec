//! The backward pass: counts the solutions of every state, and draws one by those counts.

use dashu_int::UBig;

use super::layers::{Entry, Layer, NO_REST};
use super::trees::Weights;
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::base::rng::Rng;
use crate::{Budget, Stopped};

pub struct Totals<V> {
    root: usize,
    /// Parents before children. Kept only for sampling and marginals.
    pub layers: Vec<Layer>,
    /// By variable, the count of each state.
    pub counts: Vec<Vec<V>>,
    pub weights: Vec<Weights<V>>,
    pub bytes: Bytes,
}

impl<V: Clone + Default> Totals<V> {
    pub fn of(
        ring: impl Ring<Value = V>,
        mut layers: Vec<Layer>,
        weights: Vec<Weights<V>>,
        keep: bool,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let bytes = layers.iter().map(Layer::bytes).sum();
        let counts = vec![Vec::new(); layers.len()];
        let mut totals =
            Self { root: layers[0].variable, layers: Vec::new(), counts, weights, bytes };
        while let Some(layer) = layers.pop() {
            totals.counts[layer.variable] = totals.count_layer(ring, &layer, budget)?;
            if keep {
                totals.layers.push(layer);
                continue;
            }
            totals.bytes -= layer.bytes();
            for count in
                layer.children.iter().flat_map(|&child| std::mem::take(&mut totals.counts[child]))
            {
                totals.bytes -= ring.bytes(&count);
            }
        }
        totals.layers.reverse();
        Ok(totals)
    }

    pub fn count(&self) -> V {
        self.counts[self.root][0].clone()
    }

    fn count_layer(
        &mut self,
        ring: impl Ring<Value = V>,
        layer: &Layer,
        budget: &Budget,
    ) -> Result<Vec<V>, Stopped> {
        self.bytes += Bytes::of::<V>(layer.entries.len());
        budget.allow(self.bytes + Bytes::of::<usize>(layer.entries.len()))?;
        let mut counts = vec![V::default(); layer.entries.len()];
        for state in layer.rests_first() {
            let entry = layer.entries[state];
            let mut count = if entry.rest == NO_REST {
                V::default()
            } else {
                counts[entry.rest as usize].clone()
            };
            if layer.children.is_empty() && self.weights[layer.variable].is_none() {
                count = ring.of((entry.high - entry.low + 1).max(0) as u128);
            } else {
                (entry.low..=entry.high)
                    .for_each(|value| self.add_ways(ring, layer, entry, value, &mut count));
            }
            self.bytes += ring.heap_bytes(&count);
            budget.allow(self.bytes).and_then(|()| budget.step())?;
            counts[state] = count;
        }
        Ok(counts)
    }

    /// Adds the solutions of a state in which its variable has this value.
    fn add_ways(
        &self,
        ring: impl Ring<Value = V>,
        layer: &Layer,
        entry: Entry,
        value: i32,
        sum: &mut V,
    ) {
        let below = layer
            .children
            .iter()
            .zip(layer.after(entry, value))
            .map(|(&child, &state)| &self.counts[child][state as usize]);
        let mut factors = below
            .chain(self.weights[layer.variable].iter().map(|weights| &weights[value as usize]));
        match (factors.next(), factors.next()) {
            (None, _) => ring.add(sum, &ring.of(1)),
            (Some(only), None) => ring.add(sum, only),
            (Some(first), Some(second)) => {
                ring.add(
                    sum,
                    &factors.fold(ring.multiply(first, second), |product, factor| {
                        ring.multiply(&product, factor)
                    }),
                );
            }
        }
    }
}

impl Totals<UBig> {
    /// The value of each variable in a uniformly drawn solution.
    pub fn draw(&self, rng: &mut Rng) -> Vec<usize> {
        let (mut states, mut values) = (vec![0; self.layers.len()], vec![0; self.layers.len()]);
        for layer in &self.layers {
            let state = states[layer.variable];
            let index = rng.below_big(&self.counts[layer.variable][state]);
            let entries = std::iter::successors(Some(layer.entries[state]), |entry| {
                layer.entries.get(entry.rest as usize).copied()
            });
            let mut passed = UBig::ZERO;
            let chosen = entries
                .flat_map(|entry| (entry.low..=entry.high).map(move |value| (entry, value)))
                .find(|&(entry, value)| {
                    self.add_ways(Exact, layer, entry, value, &mut passed);
                    passed > index
                });
            let (entry, value) = chosen.expect("a state's values add up to its count");
            values[layer.variable] = value as usize;
            for (&child, &state) in layer.children.iter().zip(layer.after(entry, value)) {
                states[child] = state as usize;
            }
        }
        values
    }
}
