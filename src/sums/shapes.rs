//! The component cache: splits what is left into independent parts, and names each so that equal
//! ones are counted once.
//!
//! A part's *shape* is its open cells and their widths. Within a shape, parts differ only in what
//! each sum still lacks. Sums that can trade places, like the untouched rows of an empty board, are
//! sorted by that.

use std::ops::Range;

use dashu_int::UBig;
use foldhash::HashMap;

use super::State;
use crate::Stopped;
use crate::bytes::Bytes;
use crate::interner::Interner;
use crate::ring::{Exact, Ring};

struct Shape {
    /// In the order in which they are fixed.
    cells: Box<[u32]>,
    sums: Box<[u32]>,
    /// Runs of `sums` that can trade places.
    twins: Box<[Range<usize>]>,
    /// What each sum lacks. Part i has count i.
    parts: Interner<u16>,
    counts: Vec<UBig>,
}

#[derive(Default)]
pub struct Shapes {
    /// Each cell's place in the order of fixing.
    ranks: Vec<usize>,
    /// For marginals, each cell's colour. Parts are then equal only if their lower bounds are too,
    /// and sums trade places only if that keeps the colours.
    colours: Option<Vec<usize>>,
    /// By the cells, each with its width in the top byte.
    numbers: HashMap<Box<[u32]>, usize>,
    shapes: Vec<Shape>,
    pub bytes: Bytes,
    /// Scratch: the last split in which each sum was reached, and each cell's part in that split.
    reached: Vec<u64>,
    splits: u64,
    labels: Vec<usize>,
    key: Vec<u32>,
    lacking: Vec<u16>,
}

const UNLABELLED: usize = usize::MAX;
/// In a shape's key, a cell's number lies below this bit.
const WIDTH_SHIFT: u32 = 24;

impl Shapes {
    pub fn new(ranks: Vec<usize>, sums: usize) -> Self {
        assert!(ranks.len() <= 1 << WIDTH_SHIFT, "a key holds each cell's number");
        Self {
            labels: vec![UNLABELLED; ranks.len()],
            reached: vec![0; sums],
            ranks,
            ..Self::default()
        }
    }

    /// The same empty cache, for a count whose marginals are wanted.
    pub fn with_colours(self, colours: Vec<usize>) -> Self {
        Self { colours: Some(colours), ..self }
    }

    pub fn cells(&self, shape: usize) -> &[u32] {
        &self.shapes[shape].cells
    }

    pub fn first_cell(&self, shape: usize) -> usize {
        self.shapes[shape].cells[0] as usize
    }

    /// The shapes of the parts that the open cells of a shape, or of the whole system, fall into.
    /// The smallest is last.
    pub fn split(&mut self, within: Option<usize>, state: &State) -> Vec<usize> {
        let ranges = state.ranges();
        let mut open: Vec<_> = match within {
            Some(shape) => self.shapes[shape].cells.iter().map(|&cell| cell as usize).collect(),
            None => {
                let mut all: Vec<_> = (0..ranges.len()).collect();
                all.sort_unstable_by_key(|&cell| self.ranks[cell]);
                all
            }
        };
        open.retain(|&cell| ranges[cell].is_open());
        let parts = self.label(&open, state);
        if parts > 1 {
            open.sort_by_key(|&cell| self.labels[cell]);
        }
        let (labels, mut shapes) = (std::mem::take(&mut self.labels), Vec::with_capacity(parts));
        shapes.extend(
            open.chunk_by(|&a, &b| labels[a] == labels[b]).map(|cells| self.number(cells, state)),
        );
        self.labels = labels;
        shapes.sort_by_key(|&shape| std::cmp::Reverse(self.shapes[shape].cells.len()));
        shapes
    }

    /// Labels each of these open cells with its part, by flood fill, and returns how many there
    /// are.
    fn label(&mut self, open: &[usize], state: &State) -> usize {
        let (system, ranges) = (state.system(), state.ranges());
        open.iter().for_each(|&cell| self.labels[cell] = UNLABELLED);
        self.splits += 1;
        let (mut parts, mut stack) = (0, Vec::new());
        for &first in open {
            if self.labels[first] != UNLABELLED {
                continue;
            }
            self.labels[first] = parts;
            stack.push(first);
            while let Some(cell) = stack.pop() {
                for &sum in system.sums_of(cell) {
                    if std::mem::replace(&mut self.reached[sum], self.splits) == self.splits {
                        continue;
                    }
                    for &other in &system.sums[sum].cells {
                        if ranges[other].is_open() && self.labels[other] == UNLABELLED {
                            self.labels[other] = parts;
                            stack.push(other);
                        }
                    }
                }
            }
            parts += 1;
        }
        parts
    }

