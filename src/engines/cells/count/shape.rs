//! A part's *shape* is its open cells and their widths. Within a shape, parts differ only in what
//! each sum still lacks. Sums that can trade places, like the untouched rows of an empty board, are
//! sorted by that.

use std::ops::Range;

use foldhash::HashMap;

use crate::base::bytes::Bytes;
use crate::engines::cells::State;

/// What a sum lacks if it holds in any case.
const NOTHING: u64 = u64::MAX;

pub struct Shape {
    /// In the order in which they are fixed.
    pub cells: Box<[u32]>,
    sums: Box<[u32]>,
    /// Runs of `sums` that can trade places.
    twins: Box<[Range<usize>]>,
}

/// A cell's place in a sum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    sum: u32,
    cell: u32,
    weight: i64,
}

impl Shape {
    /// With `colours`, sums trade places only if that keeps the cells' colours and lower bounds.
    pub fn new(cells: &[usize], state: &State, colours: Option<&[usize]>) -> Self {
        let (system, ranges) = (state.system(), state.ranges());
        let mut members =
            Vec::with_capacity(cells.iter().map(|&cell| system.sums_of(cell).len()).sum());
        for &cell in cells {
            system.each_term_of(cell, |sum, weight| {
                members.push(Member { sum: sum as u32, cell: cell as u32, weight })
            });
        }
        members.sort_unstable_by_key(|member| u64::from(member.sum) << 32 | u64::from(member.cell));
        // Two sums can trade places if they have the same leeway and their cells pair up, with
        // equal kinds and weights, and the same places in other sums.
        let describe = |members: &[Member], mut emit: &mut dyn FnMut(u64)| {
            emit(system.sums[members[0].sum as usize].leeway() as u64);
            for &Member { sum, cell, weight } in members {
                let (cell, range) = (cell as usize, ranges[cell as usize]);
                let others = system.terms_of(cell).filter(|&(other, _)| other != sum as usize);
                let colour = colours
                    .map_or(0, |colours| (colours[cell] as u64) << 32 | u64::from(range.low));
                let size = (system.sums_of(cell).len() as u64) << 32 | u64::from(range.width());
                [size, colour, weight as u64].into_iter().for_each(&mut emit);
                others.for_each(|(other, weight)| {
                    [other as u64, weight as u64].into_iter().for_each(&mut emit)
                });
            }
        };
        let digest = |members: &[Member]| {
            let mut digest = 0;
            describe(members, &mut |word| digest = mix(digest, word));
            digest
        };
        let listed = |members: &[Member]| {
            let mut words = Vec::new();
            describe(members, &mut |word| words.push(word));
            words
        };
        let by_sum = members.chunk_by(|a, b| a.sum == b.sum);
        let mut digested: Vec<_> = by_sum.map(|members| (digest(members), members)).collect();
        digested.sort_unstable_by_key(|&(digest, members)| (digest, members[0].sum));
        let mut end = 0;
        let runs = digested.chunk_by(|a, b| a.0 == b.0 && listed(a.1) == listed(b.1)).map(|run| {
            end += run.len();
            end - run.len()..end
        });
        Self {
            twins: runs.filter(|run| run.len() > 1).collect(),
            cells: cells.iter().map(|&cell| cell as u32).collect(),
            sums: digested.iter().map(|(_, members)| members[0].sum).collect(),
        }
    }

    pub fn sums(&self) -> usize {
        self.sums.len()
    }

    pub fn heap_bytes(&self) -> Bytes {
        Bytes::block::<u32>(self.cells.len())
            + Bytes::block::<u32>(self.sums.len())
            + Bytes::block::<Range<usize>>(self.twins.len())
    }

    /// What tells the part in `state` from others of this shape.
    pub fn lacking(&self, state: &State, has_inequalities: bool, lacks: &mut Vec<u64>) {
        let lack = |&sum: &u32| match has_inequalities && state.is_entailed(sum as usize) {
            true => NOTHING,
            false => state.slack(sum as usize).spare as u64,
        };
        lacks.clear();
        lacks.extend(self.sums.iter().map(lack));
        self.twins.iter().for_each(|run| lacks[run.clone()].sort_unstable());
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
    let colour = |(cell, range): (usize, &crate::engines::cells::Range)| {
        let mut sums: Vec<_> =
            system.terms_of(cell).map(|(sum, weight)| (classes[sum], weight)).collect();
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
