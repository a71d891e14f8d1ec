//! The record of a count as a decision-DNNF circuit, and the pass back through it that gives every
//! cell's marginals.
//!
//! A cache entry can stand for parts in which sums have traded places, so the pass may credit the
//! wrong cell. It is always one of the same colour, though, and those have equal marginals. So the
//! mean over a colour is right.

use dashu_int::UBig;

use super::State;
use crate::bytes::Bytes;
use crate::ring::{Exact, Ring};
use crate::{Budget, Stopped};

/// A part that was counted.
pub type Node = u32;

/// One value of a part's first cell that leaves solutions.
struct Choice {
    /// `None` for the whole system.
    owner: Option<Node>,
    ways: UBig,
    /// Where its fixed cells and the parts that it leaves end, among those of all choices.
    fixed_end: usize,
    parts_end: usize,
}

pub struct Trace {
    colours: Vec<usize>,
    /// Each comes after those of the parts that it leaves.
    choices: Vec<Choice>,
    fixed: Vec<(u32, u8)>,
    parts: Vec<Node>,
    /// By node, its count.
    counts: Vec<UBig>,
    /// By shape, the node of each part that is stored.
    stored: Vec<Vec<Node>>,
    heap_bytes: Bytes,
}

impl Trace {
    pub fn new(colours: Vec<usize>) -> Self {
        let (choices, fixed, parts) = Default::default();
        Self {
            colours,
            choices,
            fixed,
            parts,
            counts: Vec::new(),
            stored: Vec::new(),
            heap_bytes: Bytes::ZERO,
        }
    }

    /// With the room that its vectors take while they double, and that the pass back takes.
    pub fn bytes(&self) -> Bytes {
        let lists =
            Bytes::held(&self.choices) + Bytes::held(&self.fixed) + Bytes::held(&self.parts);
        (lists + Bytes::held(&self.counts) + Bytes::held(&self.stored) + self.heap_bytes) * 2
    }

    pub fn add_node(&mut self) -> Result<Node, Stopped> {
        self.counts.push(UBig::ZERO);
        Node::try_from(self.counts.len() - 1).map_err(|_| Stopped::Memory)
    }

    pub fn store(&mut self, shape: usize, node: Node, count: &UBig) {
        self.stored.resize_with(self.stored.len().max(shape + 1), Vec::new);
        self.stored[shape].push(node);
        self.counts[node as usize] = count.clone();
        self.heap_bytes += Exact.heap_bytes(count) + Bytes::of::<Node>(4);
    }

    pub fn stored(&self, shape: usize, part: u32) -> Node {
        self.stored[shape][part as usize]
    }

    /// Records that in `state`, some of a part's cells are fixed and the others make `parts`.
    pub fn add_choice(
        &mut self,
        owner: Option<Node>,
        cells: &[u32],
        state: &State,
        parts: &[Node],
        ways: &UBig,
    ) {
        if ways.is_zero() {
            return;
        }
        let ranges = cells.iter().map(|&cell| (cell, state.ranges()[cell as usize]));
        self.fixed.extend(
            ranges.filter(|(_, range)| !range.is_open()).map(|(cell, range)| (cell, range.low)),
        );
        self.parts.extend(parts);
        self.heap_bytes += Exact.heap_bytes(ways);
        let (fixed_end, parts_end) = (self.fixed.len(), self.parts.len());
        self.choices.push(Choice { owner, ways: ways.clone(), fixed_end, parts_end });
    }

    /// For each cell, the solutions that give it each value from 0 to its width in `state`.
    pub fn marginals(mut self, state: &State, budget: &Budget) -> Result<Vec<Vec<UBig>>, Stopped> {
        let (mut credits, mut sizes) =
            (vec![Vec::new(); self.colours.len()], vec![0usize; self.colours.len()]);
        for (&colour, range) in self.colours.iter().zip(state.ranges()) {
            credits[colour] = vec![UBig::ZERO; usize::from(range.high) + 1];
            sizes[colour] += 1;
        }
        // The solutions of the whole system that pass through each node.
        let mut through = vec![UBig::ZERO; self.counts.len()];
        while let Some(Choice { owner, ways, .. }) = self.choices.pop() {
            budget.step()?;
            let share = match owner {
                Some(node) => &through[node as usize] / &self.counts[node as usize] * ways,
                None => ways,
            };
            let (fixed, parts) =
                self.choices.last().map_or((0, 0), |last| (last.fixed_end, last.parts_end));
            for (cell, value) in self.fixed.drain(fixed..) {
                credits[self.colours[cell as usize]][usize::from(value)] += &share;
            }
            self.parts.drain(parts..).for_each(|part| through[part as usize] += &share);
        }
        let mean =
            |&colour: &usize| credits[colour].iter().map(|sum| sum / sizes[colour]).collect();
        Ok(self.colours.iter().map(mean).collect())
    }
}
