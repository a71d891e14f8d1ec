//! What the counters of difference systems can take: a whole system, or some of its parts.

use dashu_int::IBig;

use super::bounds::{self, Bounds};
use super::problem::{Range, Row};
use super::{Relation, System};
use crate::difference::{self, Edge, as_scaled};

/// Stands for the constant zero among the nodes of a difference system.
const ZERO: u32 = 0;

fn node(variable: usize) -> u32 {
    variable as u32 + 1
}

/// The edges that keep `left - right` within these limits, unless one passes 64 bits.
fn edges(left: u32, right: u32, [low, high]: Bounds, line: u64) -> Option<Vec<Edge>> {
    let sides = [low.map(|low| (right, left, -low)), high.map(|high| (left, right, high))];
    let edge = |(left, right, weight): (u32, u32, IBig)| {
        Some(Edge { left, right, weight: weight.try_into().ok()?, line })
    };
    sides.into_iter().flatten().map(edge).collect()
}

impl System {
    /// The same system as the reader of difference systems would take it, if it would: multiples of
    /// differences, if need be without the variables that equations fix. It has no names.
    pub(super) fn as_difference(&self) -> Option<difference::System> {
        let mut fixed = vec![None; self.names().len()];
        let without = |fixed: &[Option<i64>], terms: &[(usize, i64)]| {
            let value =
                |&(variable, weight): &(usize, i64)| Some(IBig::from(fixed[variable]?) * weight);
            let open = terms.iter().copied().filter(|&(variable, _)| fixed[variable].is_none());
            (Vec::from_iter(open.take(3)), terms.iter().filter_map(value).sum::<IBig>())
        };
        for equation in self.constraints().filter(|it| it.relation == Relation::Equal) {
            let (open, given) = without(&fixed, equation.terms);
            let rest = equation.constant - given;
            if let [(variable, weight)] = open[..]
                && &rest % weight == 0
            {
                fixed[variable] = (rest / weight).try_into().ok();
            }
        }
        let mut all = Vec::new();
        for constraint in self.constraints() {
            let ((left, right, scale), given) = match as_scaled(constraint.terms, node) {
                Some(scaled) => (scaled, IBig::ZERO),
                None => {
                    let (open, given) = without(&fixed, constraint.terms);
                    // A rule that has fixed a variable must not vanish by that.
                    (as_scaled(&open, node).filter(|_| !open.is_empty())?, given)
                }
            };
            let limits = constraint.limits().map(|limit| limit.map(|limit| limit - &given));
            let limits = bounds::divided(limits, &scale.into());
            all.extend(edges(left, right, limits, constraint.line.unwrap_or(0))?);
        }
        Some(difference::System::unnamed(self.names().len(), all))
    }
}

/// Parts that are differences once some variables are negated, together in one system.
#[derive(Default)]
pub struct Flipped {
    /// For each of its variables, that of the whole problem, and whether it is negated.
    pub variables: Vec<(usize, bool)>,
    edges: Vec<Edge>,
}

impl Flipped {
    /// Takes a connected part if it is such. Its rows number its variables from 0.
    pub fn take(&mut self, variables: &[usize], ranges: &[Range], rows: &[Row]) -> bool {
        let Some(flips) = flips(variables.len(), rows) else { return false };
        let first = self.variables.len();
        let signed = |variable: usize, is_positive: bool| match is_positive != flips[variable] {
            true => (node(first + variable), ZERO),
            false => (ZERO, node(first + variable)),
        };
        let bounds = ranges.iter().enumerate().map(|(variable, range)| {
            (signed(variable, true), range.ends().map(|end| end.map(IBig::from)))
        });
        let links = rows.iter().map(|row| {
            let ends = row.terms.iter().map(|&(variable, weight)| signed(variable, weight > 0));
            (ends.fold((ZERO, ZERO), |a, b| (a.0.max(b.0), a.1.max(b.1))), row.limits.clone())
        });
        let all = bounds.chain(links).map(|((left, right), limits)| edges(left, right, limits, 0));
        let Some(all) = all.collect::<Option<Vec<_>>>() else { return false };
        self.edges.extend(all.into_iter().flatten());
        self.variables.extend(variables.iter().copied().zip(flips));
        true
    }

    /// Moves the edges into a system.
    pub fn system(&mut self) -> difference::System {
        difference::System::unnamed(self.variables.len(), std::mem::take(&mut self.edges))
    }

    /// Writes its variables' values into a solution of the whole.
    pub fn place(&self, values: &[i128], solution: &mut [i128]) {
        for (&(variable, is_flipped), &value) in self.variables.iter().zip(values) {
            solution[variable] = if is_flipped { -value } else { value };
        }
    }
}

/// Which variables of a connected part to negate so that each row is a difference: a two-colouring.
fn flips(variables: usize, rows: &[Row]) -> Option<Vec<bool>> {
    let mut neighbours = vec![Vec::new(); variables];
    for row in rows {
        match row.terms[..] {
            [(_, 1)] => {}
            [(x, 1), (y, sign @ (-1 | 1))] => {
                neighbours[x].push((y, sign == 1));
                neighbours[y].push((x, sign == 1));
            }
            _ => return None,
        }
    }
    let (mut flips, mut stack) = (vec![None; variables], vec![(0, false)]);
    while let Some((variable, is_flipped)) = stack.pop() {
        match flips[variable].replace(is_flipped) {
            Some(before) if before != is_flipped => return None,
            Some(_) => {}
            None => stack.extend(
                neighbours[variable].iter().map(|&(other, differs)| (other, is_flipped != differs)),
            ),
        }
    }
    flips.into_iter().collect()
}
