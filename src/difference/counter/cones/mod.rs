//! Counts by the cones at the vertices, whatever the ranges. With d variables there are at most
//! C(2d, d) vertices.

mod walk;

use dashu_int::UBig;

use super::graph::{self, Graph, Link};
use super::matrix::{Arm, Matrix};
use super::method::{HEAD_START, Method, Progress, Sampler, Work};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::base::rng::Rng;
use crate::cones::Sum;
use crate::{Budget, Stopped};
use walk::Walk;

/// With more variables, a dense system has more vertices than could ever be visited.
const PROMISING: usize = 24;
/// Up to this many variables the vertices are few whatever the ranges.
const FEW: usize = 14;
/// Random dense systems have about one in this many of the most vertices.
const TYPICAL: f64 = 4.0;
/// Drawing one point to see whether it is a solution.
const TRIAL: Work = 4;

pub struct Cones<R> {
    ring: R,
    graph: Graph,
    sum: Option<Sum<Walk>>,
    count: UBig,
}

impl<R> Cones<R> {
    pub fn new(ring: R, graph: Graph) -> Self {
        Self { ring, graph, sum: None, count: UBig::ZERO }
    }

    /// What it takes if the graph is dense.
    fn usual_cost(&self) -> Work {
        let variables = self.graph.zero() as f64;
        let most: f64 =
            (1..=self.graph.zero()).map(|k| (variables + k as f64) / k as f64).product();
        (most / TYPICAL * walk::measures(&self.graph).visit() as f64) as Work
    }
}

impl<R: Ring> Method<R::Value> for Cones<R> {
    fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<R::Value>, Stopped> {
        // With narrow ranges there are soon more vertices than other methods have states.
        let most_variables = match self.graph.widths.iter().copied().fold(0, i128::max) {
            ..32 => FEW,
            32..128 => PROMISING,
            _ => walk::MAX_VARIABLES,
        };
        if self.graph.zero() > most_variables {
            return Ok(Progress::Unsuited);
        }
        if walk::measures(&self.graph).least_work() > allowance {
            return Ok(Progress::Paused);
        }
        let is_due = self.usual_cost() <= allowance.saturating_mul(HEAD_START);
        let sum = match &mut self.sum {
            Some(sum) => sum,
            none => none.insert(Sum::new(Walk::new(self.graph.clone()), budget)?),
        };
        sum.advance(if is_due { Work::MAX } else { allowance }, budget)?.then(|count| {
            self.count = count;
            Ok(self.ring.of_big(&self.count))
        })
    }

    fn bytes(&self) -> Bytes {
        self.graph.bytes() + self.sum.iter().map(Sum::bytes).sum()
    }

    fn is_promising(&self) -> bool {
        self.graph.zero() <= PROMISING
    }
}

impl Sampler for Cones<Exact> {
    /// Rejection sampling along a spanning tree. While that would take longer than a count, it
    /// halves the widest range first, and keeps one half in proportion to its count.
    fn draw(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Vec<i128>, Stopped> {
        let trials = 1 + self.sum.as_ref().expect("it has counted").work() / TRIAL;
        let (mut graph, mut count) = (self.graph.clone(), self.count.clone());
        let nodes: Vec<_> = (0..graph.nodes()).rev().collect();
        loop {
            let matrix = Matrix::of(&graph, budget)?;
            let arms = matrix.spanning_tree(&nodes);
            let volume: UBig = arms.iter().map(|arm| UBig::from(arm.values as u128)).product();
            if volume <= &count * trials {
                return by_rejection(&matrix, &arms, rng, budget).map(graph::rises);
            }
            let widest = arms.iter().max_by_key(|arm| arm.values).expect("there is a variable");
            let (node, parent, middle) =
                (widest.node, widest.parent, widest.low + widest.values / 2);
            let lower = narrowed(&graph, Link { from: node, to: parent, slack: middle - 1 });
            let mut sum = Sum::new(Walk::new(lower.clone()), budget)?;
            let Progress::Counted(in_lower) = sum.advance(Work::MAX, budget)? else {
                unreachable!("the work is not limited, and every cone is unimodular")
            };
            (graph, count) = match rng.below_big(&count) < in_lower {
                true => (lower, in_lower),
                false => (
                    narrowed(&graph, Link { from: parent, to: node, slack: -middle }),
                    count - in_lower,
                ),
            };
        }
    }
}

/// The graph with a link that is tighter than any between the same nodes.
fn narrowed(graph: &Graph, link: Link) -> Graph {
    let others =
        graph.links.iter().copied().filter(|other| (other.from, other.to) != (link.from, link.to));
    Graph { widths: graph.widths.clone(), links: others.chain([link]).collect() }
}

fn by_rejection(
    matrix: &Matrix,
    arms: &[Arm],
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Vec<i128>, Stopped> {
    let (root, mut values) = (arms[0].parent, vec![0; arms.len() + 1]);
    loop {
        budget.step()?;
        let is_solution = arms.iter().enumerate().all(|(done, arm)| {
            values[arm.node] = values[arm.parent] + arm.low + rng.below_wide(arm.values);
            let suits = |other: usize| {
                (-matrix.gap(other, arm.node)..=matrix.gap(arm.node, other))
                    .contains(&(values[arm.node] - values[other]))
            };
            suits(root) && arms[..done].iter().all(|earlier| suits(earlier.node))
        });
        if is_solution {
            return Ok(values);
        }
    }
}
