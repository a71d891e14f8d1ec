//! Seeks a path from both of its ends, at a cost that need not grow with the network.
//!
//! A long sum is a node with many moves, and breadth-first search would look at them all for each
//! path. Here a node looks at a few and then waits its turn. It starts where its last path went, as
//! the moves before that one had no room.

use std::collections::VecDeque;

use crate::engines::graph::Adjacency;

/// The moves that a node looks at in one turn.
const TURN: usize = 8;

/// A move out of a node, by its place in that node's list. Side 0 makes it, and side 1 its reverse.
#[derive(Clone, Copy)]
struct Link {
    side: usize,
    node: usize,
    place: usize,
}

pub struct Meeting {
    /// By node, how it was reached. An end of the path is linked to itself.
    links: Vec<Option<Link>>,
    reached: Vec<usize>,
    /// By node and side, the place at which it starts to look.
    starts: Vec<[usize; 2]>,
    /// By side, the nodes that wait, each with the number of moves that it has looked at.
    queues: [VecDeque<(usize, usize)>; 2],
    /// The moves of the last path, in no order.
    pub path: Vec<usize>,
    /// The moves looked at in all searches.
    pub looks: usize,
}

impl Meeting {
    pub fn new(nodes: usize) -> Self {
        Self {
            links: vec![None; nodes],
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
        self.reached.drain(..).for_each(|node| self.links[node] = None);
        for (side, node) in nodes.into_iter().enumerate() {
            self.queues[side].clear();
            self.enter(node, Link { side, node, place: 0 });
        }
        let mut side = 0;
        while let Some((node, looked)) = self.queues[side].pop_front() {
            let (own, start) = (&moves[node], self.starts[node][side]);
            let until = own.len().min(looked + TURN);
            self.looks += until - looked;
            for place in (looked..until).map(|it| (start + it) % own.len()) {
                let (next, link) = (own[place] as usize, Link { side, node, place });
                if !is_open(next ^ side) {
                    continue;
                }
                let end = ends[next] as usize;
                match self.links[end] {
                    None => self.enter(end, link),
                    Some(other) if other.side == side => {}
                    Some(_) => {
                        self.follow(link, moves);
                        self.trace(node, moves);
                        self.trace(end, moves);
                        return true;
                    }
                }
            }
            if until < own.len() {
                self.queues[side].push_back((node, until));
            }
            side ^= 1;
        }
        false
    }

    fn enter(&mut self, node: usize, link: Link) {
        self.links[node] = Some(link);
        self.reached.push(node);
        self.queues[link.side].push_back((node, 0));
    }

    fn follow(&mut self, Link { side, node, place }: Link, moves: &Adjacency) {
        self.starts[node][side] = place;
        self.path.push(moves[node][place] as usize ^ side);
    }

    /// Adds the moves by which a node was reached.
    fn trace(&mut self, mut node: usize, moves: &Adjacency) {
        while let Some(link) = self.links[node].filter(|link| link.node != node) {
            self.follow(link, moves);
            node = link.node;
        }
    }
}
