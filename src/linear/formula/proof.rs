//! A period and a threshold that follow from the shape of the constraints, without a walk.
//!
//! A *circuit* is a least set of constraints that depend on each other, such as a cycle of differences.
//! The count is one quasi-polynomial wherever no circuit's weighted sum of constants changes its sign
//! (Sturmfels, "On vector partition functions"), and the circuits' weights give it a period. Such a
//! sum has a whole slope, so if it is W at n = t, its sign is settled beyond n = t + |W|.

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use super::error::{Miss, within_limits};
use super::family::Family;
use crate::base::bytes::Bytes;
use crate::base::numbers::lcm;
use crate::base::polynomial::Tail;
use crate::engines::graph::{Edge, heaviest_cycle};
use crate::engines::polytope::lattice::Lattice;
use crate::engines::polytope::problem::{Range, Row};
use crate::linear::blocks::two_colouring;
use crate::linear::differences::as_scaled;
use crate::linear::part::Prepared;
use crate::linear::plan::Planned;
use crate::{Budget, Stopped};

/// No number of a side is larger, so that sums of many fit.
const MAX_NUMBER: u128 = 1 << 90;

/// With more hyperplanes from its choices, it has too many variables for a formula.
const MAX_HYPERPLANES: usize = 100_000;

/// What the shape proves. The count is infinite or a quasi-polynomial for each remainder.
#[derive(Clone, Copy)]
pub struct Proof {
    pub from: i64,
    pub period: u64,
    pub degree: usize,
    /// Whether the values with a solution form an interval. They do for differences without a choice or
    /// a period, and where nothing depends on the parameter.
    pub is_interval: bool,
    /// Whether the polytope of the slopes is known to have full dimension.
    pub is_solid: bool,
    /// How much every range gains with each step, if nothing else changes but a common shift.
    pub widening: Option<i128>,
}

impl Proof {
    pub fn tail(self) -> Result<Tail, Miss> {
        within_limits(self.from, self.period.into(), self.degree)
    }
}

/// `scale` times some terms without a common factor is at most `constant` + `slope` × n, give or take
/// the `swing` of the variables that do not grow.
struct Side {
    terms: Vec<(usize, i64)>,
    scale: u64,
    constant: i128,
    slope: i128,
    swing: i128,
}

impl Side {
    /// Those of a row, unless a number is too large. A variable within bounded `ranges` counts as a constant.
    fn of(row: &Row, family: &Family, ranges: &[Range], sides: &mut Vec<Self>) -> Option<()> {
        let (mut terms, mut centre, mut swing) = (Vec::new(), 0i128, 0i128);
        for &(variable, weight) in row.terms.iter().filter(|term| term.0 != family.parameter) {
            match ranges.get(variable).filter(|range| range.is_bounded()) {
                Some(range) => {
                    centre = centre.checked_add(i128::from(weight) * i128::from(range.low))?;
                    swing =
                        swing.checked_add(i128::from(weight.abs()) * i128::from(range.width()))?;
                }
                None => terms.push((variable, weight)),
            }
        }
        let slope = -family.weight(row);
        let common = terms.iter().map(|term| term.1.unsigned_abs()).reduce(Gcd::gcd);
        let Some(common) = common.or((slope != 0).then_some(slope.unsigned_abs())) else {
            return Some(());
        };
        // Among integers, a factor that the slope shares can be divided out.
        let shared = common.gcd(slope.unsigned_abs());
        let swing = (swing as u128).div_ceil(shared.into()) as i128;
        for (limit, sign) in row.limits.iter().zip([-1i64, 1]) {
            let Some(limit) = limit else { continue };
            let constant = i128::try_from((limit - centre) * sign).ok()?.div_euclid(shared.into());
            let terms =
                terms.iter().map(|&(it, weight)| (it, sign * weight / common as i64)).collect();
            let slope = (sign * slope / shared as i64).into();
            sides.push(Self { terms, scale: common / shared, constant, slope, swing });
        }
        Some(())
    }

    fn at(&self, value: i64) -> Option<i128> {
        let weight = self.slope.checked_mul(value.into())?.checked_add(self.constant)?;
        (weight.unsigned_abs() < MAX_NUMBER).then_some(weight)
    }
}

