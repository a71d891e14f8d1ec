//! Counts under one long sum, such as the number of mines, without letting it tie all parts
//! together.
//!
//! The counter traces the other sums. Each node of that circuit then gets a generating function,
//! in which the coefficient of z^k is the number of its solutions that add k to the long sum. A
//! knapsack is the case without other sums.

use dashu_int::UBig;

use super::components::ComponentCounter;
use super::counter::Goal;
use super::series::CircuitSeries;
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::base::rng::Rng;
use crate::engines::cells::{State, Sum, System};
use crate::{Budget, Distribution, Stopped};

/// A count that can pause.
pub struct LongSumCounter {
    long: Sum,
    others: ComponentCounter,
    /// The count of the others, once there is one.
    traced: Option<UBig>,
    series: Option<CircuitSeries>,
    series_bytes: Bytes,
}

impl LongSumCounter {
    /// The sum that stands out, if one does: it holds most cells, or twice as many as any other.
    pub fn long_sum(system: &System) -> Option<usize> {
        let length = |sum: usize| system.sums[sum].cells.len();
        let longest = (0..system.sums.len()).max_by_key(|&sum| length(sum))?;
        let others = (0..system.sums.len()).filter(|&sum| sum != longest);
        let next = others.map(length).fold(0, usize::max);
        (length(longest) >= 2 * next || 2 * length(longest) > system.ranges.len())
            .then_some(longest)
    }

    /// One sum must stand out.
    pub fn new(state: &State) -> Self {
        let mut sums = state.system().sums.to_vec();
        let long = sums.remove(Self::long_sum(state.system()).expect("a sum stands out"));
        let others =
            ComponentCounter::new(&System::new(state.ranges().to_vec(), sums), Goal::Circuit);
        Self { long, others, traced: None, series: None, series_bytes: Bytes::ZERO }
    }

    pub fn bytes(&self) -> Bytes {
        self.others.bytes() + self.series_bytes
    }

    /// The count, unless that takes more than so many tries of a value, or operations on
    /// coefficients.
    pub fn advance(
        &mut self,
        tries: u64,
        operations: u64,
        budget: &Budget,
    ) -> Result<Option<UBig>, Stopped> {
        if self.traced.is_none() {
            self.traced = self.others.advance(tries, budget)?;
        }
        let Some(most) = self.traced.as_ref().filter(|count| !count.is_zero()) else {
            return Ok(self.traced.clone());
        };
        let counter = self.others.counter();
        let Some(mut series) = CircuitSeries::new(&self.long, counter.residual()) else {
            return Ok(Some(UBig::ZERO));
        };
        let (needed, coefficients) = series.cost(counter.circuit());
        let bytes = Exact.bytes(most) * coefficients;
        budget.allow(self.others.bytes() + bytes)?;
        if needed > operations {
            return Ok(None);
        }
        let count = series.evaluate(counter.circuit(), budget)?;
        (self.series, self.series_bytes) = (Some(series), bytes);
        Ok(Some(count))
    }

    /// Each cell's marginals, once it has this count above 0.
    pub fn marginals(&self, count: &UBig, budget: &Budget) -> Result<Vec<Distribution>, Stopped> {
        let (counter, series) =
            (self.others.counter(), self.series.as_ref().expect("it has counted"));
        let values: usize =
            counter.residual().ranges.iter().map(|range| range.width() as usize + 1).sum();
        budget.allow(self.bytes() + Exact.bytes(count) * values)?;
        Ok(counter.residual().distributions(series.marginals(counter.circuit(), budget)?, count))
    }

    /// A uniformly drawn solution, once it has a count above 0.
    pub fn draw(&self, rng: &mut Rng, budget: &Budget) -> Result<Vec<u32>, Stopped> {
        let (counter, series) =
            (self.others.counter(), self.series.as_ref().expect("it has counted"));
        Ok(counter.residual().lift(&series.draw(counter.circuit(), rng, budget)?))
    }
}
