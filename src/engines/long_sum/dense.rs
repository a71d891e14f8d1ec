//! The product as an array of all its coefficients up to the total.

use dashu_int::UBig;

use super::product::{Factor, Product};
use crate::base::ring::{Exact, Ring};
use crate::{Budget, Stopped};

/// From this lag on, whole runs of coefficients are quicker than single ones.
const LONG_LAG: usize = 16;

/// The factors from the lightest, which keeps the product short for longest. That is also the
/// order in which those of a chain give a polynomial at each step. Each has the length after it.
fn schedule(product: &Product) -> impl Iterator<Item = (Factor, u128)> {
    let mut factors = product.factors.clone();
    factors.sort_unstable();
    factors.into_iter().scan(1, |length: &mut u128, factor| {
        *length = (*length + factor.above - factor.below).min(product.total + 1);
        Some((factor, *length))
    })
}

/// How many additions it takes.
pub fn additions(product: &Product) -> u128 {
    let passes = |factor: Factor| if factor.values() == Some(2) { 1 } else { 2 };
    schedule(product).map(|(factor, length)| passes(factor) * length).fold(0, u128::saturating_add)
}

pub fn coefficients<R: Ring>(
    ring: R,
    product: &Product,
    budget: &Budget,
) -> Result<Vec<R::Value>, Stopped> {
    let mut series = Vec::with_capacity(product.total as usize + 1);
    series.push(ring.of(1));
    for (done, (factor, length)) in schedule(product).enumerate() {
        budget.step()?;
        budget.set_progress(done as f64 / product.factors.len() as f64);
        series.resize(length as usize, R::Value::default());
        if factor.values() == Some(2) {
            downwards(&mut series, factor.below, |sum, term| ring.add(sum, term));
        } else {
            // Dividing first keeps every coefficient from falling below 0.
            upwards(&mut series, factor.below, |sum, term| ring.add(sum, term));
            downwards(&mut series, factor.above, |sum, term| ring.subtract(sum, term));
        }
    }
    series.resize(product.total as usize + 1, R::Value::default());
    Ok(series)
}

/// For a geometric factor, how many solutions take each of its terms.
pub fn histogram(series: &[UBig], factor: Factor, values: usize) -> Vec<UBig> {
    let stride = usize::try_from(factor.below).unwrap_or(usize::MAX);
    let mut others = Vec::from_iter(series.iter().rev().step_by(stride).rev().cloned());
    upwards(&mut others, values as u128, |sum, term| Exact.add(sum, term));
    downwards(&mut others, 1, |sum, term| Exact.subtract(sum, term));
    others.reverse();
    others.resize(values, UBig::ZERO);
    others
}

/// Joins each coefficient with the new one `lag` below it. By adding, that divides by 1 − t^lag.
fn upwards<V>(series: &mut [V], lag: u128, join: impl Fn(&mut V, &V)) {
    let (lag, length) = (lag.min(series.len() as u128) as usize, series.len());
    match lag {
        ..LONG_LAG => (lag..length).for_each(|at| join_run(series, (at, 1), lag, &join)),
        _ => (lag..length).step_by(lag).for_each(|at| join_run(series, (at, lag), lag, &join)),
    }
}

/// Joins each coefficient with the old one `lag` below it, which multiplies by 1 ± t^lag.
fn downwards<V>(series: &mut [V], lag: u128, join: impl Fn(&mut V, &V)) {
    let (lag, length) = (lag.min(series.len() as u128) as usize, series.len());
    match lag {
        ..LONG_LAG => (lag..length).rev().for_each(|at| join_run(series, (at, 1), lag, &join)),
        _ => {
            (lag..length).step_by(lag).rev().for_each(|at| join_run(series, (at, lag), lag, &join))
        }
    }
}

#[inline(always)]
fn join_run<V>(
    series: &mut [V],
    (start, run): (usize, usize),
    lag: usize,
    join: impl Fn(&mut V, &V),
) {
    let (before, from) = series.split_at_mut(start);
    (0..run.min(from.len())).for_each(|at| join(&mut from[at], &before[start - lag + at]));
}
