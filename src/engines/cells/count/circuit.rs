//! The record of a count as a decision-DNNF circuit, and the pass back through it that gives every
//! cell's marginals.
//!
//! A cache entry can stand for parts in which sums have traded places, so the pass may credit the
//! wrong cell. It is always one of the same colour, though, and those have equal marginals. So the
//! mean over a colour is right.

use dashu_int::{IBig, UBig};

use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::engines::cells::Range;
use crate::{Budget, Stopped};

/// A part that was counted.
pub type Node = u32;

/// One value of a part's first cell that leaves solutions.
struct Choice<'a> {
    /// `None` for the whole system.
    owner: Option<Node>,
    ways: &'a UBig,
    /// The cells that it fixes, or leaves free within a range.
    settled: &'a [(u32, Range)],
    parts: &'a [Node],
}

struct Record {
    owner: Option<Node>,
    ways: UBig,
    /// Where its settled cells and its parts end, among those of all choices.
    settled_end: usize,
    parts_end: usize,
}

pub struct Circuit {
    colours: Vec<usize>,
    /// Each comes after those of the parts that it leaves, so the last is that of the whole system.
    choices: Vec<Record>,
    settled: Vec<(u32, Range)>,
    parts: Vec<Node>,
    /// By node, its count.
    counts: Vec<UBig>,
    /// By shape, the node of each part that is stored.
    stored: Vec<Vec<Node>>,
    heap_bytes: Bytes,
}

impl Circuit {
    pub fn new(colours: Vec<usize>) -> Self {
        let (choices, settled, parts) = Default::default();
        Self {
            colours,
            choices,
            settled,
            parts,
            counts: Vec::new(),
            stored: Vec::new(),
            heap_bytes: Bytes::ZERO,
        }
    }

    /// With the room that its vectors take while they double, and that the pass back takes.
    pub fn bytes(&self) -> Bytes {
        let lists =
            Bytes::held(&self.choices) + Bytes::held(&self.settled) + Bytes::held(&self.parts);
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

    pub fn add_choice(
        &mut self,
        owner: Option<Node>,
        settled: impl Iterator<Item = (u32, Range)>,
        parts: &[Node],
        ways: &UBig,
    ) {
        if ways.is_zero() {
            return;
        }
        self.settled.extend(settled);
        self.parts.extend(parts);
        self.heap_bytes += Exact.heap_bytes(ways);
        let (settled_end, parts_end) = (self.settled.len(), self.parts.len());
        self.choices.push(Record { owner, ways: ways.clone(), settled_end, parts_end });
    }

    fn choice(&self, index: usize) -> Choice<'_> {
        let Record { owner, ref ways, settled_end, parts_end } = self.choices[index];
        let (settled, parts) =
            self.choices[..index].last().map_or((0, 0), |last| (last.settled_end, last.parts_end));
        Choice {
            owner,
            ways,
            settled: &self.settled[settled..settled_end],
            parts: &self.parts[parts..parts_end],
        }
    }

    /// For each cell, the solutions that give it each value of its range, which starts at 0.
    pub fn marginals(&self, ranges: &[Range], budget: &Budget) -> Result<Vec<Vec<UBig>>, Stopped> {
        let count = &self.choices.last().expect("there is a solution").ways;
        let values: usize = ranges.iter().map(|range| range.high as usize + 1).sum();
        budget.allow(Exact.bytes(count) * (2 * values + self.counts.len()))?;
        // By colour, how the credit changes from each value to the next.
        let (mut steps, mut sizes) = (vec![Vec::new(); ranges.len()], vec![0usize; ranges.len()]);
        for (&colour, range) in self.colours.iter().zip(ranges) {
            steps[colour] = vec![IBig::ZERO; range.high as usize + 2];
            sizes[colour] += 1;
        }
        // The solutions of the whole system that pass through each node.
        let mut through = vec![UBig::ZERO; self.counts.len()];
        for Choice { owner, ways, settled, parts } in
            (0..self.choices.len()).rev().map(|index| self.choice(index))
        {
            budget.step()?;
            let share = match owner {
                Some(node) => &through[node as usize] / &self.counts[node as usize] * ways,
                None => ways.clone(),
            };
            for &(cell, range) in settled {
                let divided = range.is_open().then(|| &share / (u64::from(range.width()) + 1));
                let (steps, each) =
                    (&mut steps[self.colours[cell as usize]], divided.as_ref().unwrap_or(&share));
                steps[range.low as usize] += each;
                steps[range.high as usize + 1] -= each;
            }
            parts.iter().for_each(|&part| through[part as usize] += &share);
        }
        let mean = |&colour: &usize| {
            let (steps, mut credit) = (&steps[colour][..steps[colour].len() - 1], IBig::ZERO);
            let next = |step| {
                credit += step;
                UBig::try_from(&credit / sizes[colour]).expect("it is a count")
            };
            steps.iter().map(next).collect()
        };
        Ok(self.colours.iter().map(mean).collect())
    }
}
