//! The p-value by Monte Carlo, with its interval.

use std::fmt;

use super::draw::Dealer;
use super::logarithm::{ln_binomial, to_float};
use super::margins::Margins;
use crate::base::rng::Rng;
use crate::{Budget, Stopped};

/// The interval is widest at p = 0.5, where so many draws make it 0.0082.
const DRAWS: u64 = 100_000;

/// A p-value from random tables. It prints as
/// `0.78311 (99% interval 0.77973 to 0.78646, 100000 draws)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sampled {
    /// The share of the tables that are no likelier than the observed one. That is taken as one
    /// more draw, so the share is never 0.
    pub p: f64,
    /// The lower end of Clopper and Pearson's interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// How many tables were drawn.
    pub draws: u64,
}

impl Sampled {
    /// The interval holds the exact p-value with at least this probability, whatever that is.
    pub const CONFIDENCE: f64 = 0.99;
}

impl fmt::Display for Sampled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { p, low, high, draws } = self;
        let (low, high) = ((low * 1e5).floor() / 1e5, (high * 1e5).ceil() / 1e5);
        write!(f, "{p:.5} (99% interval {low:.5} to {high:.5}, {draws} draws)")
    }
}

pub fn estimate(margins: &Margins, seed: u64, budget: &Budget) -> Result<Sampled, Stopped> {
    let (mut dealer, mut rng, mut hits) = (Dealer::new(margins, budget)?, Rng::new(seed), 0);
    for draw in 0..DRAWS {
        budget.set_progress(draw as f64 / DRAWS as f64);
        hits += u64::from(dealer.cost_of_next(&mut rng, budget)? >= margins.threshold);
    }
    let p = (hits + 1) as f64 / (DRAWS + 1) as f64;
    Ok(Sampled { p, low: lower_end(hits), high: 1.0 - lower_end(DRAWS - hits), draws: DRAWS })
}

/// The p at which so many hits or more have half of the probability that the interval leaves out.
fn lower_end(hits: u64) -> f64 {
    let (mut low, mut high) = (0.0, hits as f64 / DRAWS as f64);
    let ways = to_float(ln_binomial(DRAWS, hits));
    while high - low > 1e-9 * high {
        let p = f64::midpoint(low, high);
        let mut term = (ways + hits as f64 * p.ln() + (DRAWS - hits) as f64 * (-p).ln_1p()).exp();
        let (mut tail, mut k) = (0.0, hits);
        while term > 1e-18 {
            tail += term;
            term *= (DRAWS - k) as f64 / (k + 1) as f64 * p / (1.0 - p);
            k += 1;
        }
        *(if tail < (1.0 - Sampled::CONFIDENCE) / 2.0 { &mut low } else { &mut high }) = p;
    }
    low
}
