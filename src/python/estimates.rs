//! Estimates in a form that travels between processes, and their mean.

use std::f64::consts::LN_2;

use crate::base::estimate::Near;
use crate::{Estimate, Stopped};

/// The logarithm of an estimate, and its relative error.
pub type Plain = (f64, f64);

/// `None` if it is exact.
pub fn plain(estimate: &Estimate) -> Option<Plain> {
    estimate.near().map(|near| (near.bits, near.error))
}

/// The mean of some independent estimates of one count.
pub fn pooled(all: &[Plain]) -> Result<Estimate, Stopped> {
    let all = Vec::from_iter(all.iter().map(|&(bits, error)| Near { bits, error }));
    let sum = all.iter().copied().reduce(Near::plus).ok_or(Stopped::Unreliable)?;
    let mean = Near { bits: sum.bits - (all.len() as f64).log2(), ..sum };
    // No chance takes one twice as far as its interval reaches, so it has found or missed some mass.
    let agrees = |own: &Near| (mean.bits - own.bits).abs() * LN_2 <= 2.0 * own.error;
    all.iter().all(agrees).then(|| mean.into()).ok_or(Stopped::Unreliable)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_estimates_halve_the_error_unless_they_disagree() {
        let mean = |values: [f64; 4]| pooled(&values.map(|it| (it.log2(), 0.0398)));
        assert_eq!(mean([990.0, 1000.0, 1000.0, 1010.0]).unwrap().to_string(), "1000 ± 2.0%");
        assert_eq!(mean([990.0, 1000.0, 1000.0, 1200.0]), Err(Stopped::Unreliable));
    }
}
