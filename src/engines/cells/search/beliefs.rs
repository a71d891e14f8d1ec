//! Estimates how likely each value of each cell is, by expectation propagation (Minka's EP).
//!
//! Each cell's few values are stood in for by a normal distribution, its *site*. Under the sums,
//! the sites then say something of each cell through all the others: its *cavity*. That weighs the
//! cell's true values, and its site is refitted to give the same mean and variance. Unlike belief
//! propagation, this is not misled by sums that overlap. The numbers only guide a search.

use super::cholesky::Normal;
use crate::engines::cells::{Sum, System};
use crate::{Budget, Stopped};

// These were tuned on planted Pinemi boards from 50×50 to 100×100.
/// The share of the way to its new fit that a site moves.
const DAMPING: f64 = 0.6;
/// The variance by which a sum may miss its total, and the least of a site.
const LEAST_VARIANCE: f64 = 1e-3;
/// The least share of a cell's posterior precision that is taken to be its site's own.
const LEAST_SHARE: f64 = 1e-9;
/// So many values are weighed on each side of the likeliest. In a wide range they are spread out.
const NODES: i64 = 8;

#[derive(Clone, Copy)]
pub struct Site {
    pub mean: f64,
    pub variance: f64,
}

impl Site {
    /// One that knows little, for a cell from 0 to `width`.
    pub fn vague(mean: f64, width: u32) -> Self {
        Self { mean, variance: widest_variance(width) / 2.0 }
    }
}

/// That of equally likely values, and of three at least.
fn widest_variance(width: u32) -> f64 {
    let width = f64::from(width.max(2));
    width * (width + 2.0) / 12.0
}

#[derive(Clone, Copy, Default)]
pub struct Belief {
    pub likeliest: u32,
    /// The chance that the cell has another value.
    pub uncertainty: f64,
}

/// Refits the sites so many times. Every range of `system` starts at 0.
pub fn refine(
    system: &System,
    sites: &mut Vec<Site>,
    iterations: usize,
    budget: &Budget,
) -> Result<Vec<Belief>, Stopped> {
    let (cells, system) = (sites.len(), &*system.equations());
    let slack_cells = system.ranges[cells..].iter();
    sites.extend(slack_cells.map(|range| Site::vague(f64::from(range.high) / 2.0, range.high)));
    let (mut normal, mut beliefs) =
        (Normal::new(system, budget)?, vec![Belief::default(); sites.len()]);
    for _ in 0..iterations {
        budget.step()?;
        let variances = Vec::from_iter(sites.iter().map(|site| site.variance));
        normal.factor(&variances, LEAST_VARIANCE, budget)?;
        let shortfall = |sum: &Sum| {
            let held = sum.terms().map(|(cell, weight)| weight as f64 * sites[cell].mean);
            sum.high as f64 - held.sum::<f64>()
        };
        let mut multipliers = Vec::from_iter(system.sums.iter().map(shortfall));
        normal.solve(&mut multipliers);
        for (cell, leverage) in normal.leverages(budget)?.into_iter().enumerate() {
            let cavity = Cavity::new(sites[cell], leverage, system.over_sums(cell, &multipliers));
            beliefs[cell] = cavity.refit(&mut sites[cell], system.ranges[cell].high);
        }
    }
    sites.truncate(cells);
    beliefs.truncate(cells);
    Ok(beliefs)
}

/// What the sums and all other sites say of one cell.
struct Cavity {
    mean: f64,
    precision: f64,
}

impl Cavity {
    fn new(site: Site, leverage: f64, pull: f64) -> Self {
        // A cell in no sum has neither leverage nor pull.
        let leverage = leverage.max(f64::MIN_POSITIVE);
        let precision = leverage / (1.0 - site.variance * leverage).max(LEAST_SHARE);
        Self { mean: site.mean + pull / leverage, precision }
    }

    /// Moment matching, for a cell from 0 to `width`.
    fn refit(&self, site: &mut Site, width: u32) -> Belief {
        let likeliest = ((self.mean + 0.5) as u32).min(width);
        let stride = ((0.5 / self.precision.sqrt()) as i64).min(i64::from(width) / NODES).max(1);
        let [below, above] = [likeliest, width - likeliest].map(|room| i64::from(room) / stride);
        let offset = self.mean - f64::from(likeliest);
        let (mut mass, mut first, mut second) = (0.0, 0.0, 0.0);
        for node in -below.min(NODES)..=above.min(NODES) {
            let distance = (node * stride) as f64;
            let odds = decay(self.precision * distance * (distance / 2.0 - offset));
            mass += odds;
            first += odds * distance;
            second += odds * distance * distance;
        }
        let shift = first / mass;
        let precision = (second / mass - shift * shift).max(0.0).recip() - self.precision;
        let variance = precision.max(widest_variance(width).recip()).recip().max(LEAST_VARIANCE);
        let mean = f64::from(likeliest) + shift + variance * self.precision * (shift - offset);
        // Huge weights can round a leverage away. A NaN would spread, and its sign is the
        // processor's choice.
        if !mean.is_finite() {
            return Belief { likeliest, uncertainty: 1.0 };
        }
        site.mean += DAMPING * (mean - site.mean);
        site.variance += DAMPING * (variance - site.variance);
        Belief { likeliest, uncertainty: 1.0 - (mass * stride as f64).recip() }
    }
}

/// Close to `exp(-x)` for x from 0, and unlike that the same on every platform.
fn decay(x: f64) -> f64 {
    (0..6).fold(1.0 + x / 64.0, |power, _| power * power).recip()
}
