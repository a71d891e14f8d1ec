//! The component cache: splits what is left into independent parts, and names each so that equal
//! ones are counted once.

use dashu_int::UBig;
use foldhash::HashMap;

use super::shape::Shape;
use crate::Stopped;
use crate::base::bytes::Bytes;
use crate::base::interner::Interner;
use crate::base::ring::{Exact, Ring};
use crate::engines::cells::State;

/// The parts of one shape that have been counted.
struct Entry {
    shape: Shape,
    /// What each sum lacks. Part i has count i.
    parts: Interner<u16>,
    counts: Vec<UBig>,
}

/// What some open cells fall into.
#[derive(Clone, Default)]
pub struct Split {
    /// The shapes of the parts. The smallest is last.
    pub parts: Vec<usize>,
    /// The cells that may take any value of their range, whatever the others do.
    pub free: Vec<usize>,
}

#[derive(Default)]
pub struct Cache {
    /// Each cell's place in the order of fixing.
    ranks: Vec<usize>,
    /// For a circuit, each cell's colour. Parts are then equal only if their lower bounds are too.
    colours: Option<Vec<usize>>,
    /// By the cells and their widths.
    numbers: HashMap<Box<[u32]>, usize>,
    entries: Vec<Entry>,
    /// How many digits of 16 bits hold what any sum lacks, with the highest number to spare.
    digits: usize,
    /// Without inequalities, no sum with an open cell is entailed.
    has_inequalities: bool,
    has_wide_cells: bool,
    pub bytes: Bytes,
    /// The cells of all shapes.
    pub cells: u64,
    /// Scratch: the last split in which each sum was reached, and each cell's part in its last.
    reached: Vec<u64>,
    splits: u64,
    labels: Vec<usize>,
    stack: Vec<usize>,
    key: Vec<u32>,
    lacks: Vec<u64>,
    packed: Vec<u16>,
}

const UNLABELLED: usize = usize::MAX;
/// In a shape's key, a cell's number lies below this bit, and its width above.
const WIDTH_SHIFT: u32 = 24;
/// This stands for any greater width too, which then follows the cells in a word of its own.
const WIDE: u32 = 255;

impl Cache {
    pub fn new(state: &State, ranks: Vec<usize>, colours: Option<Vec<usize>>) -> Self {
        assert!(ranks.len() <= 1 << WIDTH_SHIFT, "a key holds each cell's number");
        let sums = state.system().sums.len();
        let most = (0..sums).map(|sum| state.slack(sum).spare).fold(0, i64::max);
        Self {
            labels: vec![0; ranks.len()],
            has_inequalities: state.system().sums.iter().any(|sum| sum.leeway() > 0),
            has_wide_cells: state.ranges().iter().any(|range| range.width() >= WIDE),
            reached: vec![0; sums],
            digits: ((most + 1).ilog2() / u16::BITS + 1) as usize,
            ranks,
            colours,
            ..Self::default()
        }
    }

    pub fn cells(&self, shape: usize) -> &[u32] {
        &self.entries[shape].shape.cells
    }

    /// Splits the open cells of a shape, or of the whole system.
    pub fn split(&mut self, within: Option<usize>, state: &State) -> Split {
        let ranges = state.ranges();
        let mut open: Vec<_> = match within {
            Some(shape) => self.cells(shape).iter().map(|&cell| cell as usize).collect(),
            None => {
                let mut all: Vec<_> = (0..ranges.len()).collect();
                all.sort_unstable_by_key(|&cell| self.ranks[cell]);
                all
            }
        };
        open.retain(|&cell| ranges[cell].is_open());
        if self.label(&open, state) > 1 {
            open.sort_by_key(|&cell| self.labels[cell]);
        }
        let (labels, mut split) = (std::mem::take(&mut self.labels), Split::default());
        for cells in open.chunk_by(|&a, &b| labels[a] == labels[b]) {
            match *cells {
                // Propagation has made its range exact.
                [alone] => split.free.push(alone),
                _ => split.parts.push(self.number(cells, state)),
            }
        }
        self.labels = labels;
        split.parts.sort_by_key(|&shape| std::cmp::Reverse(self.cells(shape).len()));
        split
    }

