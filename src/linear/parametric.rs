//! Systems whose constants are a·n + b, and how they behave for large n.
//!
//! The matrix of a difference system is totally unimodular, so its count is one polynomial in the
//! constants wherever no cycle of the constraint graph changes the sign of its weight, taken with
//! any directions (Blakley; Sturmfels, "On vector partition functions"). That holds on the boundary
//! of such a region too. A cycle's slope is whole, so if it weighs W at n = t, its sign is settled
//! from n = t + |W|.

use super::differences::differences;
use super::part::Prepared;
use super::plan::Planned;
use super::{System, Unbounded, Unfit};
use crate::base::bytes::Bytes;
use crate::engines::graph::{ConstraintGraph, Edge, heaviest_cycle};
use crate::{Budget, Stopped};

/// A difference system whose constants are a·n + b, for a whole parameter n.
///
/// [`ConstraintReader::read_parametric`](crate::text::ConstraintReader::read_parametric) makes one.
#[derive(Clone, Debug)]
pub struct Parametric {
    pub(crate) parameter: String,
    /// Those of the variables.
    names: Vec<String>,
    /// At n = 0.
    graph: ConstraintGraph,
    /// For each of its edges, what the weight gains with each step of n.
    slopes: Vec<i64>,
}

/// What the count is for every n from `from` on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tail {
    pub from: i64,
    /// The degree of its polynomial, or `None` if it is infinite.
    pub degree: Option<usize>,
}

impl Parametric {
    /// Takes one of a system's variables as the parameter. The error is a constraint that is then
    /// no difference, as text, and why.
    pub(crate) fn new(system: &System, parameter: usize) -> Result<Self, (String, Unfit)> {
        if let Some((rule, _)) = system.rules.first() {
            return Err((system.spell_rule(rule), Unfit::Kind));
        }
        let spelt = |(index, unfit)| (system.spell(system.constraint(index)), unfit);
        let (mut names, mut edges, mut slopes) = (system.names().to_vec(), Vec::new(), Vec::new());
        for difference in differences(names.len(), system.constraints(), Some(parameter)) {
            for (edge, slope) in difference.map_err(spelt)?.edges() {
                edges.push(edge);
                slopes.push(slope);
            }
        }
        let parameter = names.remove(parameter);
        Ok(Self {
            parameter,
            graph: ConstraintGraph { variables: names.len(), edges },
            names,
            slopes,
        })
    }

    /// With these weights, given each edge's own and its slope, unless one passes 64 bits.
    fn weighted(&self, weight: impl Fn(i128, i128) -> i128) -> Option<ConstraintGraph> {
        let edge = |(edge, &slope): (&Edge, &i64)| {
            let weight = weight(edge.weight, slope.into());
            i64::try_from(weight).ok().map(|_| Edge { weight, ..*edge })
        };
        let edges = self.graph.edges.iter().zip(&self.slopes).map(edge).collect::<Option<_>>()?;
        Some(ConstraintGraph { variables: self.graph.variables, edges })
    }

    fn at(&self, value: i64) -> Option<ConstraintGraph> {
        self.weighted(|weight, slope| weight + slope * i128::from(value))
    }

    /// Whether every constant stays within 64 bits at this value.
    pub(super) fn fits(&self, value: i64) -> bool {
        self.at(value).is_some()
    }

    /// The constants must fit at this value.
    pub(super) fn plan_at(&self, value: i64, budget: &Budget) -> Result<Planned, Stopped> {
        Planned::of_graph(self.at(value).expect("the constants fit"), budget)
    }

    /// A variable that lacks a bound at this value.
    pub(crate) fn unbounded_at(
        &self,
        value: i64,
        budget: &Budget,
    ) -> Result<Option<Unbounded>, Stopped> {
        Ok(self.plan_at(value, budget)?.unbounded(&self.names))
    }

    /// `None` if the constants pass 64 bits before the signs are settled.
    pub(super) fn tail(&self, budget: &Budget) -> Result<Option<Tail>, Stopped> {
        // The shifts, the edges at each node, and a copy of the system at one value.
        budget.allow(
            Bytes::of::<Edge>(3 * self.slopes.len()) + Bytes::of::<[i128; 6]>(self.names.len()),
        )?;
        let Some(from) = self.settled(budget)? else { return Ok(None) };
        let Some(beyond) = from.checked_add(1).filter(|&next| self.fits(next)) else {
            return Ok(None);
        };
        Ok(Some(match self.plan_at(beyond, budget)?.prepared(budget)? {
            // A cycle that turns negative can still weigh 0 at `from`.
            Prepared::Impossible => Tail { from: from + 1, degree: Some(0) },
            Prepared::Infinite => Tail { from, degree: None },
            Prepared::Finite(_) => Tail { from, degree: Some(self.growing_dimensions(budget)?) },
        }))
    }

    /// A value from which no cycle changes its sign. Any t gives one, as t plus the heaviest cycle
    /// there. That is close to convex in t, so bisection on its slope finds a low one.
    fn settled(&self, budget: &Budget) -> Result<Option<i64>, Stopped> {
        let after = |at: i64| {
            let heaviest =
                self.at(at).map(|graph| heaviest_cycle(&graph.edges, graph.variables + 1));
            heaviest.map_or(i128::MAX, |heaviest| i128::from(at) + heaviest)
        };
        let mut best = after(0);
        let reach = best.min(i128::from(i64::MAX)) as i64;
        let (mut low, mut high) = (-reach, reach);
        while low < high && best > 0 {
            budget.step()?;
            let middle = low + (high.abs_diff(low) / 2) as i64;
            let (here, next) = (after(middle), after(middle + 1));
            best = best.min(here).min(next);
            // Where the constants do not fit, it turns to 0.
            if here < next || (here == next && middle >= 0) {
                high = middle
            } else {
                low = middle + 1
            }
        }
        Ok(best.max(0).try_into().ok())
    }

    /// The dimension of the polytope of the slopes alone. In all other directions the solutions
    /// keep a bounded width, so this bounds the degree.
    fn growing_dimensions(&self, budget: &Budget) -> Result<usize, Stopped> {
        let slopes = self.weighted(|_, slope| slope).expect("a slope has 64 bits");
        match Planned::of_graph(slopes, budget)?.prepared(budget)? {
            Prepared::Finite(all) => Ok(all.parts.iter().map(|part| part.variables()).sum()),
            _ => unreachable!("for large n it is solvable and bounded"),
        }
    }

    /// How much every range gains with each step of n, if nothing else changes but a common shift.
    pub(super) fn widening(&self) -> Option<i128> {
        let (mut upper, mut lower) = (None, None);
        for (edge, &slope) in self.graph.edges.iter().zip(&self.slopes) {
            let common = match (edge.left, edge.right) {
                (0, 0) => slope,
                (_, 0) => *upper.get_or_insert(slope),
                (0, _) => *lower.get_or_insert(slope),
                _ => 0,
            };
            if slope != common {
                return None;
            }
        }
        Some(i128::from(upper?) + i128::from(lower?)).filter(|&gain| gain > 0)
    }
}
