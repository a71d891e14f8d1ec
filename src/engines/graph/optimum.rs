//! The solution that makes a weighted sum greatest, by successive shortest paths.
//!
//! That is the dual of a flow of least cost. A variable's weight is a supply, which flows along
//! constraints that have no slack, and a solution is best once all of it has found a way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::adjacency::Adjacency;
use super::constraints::{ConstraintGraph, Edge};
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

const ZERO: usize = Edge::ZERO as usize;

struct Network<'a> {
    edges: &'a [Edge],
    at: Adjacency,
    flows: Vec<i128>,
    /// By node. Zero takes and gives any amount.
    supplies: Vec<i128>,
    values: Vec<i128>,
    /// In the search in hand, each node's distance, and the edge by which it was reached.
    reached: Vec<Option<(i128, usize)>>,
}

impl ConstraintGraph {
    /// Improves on a solution. `None` if the sum has no bound.
    pub fn best(
        &self,
        start: Vec<i128>,
        weights: &[i64],
        budget: &Budget,
    ) -> Result<Option<Vec<i128>>, Stopped> {
        let (nodes, edges) = (self.variables + 1, &self.edges[..]);
        budget.allow(Bytes::of::<[i128; 10]>(nodes) + Bytes::of::<[i128; 4]>(edges.len()))?;
        let ends = edges
            .iter()
            .enumerate()
            .flat_map(|(index, it)| [(it.left as usize, index), (it.right as usize, index)]);
        let mut network = Network {
            edges,
            at: Adjacency::new(nodes, ends),
            flows: vec![0; edges.len()],
            supplies: [0].into_iter().chain(weights.iter().map(|&it| it.into())).collect(),
            values: [0].into_iter().chain(start).collect(),
            reached: vec![None; nodes],
        };
        for node in 1..nodes {
            while network.supplies[node] != 0 {
                if !network.route(node, budget)? {
                    return Ok(None);
                }
            }
        }
        Ok(Some(network.values.split_off(1)))
    }
}

impl Network<'_> {
    /// Moves a node the way that its supply wants, with all that it then pushes, until it meets zero or
    /// a node that wants the other way. Some supply flows there. False if nothing stops it.
    fn route(&mut self, source: usize, budget: &Budget) -> Result<bool, Stopped> {
        let way = self.supplies[source].signum();
        let (mut heap, mut seen) = (BinaryHeap::from([Reverse((0, source))]), vec![source]);
        self.reached[source] = Some((0, usize::MAX));
        let (whole, sink) = loop {
            let Some(Reverse((distance, node))) = heap.pop() else { return Ok(false) };
            if self.reached[node].is_some_and(|it| it.0 < distance) {
                continue;
            } else if node == ZERO || self.supplies[node] * way < 0 {
                break (distance, node);
            }
            budget.step()?;
            for index in self.at.of(node) {
                let Edge { left, right, weight, .. } = self.edges[index];
                let (next, is_forward) = self.across(index, node, way);
                // An edge with flow has no slack, and keeps its ends together.
                let slack = weight - self.values[left as usize] + self.values[right as usize];
                if (is_forward || self.flows[index] > 0)
                    && self.reached[next].is_none_or(|it| distance + slack < it.0)
                {
                    seen.extend(
                        self.reached[next]
                            .replace((distance + slack, index))
                            .is_none()
                            .then_some(next),
                    );
                    heap.push(Reverse((distance + slack, next)));
                }
            }
        };
        let (mut path, mut node) = (Vec::new(), sink);
        while let Some((_, index)) = self.reached[node].filter(|_| node != source) {
            let (before, is_backward) = self.across(index, node, way);
            path.push((index, is_backward));
            node = before;
        }
        let undone = path.iter().filter(|it| it.1).map(|it| self.flows[it.0]);
        let wanted = (sink != ZERO).then(|| self.supplies[sink].abs());
        let amount = undone.chain(wanted).fold(self.supplies[source].abs(), i128::min);
        path.into_iter().for_each(|(index, is_backward)| {
            self.flows[index] += if is_backward { -amount } else { amount }
        });
        self.supplies[source] -= way * amount;
        self.supplies[sink] += way * amount;
        for node in seen {
            let (distance, _) = self.reached[node].take().expect("it has been seen");
            self.values[node] += way * (whole - distance).max(0);
        }
        Ok(true)
    }

    /// An edge's other end, and whether moving this one that way uses up its slack.
    fn across(&self, edge: usize, node: usize, way: i128) -> (usize, bool) {
        let [left, right] = [self.edges[edge].left, self.edges[edge].right].map(|it| it as usize);
        (left + right - node, (node == left) == (way > 0))
    }
}