    /// Labels each of these open cells with its part, by flood fill, and returns how many there
    /// are.
    fn label(&mut self, open: &[usize], state: &State) -> usize {
        let system = state.system();
        open.iter().for_each(|&cell| self.labels[cell] = UNLABELLED);
        self.splits += 1;
        let (mut parts, mut left) = (0, open.len());
        for &first in open {
            if self.labels[first] != UNLABELLED {
                continue;
            }
            (self.labels[first], left) = (parts, left - 1);
            self.stack.clear();
            self.stack.push(first);
            // Usually there is one part, and a few sums reach all of it.
            while let Some(cell) = self.stack.pop().filter(|_| left > 0) {
                for &sum in system.sums_of(cell) {
                    let is_new =
                        std::mem::replace(&mut self.reached[sum], self.splits) != self.splits;
                    if !is_new || (self.has_inequalities && state.is_entailed(sum)) {
                        continue;
                    }
                    for &other in &system.sums[sum].cells {
                        if self.labels[other] == UNLABELLED {
                            (self.labels[other], left) = (parts, left - 1);
                            self.stack.push(other);
                        }
                    }
                }
            }
            parts += 1;
        }
        parts
    }

    fn number(&mut self, cells: &[usize], state: &State) -> usize {
        let ranges = cells.iter().map(|&cell| state.ranges()[cell]);
        let widths = ranges.clone().map(|range| range.width());
        let word = |(&cell, width): (&usize, u32)| cell as u32 | width.min(WIDE) << WIDTH_SHIFT;
        self.key.clear();
        self.key.extend(cells.iter().zip(widths.clone()).map(word));
        if self.has_wide_cells {
            self.key.extend(widths.filter(|&width| width >= WIDE));
        }
        if self.colours.is_some() {
            self.key.extend(ranges.map(|range| range.low));
        }
        if let Some(&known) = self.numbers.get(&self.key[..]) {
            return known;
        }
        let shape = Shape::new(cells, state, self.colours.as_deref());
        // Its places in a vector and a map that double.
        let places = Bytes::of::<Entry>(2) + Bytes::of::<(Box<[u32]>, usize)>(4);
        self.bytes += shape.heap_bytes() + Bytes::block::<u32>(self.key.len()) + places;
        self.cells += cells.len() as u64;
        self.numbers.insert(self.key[..].into(), self.entries.len());
        let parts = Interner::new(shape.sums() * self.digits);
        self.entries.push(Entry { shape, parts, counts: Vec::new() });
        self.entries.len() - 1
    }

    /// Leaves the key of the part in `state` in `packed`.
    fn pack(&mut self, shape: usize, state: &State) {
        self.entries[shape].shape.lacking(state, self.has_inequalities, &mut self.lacks);
        self.packed.clear();
        for shift in (0..self.digits as u32).map(|digit| digit * u16::BITS) {
            self.packed.extend(self.lacks.iter().map(|lack| (lack >> shift) as u16));
        }
    }

    /// The number among its shape, and the count, of the part in `state`, if it is stored.
    pub fn count(&mut self, shape: usize, state: &State) -> Option<(u32, &UBig)> {
        self.pack(shape, state);
        let entry = &self.entries[shape];
        entry.parts.find(&self.packed).map(|part| (part, &entry.counts[part as usize]))
    }

    /// Stores the count of a part that has none yet.
    pub fn store(&mut self, shape: usize, state: &State, count: UBig) -> Result<(), Stopped> {
        self.pack(shape, state);
        let entry = &mut self.entries[shape];
        let held = |entry: &Entry| entry.parts.bytes() + Bytes::held(&entry.counts);
        let others = self.bytes - held(entry) + Exact.heap_bytes(&count);
        entry.parts.expect_room(1)?;
        let part = entry.parts.intern(&self.packed);
        assert_eq!(part as usize, entry.counts.len(), "a part is counted once");
        entry.counts.push(count);
        self.bytes = others + held(entry);
        Ok(())
    }
}
