//! Seeks a path from both of its ends, at a cost that need not grow with the network.
//!
//! A long sum is a node with many moves, and breadth-first search would look at them all for each
//! path. Here a node looks at a few and then waits its turn. It starts at the move that its last path
//! took, as that or the next is likely to serve again.

use std::collections::VecDeque;

use crate::engines::graph::Adjacency;

/// The moves that a node looks at in one turn.
const TURN: u32 = 8;

/// A move out of a node, by its place in that node's list. The side of the path's end makes its reverse.
#[derive(Clone, Copy)]
struct Link {
    node: u32,
    place: u32,
}

pub struct Meeting {
    /// By node, the side that has reached it, and how. An end of the path is linked to itself.
    sides: Vec<Option<bool>>,
    links: Vec<Link>,
    reached: Vec<u32>,
    /// By node and side, the place at which it starts to look.
    starts: Vec<[u32; 2]>,
    /// By side, the nodes that wait, each with the number of moves that it has looked at.
    queues: [VecDeque<(u32, u32)>; 2],
    /// The moves of the last path, in no order.
    pub path: Vec<usize>,
    /// The moves looked at in all searches.
    pub looks: usize,
}

impl Meeting {
    pub fn new(nodes: usize) -> Self {
        Self {
            sides: vec![None; nodes],
            links: vec![Link { node: 0, place: 0 }; nodes],
            reached: Vec::new(),
            starts: vec![[0; 2]; nodes],
            queues: Default::default(),
            path: Vec::new(),
            looks: 0,
        }
    }

    /// Whether open moves lead from the first node to the second. `ends` says where each move leads.
    pub fn find(
        &mut self,
        nodes: [usize; 2],
        (moves, ends): (&Adjacency, &[u32]),
        is_open: impl Fn(usize) -> bool,
    ) -> bool {
        self.path.clear();
        if nodes[0] == nodes[1] {
            return true;
        }
        self.reached.drain(..).for_each(|node| self.sides[node as usize] = None);
        for (side, node) in nodes.into_iter().enumerate() {
            self.queues[side].clear();
            self.enter(side, node, Link { node: node as u32, place: 0 });
        }
        let mut side = 0;
        while let Some((node, looked)) = self.queues[side].pop_front() {
            let (own, start) = (&moves[node as usize], self.starts[node as usize][side]);
            let len = own.len() as u32;
            let until = len.min(looked + TURN);
            self.looks += (until - looked) as usize;
            for place in start + looked..start + until {
                let place = if place < len { place } else { place - len };
                let next = own[place as usize] as usize;
                let end = ends[next] as usize;
                if self.sides[end] == Some(side == 1) || !is_open(next ^ side) {
                    continue;
                } else if self.sides[end].is_some() {
                    self.trace(side, Link { node, place }, moves);
                    if end != nodes[side ^ 1] {
                        self.trace(side ^ 1, self.links[end], moves);
                    }
                    return true;
                }
                self.enter(side, end, Link { node, place });
            }
            if until < len {
                self.queues[side].push_back((node, until));
            }
            side ^= 1;
        }
        false
    }

    #[inline]
    fn enter(&mut self, side: usize, node: usize, link: Link) {
        (self.sides[node], self.links[node]) = (Some(side == 1), link);
        self.reached.push(node as u32);
        self.queues[side].push_back((node as u32, 0));
    }

    /// Adds a link to the path, with those that led to it.
    fn trace(&mut self, side: usize, mut link: Link, moves: &Adjacency) {
        loop {
            let node = link.node as usize;
            self.starts[node][side] = link.place;
            self.path.push(moves[node][link.place as usize] as usize ^ side);
            link = self.links[node];
            if link.node as usize == node {
                return;
            }
        }
    }
}
