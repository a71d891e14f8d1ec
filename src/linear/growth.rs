//! The counts of systems that grow with a size, as a strip does with its length.
//!
//! Where each system only adds variables to the one before, and constraints that have one of those,
//! a single sweep of the last counts them all. So a run of them costs what its last does.

use std::collections::VecDeque;

use super::System;
use crate::base::ring::Modular;

use crate::engines::portfolio::Work;
use crate::engines::shifted::Shifted;
use crate::engines::sweep::prefixes;
use crate::{Budget, Count, Natural, Stopped};

/// Shorter runs are not worth a plan. Each run is as long as all before it.
const FIRST_RUN: usize = 8;
/// A run ends once its systems have grown so many times.
const MAX_GROWTH: usize = 4;

#[derive(Default)]
pub struct Growth {
    /// The counts of the coming systems, as far as they are known.
    known: VecDeque<Option<Count>>,
    done: usize,
    /// What the last count of a single system took.
    work: Work,
}

impl Growth {
    /// The next count, if a sweep has given it. `coming` has the systems from that one on.
    pub fn next(
        &mut self,
        coming: impl Iterator<Item = System>,
        modulus: &Natural,
        budget: &Budget,
    ) -> Result<Option<Count>, Stopped> {
        if self.known.is_empty() && self.done >= FIRST_RUN && budget.method().is_none() {
            let swept = budget.if_it_fits(self.sweep(coming.take(self.done), modulus, budget))?;
            self.known = swept.filter(|it| !it.is_empty()).unwrap_or(vec![None; self.done]).into();
        }
        self.done += 1;
        Ok(self.known.pop_front().flatten())
    }

    /// For a system of which `next` knows nothing.
    pub fn count(
        &mut self,
        system: &System,
        modulus: &Natural,
        budget: &Budget,
    ) -> Result<Count, Stopped> {
        let count;
        (count, self.work) = system.count_with_work(modulus, budget)?;
        Ok(count)
    }

    fn sweep(
        &self,
        mut coming: impl Iterator<Item = System>,
        modulus: &Natural,
        budget: &Budget,
    ) -> Result<Vec<Option<Count>>, Stopped> {
        let Some(mut last) = coming.next() else { return Ok(Vec::new()) };
        let (mut order, most) = (Vec::from_iter(0..last.names().len()), MAX_GROWTH * last.terms());
        let mut lengths = vec![order.len()];
        while last.terms() <= most
            && let Some(next) = coming.next()
        {
            budget.step()?;
            let Some(extended) = last.extended_order(&next, &order) else { break };
            (last, order) = (next, extended);
            lengths.push(order.len());
        }
        let problem = last.linear_problem();
        let is_plain = problem.ranges.iter().all(|it| it.is_bounded() && it.low <= it.high)
            && problem.rows.iter().all(|row| !row.terms.is_empty());
        let part =
            (lengths.len() > 1 && !order.is_empty() && is_plain).then(|| Shifted::of(&problem));
        let Some(part) = part.flatten() else { return Ok(Vec::new()) };
        // If it fails, it has cost at most half of what counting each system does.
        let most = self.work.saturating_mul(lengths.len() as Work / 2);
        let room = &budget.reserve(last.bytes() + problem.working_bytes())?;
        let counts =
            prefixes::counts(&part, (&order, &lengths), (Modular::new(modulus), most), room)?;
        Ok(counts.into_iter().map(|count| Some(Count::exactly(count?).reduced(modulus))).collect())
    }
}

impl System {
    /// An order of its variables as one of a larger system's, whose new ones come last. `None` unless
    /// the constraints of that on the old variables are just its own.
    fn extended_order(&self, larger: &Self, order: &[usize]) -> Option<Vec<usize>> {
        let places = self.names().iter().map(|name| larger.names.index_of(name));
        let (places, mut is_old): (Vec<_>, _) =
            (places.collect::<Option<_>>()?, vec![false; larger.names().len()]);
        places.iter().for_each(|&place| is_old[place] = true);
        let mut old = larger.constraints().filter(|it| it.terms.iter().all(|term| is_old[term.0]));
        let is_next = |own: super::Constraint| {
            let terms = own.terms.iter().map(|&(variable, weight)| (places[variable], weight));
            old.next()
                .is_some_and(|it| it.limits() == own.limits() && terms.eq(it.terms.iter().copied()))
        };
        let is_linear = self.rules.is_empty() && larger.rules.is_empty();
        (is_linear && self.constraints().all(is_next) && old.next().is_none()).then_some(())?;
        let new = (0..is_old.len()).filter(|&variable| !is_old[variable]);
        Some(order.iter().map(|&variable| places[variable]).chain(new).collect())
    }
}