/// The sides of some rows over their common scale, and that. `None` if a number is too large.
fn sides(rows: &[Row], family: &Family, ranges: &[Range]) -> Option<(Vec<Side>, u64)> {
    let mut sides = Vec::new();
    rows.iter().try_for_each(|row| Side::of(row, family, ranges, &mut sides))?;
    let common = common_multiple(sides.iter().map(|side| side.scale))?;
    for Side { scale, constant, slope, swing, .. } in &mut sides {
        for number in [constant, slope, swing] {
            *number = number
                .checked_mul((common / *scale).into())
                .filter(|it| it.unsigned_abs() < MAX_NUMBER)?;
        }
    }
    Some((sides, common))
}

fn common_multiple(mut numbers: impl Iterator<Item = u64>) -> Option<u64> {
    numbers.try_fold(1, |all: u64, it| lcm(all.into(), &UBig::from(it)).try_into().ok())
}

/// A common multiple of the weights in any circuit, and the greatest of those, for the shapes where
/// they are known.
fn circuit_weights(sides: &[Side], variables: usize) -> Option<(u64, u64)> {
    // A bound on one variable is in every shape, and so is a second limit on a sum.
    let upright = |side: &Side| {
        Vec::from_iter(side.terms.iter().map(|it| (it.0, it.1 * side.terms[0].1.signum())))
    };
    let mut sums = Vec::from_iter(sides.iter().filter(|side| side.terms.len() > 1).map(upright));
    sums.sort_unstable();
    sums.dedup();
    let weights = || sums.iter().flatten().map(|term| term.1.unsigned_abs());
    if sums.len() <= 1 {
        return Some((common_multiple(weights())?, weights().fold(1, u64::max)));
    }
    weights().all(|weight| weight == 1).then_some(())?;
    let is_run = |sum: &Vec<(usize, i64)>| sum.windows(2).all(|pair| pair[1] == (pair[0].0 + 1, 1));
    if sums.iter().all(is_run) {
        return Some((1, 1));
    }
    let mut columns = vec![Vec::new(); variables];
    for (index, sum) in sums.iter().enumerate() {
        sum.iter().for_each(|&(variable, weight)| columns[variable].push((index, weight)));
    }
    // Two terms in each sum, or two sums for each variable, make a signed graph. That is totally
    // unimodular if it is balanced, and else has halves at worst.
    let signed_graph = |(lists, nodes): (&[Vec<(usize, i64)>], usize)| {
        lists.iter().all(|list| list.len() <= 2).then_some(())?;
        let pairs = lists.iter().filter(|list| list.len() == 2);
        let links =
            Vec::from_iter(pairs.map(|pair| (pair[0].0, pair[1].0, pair[0].1 == pair[1].1)));
        Some(if two_colouring(nodes, &links).is_some() { (1, 1) } else { (2, 2) })
    };
    [(&sums[..], variables), (&columns, sums.len())].into_iter().filter_map(signed_graph).min()
}

/// The least value beyond which no circuit changes its sign, given a bound on their sums at each. Any
/// t gives one, which is close to convex in t, so bisection on its slope finds a low one.
fn settled(
    heaviest: impl Fn(i64) -> Option<i128>,
    budget: &Budget,
) -> Result<Option<i64>, Stopped> {
    let after =
        |at: i64| heaviest(at).map_or(i128::MAX, |heaviest| heaviest.saturating_add(at.into()));
    let mut best = after(0);
    let reach = best.min(i128::from(i64::MAX)) as i64;
    let (mut low, mut high) = (-reach, reach);
    while low < high && best >= 0 {
        budget.step()?;
        let middle = low + (high.abs_diff(low) / 2) as i64;
        let (here, next) = (after(middle), after(middle + 1));
        best = best.min(here).min(next);
        // Where the constants do not fit, it turns to 0.
        if here < next || (here == next && middle >= 0) { high = middle } else { low = middle + 1 }
    }
    Ok(best.saturating_add(1).max(0).try_into().ok())
}

