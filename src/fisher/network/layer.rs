//! The arcs between two layers of nodes.

use super::key::{Key, Span};
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// Arcs can be most of the memory, so they have no padding.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Arc<K> {
    /// The node at its other end.
    pub node: u32,
    pub key: K,
}

/// The arcs of each node of a layer, end to end.
pub struct Arcs<K> {
    pub items: Vec<Arc<K>>,
    ends: Vec<usize>,
}

impl<K: Key> Arcs<K> {
    pub fn new() -> Self {
        Self { items: Vec::new(), ends: vec![0] }
    }

    /// Gives the arcs since the last call to the next node.
    pub fn close(&mut self) {
        self.ends.push(self.items.len());
    }

    fn nodes(&self) -> usize {
        self.ends.len() - 1
    }

    pub fn of(&self, node: usize) -> &[Arc<K>] {
        &self.items[self.ends[node]..self.ends[node + 1]]
    }

    pub fn most_of_a_node(&self) -> usize {
        self.ends.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0)
    }

    pub fn shrink(&mut self) {
        self.items.shrink_to_fit();
        self.ends.shrink_to_fit();
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::held(&self.items) + Bytes::held(&self.ends)
    }

    /// The same arcs by their other ends, which are so many nodes.
    pub fn reversed(&self, nodes: usize, budget: &Budget) -> Result<Self, Stopped> {
        let mut ends = vec![0; nodes + 1];
        self.items.iter().for_each(|arc| ends[arc.node as usize + 1] += 1);
        let mut sum = 0;
        for end in &mut ends {
            (*end, sum) = (sum, sum + *end);
        }
        let mut items = vec![Arc { node: 0, key: K::ZERO }; self.items.len()];
        for node in 0..self.nodes() {
            budget.check_seldom(node)?;
            for arc in self.of(node) {
                let end = &mut ends[arc.node as usize + 1];
                items[*end] = Arc { node: node as u32, key: arc.key };
                *end += 1;
            }
        }
        Ok(Self { items, ends })
    }
}

/// The nodes before one cell is filled, and the arcs that fill it.
pub struct Layer<K, M> {
    pub arcs: Arcs<K>,
    /// For each node, the probability of the values that have no arc, as all tables with them count.
    pub settled: Vec<M>,
    /// The spans from the first node, and to the last.
    pub before: Vec<Span<K>>,
    pub after: Vec<Span<K>>,
}

impl<K: Key, M> Layer<K, M> {
    pub fn bytes(&self) -> Bytes {
        self.arcs.bytes() + Bytes::held(&self.settled) + Bytes::held(&self.before) * 2
    }
}
