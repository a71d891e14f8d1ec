//! Circulations: flows within bounds on each arc that balance at each node.
//!
//! A maximum flow between whole bounds is whole, so the range of an arc takes no search. That is how
//! Gusfield audits a table. Dinic's algorithm finds the flows, unless a few paths from `meeting` do.

mod meeting;

use super::graph::Adjacency;
use super::polytope::problem::HIGH;
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};
use meeting::Meeting;

/// No bound lies further out, so that all together stay far below `OPEN`.
pub const MAX_BOUND: u128 = 1 << 90;
const OPEN: i128 = 1 << 120;
const UNREACHED: u32 = u32::MAX;

pub struct Arc {
    pub tail: usize,
    pub head: usize,
    pub bounds: [Option<i128>; 2],
}

/// Arc `a` has two *moves*. `2a + HIGH` raises its flow and leads to its head, and `2a + LOW` lowers it
/// and leads to its tail.
pub struct Circulation {
    /// By node, the moves that start there.
    moves: Adjacency,
    /// Those of the busiest node.
    most_moves: usize,
    /// By move, the node that it leads to, and how far it can go.
    ends: Vec<u32>,
    rooms: Vec<i128>,
    /// By arc, its flow, and the least and the greatest so far.
    flows: Vec<i128>,
    seen: Vec<[i128; 2]>,
    /// By node, its distance in the search in hand, and how many of its moves are used up.
    levels: Vec<u32>,
    tried: Vec<u32>,
    reached: Vec<u32>,
    meeting: Meeting,
}

impl Circulation {
    pub fn bytes(nodes: usize, arcs: usize) -> Bytes {
        Bytes(256) * (arcs + nodes)
    }

    /// One that is found from these flows on the first arcs, or `None` if there is none.
    pub fn new(
        nodes: usize,
        mut arcs: Vec<Arc>,
        near: &[i64],
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let start = |(index, arc): (usize, &Arc)| {
            let [low, high] = arc.bounds;
            near.get(index)
                .map_or(0, |&it| it.into())
                .clamp(low.unwrap_or(-OPEN), high.unwrap_or(OPEN))
        };
        let (mut flows, mut surpluses) =
            (Vec::from_iter(arcs.iter().enumerate().map(start)), vec![0; nodes]);
        for (arc, flow) in arcs.iter().zip(&flows) {
            surpluses[arc.head] += flow;
            surpluses[arc.tail] -= flow;
        }
        // A flow that fills the arcs from a source and to a sink carries each surplus to a lack.
        let (source, sink, due) =
            (nodes, nodes + 1, surpluses.iter().map(|&it: &i128| it.max(0)).sum());
        for (node, surplus) in surpluses.into_iter().enumerate().filter(|it| it.1 != 0) {
            let (tail, head) = if surplus > 0 { (source, node) } else { (node, sink) };
            arcs.push(Arc { tail, head, bounds: [Some(0), Some(surplus.abs())] });
        }
        let ends = Vec::from_iter(arcs.iter().flat_map(|it| [it.tail as u32, it.head as u32]));
        flows.resize(arcs.len(), 0);
        let rooms = |(arc, flow): (&Arc, &i128)| {
            arc.bounds.map(|it| it.map_or(OPEN, |it| (it - flow).abs()))
        };
        let moves =
            Adjacency::new(nodes + 2, (0..ends.len()).map(|it| (ends[it ^ 1] as usize, it)));
        let mut all = Self {
            most_moves: (0..nodes).map(|node| moves[node].len()).max().unwrap_or(0),
            moves,
            ends,
            rooms: arcs.iter().zip(&flows).flat_map(rooms).collect(),
            flows,
            seen: vec![[0; 2]; arcs.len()],
            levels: vec![UNREACHED; nodes + 2],
            tried: vec![0; nodes + 2],
            reached: Vec::new(),
            meeting: Meeting::new(nodes + 2),
        };
        let is_balanced = all.push(source, sink, due, budget)? == due;
        all.seen = all.flows.iter().map(|&flow| [flow; 2]).collect();
        Ok(is_balanced.then_some(all))
    }

    pub fn flows(&self) -> &[i128] {
        &self.flows
    }

