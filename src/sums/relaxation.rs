//! The linear relaxation: what all the sums together force, even if cells may hold fractions.
//!
//! Learned clauses cannot add sums up, and on large boards that is what matters: most cells are at
//! a bound in every fractional solution. An interior-point method finds multipliers for the sums that
//! show it. They are rounded and the combined sum is applied in integers, so rounding errors can make
//! it weaker but never wrong.

use super::cholesky::Normal;
use super::residual::Residual;
use super::{Range, State, System};
use crate::{Budget, Stopped};

/// With fewer cells than this, search is usually done before the relaxation is.
pub const WORTHWHILE: usize = 200;
const MAX_ITERATIONS: usize = 40;
/// Each iteration aims at this fraction of the gap, and of the sums' errors.
const SHRINK: f64 = 0.15;
/// Once the whole gap is this small, the multipliers force all that they ever will.
const FINAL_GAP: f64 = 0.002;

/// Narrows `state` by the relaxation. Returns a fractional value for each cell, near the centre of
/// all fractional solutions, or `None` if there is no solution.
pub fn tighten(state: &mut State, budget: &Budget) -> Result<Option<Vec<f64>>, Stopped> {
    let residual = Residual::of(state);
    let mut point = Point::new(&residual.system);
    let mut normal = Normal::new(&residual.system);
    budget.allow(normal.bytes())?;
    let mut ranges = residual.system.ranges.clone();
    for _ in 0..MAX_ITERATIONS {
        budget.step()?;
        let gap = point.improve(&residual.system, &mut normal);
        if !narrow(&residual.system, &point.multipliers, &mut ranges) {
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
        Self { sides: system.ranges.iter().map(middle).collect(), multipliers: vec![0.0; system.sums.len()] }
    }

    fn gap(&self) -> f64 {
        self.sides.iter().flatten().map(|side| side.room * side.price).sum()
    }

    /// Takes one Newton step towards the central path, and returns the new gap.
    fn improve(&mut self, system: &System, normal: &mut Normal) -> f64 {
        let target = SHRINK * self.gap() / (2 * self.sides.len().max(1)) as f64;
        let pull = |side: Side| target / side.room - side.price;
        let weights: Vec<_> =
            self.sides.iter().map(|[low, high]| 1.0 / (low.price / low.room + high.price / high.room)).collect();
        let drifts: Vec<_> =
            self.sides.iter().zip(&weights).map(|(&[low, high], weight)| weight * (pull(low) - pull(high))).collect();
        let shortfall = |sum: &super::Sum| {
            let add = |of: &dyn Fn(usize) -> f64| sum.cells.iter().map(|&cell| of(cell)).sum::<f64>();
            (1.0 - SHRINK) * (f64::from(sum.total) - add(&|cell| self.sides[cell][0].room)) - add(&|cell| drifts[cell])
        };
        let mut multipliers: Vec<_> = system.sums.iter().map(shortfall).collect();
        normal.factor(system, &weights);
        normal.solve(&mut multipliers);

        let change = |(cell, &[low, high]): (usize, &[Side; 2])| {
            let rise =
                drifts[cell] + weights[cell] * system.sums_of(cell).iter().map(|&sum| multipliers[sum]).sum::<f64>();
            [(low, rise), (high, -rise)]
                .map(|(side, room)| Side { room, price: pull(side) - side.price * room / side.room })
        };
        let changes: Vec<_> = self.sides.iter().enumerate().map(change).collect();
        let longest = |of: fn(&Side) -> f64| {
            let shrinking =
                self.sides.iter().flatten().zip(changes.iter().flatten()).map(|(side, change)| -of(change) / of(side));
            1.0 / (shrinking.fold(0.0, f64::max) / 0.95).max(1.0)
        };
        let (primal, dual) = (longest(|side| side.room), longest(|side| side.price));
        for (side, change) in self.sides.iter_mut().flatten().zip(changes.iter().flatten()) {
            *side = Side { room: side.room + primal * change.room, price: side.price + dual * change.price };
        }
        self.multipliers.iter_mut().zip(multipliers).for_each(|(multiplier, change)| *multiplier += dual * change);
        self.gap()
    }
}

/// Applies the bounds of the sums' combination with these multipliers, exactly. False if it cannot be met.
fn narrow(system: &System, multipliers: &[f64], ranges: &mut [Range]) -> bool {
    let scale =
        (1u64 << 44) as f64 / multipliers.iter().fold(f64::MIN_POSITIVE, |most, multiplier| most.max(multiplier.abs()));
    let rounded: Vec<_> = multipliers.iter().map(|multiplier| i128::from((-multiplier * scale) as i64)).collect();
    let factors: Vec<i128> =
        (0..ranges.len()).map(|cell| system.sums_of(cell).iter().map(|&sum| rounded[sum]).sum()).collect();
    let total: i128 =
        system.sums.iter().zip(&rounded).map(|(sum, multiplier)| i128::from(sum.total) * multiplier).sum();
    let least =
        |(range, &factor): (&Range, &i128)| factor * i128::from(if factor > 0 { range.low } else { range.high });
    let spare = total - ranges.iter().zip(&factors).map(least).sum::<i128>();
    for (range, factor) in ranges.iter_mut().zip(factors).filter(|_| spare >= 0) {
        if factor.abs() * i128::from(range.width()) > spare {
            let width = (spare / factor.abs()) as u8;
            if factor > 0 { range.high = range.low + width } else { range.low = range.high - width }
        }
    }
    spare >= 0
}
