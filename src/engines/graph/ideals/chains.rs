//! Counts chains of ideals stretch by stretch, and draws one by those counts.

use std::collections::BTreeSet;

use dashu_int::UBig;

use super::lattice::Lattice;
use super::order::{Order, Stretch};
use crate::base::bytes::Bytes;
use crate::base::numbers::binomials;
use crate::base::ring::Ring;
use crate::base::rng::Rng;
use crate::engines::portfolio::{Headroom, Work};
use crate::{Budget, Stopped};

pub struct Chains<V> {
    pub count: UBig,
    /// For sampling: by stretch, by k and by ideal, the ways to reach the ideal with k of the
    /// stretch's levels in use, without the choice of those levels.
    tables: Vec<Vec<Vec<V>>>,
    pub bytes: Bytes,
    pub headroom: Option<Headroom>,
}

/// How many passes over the lattice a count takes.
pub fn passes(order: &Order) -> Work {
    order.stretches.iter().map(|&stretch| order.most_levels(stretch) as Work).sum()
}

impl<V: Clone + Default> Chains<V> {
    pub fn of(
        ring: impl Ring<Value = V>,
        (order, lattice): (&Order, &Lattice),
        keep: bool,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let (mut tables, mut kept_bytes, mut last_ways) = (Vec::new(), Bytes::ZERO, Vec::new());
        let budget = budget.reserve(Bytes::of::<[u32; 2]>(lattice.total_covers()))?;
        let (pairs, whole) = (lattice.by_element(), lattice.ideals() - 1);
        let (passes, mut done) = (passes(order), 0);
        let mut table_bytes = Bytes::of::<V>(lattice.ideals());
        budget.allow(table_bytes)?;
        let mut reached = vec![V::default(); lattice.ideals()];
        reached[0] = ring.of(1);
        'stretches: for (index, &stretch) in order.stretches.iter().enumerate() {
            // After the last stretch, only the whole order matters.
            let first_wanted = if index + 1 == order.stretches.len() { whole } else { 0 };
            let (mut power, mut kept) = (reached, Vec::new());
            reached = power[first_wanted..].to_vec();
            last_ways = vec![ring.to_big(power[whole].clone())];
            let (mut next, mut sum_bytes) = (Vec::new(), Bytes::ZERO);
            for binomial in binomials(stretch.length).skip(1).take(order.most_levels(stretch)) {
                // Values grow from pass to pass, which the third table's worth allows for.
                budget.allow(kept_bytes + sum_bytes + table_bytes * 3)?;
                next.clone_from(&power);
                for &element in
                    order.labelled.iter().filter(|&&element| order.allows(element, stretch))
                {
                    budget.step()?;
                    for &[without, with] in &pairs[element] {
                        let (lower, upper) = next.split_at_mut(with as usize);
                        ring.add(&mut upper[0], &lower[without as usize]);
                    }
                }
                next.iter_mut()
                    .zip(&power)
                    .for_each(|(next, unmoved)| ring.subtract(next, unmoved));
                last_ways.push(ring.to_big(next[whole].clone()));
                let binomial = ring.of_big(&binomial);
                for (sum, ways) in reached.iter_mut().zip(&next[first_wanted..]) {
                    ring.add(sum, &ring.multiply(&binomial, ways));
                }
                // The count is at least this sum.
                if reached.last().is_some_and(|sum| ring.is_saturated(sum)) {
                    break 'stretches;
                }
                std::mem::swap(&mut power, &mut next);
                if keep {
                    kept_bytes += table_bytes;
                    kept.push(std::mem::take(&mut next));
                }
                let bytes = |table: &[V]| table.iter().map(|value| ring.bytes(value)).sum();
                (table_bytes, sum_bytes, done) = (bytes(&power), bytes(&reached), done + 1);
                budget.set_progress(done as f64 / passes as f64);
            }
            if keep {
                kept_bytes += table_bytes;
                kept.push(power);
                tables.push(kept);
            }
            table_bytes = sum_bytes;
        }

        let count = ring.to_big(reached.pop().expect("the whole order is the last ideal"));
        let headroom =
            order.shared_top().map(|top| Headroom { levels: top.length, ways: last_ways });
        Ok(Self { count, tables, bytes: kept_bytes, headroom })
    }
}

impl Chains<UBig> {
    /// From the top: how many levels of a stretch are in use, which they are, and who lies on each.
    pub fn draw(
        &self,
        (order, lattice): (&Order, &Lattice),
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Vec<i128>, Stopped> {
        let (mut ideal, mut rises) = (lattice.ideals() - 1, vec![0; order.shifts.len()]);
        let mut walk = Unwinding::new(order, lattice);
        for (&stretch, tables) in order.stretches.iter().zip(&self.tables).rev() {
            let weight = |(binomial, table): (UBig, &Vec<UBig>)| binomial * &table[ideal];
            let weights: Vec<_> = binomials(stretch.length).zip(tables).map(weight).collect();
            let used = rng.weighted(&weights);
            for (before, level) in subset(stretch.length, used, rng).into_iter().enumerate().rev() {
                budget.step()?;
                let index = rng.below_big(&tables[before + 1][ideal]);
                ideal = walk.down(ideal, stretch, &tables[before], index);
                for &element in &walk.taken {
                    rises[element] = stretch.start + level - order.shifts[element];
                }
            }
        }
        assert_eq!(ideal, 0, "every variable has a level");
        Ok(rises)
    }
}

/// Floyd's method: so many different numbers below `end`, uniformly.
fn subset(end: i128, size: usize, rng: &mut Rng) -> BTreeSet<i128> {
    let mut chosen = BTreeSet::new();
    for last in end - size as i128..end {
        if !chosen.insert(rng.below_wide(last + 1)) {
            chosen.insert(last);
        }
    }
    chosen
}

/// Undoes one pass, by a depth-first search that takes elements out from the highest label down.
struct Unwinding<'a> {
    order: &'a Order,
    lattice: &'a Lattice,
    labels: Vec<usize>,
    taken: Vec<usize>,
}

impl<'a> Unwinding<'a> {
    fn new(order: &'a Order, lattice: &'a Lattice) -> Self {
        let mut labels = vec![0; order.labelled.len()];
        order.labelled.iter().enumerate().for_each(|(label, &element)| labels[element] = label);
        Self { order, lattice, labels, taken: Vec::new() }
    }

    /// Among the ideals one level below `start`, the one whose weight holds `index`.
    fn down(&mut self, start: usize, stretch: Stretch, weights: &[UBig], mut index: UBig) -> usize {
        self.taken.clear();
        let mut path = vec![self.lattice.covers(start).iter()];
        loop {
            let ceiling = self.taken.last().map_or(usize::MAX, |&element| self.labels[element]);
            let may_go = |element: usize| {
                self.labels[element] < ceiling && self.order.allows(element, stretch)
            };
            let untried = path.last_mut().expect("the weights add up to more than the index");
            let Some(cover) = untried.find(|cover| may_go(cover.element as usize)) else {
                path.pop();
                self.taken.pop();
                continue;
            };
            self.taken.push(cover.element as usize);
            let rest = cover.rest as usize;
            if index < weights[rest] {
                return rest;
            }
            index -= &weights[rest];
            path.push(self.lattice.covers(rest).iter());
        }
    }
}
