//! Where the cells of a board up to 15×15 lie in vector registers, at one byte each.
//!
//! Of G *groups* of 32 lanes, number g holds rows g, g + G and so on, each in a *band* of lanes. So
//! the rows above and below lie in the same lanes of the neighbouring groups. The even columns take
//! the first half of a group, and the odd ones the second. Then three rows of 10 fit, and no
//! shuffle crosses the halves, which processors keep apart. At 10×10:
//!
//! ```text
//!           columns 0 2 4 6 8               columns 1 3 5 7 9
//! group 0  | row 0 | row 4 | row 8 | pad || row 0 | row 4 | row 8 | pad |
//! group 1  | row 1 | row 5 | row 9 | pad || row 1 | row 5 | row 9 | pad |
//! group 2  | row 2 | row 6 |  pad  | pad || row 2 | row 6 |  pad  | pad |
//! group 3  | row 3 | row 7 |  pad  | pad || row 3 | row 7 |  pad  | pad |
//! ```

use fearless_simd::{i8x32, prelude::*};

use crate::Grid;
use crate::pinemi::{Board, unrolled};

/// How many groups a board takes: a small one up to 10×10, or a large one.
pub const SMALL: usize = 4;
pub const LARGE: usize = 8;
pub const HALF: usize = 16;

/// Clues and totals are clamped to this. It is out of reach, as 15 cells hold at most 45 strokes,
/// and small enough that no lane wraps.
pub const UNREACHABLE: i8 = 50;
/// The code of a lane that lies off the board.
pub const PADDING: i8 = 51;

#[derive(Clone, Copy)]
pub struct Layout {
    pub groups: usize,
}

impl Layout {
    pub const fn max_side(self) -> usize {
        if self.groups == SMALL { 10 } else { 15 }
    }

    /// The lanes of a band.
    pub const fn band(self) -> usize {
        self.max_side().div_ceil(2)
    }

    /// The row and the column in a lane. Padding lies below the board or beside it.
    pub const fn cell(self, group: usize, half: usize, lane: usize) -> (usize, usize) {
        if lane / self.band() == HALF / self.band() {
            return (self.max_side(), self.max_side());
        }
        (group + lane / self.band() * self.groups, lane % self.band() * 2 + half)
    }

    /// For each lane of a half, the one that lies so many bands down and so many lanes along. Beyond
    /// the edges it is -1.
    pub const fn shift(self, down: isize, along: isize) -> [i8; HALF] {
        self.sources(down, along, false)
    }

    /// Like `shift`, but what leaves at one edge comes in at the other.
    pub const fn rotate(self, down: isize, along: isize) -> [i8; HALF] {
        self.sources(down, along, true)
    }

    const fn sources(self, down: isize, along: isize, wraps: bool) -> [i8; HALF] {
        let (width, bands) = (self.band() as isize, (HALF / self.band()) as isize);
        let (mut sources, mut lane) = ([-1; HALF], 0);
        while lane < bands * width {
            let (band, place) = (lane / width + down, lane % width + along);
            if wraps || (0 <= band && band < bands && 0 <= place && place < width) {
                sources[lane as usize] = (band % bands * width + place % width) as i8;
            }
            lane += 1;
        }
        sources
    }
}

/// A byte for each cell, in the form that goes to and from a grid: each row lies whole and in order
/// within its group.
#[derive(Debug, PartialEq)]
pub struct Stored<const G: usize>([[i8; 2 * HALF]; G]);

impl<const G: usize> Stored<G> {
    /// The group and the first byte of a row.
    const fn place(row: usize) -> (usize, usize) {
        (row % G, row / G * 2 * Layout { groups: G }.band())
    }

    #[inline(always)]
    pub fn codes(board: &Board) -> Self {
        let mut stored = Self([[PADDING; 2 * HALF]; G]);
        unrolled!(board.side(), side => {
            for (row, codes) in board.codes.values()[..side * side].chunks_exact(side).enumerate() {
                let (group, first) = Self::place(row);
                for (byte, code) in stored.0[group][first..].iter_mut().zip(codes) {
                    *byte = code.0.min(UNREACHABLE.into()) as i8;
                }
            }
        });
        stored
    }

    #[inline(always)]
    pub fn to_grid(&self, side: usize) -> Grid<u32> {
        unrolled!(side, side => {
            let mut values = vec![1; side * side];
            for (row, values) in values.chunks_exact_mut(side).enumerate() {
                let (group, first) = Self::place(row);
                for (value, number) in values.iter_mut().zip(&self.0[group][first..]) {
                    *value = number.cast_unsigned().into();
                }
            }
            Grid::from_values(side, values)
        })
    }

    #[inline(always)]
    pub fn group<S: Simd>(&self, simd: S, group: usize) -> i8x32<S> {
        let (first, second) = i8x32::load_array(simd, self.0[group]).split();
        first.unzip_low(second).combine(first.unzip_high(second))
    }

    #[inline(always)]
    pub fn set_group<S: Simd>(&mut self, group: usize, lanes: i8x32<S>) {
        let (even, odd) = lanes.split();
        self.0[group] = even.zip_low(odd).combine(even.zip_high(odd)).to_array();
    }
}
