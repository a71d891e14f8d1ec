//! The constraint graph of a system of differences.

/// Node 0 is the constant zero, and variable i is node i + 1.
#[derive(Clone, Debug, Default)]
pub struct ConstraintGraph {
    pub variables: usize,
    pub edges: Vec<Edge>,
}

/// `left <= right + weight`, as an edge from `right` to `left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub left: u32,
    pub right: u32,
    pub weight: i128,
    /// The index of the constraint that it comes from, where that matters.
    pub source: u32,
}

impl Edge {
    pub const ZERO: u32 = 0;

    pub fn new(left: u32, right: u32, weight: i128) -> Self {
        Self { left, right, weight, source: 0 }
    }

    pub fn node(variable: usize) -> u32 {
        variable as u32 + 1
    }

    /// The variables on its left and right, with `None` for zero.
    pub fn sides(self) -> [Option<usize>; 2] {
        [self.left, self.right].map(|node| (node as usize).checked_sub(1))
    }

    /// The edges that keep `left - right` within these limits.
    pub fn between(
        left: u32,
        right: u32,
        [low, high]: [Option<i128>; 2],
    ) -> impl Iterator<Item = Self> {
        let lower = low.map(|low| Self::new(right, left, -low));
        lower.into_iter().chain(high.map(|high| Self::new(left, right, high)))
    }
}
