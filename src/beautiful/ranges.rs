//! The values that each cell takes.
//!
//! A cell is a constant plus the difference of two parts' shifts. The shifts are bound to each
//! other only through two hubs, the zero and the top of the `x` terms, so the greatest difference
//! of two shifts is a shortest path through one hub or both.

use std::ops::RangeInclusive;

use super::parts::{Part, Parts};
use crate::base::bytes::Bytes;
use crate::{Budget, Cell, Stopped};

/// Stands for no bound. It lies above any true distance, and two of it do not overflow.
const FAR: i64 = 4_000_000_000_000_000_000;

/// The range of each cell over all completions. Every value in a range occurs.
#[derive(Clone, Debug)]
pub struct Ranges {
    height: usize,
    /// For each line, its part and its term's offset.
    places: Vec<(usize, i64)>,
    reaches: Vec<Reach>,
}

/// How far a part's shift can lie above the two hubs, and below them.
#[derive(Clone, Copy, Debug)]
struct Reach {
    least: i64,
    above: [i64; 2],
    below: [i64; 2],
}

impl Ranges {
    /// The parts must have finitely many completions.
    pub(super) fn of(parts: &Parts, budget: &Budget) -> Result<Self, Stopped> {
        budget.allow(
            Bytes::of::<(usize, i64)>(parts.height + parts.width) + Bytes::of::<Reach>(parts.len()),
        )?;
        let (widest_rows, widest_cols) = parts.widest();
        let reach = |part: Part| {
            let Some(max) = parts.max else {
                return Reach { least: part.least, above: [part.least, FAR], below: [0, FAR] };
            };
            let (top_over_zero, zero_over_top) = (max - widest_cols, -widest_rows);
            let (below_zero, above_top) = part.row_spread.map_or((FAR, FAR), |spread| (0, -spread));
            let (above_zero, below_top) = part
                .col_spread
                .map_or((FAR, FAR), |spread| (part.least, max - part.least - spread));
            Reach {
                least: part.least,
                above: [
                    above_zero.min(above_top + top_over_zero),
                    above_top.min(above_zero + zero_over_top),
                ],
                below: [
                    below_zero.min(below_top + zero_over_top),
                    below_top.min(below_zero + top_over_zero),
                ],
            }
        };
        let (places, reaches) = (parts.places().collect(), parts.all().map(reach).collect());
        Ok(Self { height: parts.height, places, reaches })
    }

    /// The least and the greatest value of a cell, in constant time, or `None` if it is off the
    /// grid.
    pub fn get(&self, cell: Cell) -> Option<RangeInclusive<i64>> {
        let (rows, cols) = self.places.split_at(self.height);
        let ((row_part, row_offset), (col_part, col_offset)) =
            (*rows.get(cell.row)?, *cols.get(cell.col)?);
        let level = row_offset + col_offset + self.reaches[col_part].least;
        Some(level - self.lead(col_part, row_part)..=level + self.lead(row_part, col_part))
    }

    /// The parts of a cell's row and of its column.
    pub(super) fn parts(&self, cell: Cell) -> [usize; 2] {
        [cell.row, self.height + cell.col].map(|line| self.places[line].0)
    }

    pub(super) fn is_unique(&self) -> bool {
        (1..self.reaches.len()).all(|part| self.lead(0, part) + self.lead(part, 0) == 0)
    }

    /// How far one part's shift can lie above another's.
    pub(super) fn lead(&self, upper: usize, lower: usize) -> i64 {
        let (above, below) = (self.reaches[upper].above, self.reaches[lower].below);
        if upper == lower { 0 } else { (above[0] + below[0]).min(above[1] + below[1]) }
    }
}
