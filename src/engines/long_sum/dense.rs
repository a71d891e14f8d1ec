//! The product as an array of all its coefficients up to the total.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::product::{Factor, Product};
use crate::base::ring::{Exact, Ring};
use crate::{Budget, Stopped};

/// From this lag on, whole runs of coefficients are quicker than single ones.
const LONG_LAG: usize = 16;
/// What the recurrence takes for each lag and coefficient, in additions.
pub const PER_LAG: u128 = 8;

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

/// For each power of t, how many more factors divide by 1 less that power than multiply by it. `None`
/// unless they are so few that the `recurrence` is the quicker way.
pub fn lags(product: &Product) -> Option<Vec<(usize, i128)>> {
    let mut lags = BTreeMap::<u128, i128>::new();
    for (lag, times) in product.factors.iter().flat_map(|it| [(it.below, 1), (it.above, -1)]) {
        *lags.entry(lag).or_default() += times;
    }
    lags.retain(|&lag, times| lag <= product.total && *times != 0);
    let is_quick =
        (PER_LAG * (lags.len() as u128 + 1)).saturating_mul(product.total + 1) < additions(product);
    (is_quick && lags.keys().sum::<u128>() <= product.total)
        .then(|| lags.into_iter().map(|it| (it.0 as usize, it.1)).collect())
}

/// The same coefficients from the logarithmic derivative, at a cost that equal factors do not add to.
pub fn recurrence(
    lags: &[(usize, i128)],
    total: usize,
    budget: &Budget,
) -> Result<Vec<UBig>, Stopped> {
    let mut series = Vec::with_capacity(total + 1);
    series.push(UBig::ONE);
    // For each lag and remainder, the sum of the earlier coefficients with that remainder.
    let mut sums = Vec::from_iter(lags.iter().map(|&(lag, _)| vec![UBig::ZERO; lag]));
    for power in 1..=total {
        budget.step()?;
        budget.set_progress(power as f64 / total as f64);
        let mut signed = [UBig::ZERO, UBig::ZERO];
        for (&(lag, times), sums) in lags.iter().zip(&mut sums).filter(|it| it.0.0 <= power) {
            sums[power % lag] += &series[power - lag];
            signed[usize::from(times < 0)] +=
                &sums[power % lag] * (times.unsigned_abs() * lag as u128);
        }
        let [plus, minus] = signed;
        series.push((plus - minus) / power);
    }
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
