//! Larger tables: the network of Mehta and Patel, cell by cell, met in the middle.
//!
//! A table is a path, whose nodes are what the rows have left. Each node gets the sorted costs of the
//! paths from the first node or to the last, with equal costs merged. The two sides grow towards
//! each other, and the lists of the layer where they meet are joined without being stored.

mod bound;
mod build;
mod key;
mod layer;
mod mass;
mod merge;
mod room;
mod runs;
mod side;

use super::logarithm::{Log, to_float};
use super::margins::Margins;
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};
use build::{BUILDING, build};
use key::{Key, Scale, Span};
use layer::{Arcs, Layer};
use mass::{Mass, Wide};
use merge::Merger;
use runs::Runs;
use side::Side;

/// Up to this cost of the observed table, what underflows in a float is below 10^-60 of p.
const MAX_COST_IN_FLOATS: f64 = 550.0;
/// Counts near n make near ties, such as n² beside n² − 1. Up to here, one word tells even
/// n³ from n³ − 1.
const MAX_COLUMN_IN_WORDS: u64 = 10_000;
/// The share of the progress that the two sides stand for, until they meet.
const EXTENDING: f64 = 0.2;

pub fn cost_of_tail(margins: &Margins, budget: &Budget) -> Result<Log, Stopped> {
    if to_float(margins.threshold) > MAX_COST_IN_FLOATS {
        tail::<i128, Wide>(margins, budget).map(Mass::cost)
    } else if margins.columns.last() > Some(&MAX_COLUMN_IN_WORDS) {
        tail::<i128, f64>(margins, budget).map(Mass::cost)
    } else {
        tail::<i64, f64>(margins, budget).map(Mass::cost)
    }
}

fn tail<K: Key, M: Mass>(margins: &Margins, budget: &Budget) -> Result<M, Stopped> {
    let scale = Scale::<K>::new(margins);
    let mut layers = build::<K, M>(margins, scale, budget)?;
    span_backwards(&mut layers, scale, budget)?;
    let budget = budget.reserve(Bytes::held(&layers) + layers.iter().map(Layer::bytes).sum())?;

    let (mut front, mut back) = (0, layers.len() - 1);
    let (mut ahead, mut behind, mut sum) = (Side::end(), Side::end(), M::ZERO);
    loop {
        budget.set_progress(
            BUILDING + EXTENDING * (1.0 - (back - front) as f64 / layers.len() as f64),
        );
        let (from, to) = (&layers[front], &layers[back - 1]);
        let left = budget.reserve(ahead.bytes + behind.bytes)?;
        let is_meeting = front + 2 == back;
        if !is_meeting && behind.work(&to.arcs) < ahead.work(&from.arcs) {
            behind =
                behind.extended(&to.arcs, &to.before, |node| to.settled[node], scale, &left)?;
            back -= 1;
            continue;
        }
        // Paths that leave the network before the middle are in no list.
        for (list, &settled) in ahead.lists.iter().zip(&from.settled) {
            sum = sum + list[0].mass * settled;
        }
        let onward = &layers[front + 1].after;
        let left = left.reserve(from.arcs.bytes() + Bytes::of::<usize>(onward.len()))?;
        let arcs = from.arcs.reversed(onward.len(), &left)?;
        if is_meeting {
            return Ok(sum + meet(&ahead, &arcs, to, &behind, scale, &left)?);
        }
        ahead = ahead.extended(&arcs, onward, |_| M::ZERO, scale, &left)?;
        front += 1;
    }
}

/// The mass that counts of the paths through the middle layer, which has these arcs back to `ahead`.
fn meet<K: Key, M: Mass>(
    ahead: &Side<K, M>,
    arcs: &Arcs<K>,
    middle: &Layer<K, M>,
    behind: &Side<K, M>,
    scale: Scale<K>,
    budget: &Budget,
) -> Result<M, Stopped> {
    let room = Runs::<K, M>::room_for;
    let budget = &budget.reserve(room(arcs) + room(&middle.arcs))?;
    let (mut merger, mut sum) = (Merger::new(scale), M::ZERO);
    for (node, &settled) in middle.settled.iter().enumerate() {
        let to_do = 1.0 - node as f64 / middle.settled.len() as f64;
        budget.set_progress(1.0 - (1.0 - BUILDING - EXTENDING) * to_do);
        let (first, early) = Runs::open(arcs.of(node), &ahead.lists, middle.after[node], scale);
        let (second, late) =
            Runs::open(middle.arcs.of(node), &behind.lists, middle.before[node], scale);
        let late = late + settled;
        let certain = early * (second.mass() + late) + first.mass() * late;
        sum = sum + (certain + merger.join(first, second, budget)?);
    }
    Ok(sum)
}

/// Finds the exact spans to the last node, which are tighter than the bound.
fn span_backwards<K: Key, M: Mass>(
    layers: &mut [Layer<K, M>],
    scale: Scale<K>,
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
