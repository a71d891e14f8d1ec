//! Systems whose constants are a·n + b, and how they behave for large n.
//!
//! The matrix of a difference system is totally unimodular, so its count is one polynomial in the
//! constants wherever no cycle of the constraint graph changes the sign of its weight, taken with
//! any directions (Blakley; Sturmfels, "On vector partition functions"). That holds on the boundary
//! of such a region too. A cycle weighs A·n + B with a whole A, so its sign is settled from n = |B|.

use std::collections::VecDeque;

use super::adjacency::Adjacency;
use super::solve::Prepared;
use super::{Edge, System};
use crate::bytes::Bytes;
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
        let Some(from) = self.heaviest_cycle() else { return Ok(None) };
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

    /// A bound on |B| over all simple cycles. Shifting a variable changes no cycle's weight, so it
    /// also tries the shifts that leave no constant on a spanning tree.
    fn heaviest_cycle(&self) -> Option<i64> {
        let unshifted = vec![0; self.system.names().len() + 1];
        self.cycle_bound(&unshifted).min(self.cycle_bound(&self.tree_shifts())).try_into().ok()
    }

    /// A simple cycle meets each node at two edges at most.
    fn cycle_bound(&self, shifts: &[i128]) -> u128 {
        let mut heaviest = vec![[0u128; 2]; shifts.len()];
        for &Edge { left, right, weight, .. } in &self.system.edges {
            let weight = i128::from(weight) + shifts[right as usize] - shifts[left as usize];
            // An edge at zero is counted there alone. Any other is counted at both its ends.
            let ends = if left == 0 || right == 0 { &[0][..] } else { &[left, right] };
            for &end in ends {
                let [first, second] = &mut heaviest[end as usize];
                *second = weight.unsigned_abs().max(*second);
                if second > first {
                    std::mem::swap(first, second);
                }
            }
        }
        let both = |pair: &[u128; 2]| pair[0] + pair[1];
        both(&heaviest[0]) + heaviest[1..].iter().map(both).sum::<u128>() / 2
    }

    /// By breadth-first search from zero. What it does not reach is not shifted.
    fn tree_shifts(&self) -> Vec<i128> {
        let (edges, nodes) = (&self.system.edges, self.system.names().len() + 1);
        let ends = edges
            .iter()
            .enumerate()
            .flat_map(|(at, edge)| [(edge.left as usize, at), (edge.right as usize, at)]);
        let edges_at = Adjacency::new(nodes, ends);
        let (mut shifts, mut queue) = (vec![None; nodes], VecDeque::from([(0, 0)]));
        shifts[0] = Some(0);
        while let Some((node, shift)) = queue.pop_front() {
            for Edge { left, right, weight, .. } in edges_at.of(node).map(|at| edges[at]) {
                let (next, rise) = if right as usize == node {
                    (left, i128::from(weight))
                } else {
                    (right, -i128::from(weight))
                };
                if shifts[next as usize].is_none() {
                    shifts[next as usize] = Some(shift + rise);
                    queue.push_back((next as usize, shift + rise));
                }
            }
        }
        shifts.into_iter().map(|shift| shift.unwrap_or(0)).collect()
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
