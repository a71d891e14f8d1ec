//! Counts the solutions of an order as chains of its ideals.
//!
//! The variables up to some level form an order ideal, so a solution is a chain of ideals. One pass
//! over the lattice, a zeta transform, adds a level. Let N be that pass less the identity: it adds
//! a level that is in use. A stretch of L levels is then (1 + N)^L, or the sum of C(L, k) N^k, and
//! k is at most the number of variables however large L is.

mod chains;
mod lattice;
mod levels;
mod order;

use std::sync::Arc;

use dashu_int::UBig;

use super::part::Part;
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Saturating};
use crate::engines::portfolio::{Counted, Goal, Method, Progress, TUNING, Turn, Work};
use crate::{Budget, Stopped};
use chains::Chains;
use lattice::Lattice;
use order::Order;

pub struct Ideals {
    part: Arc<Part>,
    goal: Goal,
    /// `None` if the part is no order.
    found: Option<(Order, Lattice)>,
    work: Work,
}

impl Ideals {
    pub fn new(part: Arc<Part>, goal: Goal) -> Self {
        let goal = match goal {
            Goal::Marginals(wanted) if levels::are_too_many(&part.widths, &wanted) => Goal::Count,
            goal => goal,
        };
        let found = Order::of(&part).map(|order| (Lattice::new(&order), order));
        Self { part, goal, found: found.map(|(lattice, order)| (order, lattice)), work: 0 }
    }

    /// Builds the lattice while the passes over it can be afforded.
    fn build(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<()>, Stopped> {
        let Some((order, lattice)) = &mut self.found else { return Ok(Progress::Unsuited) };
        let passes = match self.goal {
            Goal::Marginals(_) => levels::passes(order),
            _ => chains::passes(order),
        };
        loop {
            // The cost so far, which only grows.
            let cost =
                passes.saturating_mul((lattice.total_covers() + lattice.ideals()) as Work) / 2;
            if cost > TUNING.endless || lattice.total_covers() > Lattice::MAX_COVERS {
                return Ok(Progress::Unsuited);
            }
            if cost + self.work > turn.to_finish {
                return Ok(Progress::Paused);
            }
            if lattice.is_whole() {
                self.work += cost;
                return Ok(Progress::Counted(()));
            }
            // It scans a byte for each ideal.
            self.work += lattice.ideals() as Work / 8;
            lattice.add_next(order, budget)?;
        }
    }

    fn count(&mut self, budget: &Budget) -> Result<Counted, Stopped> {
        let (order, lattice) = self.found.take().expect("it is an order");
        let (whole, budget) = ((&order, &lattice), &budget.less(lattice.bytes()));
        let plain = |count, headroom| Counted { headroom, ..Counted::of(count) };
        Ok(match &self.goal {
            Goal::Count | Goal::Ranges(_) | Goal::Best(_) => {
                let small = Chains::of(Saturating, whole, false, budget)?;
                if small.count < UBig::from(u128::MAX) {
                    return Ok(plain(small.count, small.headroom));
                }
                Chains::of(Exact, whole, false, budget).map(|it| plain(it.count, it.headroom))?
            }
            Goal::Remainder(ring) => {
                Chains::of(*ring, whole, false, budget).map(|it| plain(it.count, it.headroom))?
            }
            Goal::Marginals(wanted) => Counted::of_histograms(levels::histograms(
                whole,
                &self.part.widths,
                wanted,
                budget,
            )?),
            Goal::Draws { .. } => {
                let chains = Chains::of(Exact, whole, true, budget)?;
                let (count, tables) = (chains.count.clone(), chains.bytes + lattice.bytes());
                // A draw passes about half of the ideals.
                let draw_work = lattice.ideals() as Work / 2;
                let counted = Counted::with_draws(count, tables, move |rng, budget| {
                    chains.draw((&order, &lattice), rng, budget)
                });
                Counted { draw_work, ..counted }
            }
        })
    }
}

impl Method for Ideals {
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        self.build(turn, budget)?.then(|()| self.count(budget))
    }

    fn work(&self) -> Work {
        self.work
    }

    fn bytes(&self) -> Bytes {
        self.found.iter().map(|(_, lattice)| lattice.bytes()).sum()
    }
}
