//! Counts under one long sum, such as the number of mines, without letting it tie all parts
//! together.
//!
//! The component counter records the other sums as a circuit. Each node then gets a generating
//! function, in which the coefficient of z^k is the number of its solutions that add k to the long
//! sum. A knapsack is the case without other sums.

use std::sync::Arc;

use dashu_int::UBig;

use super::components::ComponentCounter;
use super::counter::Mode;
use super::method::{per_try, widened};
use super::series::CircuitSeries;
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::engines::cells::{Slack, State, Sum, System};
use crate::engines::portfolio::{Counted, Goal, Method, Progress, Turn, Work};
use crate::{Budget, Stopped};

pub struct LongSum {
    goal: Goal,
    long: Sum,
    /// `None` if there is no solution.
    others: Option<ComponentCounter>,
    /// The count of the others, once there is one.
    most: Option<UBig>,
    per_try: Work,
    work: Work,
}

/// A count, the series that it comes from, and their bytes.
type Evaluated<V> = (UBig, CircuitSeries<V>, Bytes);

impl LongSum {
    /// Whether the longest sum holds most cells, or twice as many as any other.
    pub fn stands_out(system: &System) -> bool {
        let mut lengths = Vec::from_iter(system.sums.iter().map(|sum| sum.cells.len()));
        lengths.sort_unstable();
        let (longest, next) = (lengths.pop().unwrap_or(0), lengths.pop().unwrap_or(0));
        longest >= 2 * next || 2 * longest > system.ranges.len()
    }

    /// The system has a sum.
    pub fn new(system: Arc<System>, goal: Goal) -> Self {
        let mut sums = system.sums.to_vec();
        let longest = (0..sums.len()).max_by_key(|&sum| sums[sum].cells.len());
        let long = sums.remove(longest.expect("there is a sum"));
        let others = State::new(&system).map(|state| {
            ComponentCounter::new(&System::new(state.ranges().to_vec(), sums), Mode::Circuit)
        });
        Self { goal, long, others, most: None, per_try: per_try(&system), work: 0 }
    }

    /// For other sums that have so many solutions. `None` if the turn is too short.
    fn evaluate<R: Ring>(
        &mut self,
        ring: R,
        most: &UBig,
        turn: Turn,
        budget: &Budget,
    ) -> Result<Option<Evaluated<R::Value>>, Stopped> {
        let counter = self.others.as_ref().expect("it has a circuit").counter();
        let mut series = CircuitSeries::new(&self.long, counter.residual());

        let (operations, coefficients) = series.cost(counter.circuit(), &self.goal);
        let bytes = counter.bytes() + ring.bytes(&ring.of_big(most)) * coefficients;
        budget.allow(bytes)?;
        if operations > turn.to_finish {
            return Ok(None);
        }
        self.work += operations;
        Ok(Some((series.evaluate(ring, counter.circuit(), budget)?, series, bytes)))
    }

    fn finish(
        &mut self,
        (count, series, bytes): Evaluated<UBig>,
        budget: &Budget,
    ) -> Result<Counted, Stopped> {
        let others = self.others.take().expect("it has a circuit");
        Ok(match self.goal {
            Goal::Draws => Counted::with_draws(count, bytes, move |rng, budget| {
                let counter = others.counter();
                Ok(widened(counter.residual().lift(&series.draw(
                    counter.circuit(),
                    rng,
                    budget,
                )?)))
            }),
            Goal::Marginals(_) if !count.is_zero() => {
                let (circuit, residual) = (others.counter().circuit(), others.counter().residual());
                let values = residual.ranges.iter().map(|range| range.width() as usize + 1).sum();
                budget.allow(bytes + Exact.bytes(&count) * values)?;
                let marginals = residual.distributions(series.marginals(circuit, budget)?, &count);
                Counted::with_marginals(count, marginals)
            }
            _ => Counted::of(count),
        })
    }
}

impl Method for LongSum {
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        let none = Ok(Progress::Counted(Counted::of(UBig::ZERO)));
        let Some(others) = &mut self.others else { return none };
        if self.most.is_none() {
            let most = others.advance(turn.allowance / self.per_try, budget);
            self.work = others.tries() * self.per_try;
            self.most = most?;
        }
        let Some(most) = self.most.clone() else { return Ok(Progress::Paused) };
        if most.is_zero() || Slack::of(&self.long, &others.counter().residual().ranges).least() < 0
        {
            return none;
        }
        if let Goal::Remainder(ring) = self.goal {
            let evaluated = self.evaluate(ring, &most, turn, budget)?;
            return Ok(evaluated.map(|(count, ..)| Counted::of(count)).into());
        }
        Progress::from(self.evaluate(Exact, &most, turn, budget)?)
            .then(|it| self.finish(it, budget))
    }

    fn work(&self) -> Work {
        self.work
    }

    fn bytes(&self) -> Bytes {
        self.others.iter().map(ComponentCounter::bytes).sum()
    }
}
