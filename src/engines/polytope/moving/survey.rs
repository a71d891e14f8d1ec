//! What the vertices of a moving polytope say of its formula, before any cone is split or added.

use std::collections::BTreeMap;

use dashu_int::UBig;

use crate::base::bytes::Bytes;
use crate::base::numbers::lcm;
use crate::engines::polytope::cones::{Accumulator, Halt, Polytope};
use crate::engines::polytope::walk::{Node, Walk, add_children};
use crate::engines::portfolio::Work;

/// A period is not given up sooner, so that the refusal of a small polytope names all of it.
const PATIENCE: u64 = 10_000;

#[derive(Default)]
pub struct Survey {
    /// From this value on, every vertex is feasible.
    pub(super) threshold: i128,
    /// How many vertices have each period.
    pub(super) periods: BTreeMap<u64, u64>,
    /// No slack is more than the first times the parameter, plus the second.
    pub(super) reach: [u128; 2],
    longest_period: Option<u64>,
    visited: u64,
    /// Whether it has left vertices out, as the period is too long.
    pub is_partial: bool,
}

impl Survey {
    pub(super) fn new(longest_period: Option<u64>) -> Self {
        Self { longest_period, ..Self::default() }
    }

    pub(super) fn period(&self) -> UBig {
        self.periods.keys().fold(UBig::ONE, |all, &period| lcm(all, &period.into()))
    }

    pub(super) fn most_slack(&self, at: &UBig) -> UBig {
        at * self.reach[0] + self.reach[1]
    }
}

impl Accumulator<Walk> for Survey {
    fn fork(&self, _: Bytes) -> Self {
        Self::new(self.longest_period)
    }

    fn visit(&mut self, walk: &Walk, node: Node, stack: &mut Vec<Node>) -> Result<Work, Halt> {
        let Node::Vertex(vertex) = node else { unreachable!("it splits no cone") };
        let mut most = [0; 2];
        self.threshold = self.threshold.max(walk.implied_from);
        for slack in vertex.inequalities().map(|row| vertex.slacks[row]) {
            self.threshold = self.threshold.max(slack.settled());
            most = [most[0].max(slack.drift), most[1].max(slack.whole)];
        }
        for (reach, most) in self.reach.iter_mut().zip(most) {
            *reach = (most as u128).div_ceil(vertex.scale as u128).max(*reach);
        }
        *self.periods.entry(vertex.period()).or_default() += 1;
        self.visited += 1;
        if let Some(longest) = self.longest_period.filter(|_| self.visited.is_multiple_of(PATIENCE))
        {
            self.is_partial = self.period() > longest.into();
        }
        if !self.is_partial {
            add_children(&vertex, stack)?;
        }
        Ok(walk.measures().step)
    }

    fn join(&mut self, other: Self) {
        self.threshold = self.threshold.max(other.threshold);
        self.reach = [0, 1].map(|at| self.reach[at].max(other.reach[at]));
        self.is_partial |= other.is_partial;
        for (period, vertices) in other.periods {
            *self.periods.entry(period).or_default() += vertices;
        }
    }

    fn bytes(&self) -> Bytes {
        Bytes::of::<[u64; 6]>(self.periods.len())
    }
}
