//! Systems whose constants are a·n + b, and how they behave for large n.
//!
//! The matrix of a difference system is totally unimodular, so its count is one polynomial in the
//! constants wherever no cycle of the constraint graph changes the sign of its weight, taken with
//! any directions (Blakley; Sturmfels, "On vector partition functions"). That holds on the boundary
//! of such a region too. A cycle's slope is whole, so if it weighs W at n = t, its sign is settled
//! from n = t + |W|.

use super::cycles::heaviest_cycle;
use super::solve::Prepared;
use super::{Edge, System};
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// A difference system whose constants are a·n + b, for a whole parameter n.
///
/// [`ConstraintReader::read_parametric`](crate::text::ConstraintReader::read_parametric) makes one.
#[derive(Clone, Debug)]
pub struct Parametric {
    pub(crate) parameter: String,
    /// The system at n = 0.
    pub(crate) system: System,
    /// For each of its edges, what the weight gains with each step of n.
    pub(crate) slopes: Vec<i64>,
}

/// What the count is for every n from `from` on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tail {
    pub from: i64,
    /// The degree of its polynomial, or `None` if it is infinite.
    pub degree: Option<usize>,
}

impl Parametric {
    /// The system at one value of the parameter, unless a constant passes 64 bits there.
    pub fn at(&self, value: i64) -> Option<System> {
        let mut system = self.system.clone();
        system.edges = self.edges_at(value)?;
        Some(system)
    }

    /// Like `at`, without copying the names.
    pub(super) fn unnamed_at(&self, value: i64) -> Option<System> {
        Some(System::unnamed(self.system.names().len(), self.edges_at(value)?))
    }

    /// Whether every constant stays within 64 bits at this value.
    pub(super) fn fits(&self, value: i64) -> bool {
        self.edges_at(value).is_some()
    }

    fn edges_at(&self, value: i64) -> Option<Vec<Edge>> {
        let edge = |(edge, &slope): (&Edge, &i64)| {
            let weight = i128::from(slope) * i128::from(value) + i128::from(edge.weight);
            Some(Edge { weight: weight.try_into().ok()?, ..*edge })
        };
        self.system.edges.iter().zip(&self.slopes).map(edge).collect()
    }

    /// `None` if the constants pass 64 bits before the signs are settled.
    pub(super) fn tail(&self, budget: &Budget) -> Result<Option<Tail>, Stopped> {
        // The shifts, the edges at each node, and a copy of the system at one value.
        let (nodes, edges) = (self.system.names().len() + 1, self.system.edges.len());
        let budget = &budget.reserve(Bytes::of::<Edge>(2 * edges))?;
        budget.allow(Bytes::of::<[i128; 6]>(nodes))?;
        let Some(from) = self.settled(budget)? else { return Ok(None) };
        let Some(beyond) = from.checked_add(1).and_then(|next| self.unnamed_at(next)) else {
            return Ok(None);
        };
        Ok(Some(match beyond.prepare(budget)? {
            // A cycle that turns negative can still weigh 0 at `from`.
            Prepared::Impossible => Tail { from: from + 1, degree: Some(0) },
            Prepared::Unbounded => Tail { from, degree: None },
            Prepared::Finite(_) => Tail { from, degree: Some(self.growing_dimensions(budget)?) },
        }))
    }

    /// A value from which no cycle changes its sign. Any t gives one, as t plus the heaviest cycle
    /// there. That is close to convex in t, so bisection on its slope finds a low one.
    fn settled(&self, budget: &Budget) -> Result<Option<i64>, Stopped> {
        let after = |at: i64| {
            let heaviest = self
                .edges_at(at)
                .map(|edges| heaviest_cycle(&edges, self.system.names().len() + 1));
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
        let edges = self
            .system
            .edges
            .iter()
            .zip(&self.slopes)
            .map(|(edge, &weight)| Edge { weight, ..*edge });
        match System::unnamed(self.system.names().len(), edges.collect()).prepare(budget)? {
            Prepared::Finite(simplified) => {
                Ok(simplified.parts.iter().map(|part| part.len()).sum())
            }
            _ => unreachable!("for large n it is solvable and bounded"),
        }
    }

    /// How much every range gains with each step of n, if nothing else changes but a common shift.
    pub(super) fn widening(&self) -> Option<i128> {
        let (mut upper, mut lower) = (None, None);
        for (edge, &slope) in self.system.edges.iter().zip(&self.slopes) {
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