impl Family {
    /// `None` if its shape is of no known kind, or its numbers are too large.
    pub fn proof(&self, budget: &Budget) -> Result<Option<Proof>, Stopped> {
        let hyperplanes = self.model.hyperplanes().take(MAX_HYPERPLANES).count();
        if hyperplanes == MAX_HYPERPLANES {
            return Ok(None);
        }
        let limits = self.problem().rows.iter().flat_map(|row| row.limits.iter().flatten()).count();
        // Each side has its row, its terms and two copies of its edge, in lists that double.
        let held = Bytes::block::<Side>(5) * (limits + 2 * (self.problem().len() + hyperplanes));
        let budget = &budget.reserve(self.model.bytes() * 2 + held)?;
        let rows = Vec::from_iter(self.problem().all_rows().chain(self.model.hyperplanes()));
        if rows.iter().all(|row| self.weight(row) == 0) {
            let (is_interval, is_solid, widening) = (true, false, None);
            return Ok(Some(Proof {
                from: 0,
                period: 1,
                degree: 0,
                is_interval,
                is_solid,
                widening,
            }));
        }
        let edge =
            |side: &Side| as_scaled(&side.terms, Edge::node).map(|it| Edge::new(it.0, it.1, 0));
        let with_edges = |(sides, scale): (Vec<Side>, u64)| {
            Some((sides.iter().map(edge).collect::<Option<Vec<_>>>()?, sides, scale))
        };
        let (from, period, is_interval, widening);
        if let Some((edges, sides, scale)) = sides(&rows, self, &[]).and_then(with_edges) {
            let heaviest = |at| {
                let edge =
                    |(edge, side): (&Edge, &Side)| Some(Edge { weight: side.at(at)?, ..*edge });
                let edges = edges.iter().zip(&sides).map(edge).collect::<Option<Vec<_>>>()?;
                Some(heaviest_cycle(&edges, self.problem().len() + 1))
            };
            (from, period, is_interval) =
                (settled(heaviest, budget)?, Some(scale), scale == 1 && self.model.is_linear());
            widening = gain(&edges, &sides).filter(|_| is_interval);
        } else {
            let ranges =
                self.problem().clone().presolved(budget)?.map_or(Vec::new(), |it| it.ranges);
            let Some((sides, scale)) = sides(&rows, self, &ranges) else { return Ok(None) };
            let Some((multiple, greatest)) = circuit_weights(&sides, self.problem().len()) else {
                return Ok(None);
            };
            let heaviest = |at| {
                let sizes = sides.iter().map(|side| Some(side.at(at)?.abs() + side.swing));
                sizes.sum::<Option<i128>>()?.checked_mul(greatest.into())
            };
            (from, period, is_interval, widening) =
                (settled(heaviest, budget)?, scale.checked_mul(multiple), false, None);
        }
        let Some((from, period)) = from.zip(period) else { return Ok(None) };
        let (degree, all) = (self.growing_dimensions(period, budget)?, self.shown - 1);
        let (degree, is_solid) =
            (degree.unwrap_or(all).min(all), is_interval && degree == Some(all));
        Ok(Some(Proof { from, period, degree, is_interval, is_solid, widening }))
    }

    /// At least the dimension of the polytope of the slopes, which the period makes a lattice polytope.
    /// In all other directions the solutions keep a bounded width, so this bounds the degree. For
    /// differences it is exact.
    fn growing_dimensions(&self, period: u64, budget: &Budget) -> Result<Option<usize>, Stopped> {
        let slopes = self.slopes();
        let Some(period) = i64::try_from(period).ok().filter(|&it| slopes.fits(it)) else {
            return Ok(None);
        };
        let plan = match slopes.plan_at(period, budget)? {
            Planned::Impossible(_) => return Ok(Some(0)),
            Planned::Ready(plan) if plan.is_bounded() => plan,
            _ => return Ok(None),
        };
        let mut equations = 0;
        for block in &plan.blocks.others {
            let coordinates =
                Lattice::of(&block.problem, budget)?.map_or(0, |it| it.coordinates.len());
            equations += block.problem.len() - coordinates;
        }
        let Prepared::Finite(parts) = plan.prepared(budget)? else { unreachable!("it is bounded") };
        Ok(Some(parts.parts.iter().map(|part| part.variables()).sum::<usize>() - equations))
    }
}

/// What every range gains with each step, if the bounds on each side move together and nothing else does.
fn gain(edges: &[Edge], sides: &[Side]) -> Option<i128> {
    let (mut upper, mut lower) = (None, None);
    for (edge, side) in edges.iter().zip(sides) {
        let common = match (edge.left, edge.right) {
            (0, 0) => return None,
            (_, 0) => *upper.get_or_insert(side.slope),
            (0, _) => *lower.get_or_insert(side.slope),
            _ => 0,
        };
        (side.slope == common).then_some(())?;
    }
    Some(upper? + lower?).filter(|&gain| gain > 0)
}
