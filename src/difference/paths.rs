//! Shortest paths over the constraints: one solution or a negative cycle, and each variable's bounds.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Constraint, System};
use crate::{Budget, Stopped};

/// What the constraints leave of each node. Node 0 is the constant zero.
pub struct Bounds {
    /// One solution.
    pub point: Vec<i128>,
    pub lows: Vec<Option<i128>>,
    pub highs: Vec<Option<i128>>,
}

impl Bounds {
    /// The tight bounds, or else constraints that form a cycle of negative weight.
    pub fn of(system: &System, budget: &Budget) -> Result<Result<Self, Vec<Constraint>>, Stopped> {
        /// The constraints, and their copies in the graphs here and in simplifying.
        const BYTES_PER_CONSTRAINT: usize = 160;
        budget.allow(BYTES_PER_CONSTRAINT * system.constraints.len())?;
        let nodes = system.names().len() + 1;
        let (mut by_right, mut by_left) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
        for &constraint in &system.constraints {
            by_right[constraint.right as usize].push(constraint);
            by_left[constraint.left as usize].push(constraint);
        }
        let point: Vec<_> = match potentials(&by_right, budget)? {
            Ok(levels) => levels.iter().map(|level| level - levels[0]).collect(),
            Err(cycle) => return Ok(Err(cycle)),
        };
        // Measured from a solution, no constraint has negative slack.
        let slack =
            |rule: &Constraint| point[rule.right as usize] + i128::from(rule.weight) - point[rule.left as usize];
        let above = distances(nodes, |node| by_right[node].iter().map(|rule| (rule.left as usize, slack(rule))));
        let below = distances(nodes, |node| by_left[node].iter().map(|rule| (rule.right as usize, slack(rule))));
        let offset = |room: Vec<Option<i128>>, sign: i128| {
            room.iter().zip(&point).map(|(room, at)| Some(at + sign * (*room)?)).collect()
        };
        Ok(Ok(Self { lows: offset(below, -1), highs: offset(above, 1), point }))
    }

    /// Each node's low and high bound, or else a variable that lacks one.
    pub fn ranges(&self) -> Result<Vec<(i128, i128)>, usize> {
        let both = self.lows.iter().zip(&self.highs).map(|(low, high)| low.zip(*high));
        both.enumerate().map(|(node, range)| range.ok_or_else(|| node - 1)).collect()
    }
}

/// Dijkstra's method from node 0.
fn distances<I: Iterator<Item = (usize, i128)>>(nodes: usize, arcs: impl Fn(usize) -> I) -> Vec<Option<i128>> {
    let mut best = vec![None; nodes];
    best[0] = Some(0);
    let mut heap = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((distance, node))) = heap.pop() {
        if best[node] < Some(distance) {
            continue;
        }
        for (next, length) in arcs(node) {
            if best[next].is_none_or(|known| distance + length < known) {
                best[next] = Some(distance + length);
                heap.push(Reverse((distance + length, next)));
            }
        }
    }
    best
}

/// Bellman and Ford's method with Tarjan's subtree disassembly: when a node's level drops, the nodes
/// that were derived from it leave the tree. That saves most passes, and meets a cycle as it closes.
fn potentials(by_right: &[Vec<Constraint>], budget: &Budget) -> Result<Result<Vec<i128>, Vec<Constraint>>, Stopped> {
    let nodes = by_right.len();
    let mut levels = vec![0; nodes];
    let mut causes: Vec<Option<Constraint>> = vec![None; nodes];
    // The tree as a ring in preorder, through an extra root of depth 0. Depth 0 elsewhere means "not in the tree".
    let mut next: Vec<_> = (1..=nodes).chain([0]).collect();
    let mut previous: Vec<_> = [nodes].into_iter().chain(0..nodes).collect();
    let mut depths: Vec<_> = std::iter::repeat_n(1, nodes).chain([0]).collect();
    let (mut queue, mut queued): (VecDeque<_>, _) = ((0..nodes).collect(), vec![true; nodes]);

    while let Some(from) = queue.pop_front() {
        queued[from] = false;
        if depths[from] == 0 {
            continue;
        }
        budget.step()?;
        for &rule in &by_right[from] {
            let (to, level) = (rule.left as usize, levels[from] + i128::from(rule.weight));
            if level >= levels[to] {
                continue;
            }
            (levels[to], causes[to]) = (level, Some(rule));
            if depths[to] > 0 {
                let (depth, mut member) = (depths[to], to);
                while member == to || depths[member] > depth {
                    if member == from {
                        let back =
                            |rule: &Constraint| causes[rule.right as usize].filter(|_| rule.right as usize != to);
                        return Ok(Err(std::iter::successors(Some(rule), back).collect()));
                    }
                    depths[member] = 0;
                    member = next[member];
                }
                (next[previous[to]], previous[member]) = (member, previous[to]);
            }
            let after = next[from];
            (next[from], previous[to], next[to], previous[after]) = (to, from, after, to);
            depths[to] = depths[from] + 1;
            if !std::mem::replace(&mut queued[to], true) {
                queue.push_back(to);
            }
        }
    }
    Ok(Ok(levels))
}