    fn number(&mut self, cells: &[usize], state: &State) -> usize {
        self.key.clear();
        let width = |cell: usize| u32::from(state.ranges()[cell].width());
        self.key.extend(cells.iter().map(|&cell| cell as u32 | width(cell) << WIDTH_SHIFT));
        if self.colours.is_some() {
            self.key.extend(cells.iter().map(|&cell| u32::from(state.ranges()[cell].low)));
        }
        if let Some(&known) = self.numbers.get(&self.key[..]) {
            return known;
        }
        let shape = Shape::new(cells, state, self.colours.as_deref());
        let lists = Bytes::block::<u32>(cells.len())
            + Bytes::block::<u32>(self.key.len())
            + Bytes::block::<u32>(shape.sums.len());
        // Its places in a vector and a map that double.
        let places = Bytes::of::<Shape>(2) + Bytes::of::<(Box<[u32]>, usize)>(4);
        self.bytes += lists + Bytes::block::<Range<usize>>(shape.twins.len()) + places;
        self.numbers.insert(self.key[..].into(), self.shapes.len());
        self.shapes.push(shape);
        self.shapes.len() - 1
    }

    /// The number among its shape, and the count, of the part in `state`, if it is stored.
    pub fn count(&mut self, shape: usize, state: &State) -> Option<(u32, &UBig)> {
        let shape = &self.shapes[shape];
        shape.lacking(state, &mut self.lacking);
        shape.parts.find(&self.lacking).map(|part| (part, &shape.counts[part as usize]))
    }

    /// Stores the count of a part that has none yet.
    pub fn store(&mut self, shape: usize, state: &State, count: UBig) -> Result<(), Stopped> {
        let shape = &mut self.shapes[shape];
        let held = |shape: &Shape| shape.parts.bytes() + Bytes::held(&shape.counts);
        let others = self.bytes - held(shape) + Exact.heap_bytes(&count);
        shape.lacking(state, &mut self.lacking);
        shape.parts.expect_room(1)?;
        let part = shape.parts.intern(&self.lacking);
        assert_eq!(part as usize, shape.counts.len(), "a part is counted once");
        shape.counts.push(count);
        self.bytes = others + held(shape);
        Ok(())
    }
}

/// A colour for each cell of a system whose ranges start at 0. Trading the places of sums, or of
/// cells in the same sums, takes a cell to any other of its colour.
pub fn colours(state: &State) -> Vec<usize> {
    let system = state.system();
    let whole = Shape::new(&Vec::from_iter(0..system.ranges.len()), state, None);
    let mut classes: Vec<_> = (0..system.sums.len()).collect();
    for run in &whole.twins {
        let mut first_with = HashMap::default();
        for sum in whole.sums[run.clone()].iter().map(|&sum| sum as usize) {
            classes[sum] = *first_with.entry(state.slack(sum).spare).or_insert(sum);
        }
    }
    let mut numbers = HashMap::default();
    let colour = |(cell, range): (usize, &super::Range)| {
        let mut sums: Vec<_> = system.sums_of(cell).iter().map(|&sum| classes[sum]).collect();
        sums.sort_unstable();
        let next = numbers.len();
        *numbers.entry((range.width(), sums)).or_insert(next)
    };
    state.ranges().iter().enumerate().map(colour).collect()
}

/// Fibonacci hashing. It is the same on every platform, as the order of the sums must be.
fn mix(digest: u64, item: u64) -> u64 {
    (digest ^ item).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23)
}

impl Shape {
    fn new(cells: &[usize], state: &State, colours: Option<&[usize]>) -> Self {
        let (system, ranges) = (state.system(), state.ranges());
        let mut sums: Vec<_> =
            cells.iter().flat_map(|&cell| system.sums_of(cell)).copied().collect();
        sums.sort_unstable();
        sums.dedup();
        let kind = |cell: usize| {
            let more =
                colours.map_or(0, |colours| colours[cell] << 8 | usize::from(ranges[cell].low));
            (more as u64) << 8 | u64::from(ranges[cell].width())
        };
        // Two sums can trade places if their cells pair up, with equal kinds and the same other
        // sums.
        let signature = |sum: usize| {
            let open = system.sums[sum].cells.iter().filter(|&&cell| ranges[cell].is_open());
            open.map(move |&cell| {
                (kind(cell), system.sums_of(cell).iter().filter(move |&&other| other != sum))
            })
        };
        let digest = |sum: usize| {
            signature(sum).fold(0, |digest, (kind, others)| {
                others.map(|&other| other as u64).fold(mix(digest, kind), mix)
            })
        };
        let are_twins = |&(a_digest, a): &(u64, usize), &(b_digest, b): &(u64, usize)| {
            let listed =
                |sum| signature(sum).map(|(kind, others)| (kind, others.collect::<Vec<_>>()));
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
        let lack = |&sum: &u32| u16::try_from(state.slack(sum as usize).spare);
        key.extend(self.sums.iter().map(|sum| lack(sum).expect("a sum lacks less than 2^16")));
        self.twins.iter().for_each(|run| key[run.clone()].sort_unstable());
    }
}
