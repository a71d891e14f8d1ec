//! The linear relaxation: what all the sums together force, even if cells may hold fractions.
//!
//! Learned clauses cannot add sums up, and on large boards that is what matters: most cells are at
//! a bound in every fractional solution. A primal-dual interior-point method finds Farkas
//! multipliers for the sums that show it. They are rounded and the combined sum is applied in
//! integers, so rounding errors can make it weaker but never wrong.

use super::cholesky::Normal;
use crate::engines::cells::residual::Residual;
use crate::engines::cells::{Range, State, Sum, System};
use crate::{Budget, Stopped};

/// With fewer cells than this, search is usually done before the relaxation is.
const WORTHWHILE: usize = 200;
/// The gap closes in 10 to 25 iterations on Pinemi boards.
const MAX_ITERATIONS: usize = 40;
/// Each iteration aims at this fraction of the gap, and of the sums' errors.
const SHRINK: f64 = 0.15;
/// Once the whole gap is this small, the multipliers force all that they ever will.
const FINAL_GAP: f64 = 0.002;
/// A step goes at most this far towards the nearest bound, so that the point stays inside.
const TO_BOUNDARY: f64 = 0.95;
/// The largest multiplier is rounded to this, so that any combination stays far within 128 bits.
const PRECISION: f64 = (1u64 << 44) as f64;

/// A cell in more sums than this makes the factor dense.
const MAX_SUMS: usize = 200;

/// Narrows `state` if it is large enough for that to pay. False if there is no solution.
pub fn tighten_if_large(state: &mut State, budget: &Budget) -> Result<bool, Stopped> {
    let sums = (0..state.ranges().len()).map(|cell| state.system().sums_of(cell).len());
    Ok(sums.len() < WORTHWHILE || sums.max() > Some(MAX_SUMS) || tighten(state, budget)?.is_some())
}

/// Narrows `state` by the relaxation. Returns a fractional value for each cell, near the centre of
/// all fractional solutions, or `None` if there is no solution.
pub fn tighten(state: &mut State, budget: &Budget) -> Result<Option<Vec<f64>>, Stopped> {
    let residual = Residual::of(state);
    let equations = residual.system.equations();
    let mut point = Point::new(&equations);
    let mut normal = Normal::new(&equations, budget)?;
    let mut ranges = equations.ranges.clone();
    for _ in 0..MAX_ITERATIONS {
        budget.step()?;
        let gap = point.improve(&equations, &mut normal, budget)?;
        if !narrow(&equations, &point.multipliers, &mut ranges) {
            return Ok(None);
        }
        if gap.is_nan() || gap < FINAL_GAP {
            break;
        }
    }
    let mut centre: Vec<_> = residual.ranges.iter().map(|range| f64::from(range.low)).collect();
    for ((&cell, range), side) in residual.cells.iter().zip(ranges).zip(&point.sides) {
        centre[cell] += side[0].room;
        let low = residual.ranges[cell].low;
        if !state.restrict(cell, Range { low: low + range.low, high: low + range.high }) {
            return Ok(None);
        }
    }
    Ok(Some(centre))
}

/// A cell's distance from one of its bounds, and that bound's dual price.
#[derive(Clone, Copy)]
struct Side {
    room: f64,
    price: f64,
}

/// A primal and dual point. Its rooms and prices stay positive; the sums hold only in the limit.
struct Point {
    /// Below and above.
    sides: Vec<[Side; 2]>,
    multipliers: Vec<f64>,
}

impl Point {
    fn new(system: &System) -> Self {
        let middle = |range: &Range| [Side { room: f64::from(range.high) / 2.0, price: 1.0 }; 2];
        Self {
            sides: system.ranges.iter().map(middle).collect(),
            multipliers: vec![0.0; system.sums.len()],
        }
    }

    fn gap(&self) -> f64 {
        self.sides.iter().flatten().map(|side| side.room * side.price).sum()
    }

