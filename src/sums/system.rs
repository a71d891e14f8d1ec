//! The problem: cells, their ranges, and the sums that they must meet.

use std::ops::RangeInclusive;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: u8,
    pub high: u8,
}

impl Range {
    pub const fn only(value: u8) -> Self {
        Self { low: value, high: value }
    }

    pub fn is_open(self) -> bool {
        self.low < self.high
    }

    pub fn width(self) -> u8 {
        self.high - self.low
    }

    pub fn values(self) -> RangeInclusive<u8> {
        self.low..=self.high
    }
}

/// Distinct cells that must add up to a total.
#[derive(Clone, Debug)]
pub struct Sum {
    pub cells: Vec<usize>,
    pub total: u32,
}

#[derive(Clone, Debug)]
pub struct System {
    pub ranges: Vec<Range>,
    /// Shared, as every state of a search holds a copy of its system.
    pub sums: Arc<[Sum]>,
    /// The sums of cell i are `memberships[starts[i]..starts[i + 1]]`, in order.
    starts: Vec<usize>,
    memberships: Vec<usize>,
}

impl System {
    pub fn new(ranges: Vec<Range>, sums: Vec<Sum>) -> Self {
        debug_assert!(ranges.iter().all(|range| range.low <= range.high));
        let mut starts = vec![0; ranges.len() + 1];
        for &cell in sums.iter().flat_map(|sum| &sum.cells) {
            starts[cell] += 1;
        }
        for cell in 0..ranges.len() {
            starts[cell + 1] += starts[cell];
        }
        let mut memberships = vec![0; starts[ranges.len()]];
        for (index, sum) in sums.iter().enumerate().rev() {
            for &cell in &sum.cells {
                starts[cell] -= 1;
                memberships[starts[cell]] = index;
            }
        }
        Self { ranges, sums: sums.into(), starts, memberships }
    }

    /// Adds up a value for each of a cell's sums: one entry of the transposed product.
    pub fn over_sums<T: Copy + std::iter::Sum>(&self, cell: usize, values: &[T]) -> T {
        self.sums_of(cell).iter().map(|&sum| values[sum]).sum()
    }

    pub fn sums_of(&self, cell: usize) -> &[usize] {
        &self.memberships[self.starts[cell]..self.starts[cell + 1]]
    }
}
