//! Larger tables: the network of Mehta and Patel, cell by cell, met in the middle.
//!
//! A table is a path, whose nodes are what the rows have left. Each node gets the sorted costs of the
//! paths from the first node or to the last, with equal costs merged. The two sides grow towards
//! each other, and the lists of the layer where they meet are joined without being stored.

mod bound;
mod build;
mod layer;
mod mass;
mod paths;
mod room;

use super::logarithm::{Log, to_float};
use super::margins::Margins;
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};
use layer::{Arc, Key, Layer, Scale, Slices, Span};
use mass::{Mass, Wide};
use paths::{Entry, Runs};

/// Up to this cost of the observed table, what underflows in a float is below 10^-60 of p.
const MAX_COST_IN_FLOATS: f64 = 550.0;

pub fn cost_of_tail(margins: &Margins, budget: &Budget) -> Result<Log, Stopped> {
    if to_float(margins.threshold) <= MAX_COST_IN_FLOATS {
        tail::<f64>(margins, budget).map(Mass::cost)
    } else {
        tail::<Wide>(margins, budget).map(Mass::cost)
    }
}

fn tail<M: Mass>(margins: &Margins, budget: &Budget) -> Result<M, Stopped> {
    let scale = Scale::new(margins.threshold, margins.freedom());
    let mut layers = build::build::<M>(margins, scale, budget)?;
    span_backwards(&mut layers, scale, budget)?;
    let held = Bytes::held(&layers) + layers.iter().map(Layer::bytes).sum();
    let budget = budget.reserve(held)?;

    let (mut front, mut back) = (0, layers.len() - 1);
    let (mut ahead, mut behind) = (end(1), end(layers[back].before.len()));
    let mut sum = M::ZERO;
    loop {
        budget.set_progress(1.0 - (back - front) as f64 / layers.len() as f64);
        let (from, to) = (&layers[front], &layers[back - 1]);
        let left = budget.reserve(ahead.bytes() + behind.bytes())?;
        let is_meeting = front + 2 == back;
        if !is_meeting && work(&behind, &to.arcs) < work(&ahead, &from.arcs) {
            behind = extend(&behind, &to.arcs, &to.before, |node| to.settled[node], scale, &left)?;
            back -= 1;
            continue;
        }
        for (node, &settled) in from.settled.iter().enumerate() {
            sum = sum + ahead.of(node)[0].mass * settled;
        }
        let onward = &layers[front + 1].after;
        let left = left.reserve(from.arcs.bytes() + Bytes::of::<usize>(onward.len()))?;
        let arcs = from.arcs.reversed(onward.len());
        if is_meeting {
            for (node, &after) in onward.iter().enumerate() {
                left.set_progress(node as f64 / onward.len() as f64);
                let first = Runs::new(arcs.of(node), &ahead, after, M::ZERO, scale);
                let second =
                    Runs::new(to.arcs.of(node), &behind, to.before[node], to.settled[node], scale);
                sum = sum + first.join(&second, scale, &left)?;
            }
            return Ok(sum);
        }
        ahead = extend(&ahead, &arcs, onward, |_| M::ZERO, scale, &left)?;
        front += 1;
    }
}

/// Finds the exact spans to the last node, which are tighter than the bound.
fn span_backwards<M: Mass>(
    layers: &mut [Layer<M>],
    scale: Scale,
    budget: &Budget,
) -> Result<(), Stopped> {
    for at in (1..layers.len()).rev() {
        let [.., layer, next] = &mut layers[..=at] else { unreachable!("there are two layers") };
        layer.after.reserve_exact(layer.settled.len());
        for (node, settled) in layer.settled.iter().enumerate() {
            budget.check_seldom(node)?;
            let mut span = Span::empty(scale);
            if *settled != M::ZERO {
                span.most = scale.threshold;
            }
            for arc in layer.arcs.of(node) {
                span.include(next.after[arc.node as usize], arc.key, scale);
            }
            layer.after.push(span);
        }
    }
    Ok(())
}

/// The lists at an end of the network, each with the empty path.
fn end<M: Mass>(nodes: usize) -> Slices<Entry<M>> {
    let mut lists = Slices::new();
    for _ in 0..nodes {
        lists.items.push(Entry { key: 0, mass: M::of_float(1.0) });
        lists.items.push(Entry { key: Key::MAX, mass: M::ZERO });
        lists.close();
    }
    lists
}

/// About how many entries would cross these arcs.
fn work<M>(lists: &Slices<Entry<M>>, arcs: &Slices<Arc>) -> f64 {
    lists.items.len() as f64 * arcs.items.len() as f64 / lists.nodes().max(1) as f64
}

/// The lists of the next layer, whose nodes have these arcs to the nodes of `lists`.
fn extend<M: Mass>(
    lists: &Slices<Entry<M>>,
    arcs: &Slices<Arc>,
    onward: &[Span],
    settled: impl Fn(usize) -> M,
    scale: Scale,
    budget: &Budget,
) -> Result<Slices<Entry<M>>, Stopped> {
    let budget = budget.reserve(Bytes::of::<usize>(onward.len()) * 3)?;
    let mut next = Slices::new();
    for (node, &span) in onward.iter().enumerate() {
        Runs::new(arcs.of(node), lists, span, settled(node), scale).merge(
            &mut next.items,
            scale,
            &budget,
        )?;
        next.close();
    }
    next.shrink();
    Ok(next)
}
