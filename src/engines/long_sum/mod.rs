//! Counts under one sum by its generating function: dice, knapsacks, and with an order among the
//! variables, partitions.

mod dense;
mod halves;
mod meeting;
mod polynomial;
mod product;
mod sparse;
mod tilt;

use std::sync::Arc;

use dashu_int::UBig;

use super::portfolio::{Counted, Goal, Method, Progress, TUNING, Turn, Work};
use super::shifted::Shifted;
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring, Signed, allocated_bytes};
use crate::{Budget, Stopped};
use halves::Halves;
use product::Product;
use sparse::{Coefficient, Sparse};
use tilt::Tilt;

/// So many additions of words are one unit of work.
const ADDITIONS: u128 = 12;

pub struct LongSum {
    part: Arc<Shifted>,
    goal: Goal,
    /// `None` if the part is of another kind, and once it has counted.
    product: Option<Product>,
    sparse: Option<Box<dyn Coefficient>>,
    work: Work,
}

#[derive(Clone, Copy)]
enum Tables {
    Dense,
    Halves,
}

impl LongSum {
    pub fn suits(part: &Shifted, goal: &Goal) -> bool {
        Product::of(part).is_some_and(|it| !it.has_chains() || !matches!(goal, Goal::Ranges(_)))
    }

    pub fn new(part: Arc<Shifted>, goal: Goal) -> Self {
        Self { product: Product::of(&part), part, goal, sparse: None, work: 0 }
    }

    /// The work and the memory of the dense product.
    fn dense_cost(&self, product: &Product) -> (Work, Bytes) {
        // No coefficient is more than the box has points, or than the ways to share the total out.
        let in_box = self.part.widths.iter().map(|width| (width + 1).ilog2() as usize + 1).sum();
        let length = usize::try_from(product.total + 1).unwrap_or(usize::MAX);
        let bits = usize::min(in_box, length.saturating_add(self.part.len()));
        let (each, additions) = match self.part.ring(&self.goal) {
            Some(_) => (Bytes::of::<u64>(1), dense::additions(product)),
            None => {
                let by_lags = dense::lags(product)
                    .map(|it| dense::PER_LAG * (it.len() + 1) as u128 * length as u128);
                let additions = by_lags.unwrap_or_else(|| dense::additions(product));
                (
                    Bytes::of::<UBig>(1) + allocated_bytes(bits),
                    additions.saturating_mul(8 + bits as u128 / 128),
                )
            }
        };
        let (work, copies) =
            (additions / ADDITIONS, if self.goal.wanted().is_some() { 3 } else { 2 });
        (work.try_into().unwrap_or(Work::MAX), each * length * copies)
    }

    /// The least work that tables save the goal. Draws are quick without them if many sums are equal.
    fn saving(&self, tables: Tables) -> Work {
        let (part, each) =
            (&self.part, TUNING.recount + TUNING.reading(self.part.len(), self.part.terms()));
        let widths = part.widths.iter().zip(self.goal.wanted().unwrap_or(&[])).filter(|it| *it.1);
        let recounts =
            widths.map(|(width, _)| (width + 1).saturating_mul(each)).fold(0, Work::saturating_add);
        match (&self.goal, tables) {
            (Goal::Ranges(_), _) | (Goal::Draws { .. } | Goal::Marginals(_), Tables::Halves) => {
                Work::MAX
            }
            _ => recounts,
        }
    }

    /// The cheapest tables that fit, and their work.
    fn tables(&self, product: &Product, budget: &Budget) -> Option<(Work, Tables)> {
        let dense = Some((self.dense_cost(product), Tables::Dense));
        let is_wanted =
            !matches!(self.goal, Goal::Count | Goal::Remainder(_)) && product.is_scattered();
        let halves = is_wanted.then(|| (Halves::cost(&self.part), Tables::Halves));
        let fitting = dense.into_iter().chain(halves).filter(|it| it.0.1 <= budget.max_memory());
        fitting.map(|((work, _), tables)| (work, tables)).min_by_key(|it| it.0)
    }

    /// A turn of the sparse product, which leaves the rest to tables that would take less work.
    fn sparsely(
        &mut self,
        product: &Product,
        tables: Option<Work>,
        turn: Turn,
        budget: &Budget,
    ) -> Result<Option<UBig>, Stopped> {
        let sparse = self.sparse.get_or_insert_with(|| match self.part.ring(&self.goal) {
            Some(ring) if u64::try_from(product.total).is_ok() => {
                Box::new(Sparse::<_, u64>::new(ring, product))
            }
            _ => Box::new(Sparse::<_, u128>::new(Signed, product)),
        });
        let to_finish =
            turn.to_finish.min(tables.map_or(Work::MAX, |it| it.saturating_add(self.work)));
        match sparse.advance(&mut self.work, Turn { to_finish, ..turn }, budget) {
            Err(Stopped::Memory | Stopped::OutOfReach) if tables.is_some() => Ok(None),
            count => count,
        }
    }