    /// Takes one Newton step towards the central path, and returns the new gap.
    fn improve(
        &mut self,
        system: &System,
        normal: &mut Normal,
        budget: &Budget,
    ) -> Result<f64, Stopped> {
        let target = SHRINK * self.gap() / (2 * self.sides.len().max(1)) as f64;
        let pull = |side: Side| target / side.room - side.price;
        let weight =
            |[low, high]: &[Side; 2]| 1.0 / (low.price / low.room + high.price / high.room);
        let weights: Vec<_> = self.sides.iter().map(weight).collect();
        let drift = |(&[low, high], weight): (&[Side; 2], &f64)| weight * (pull(low) - pull(high));
        let drifts: Vec<_> = self.sides.iter().zip(&weights).map(drift).collect();
        let shortfall = |sum: &Sum| {
            let (mut held, mut drift) = (0.0, 0.0);
            for (cell, weight) in sum.terms() {
                held += weight as f64 * self.sides[cell][0].room;
                drift += weight as f64 * drifts[cell];
            }
            (1.0 - SHRINK) * (sum.high as f64 - held) - drift
        };
        let mut multipliers: Vec<_> = system.sums.iter().map(shortfall).collect();
        normal.factor(&weights, 0.0, budget)?;
        normal.solve(&mut multipliers);

        let change = |(cell, &[low, high]): (usize, &[Side; 2])| {
            let rise = drifts[cell] + weights[cell] * system.over_sums(cell, &multipliers);
            let moved = |side: Side, room: f64| Side {
                room,
                price: pull(side) - side.price * room / side.room,
            };
            [moved(low, rise), moved(high, -rise)]
        };
        let changes: Vec<_> = self.sides.iter().enumerate().map(change).collect();
        // The ratio test.
        let longest = |of: fn(&Side) -> f64| {
            let pairs = self.sides.iter().flatten().zip(changes.iter().flatten());
            let steepest = pairs.map(|(side, change)| -of(change) / of(side)).fold(0.0, f64::max);
            1.0 / (steepest / TO_BOUNDARY).max(1.0)
        };
        let (primal, dual) = (longest(|side| side.room), longest(|side| side.price));
        for (side, change) in self.sides.iter_mut().flatten().zip(changes.iter().flatten()) {
            side.room += primal * change.room;
            side.price += dual * change.price;
        }
        for (multiplier, change) in self.multipliers.iter_mut().zip(multipliers) {
            *multiplier += dual * change;
        }
        Ok(self.gap())
    }
}

/// Applies the bounds of the sums' combination with these multipliers, exactly. False if it cannot
/// be met.
fn narrow(system: &System, multipliers: &[f64], ranges: &mut [Range]) -> bool {
    let largest = multipliers.iter().map(|value| value.abs()).fold(f64::MIN_POSITIVE, f64::max);
    let round = |multiplier: &f64| i128::from((-multiplier * (PRECISION / largest)) as i64);
    let rounded: Vec<_> = multipliers.iter().map(round).collect();
    let factor =
        |cell| system.terms_of(cell).map(|(sum, weight)| i128::from(weight) * rounded[sum]).sum();
    let factors: Vec<i128> = (0..ranges.len()).map(factor).collect();
    let totals = system.sums.iter().map(|sum| i128::from(sum.high));
    let total: i128 = totals.zip(&rounded).map(|(total, multiplier)| total * multiplier).sum();
    let least = |(range, &factor): (&Range, &i128)| {
        factor * i128::from(if factor > 0 { range.low } else { range.high })
    };
    let spare = total - ranges.iter().zip(&factors).map(least).sum::<i128>();
    if spare < 0 {
        return false;
    }
    for (range, factor) in ranges.iter_mut().zip(factors) {
        if factor.abs() * i128::from(range.width()) > spare {
            let width = (spare / factor.abs()) as u32;
            if factor > 0 { range.high = range.low + width } else { range.low = range.high - width }
        }
    }
    true
}
