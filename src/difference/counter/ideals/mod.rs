//! Counts the solutions of an order as chains of its ideals.
//!
//! The variables up to some level form an order ideal, so a solution is a chain of ideals. One pass
//! over the lattice, a zeta transform, adds a level. Let N be that pass less the identity: it adds
//! a level that is in use. A stretch of L levels is then (1 + N)^L, or the sum of C(L, k) N^k, and
//! k is at most the number of variables however large L is.

mod lattice;
mod levels;
mod order;

use std::collections::BTreeSet;
use std::sync::Arc;

use dashu_int::UBig;

use super::method::{ENDLESS, HEAD_START, Headroom, Method, Progress, Sampler, Work, binomials};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::base::rng::Rng;
use crate::difference::part::Part;
use crate::{Budget, Stopped};
use lattice::Lattice;
pub use levels::Levels;
use order::{Order, Stretch};

/// Reading a part as an order takes this many times its room.
const READING: usize = 3;

pub struct Ideals<R: Ring> {
    ring: R,
    part: Arc<Part>,
    keep: bool,
    found: Option<(Order, Lattice)>,
    /// The work of building the lattice so far.
    work: Work,
    /// For sampling: by stretch, by k and by ideal, the ways to reach the ideal with k of the
    /// stretch's levels in use, without the choice of those levels.
    tables: Vec<Vec<Vec<R::Value>>>,
    table_bytes: Bytes,
    /// By k, the solutions that use k given levels of the last stretch.
    last_ways: Vec<UBig>,
}

impl<R: Ring> Ideals<R> {
    pub fn new(ring: R, part: Arc<Part>, keep: bool) -> Self {
        Self {
            ring,
            part,
            keep,
            found: None,
            work: 0,
            tables: Vec::new(),
            table_bytes: Bytes::ZERO,
            last_ways: Vec::new(),
        }
    }

    /// Builds the lattice while so many passes over it can be afforded, and gives the room left.
    fn prepare(
        &mut self,
        passes: fn(&Order) -> Work,
        allowance: Work,
        budget: &Budget,
    ) -> Result<Progress<Budget>, Stopped> {
        let room = budget.reserve(self.part.bytes() * READING)?;
        if self.found.is_none() {
            self.found = Order::of(&self.part).map(|order| {
                let lattice = Lattice::new(&order);
                (order, lattice)
            });
        }
        let Some((order, lattice)) = &mut self.found else { return Ok(Progress::Unsuited) };
        loop {
            // The cost so far, which only grows.
            let cost = passes(order)
                .saturating_mul((lattice.total_covers() + lattice.ideals()) as Work)
                / 2;
            if cost > ENDLESS || lattice.total_covers() > Lattice::MAX_COVERS {
                return Ok(Progress::Unsuited);
            }
            if cost + self.work > allowance.saturating_mul(HEAD_START) {
                return Ok(Progress::Paused);
            }
            if lattice.is_whole() {
                return Ok(Progress::Counted(room.less(lattice.bytes())));
            }
            // It scans a byte for each ideal.
            self.work += lattice.ideals() as Work / 8;
            lattice.add_next(order, &room)?;
        }
    }

    fn count(&mut self, budget: &Budget) -> Result<R::Value, Stopped> {
        let (ring, (order, lattice)) = (self.ring, self.found.as_ref().expect("it is an order"));
        let budget = budget.reserve(Bytes::of::<[u32; 2]>(lattice.total_covers()))?;
        let (pairs, whole) = (lattice.by_element(), lattice.ideals() - 1);
        let (passes, mut done) = (passes(order), 0);
        let mut table_bytes = Bytes::of::<R::Value>(lattice.ideals());
        budget.allow(table_bytes)?;
        let mut reached = vec![R::Value::default(); lattice.ideals()];
        reached[0] = ring.of(1);
        for (index, &stretch) in order.stretches.iter().enumerate() {
            // After the last stretch, only the whole order matters.
            let first_wanted = if index + 1 == order.stretches.len() { whole } else { 0 };
            let (mut power, mut kept) = (reached, Vec::new());
            reached = power[first_wanted..].to_vec();
            self.last_ways = vec![ring.to_big(power[whole].clone())];
            let (mut next, mut sum_bytes) = (Vec::new(), Bytes::ZERO);
            for binomial in binomials(stretch.length).skip(1).take(order.most_levels(stretch)) {
                // Values grow from pass to pass, which the third table's worth allows for.
                budget.allow(self.table_bytes + sum_bytes + table_bytes * 3)?;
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
                self.last_ways.push(ring.to_big(next[whole].clone()));
                let binomial = ring.of_big(&binomial);
                for (sum, ways) in reached.iter_mut().zip(&next[first_wanted..]) {
                    ring.add(sum, &ring.multiply(&binomial, ways));
                }
                std::mem::swap(&mut power, &mut next);
                if self.keep {
                    self.table_bytes += table_bytes;
                    kept.push(std::mem::take(&mut next));
                }
                let bytes = |table: &[R::Value]| table.iter().map(|value| ring.bytes(value)).sum();
                (table_bytes, sum_bytes, done) = (bytes(&power), bytes(&reached), done + 1);
                budget.set_progress(done as f64 / passes as f64);
            }
            if self.keep {
                self.table_bytes += table_bytes;
                kept.push(power);
                self.tables.push(kept);
            }
            table_bytes = sum_bytes;
        }
        Ok(reached.pop().expect("the whole order is the last ideal"))
    }
}

fn passes(order: &Order) -> Work {
    order.stretches.iter().map(|&stretch| order.most_levels(stretch) as Work).sum()
}

impl<R: Ring> Method<R::Value> for Ideals<R> {
    fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<R::Value>, Stopped> {
        self.prepare(passes, allowance, budget)?.then(|room| self.count(&room))
    }

    fn headroom(&mut self) -> Option<Headroom> {
        let (order, _) = self.found.as_ref()?;
        let ways = std::mem::take(&mut self.last_ways);
        order.shared_top().map(|stretch| Headroom { levels: stretch.length, ways })
    }

    fn bytes(&self) -> Bytes {
        let lattice = self.found.iter().map(|(_, lattice)| lattice.bytes()).sum();
        self.part.bytes() * 2 + lattice + self.table_bytes
    }
}

impl Sampler for Ideals<Exact> {
    /// From the top: how many levels of a stretch are in use, which they are, and who lies on each.
    fn draw(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Vec<i128>, Stopped> {
        let (order, lattice) = self.found.as_ref().expect("it has counted");
        let (mut ideal, mut rises) = (lattice.ideals() - 1, vec![0; self.part.len()]);
        let mut walk = Walk::new(order, lattice);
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
struct Walk<'a> {
    order: &'a Order,
    lattice: &'a Lattice,
    labels: Vec<usize>,
    taken: Vec<usize>,
}

impl<'a> Walk<'a> {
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
