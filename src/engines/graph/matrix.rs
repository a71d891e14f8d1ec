//! Difference-bound matrices.

use super::homogeneous::Graph;
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// Row i and column j hold a bound on `x[i] - x[j]`. Once it is closed, each bound is met by a
/// solution, and values that suit each other in pairs extend to one.
#[derive(Clone, Debug)]
pub struct Matrix {
    size: usize,
    gaps: Vec<i128>,
}

/// An edge of a spanning tree: `x[node] - x[parent]` takes so many values, from `low` up.
#[derive(Clone, Copy, Debug)]
pub struct Arm {
    pub node: usize,
    pub parent: usize,
    pub low: i128,
    pub values: i128,
}

impl Matrix {
    pub fn new(size: usize, mut gap: impl FnMut(usize, usize) -> i128) -> Self {
        let mut gaps = Vec::with_capacity(size * size);
        for row in 0..size {
            gaps.extend((0..size).map(|col| if row == col { 0 } else { gap(row, col) }));
        }
        Self { size, gaps }
    }

    /// The closed matrix of a graph, by Floyd and Warshall's method.
    pub fn of(graph: &Graph, budget: &Budget) -> Result<Self, Stopped> {
        budget.allow(Bytes::of::<i128>(graph.nodes()) * graph.nodes())?;
        let mut matrix = Self::new(graph.nodes(), |row, _| graph.widths[row]);
        for link in &graph.links {
            let gap = &mut matrix.gaps[link.from * matrix.size + link.to];
            *gap = link.slack.min(*gap);
        }
        for via in 0..matrix.size {
            budget.step()?;
            matrix.relax(via);
        }
        Ok(matrix)
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::held(&self.gaps)
    }

    pub fn gap(&self, upper: usize, lower: usize) -> i128 {
        self.gaps[upper * self.size + lower]
    }

    /// How many values the difference of two nodes can take.
    pub fn values(&self, a: usize, b: usize) -> i128 {
        self.gap(a, b) + self.gap(b, a) + 1
    }

    /// Tightens every bound by the path through one node.
    pub fn relax(&mut self, via: usize) {
        for row in 0..self.size {
            let first_leg = self.gap(row, via);
            for col in 0..self.size {
                let through = first_leg + self.gap(via, col);
                let gap = &mut self.gaps[row * self.size + col];
                *gap = through.min(*gap);
            }
            debug_assert_eq!(self.gap(row, row), 0, "there is a solution");
        }
    }

    /// Prim's method: the tree on these nodes whose differences have the fewest combinations of
    /// values. Parents come first, and the first node is the root.
    pub fn spanning_tree(&self, nodes: &[usize]) -> Vec<Arm> {
        let arm = |node, parent| Arm {
            node,
            parent,
            low: -self.gap(parent, node),
            values: self.values(node, parent),
        };
        let mut arms: Vec<_> = nodes[1..].iter().map(|&node| arm(node, nodes[0])).collect();
        for done in 0..arms.len() {
            let nearest = (done..arms.len()).min_by_key(|&index| arms[index].values);
            arms.swap(done, nearest.expect("a node is left"));
            let joined = arms[done].node;
            for other in &mut arms[done + 1..] {
                if self.values(other.node, joined) < other.values {
                    *other = arm(other.node, joined);
                }
            }
        }
        arms
    }

    /// The combinations of values on that tree, for estimates.
    pub fn volume(&self, nodes: &[usize]) -> f64 {
        let values = |arm: &Arm| u64::try_from(arm.values).unwrap_or(u64::MAX) as f64;
        self.spanning_tree(nodes).iter().map(values).product()
    }
}