    /// The least or the greatest flow of an arc, if it has one. The circulation may move there.
    pub fn reach(
        &mut self,
        arc: usize,
        side: usize,
        budget: &Budget,
    ) -> Result<Option<i128>, Stopped> {
        let (own, seen) = (2 * arc + side, self.seen[arc][side]);
        if self.rooms[own] == (seen - self.flows[arc]).abs() {
            return Ok(Some(seen));
        }
        // What the arc gains must come back by other ways.
        let (from, to) = (self.ends[own] as usize, self.ends[own ^ 1] as usize);
        let rooms = [own, own ^ 1].map(|it| std::mem::take(&mut self.rooms[it]));
        let is_endless = rooms[0] > OPEN / 2 && self.meet(from, to, OPEN / 2);
        let gain = if is_endless { 0 } else { self.push_nearby(from, to, rooms[0], budget)? };
        [self.rooms[own], self.rooms[own ^ 1]] = rooms;
        self.make(own, gain);
        Ok((!is_endless).then_some(self.flows[arc]))
    }

    /// Whether moves with more than so much room make a path.
    fn meet(&mut self, from: usize, to: usize, room: i128) -> bool {
        self.meeting.find([from, to], (&self.moves, &self.ends), |own| self.rooms[own] > room)
    }

    /// Like `push`, but first tries the paths of `meet`. Those may be many, so it stops once they have
    /// cost what they could save: a pass over the busiest node.
    fn push_nearby(
        &mut self,
        from: usize,
        to: usize,
        most: i128,
        budget: &Budget,
    ) -> Result<i128, Stopped> {
        let (mut left, limit) = (most, self.meeting.looks + self.most_moves);
        while left > 0 && self.meeting.looks < limit {
            if !self.meet(from, to, 0) {
                return Ok(most - left);
            }
            let path = std::mem::take(&mut self.meeting.path);
            left -= self.augment(&path, left);
            self.meeting.path = path;
            budget.check()?;
        }
        Ok(most - left + self.push(from, to, left, budget)?)
    }

    /// Sends as much as it can, up to `most`, and says how much that is.
    fn push(
        &mut self,
        from: usize,
        to: usize,
        most: i128,
        budget: &Budget,
    ) -> Result<i128, Stopped> {
        let (mut left, mut path) = (most, Vec::new());
        while left > 0 && self.find_levels(from, to) {
            budget.step()?;
            while left > 0 && self.find_path(from, to, &mut path) {
                left -= self.augment(&path, left);
                budget.check()?;
            }
        }
        Ok(most - left)
    }

    /// Sends as much as one path takes, up to `most`, and says how much that is.
    fn augment(&mut self, path: &[usize], most: i128) -> i128 {
        let amount = path.iter().map(|&it| self.rooms[it]).fold(most, i128::min);
        path.iter().for_each(|&it| self.make(it, amount));
        amount
    }

    fn make(&mut self, own: usize, amount: i128) {
        self.rooms[own] -= amount;
        self.rooms[own ^ 1] += amount;
        let (flow, [low, high]) = (&mut self.flows[own / 2], &mut self.seen[own / 2]);
        *flow += if own % 2 == HIGH { amount } else { -amount };
        (*low, *high) = (*flow.min(low), *flow.max(high));
    }

    /// Breadth-first search by moves with room, until it comes to `to`.
    fn find_levels(&mut self, from: usize, to: usize) -> bool {
        for node in self.reached.drain(..) {
            (self.levels[node as usize], self.tried[node as usize]) = (UNREACHED, 0);
        }
        self.levels[from] = 0;
        self.reached.push(from as u32);
        let mut next = 0;
        while let Some(&node) = self.reached.get(next).filter(|_| self.levels[to] == UNREACHED) {
            for own in self.moves.of(node as usize) {
                let end = self.ends[own];
                if self.levels[end as usize] == UNREACHED && self.rooms[own] > 0 {
                    self.levels[end as usize] = self.levels[node as usize] + 1;
                    self.reached.push(end);
                }
            }
            next += 1;
        }
        self.levels[to] != UNREACHED
    }

    /// A shortest path. It is sought from its end, as every node with a level has been reached somehow.
    fn find_path(&mut self, from: usize, to: usize, path: &mut Vec<usize>) -> bool {
        path.clear();
        let mut node = to;
        while node != from {
            let (level, tried) = (self.levels[node] - 1, &mut self.tried[node]);
            let untried = &self.moves[node][*tried as usize..];
            let leads_here = |&back: &u32| {
                self.levels[self.ends[back as usize] as usize] == level
                    && self.rooms[back as usize ^ 1] > 0
            };
            if let Some(skipped) = untried.iter().position(leads_here) {
                *tried += skipped as u32;
                path.push(untried[skipped] as usize ^ 1);
                node = self.ends[untried[skipped] as usize] as usize;
            } else {
                *tried += untried.len() as u32;
                let Some(dead) = path.pop() else { return false };
                node = self.ends[dead] as usize;
                self.tried[node] += 1;
            }
        }
        true
    }
}
