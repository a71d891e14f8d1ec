//! The arcs between two layers of nodes, and the costs on them.

use crate::base::bytes::Bytes;
use crate::fisher::logarithm::Log;
use crate::{Budget, Stopped};

/// A cost in the units of a [`Scale`].
pub type Key = i64;

/// Shortens costs to one word, with as many places as the threshold leaves room for.
///
/// Each arc is rounded by half a unit at most. So paths of equal cost differ by no more units than
/// there are layers, and keys as close as that are taken to be equal. A merged key is that of one of
/// its paths, so among true ties the error does not grow. A unit is at most 2^-60 of the threshold.
#[derive(Clone, Copy)]
pub struct Scale {
    shift: u32,
    pub tolerance: Key,
    /// The least key of a path that counts.
    pub threshold: Key,
}

impl Scale {
    pub fn new(threshold: Log, layers: usize) -> Self {
        // The floor keeps a unit far above the error of the logarithms.
        let shift = threshold.max(1).ilog2().saturating_sub(60).max(16);
        let tolerance = layers as Key + 1;
        Self { shift, tolerance, threshold: (threshold >> shift) as Key - tolerance }
    }

    pub fn key(self, cost: Log) -> Key {
        ((cost + (1 << (self.shift - 1))) >> self.shift) as Key
    }

    pub fn cost(self, key: Key) -> Log {
        Log::from(key) << self.shift
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub struct Arc {
    /// The node at its other end.
    pub node: u32,
    pub key: Key,
}

/// The arcs of each node of a layer, end to end.
pub struct Arcs {
    pub items: Vec<Arc>,
    ends: Vec<usize>,
}

impl Arcs {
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

    pub fn of(&self, node: usize) -> &[Arc] {
        &self.items[self.ends[node]..self.ends[node + 1]]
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
        let mut items = vec![Arc::default(); self.items.len()];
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

/// The least and the greatest key of the paths between a node and one end of the network. Neither is
/// above the threshold, as it makes no difference how far that is passed.
#[derive(Clone, Copy)]
pub struct Span {
    pub least: Key,
    pub most: Key,
}

impl Span {
    pub const END: Self = Self { least: 0, most: 0 };

    pub fn empty(scale: Scale) -> Self {
        Self { least: scale.threshold, most: 0 }
    }

    /// Takes in the paths of another node, each one arc longer.
    pub fn include(&mut self, other: Self, key: Key, scale: Scale) {
        self.least = self.least.min(other.least + key);
        self.most = self.most.max(other.most + key).min(scale.threshold);
    }
}

/// The nodes before one cell is filled, and the arcs that fill it.
pub struct Layer<M> {
    pub arcs: Arcs,
    /// For each node, the probability of the values that have no arc, as all tables with them count.
    pub settled: Vec<M>,
    /// The spans from the first node, and to the last.
    pub before: Vec<Span>,
    pub after: Vec<Span>,
}

impl<M> Layer<M> {
    pub fn bytes(&self) -> Bytes {
        self.arcs.bytes() + Bytes::held(&self.settled) + Bytes::held(&self.before) * 2
    }
}
