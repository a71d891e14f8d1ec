//! Reads constraints as multiples of differences, if need be without the variables that equations
//! fix. A system of nothing else goes to the graph's engines as a whole, with values of any size.

use super::system::TOO_LARGE;
use super::{Constraint, Relation, System};
use crate::engines::graph::{ConstraintGraph, Edge};

/// Why a constraint is no difference. It prints as the end of a sentence about the constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    #[error("is no difference constraint, as it does not come to x <= y + w or a bound")]
    Kind,
    #[error("{TOO_LARGE}")]
    TooLarge,
}

/// `left - right` lies within some limits.
#[derive(Clone, Copy)]
pub struct Difference {
    left: u32,
    right: u32,
    limits: [Option<i128>; 2],
}

impl Difference {
    pub fn edges(self) -> impl Iterator<Item = Edge> {
        Edge::between(self.left, self.right, self.limits)
    }
}

/// The nodes x and y, and the k above 0, of a sum that is k(x - y). `node` gives a variable's.
pub fn as_scaled(terms: &[(usize, i64)], node: impl Fn(usize) -> u32) -> Option<(u32, u32, i64)> {
    match *terms {
        [] => Some((Edge::ZERO, Edge::ZERO, 1)),
        [(x, k @ 1..)] => Some((node(x), Edge::ZERO, k)),
        [(y, k)] => Some((Edge::ZERO, node(y), -k)),
        [(x, k @ 1..), (y, other)] | [(y, other), (x, k @ 1..)] if other == -k => {
            Some((node(x), node(y), k))
        }
        _ => None,
    }
}

/// A constraint with some of its variables replaced by their values.
struct Rest {
    /// The first three that are left, which is enough to tell that they are too many.
    open: smallvec::SmallVec<[(usize, i64); 3]>,
    constant: i128,
    has_parameter: bool,
}

impl Constraint<'_> {
    /// `None` if the values add up to more than 128 bits.
    fn rest(self, parameter: Option<usize>, value: impl Fn(usize) -> Option<i64>) -> Option<Rest> {
        let mut rest =
            Rest { open: <_>::default(), constant: self.constant.into(), has_parameter: false };
        for &(variable, weight) in self.terms {
            match value(variable) {
                _ if Some(variable) == parameter => rest.has_parameter = true,
                Some(value) => {
                    rest.constant =
                        rest.constant.checked_sub(i128::from(value) * i128::from(weight))?
                }
                None => rest.open.extend((rest.open.len() < 3).then_some((variable, weight))),
            }
        }
        Some(rest)
    }

    /// With the `value` of each variable that has one. The parameter counts as 0.
    pub(crate) fn as_difference(
        self,
        parameter: Option<usize>,
        value: impl Fn(usize) -> Option<i64>,
    ) -> Result<Difference, Unfit> {
        let Rest { open, constant, .. } = self.rest(parameter, value).ok_or(Unfit::TooLarge)?;
        let (left, right, scale) = as_scaled(&open, Edge::node).ok_or(Unfit::Kind)?;
        // Among integers, k(x - y) <= b says x - y <= ⌊b / k⌋.
        let weight = |sign: i128| {
            let bound = constant.saturating_mul(sign);
            let weight = if scale == 1 { bound } else { bound.div_euclid(scale.into()) };
            i64::try_from(weight).map(|_| sign * weight).map_err(|_| Unfit::TooLarge)
        };
        let [low, high] = self.limits();
        let limits = [low.map(|_| weight(-1)).transpose()?, high.map(|_| weight(1)).transpose()?];
        Ok(Difference { left, right, limits })
    }
}

/// For each variable that an equation fixes, its value and that equation's index.
fn fixed<'a>(
    variables: usize,
    constraints: impl Iterator<Item = Constraint<'a>>,
    parameter: Option<usize>,
) -> Vec<Option<(i64, usize)>> {
    let mut fixed = vec![None; variables];
    for (index, equation) in constraints.enumerate().filter(|it| it.1.relation == Relation::Equal) {
        let rest = equation.rest(parameter, |variable| fixed[variable].map(|(value, _)| value));
        if let Some(Rest { open, constant, has_parameter: false }) = rest
            && let [(variable, weight)] = open[..]
            && constant.checked_rem(weight.into()) == Some(0)
        {
            fixed[variable] = i64::try_from(constant / i128::from(weight)).ok().zip(Some(index));
        }
    }
    fixed
}

/// Each constraint as a difference, or else its index and why it is none.
pub fn differences<'a>(
    variables: usize,
    constraints: impl Iterator<Item = Constraint<'a>> + Clone,
    parameter: Option<usize>,
) -> impl Iterator<Item = Result<Difference, (usize, Unfit)>> {
    let (all, mut values) = (constraints.clone(), None);
    constraints.enumerate().map(move |(index, constraint)| {
        let difference = constraint.as_difference(parameter, |_| None).or_else(|unfit| {
            (unfit == Unfit::Kind).then_some(()).ok_or(unfit)?;
            let values = values.get_or_insert_with(|| fixed(variables, all.clone(), parameter));
            // The equation that has fixed a variable must not vanish by that.
            let value =
                |variable: usize| values[variable].filter(|it| it.1 != index).map(|it| it.0);
            constraint.as_difference(parameter, value)
        });
        difference.map_err(|unfit| (index, unfit))
    })
}

/// `None` unless all constraints are differences.
pub fn graph<'a>(
    variables: usize,
    constraints: impl Iterator<Item = Constraint<'a>> + Clone,
) -> Option<ConstraintGraph> {
    let sides = constraints.clone().map(|it| it.limits().into_iter().flatten().count());
    let mut edges = Vec::with_capacity(sides.sum());
    for (difference, source) in differences(variables, constraints, None).zip(0..) {
        edges.extend(difference.ok()?.edges().map(|edge| Edge { source, ..edge }));
    }
    Some(ConstraintGraph { variables, edges })
}

impl System {
    pub(crate) fn as_graph(&self) -> Option<ConstraintGraph> {
        self.rules.is_empty().then(|| graph(self.names().len(), self.constraints()))?
    }

    /// The variables that equations fix, with their values.
    pub(crate) fn fixed_values(&self) -> impl Iterator<Item = (u32, i64)> {
        let fixed = fixed(self.names().len(), self.constraints(), None);
        (0..).zip(fixed).filter_map(|(variable, fixed)| Some((variable, fixed?.0)))
    }

    /// The first constraint that is no difference, by its index, and why.
    pub(crate) fn first_unfit(&self, parameter: Option<usize>) -> Option<(usize, Unfit)> {
        differences(self.names().len(), self.constraints(), parameter).find_map(Result::err)
    }
}
