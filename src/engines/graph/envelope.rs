//! Rejection sampling along a spanning tree, whose differences are drawn one by one.

use dashu_int::UBig;

use super::homogeneous::{self, Graph};
use super::matrix::{Arm, Matrix};
use crate::base::rng::Rng;
use crate::engines::portfolio::{Cut, Envelope};
use crate::{Budget, Stopped};

pub struct SpanningTree {
    matrix: Matrix,
    /// Zero is the root, so it is no arm's node.
    arms: Vec<Arm>,
    values: Vec<i128>,
}

impl SpanningTree {
    pub fn of(graph: &Graph, budget: &Budget) -> Result<Self, Stopped> {
        let matrix = Matrix::of(graph, budget)?;
        let arms = matrix.spanning_tree(&Vec::from_iter((0..graph.nodes()).rev()));
        Ok(Self { matrix, arms, values: vec![0; graph.nodes()] })
    }
}

impl Envelope for SpanningTree {
    fn volume(&self) -> UBig {
        self.arms.iter().map(|arm| UBig::from(arm.values as u128)).product()
    }

    fn try_point(&mut self, rng: &mut Rng) -> Option<Vec<i128>> {
        let Self { matrix, arms, values } = self;
        let is_solution = arms.iter().enumerate().all(|(done, arm)| {
            values[arm.node] = values[arm.parent] + arm.low + rng.below_wide(arm.values);
            let suits = |other: usize| {
                (-matrix.gap(other, arm.node)..=matrix.gap(arm.node, other))
                    .contains(&(values[arm.node] - values[other]))
            };
            suits(arms.len()) && arms[..done].iter().all(|earlier| suits(earlier.node))
        });
        is_solution.then(|| homogeneous::rises(values.clone()))
    }

    fn longest_axis(&self) -> Option<Cut> {
        let arm = self.arms.iter().max_by_key(|arm| arm.values)?;
        let less = (arm.parent < self.arms.len()).then_some(arm.parent);
        Some(Cut { variable: arm.node, less, range: arm.low..=arm.low + arm.values - 1 })
    }
}
