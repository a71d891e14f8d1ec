//! The mean of independent runs, and whether an interval around it can be trusted.

use super::scheme::Run;
use super::witnesses::Witnesses;
use crate::base::bytes::Bytes;
use crate::base::estimate::Near;

/// Fewer runs do not show how they spread.
pub const LEAST_RUNS: usize = 32;
/// The normal quantile of 99.5%, on two sides. The runs are skewed, and they end when their spread
/// looks small enough, so that of 99% would hold less often than it says.
const QUANTILE: f64 = 2.807;
/// The most that the runs' kinship may be on average.
const MOST_KINSHIP: f64 = 1.0 / 12.0;
/// Their relative variance should be about that. It may be so many times as much.
const MOST_EXCESS: f64 = 3.0;

#[derive(Default)]
pub struct Tally {
    /// Of each run.
    bits: Vec<f64>,
    kinship: f64,
    /// Of the first runs, and of the one with the largest estimate.
    pub typical: Witnesses,
    pub heaviest: Witnesses,
    top: Option<f64>,
}

impl Tally {
    pub fn runs(&self) -> usize {
        self.bits.len()
    }

    pub fn add(&mut self, run: Run) {
        self.bits.push(run.bits);
        self.kinship += run.kinship;
        if self.runs() <= LEAST_RUNS {
            self.typical.extend(&run.witnesses);
        }
        if self.top.is_none_or(|top| run.bits > top) {
            (self.top, self.heaviest) = (Some(run.bits), run.witnesses);
        }
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::held(&self.bits) + self.typical.bytes() + self.heaviest.bytes()
    }

    /// The logarithm of the runs' mean.
    pub fn bits(&self) -> f64 {
        let top = self.top.unwrap_or_default().max(f64::MIN);
        let sum: f64 = self.bits.iter().map(|bits| (bits - top).exp2()).sum();
        top + (sum / self.runs() as f64).log2()
    }

    /// The runs' variance as a share of their mean squared, and their skewness.
    fn spread(&self) -> (f64, f64) {
        let (runs, mean) = (self.runs() as f64, self.bits());
        let deviations = self.bits.iter().map(|bits| (bits - mean).exp2() - 1.0);
        let moments =
            deviations.fold([0.0; 2], |sums, it| [sums[0] + it * it, sums[1] + it.powi(3)]);
        // Runs that differ less than their kinship says may all have missed something rare.
        let variance = (moments[0] / (runs - 1.0)).max(self.kinship / runs);
        (variance, moments[1] / runs / variance.powf(1.5))
    }

    /// Whether the runs differ by more than their particles can explain. Then the mass lies in regions
    /// between which those do not move.
    pub fn is_uneven(&self) -> bool {
        self.spread().0 > MOST_EXCESS * self.kinship / self.runs() as f64
    }

    /// `None` unless the runs are many, each has kept many ancestors, and none outweighs the rest.
    pub fn interval(&self) -> Option<Near> {
        let runs = self.runs() as f64;
        (self.runs() >= LEAST_RUNS && self.kinship <= MOST_KINSHIP * runs).then_some(())?;
        let (variance, skewness) = self.spread();
        // Cochran's rule for when a mean is normal, as Sugden, Smith and Jones have it.
        (runs >= 28.0 + 25.0 * skewness.powi(2) && !self.is_uneven()).then_some(())?;
        // The first terms of Student's quantile.
        let quantile = QUANTILE + (QUANTILE.powi(3) + QUANTILE) / (4.0 * (runs - 3.0));
        Some(Near { bits: self.bits(), error: quantile * (variance / runs).sqrt() })
    }
}
