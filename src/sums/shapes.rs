//! Splits what is left into independent parts, and names each so that equal ones are counted once.
//!
//! A part's *shape* is its open cells and their widths. Within a shape, parts differ only in what
//! each sum still lacks. Sums that can trade places, like the untouched rows of an empty board, are
//! sorted by that.

use std::ops::Range;

use dashu_int::UBig;
use foldhash::HashMap;

use super::State;
use crate::interner::Interner;
use crate::ring::{Exact, Ring};

pub struct Shape {
    /// In the order in which they are fixed.
    pub cells: Box<[u32]>,
    sums: Box<[u32]>,
    /// Runs of `sums` that can trade places.
    twins: Box<[Range<usize>]>,
    parts: Interner<u16>,
    counts: Vec<UBig>,
}

#[derive(Default)]
pub struct Shapes {
    /// Each cell's place in the order of fixing.
    ranks: Vec<usize>,
    /// By the cells, each with its width in the top byte.
    numbers: HashMap<Box<[u32]>, usize>,
    pub shapes: Vec<Shape>,
    pub bytes: usize,
    /// Scratch: the last split in which each sum was reached, and each cell's part in that split.
    reached: Vec<u64>,
    splits: u64,
    labels: Vec<usize>,
    key: Vec<u32>,
    lacking: Vec<u16>,
}

const UNLABELLED: usize = usize::MAX;

impl Shapes {
    pub fn new(ranks: Vec<usize>, sums: usize) -> Self {
        Self { labels: vec![UNLABELLED; ranks.len()], reached: vec![0; sums], ranks, ..Self::default() }
    }

    /// The shapes of the parts that the open cells of a shape, or of the whole system, fall into. The smallest is last.
    pub fn split(&mut self, within: Option<usize>, state: &State) -> Vec<usize> {
        let (system, ranges) = (state.system(), state.ranges());
        let mut open: Vec<_> = match within {
            Some(shape) => self.shapes[shape].cells.iter().map(|&cell| cell as usize).collect(),
            None => {
                let mut all: Vec<_> = (0..ranges.len()).collect();
                all.sort_unstable_by_key(|&cell| self.ranks[cell]);
                all
            }
        };
        open.retain(|&cell| ranges[cell].is_open());
        open.iter().for_each(|&cell| self.labels[cell] = UNLABELLED);
        self.splits += 1;
        let (mut parts, mut stack) = (0, Vec::new());
        for &first in &open {
            if self.labels[first] != UNLABELLED {
                continue;
            }
            self.labels[first] = parts;
            stack.push(first);
            while let Some(cell) = stack.pop() {
                for &sum in system
                    .sums_of(cell)
                    .iter()
                    .filter(|&&sum| std::mem::replace(&mut self.reached[sum], self.splits) != self.splits)
                {
                    for &other in system.sums[sum].cells.iter().filter(|&&other| ranges[other].is_open()) {
                        stack
                            .extend((std::mem::replace(&mut self.labels[other], parts) == UNLABELLED).then_some(other));
                    }
                }
            }
            parts += 1;
        }
        if parts > 1 {
            open.sort_by_key(|&cell| self.labels[cell]);
        }
        let (labels, mut shapes) = (std::mem::take(&mut self.labels), Vec::with_capacity(parts));
        shapes.extend(open.chunk_by(|&a, &b| labels[a] == labels[b]).map(|cells| self.number(cells, state)));
        self.labels = labels;
        shapes.sort_by_key(|&shape| std::cmp::Reverse(self.shapes[shape].cells.len()));
        shapes
    }

    fn number(&mut self, cells: &[usize], state: &State) -> usize {
        self.key.clear();
        self.key.extend(cells.iter().map(|&cell| cell as u32 | u32::from(state.ranges()[cell].width()) << 24));
        if let Some(&known) = self.numbers.get(&self.key[..]) {
            return known;
        }
        let shape = Shape::new(cells, state);
        self.bytes += 8 * cells.len() + 4 * shape.sums.len() + 3 * size_of::<Shape>();
        self.numbers.insert(self.key[..].into(), self.shapes.len());
        self.shapes.push(shape);
        self.shapes.len() - 1
    }

    /// The count of the part with this shape in `state`, if it is stored.
    pub fn count(&mut self, shape: usize, state: &State) -> Option<&UBig> {
        let shape = &self.shapes[shape];
        shape.lacking(state, &mut self.lacking);
        shape.parts.find(&self.lacking).map(|part| &shape.counts[part as usize])
    }

    /// Stores the count of a part that has none yet.
    pub fn store(&mut self, shape: usize, state: &State, count: UBig) {
        let shape = &mut self.shapes[shape];
        let held = |shape: &Shape| shape.parts.bytes() + shape.counts.capacity() * size_of::<UBig>();
        self.bytes = self.bytes + Exact.heap_bytes(&count) - held(shape);
        shape.lacking(state, &mut self.lacking);
        shape.parts.intern(&self.lacking);
        shape.counts.push(count);
        self.bytes += held(shape);
    }
}

impl Shape {
    fn new(cells: &[usize], state: &State) -> Self {
        let (system, ranges) = (state.system(), state.ranges());
        let mut sums: Vec<_> = cells.iter().flat_map(|&cell| system.sums_of(cell)).copied().collect();
        sums.sort_unstable();
        sums.dedup();
        // Two sums can trade places if their cells pair up, with equal widths and the same other sums.
        let signature = |sum: usize| {
            let open = system.sums[sum].cells.iter().filter(|&&cell| ranges[cell].is_open());
            open.map(move |&cell| {
                (ranges[cell].width(), system.sums_of(cell).iter().filter(move |&&other| other != sum))
            })
        };
        let digest = |sum: usize| {
            let mix =
                |digest: u64, item: usize| (digest ^ item as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23);
            signature(sum).fold(0, |digest, (width, others)| others.copied().fold(mix(digest, width.into()), mix))
        };
        let are_twins = |&(a_digest, a): &(u64, usize), &(b_digest, b): &(u64, usize)| {
            let listed = |sum| signature(sum).map(|(width, others)| (width, others.collect::<Vec<_>>()));
            a_digest == b_digest && listed(a).eq(listed(b))
        };
        let mut digested: Vec<_> = sums.into_iter().map(|sum| (digest(sum), sum)).collect();
        digested.sort_unstable();
        let mut end = 0;
        let runs = digested.chunk_by(are_twins).map(|run| {
            end += run.len();
            end - run.len()..end
        });
        Self {
            twins: runs.filter(|run| run.len() > 1).collect(),
            cells: cells.iter().map(|&cell| cell as u32).collect(),
            sums: digested.iter().map(|&(_, sum)| sum as u32).collect(),
            parts: Interner::new(digested.len()),
            counts: Vec::new(),
        }
    }

    fn lacking(&self, state: &State, key: &mut Vec<u16>) {
        key.clear();
        key.extend(self.sums.iter().map(|&sum| state.slack(sum as usize).spare as u16));
        self.twins.iter().for_each(|run| key[run.clone()].sort_unstable());
    }
}
