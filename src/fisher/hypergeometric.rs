//! The law of one cell, given the totals and the cells before it.

use super::logarithm::{Log, ln_binomial, ln_factorial, ln_factorials};
use crate::{Budget, Stopped};

/// A tail is cut where the rest of it is below this share of its sum.
const NEGLIGIBLE: f64 = 1e-14;

/// The number of good items among so many draws without replacement.
#[derive(Clone, Copy)]
pub struct Hypergeometric {
    pub good: u64,
    bad: u64,
    pub draws: u64,
    /// The part of each cost that does not depend on the value.
    base: Log,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Up,
    Down,
}

pub fn mode(good: u64, bad: u64, draws: u64) -> u64 {
    (u128::from(good + 1) * u128::from(draws + 1) / u128::from(good + bad + 2)) as u64
}

impl Hypergeometric {
    pub fn new(good: u64, bad: u64, draws: u64) -> Self {
        let base = ln_binomial(good + bad, draws) - ln_factorial(good) - ln_factorial(bad);
        Self { good, bad, draws, base }
    }

    pub fn least(&self) -> u64 {
        self.draws.saturating_sub(self.bad)
    }

    pub fn most(&self) -> u64 {
        self.draws.min(self.good)
    }

    pub fn mode(&self) -> u64 {
        mode(self.good, self.bad, self.draws)
    }

    /// The possible value beside `x`.
    pub fn next(&self, x: u64, direction: Direction) -> Option<u64> {
        match direction {
            Direction::Up => (x < self.most()).then(|| x + 1),
            Direction::Down => (x > self.least()).then(|| x - 1),
        }
    }

    /// The 2×2 table in which the first cell is `x`, by rows.
    #[inline]
    pub fn cells(&self, x: u64) -> [u64; 4] {
        [x, self.good - x, self.draws - x, self.bad + x - self.draws]
    }

    #[inline]
    pub fn cost(&self, x: u64) -> Log {
        self.base + ln_factorials(&self.cells(x))
    }

    /// The probability of `x` and all beyond it, as a multiple of that of `x`. The way must not lead
    /// far uphill.
    pub fn tail(&self, x: u64, direction: Direction, budget: &Budget) -> Result<f64, Stopped> {
        let [a, b, c, d] = self.cells(x).map(|count| count as i64 as f64);
        let [mut a, mut b, mut c, mut d] =
            if direction == Direction::Up { [a, b, c, d] } else { [b, a, d, c] };
        let (mut term, mut sum) = (1.0, 1.0);
        loop {
            for _ in 0..4096 {
                (a, d) = (a + 1.0, d + 1.0);
                let ratio = b * c / (a * d);
                (b, c) = (b - 1.0, c - 1.0);
                term *= ratio;
                sum += term;
                // The ratios fall, so a geometric series bounds the rest.
                if term <= NEGLIGIBLE * sum * (1.0 - ratio) {
                    return Ok(sum);
                }
            }
            budget.step()?;
        }
    }
}