    fn by_halves(&self, product: &Product, budget: &Budget) -> Result<Counted, Stopped> {
        let halves = Halves::new(self.part.clone(), product, budget)?;
        if self.goal.wanted().is_some() {
            return halves.histograms(budget).map(Counted::of_histograms);
        }
        let (running, bytes) = (halves.running(), Halves::cost(&self.part).1);
        let count = running[running.len() - 1].into();
        Ok(Counted::with_draws(count, bytes, move |rng, _| Ok(halves.draw(&running, rng))))
    }

    fn densely(&self, product: &Product, budget: &Budget) -> Result<Counted, Stopped> {
        if let Some(ring) = self.part.ring(&self.goal) {
            let series = dense::coefficients(ring, product, budget)?;
            return Ok(Counted::of(ring.to_big(series[series.len() - 1])));
        }
        let series = match dense::lags(product) {
            Some(lags) => dense::recurrence(&lags, product.total as usize, budget)?,
            None => dense::coefficients(Exact, product, budget)?,
        };
        let count = series[series.len() - 1].clone();
        let Some(wanted) = self.goal.wanted() else { return Ok(Counted::of(count)) };
        if product.has_chains() {
            return Ok(Counted::of(count));
        }
        let sizes = self
            .part
            .widths
            .iter()
            .zip(wanted.iter())
            .map(|(&it, &is_wanted)| (it as usize + 1) * usize::from(is_wanted));
        budget.allow(
            Exact.bytes(&count) * (sizes.clone().fold(2 * series.len(), usize::saturating_add)),
        )?;
        let histogram = |(variable, values): (usize, usize)| {
            budget.step()?;
            let mut counts = if values > 0 {
                dense::histogram(&series, product.factors[variable], values)
            } else {
                Vec::new()
            };
            if product.terms[variable].1 < 0 {
                counts.reverse();
            }
            Ok(counts)
        };
        sizes.enumerate().map(histogram).collect::<Result<_, _>>().map(Counted::of_histograms)
    }

    /// By tilting, unless a count for each variable would be quicker.
    fn with_draws(&self, product: Product, count: UBig) -> Counted {
        let tilt = Tilt::new(self.part.clone(), product, &count);
        match tilt.work / self.part.len() as Work > self.work + TUNING.recount {
            true => Counted::of(count),
            false => {
                Counted::with_draws(count, Bytes::ZERO, move |rng, budget| tilt.draw(rng, budget))
            }
        }
    }
}

impl Method for LongSum {
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        let Some(product) = self.product.take() else { return Ok(Progress::Unsuited) };
        let tables = self.tables(&product, budget);
        let is_worth_waiting = |&(work, tables): &(Work, Tables)| {
            work <= turn.allowance || !product.has_chains() && work <= self.saving(tables)
        };
        let counted = match tables {
            None if matches!(self.goal, Goal::Ranges(_)) => return Ok(Progress::Unsuited),
            Some(tables) if is_worth_waiting(&tables) => None,
            _ => self
                .sparsely(&product, tables.map(|(work, _)| work), turn, budget)?
                .map(Counted::of),
        };
        let counted = match (counted, tables) {
            (None, Some((work, tables))) if self.work.saturating_add(work) <= turn.to_finish => {
                (self.work, self.sparse) = (self.work + work, None);
                Some(match tables {
                    Tables::Dense => self.densely(&product, budget)?,
                    Tables::Halves => self.by_halves(&product, budget)?,
                })
            }
            (counted, _) => counted,
        };
        Ok(match counted {
            Some(Counted { count, draw: None, .. })
                if matches!(self.goal, Goal::Draws { .. }) && !count.is_zero() =>
            {
                Progress::Counted(self.with_draws(product, count))
            }
            Some(counted) => Progress::Counted(counted),
            None => {
                self.product = Some(product);
                Progress::Paused
            }
        })
    }

    fn work(&self) -> Work {
        self.work
    }

    fn bytes(&self) -> Bytes {
        self.sparse.iter().map(|sparse| sparse.bytes()).sum()
    }
}

#[cfg(test)]
mod tests;
