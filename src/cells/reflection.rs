//! Looks for a solution by reflecting a point between the integers and the space where the sums
//! hold.
//!
//! This is Elser's "relaxed reflect-reflect" iteration, a form of Douglas-Rachford splitting. It
//! proves nothing when it fails, but the projection uses all the sums at once, so it finds
//! solutions that learning misses.

use super::cholesky::Normal;
use super::residual::Residual;
use super::{Range, System};
use crate::rng::Rng;
use crate::{Budget, Stopped};

// These were tuned on planted Pinemi boards from 30×30 to 50×50.
/// The share of each full step that is taken.
const RELAXATION: f64 = 0.5;
/// How freely a cell at a bound moves, beside one that is half a unit or more from both.
const LEAST_FREEDOM: f64 = 0.1;
/// The start lies up to this many thousandths from the centre, so that each try is a new one.
const JITTER: u64 = 100;
/// What is added before rounding down: less than a half where most values are low, else more.
const ROUNDING_WHEN_LOW: f64 = 0.3;
const ROUNDING_WHEN_HIGH: f64 = 0.7;

/// Iterates from near `centre`, the centre of the relaxation.
pub fn search(
    residual: &Residual,
    centre: &[f64],
    iterations: u64,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Stopped> {
    let system = &*residual.equations();
    let System { ranges, sums, .. } = system;
    let mut centre = residual.lower(centre);
    // The cells that take up the leeway of inequalities.
    centre.extend(ranges[centre.len()..].iter().map(|range| f64::from(range.high) / 2.0));
    // Cells that the relaxation keeps near a bound move less.
    let freedom = |(value, range): (&f64, &Range)| {
        let from_bound = value.min(f64::from(range.high) - value);
        LEAST_FREEDOM + (1.0 - LEAST_FREEDOM) * (2.0 * from_bound).clamp(0.0, 1.0)
    };
    let weights: Vec<_> = centre.iter().zip(ranges).map(freedom).collect();
    let mut normal = Normal::new(system);
    budget.allow(normal.bytes())?;
    normal.factor(system, &weights, budget)?;
    let mut jitter = || (rng.below(2 * JITTER + 1) as f64 - JITTER as f64) / 1000.0;
    let mut point: Vec<_> = centre.iter().map(|value| value + jitter()).collect();
    let (mut rounded, mut errors) = (vec![0; ranges.len()], vec![0.0; sums.len()]);
    let widths: f64 = ranges.iter().map(|range| f64::from(range.high)).sum();
    let mostly_low = 2.0 * centre.iter().sum::<f64>() < widths;
    let rounding = if mostly_low { ROUNDING_WHEN_LOW } else { ROUNDING_WHEN_HIGH };
    for _ in 0..iterations {
        budget.step()?;
        for ((value, position), range) in rounded.iter_mut().zip(&point).zip(ranges) {
            *value = ((position + rounding) as u32).min(range.high);
        }
        let mut solved = true;
        for (error, sum) in errors.iter_mut().zip(sums.iter()) {
            let add = |(values, positions): (i64, f64), (cell, weight): (usize, i64)| {
                (
                    values + weight * i64::from(rounded[cell]),
                    positions + weight as f64 * point[cell],
                )
            };
            let (values, positions) = sum.terms().fold((0, 0.0), add);
            solved &= values == sum.high;
            *error = sum.high as f64 - (2.0 * values as f64 - positions);
        }
        // The equations may lack a sum.
        if solved && residual.system.sums.iter().all(|sum| sum.is_met_by(&rounded)) {
            return Ok(Some(residual.lift(&rounded)));
        }
        normal.solve(&mut errors);
        for (cell, position) in point.iter_mut().enumerate() {
            let correction = weights[cell] * system.over_sums(cell, &errors);
            *position += RELAXATION * (f64::from(rounded[cell]) - *position + correction);
        }
    }
    Ok(None)
}
