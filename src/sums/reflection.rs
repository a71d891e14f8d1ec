//! Looks for a solution by reflecting a point between the integers and the space where the sums hold.
//!
//! This is Elser's "relaxed reflect-reflect" iteration. It proves nothing when it fails, but the
//! projection uses all the sums at once, so it finds solutions that learning misses.

use super::cholesky::Normal;
use super::{Range, System};
use crate::rng::Rng;
use crate::{Budget, Stopped};

/// The share of each full step that is taken.
const RELAXATION: f64 = 0.5;

/// Iterates from near `centre`, the centre of the relaxation. Every range of `system` starts at 0.
pub fn search(
    system: &System,
    centre: &[f64],
    iterations: u64,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<u8>>, Stopped> {
    let System { ranges, sums, .. } = system;
    // Cells that the relaxation keeps near a bound move less.
    let freedom =
        |(value, range): (&f64, &Range)| 0.1 + 0.9 * (2.0 * value.min(f64::from(range.high) - value)).clamp(0.0, 1.0);
    let weights: Vec<_> = centre.iter().zip(ranges).map(freedom).collect();
    let mut normal = Normal::new(system);
    normal.factor(system, &weights);
    let mut point: Vec<_> = centre.iter().map(|value| value + (rng.below(201) as f64 - 100.0) / 1000.0).collect();
    let (mut rounded, mut errors) = (vec![0; ranges.len()], vec![0.0; sums.len()]);
    // Rounding leans to the end of the ranges where most values lie.
    let mostly_low = 2.0 * centre.iter().sum::<f64>() < ranges.iter().map(|range| f64::from(range.high)).sum();
    let rounding = if mostly_low { 0.3 } else { 0.7 };
    for _ in 0..iterations {
        budget.step()?;
        for ((value, position), range) in rounded.iter_mut().zip(&point).zip(ranges) {
            *value = ((position + rounding) as u8).min(range.high);
        }
        let mut solved = true;
        for (error, sum) in errors.iter_mut().zip(sums.iter()) {
            let add = |(values, positions): (u32, f64), &cell: &usize| {
                (values + u32::from(rounded[cell]), positions + point[cell])
            };
            let (values, positions) = sum.cells.iter().fold((0, 0.0), add);
            solved &= values == sum.total;
            *error = f64::from(sum.total) - (2.0 * f64::from(values) - positions);
        }
        if solved {
            return Ok(Some(rounded));
        }
        normal.solve(&mut errors);
        for (cell, position) in point.iter_mut().enumerate() {
            let correction = weights[cell] * system.sums_of(cell).iter().map(|&sum| errors[sum]).sum::<f64>();
            *position += RELAXATION * (f64::from(rounded[cell]) - *position + correction);
        }
    }
    Ok(None)
}
