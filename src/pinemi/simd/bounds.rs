//! Bounds propagation over the whole board at once.
//!
//! A cell's range is two numbers from 0 to 3: how far its lower bound has risen above no stroke,
//! and how far its upper bound has fallen below 3. The cell is fixed when they add up to 3. Each
//! rule limits the sum of its rises and the sum of its falls in the same way, so one routine
//! tightens either side from the other. Clue cells and padding are fixed at no stroke, so no sweep
//! needs a mask.

use fearless_simd::{i8x32, prelude::*};

use super::lanes::Sums;
use super::layout::PADDING;
use super::register::{Registers, each, layout, table, transposed};

/// The threshold of a lane that has no rule: no sum comes near it.
const NO_RULE: i8 = 100;

/// The last index of a table in one shuffle. A minimum with it both masks and clamps an index.
const AT_CLUE: i8 = 15;

/// The most strokes in a cell, and so the rise plus the fall of a fixed one. More is a broken rule.
pub const FIXED: i8 = 3;

/// The two sides of the bounds, as indices.
pub const RISE: usize = 0;
pub const FALL: usize = 1;

/// Both sides of every cell's range, in the form that a sweep reads and writes.
#[derive(Clone, Copy)]
pub struct Bounds<S: Simd, const N: usize> {
    /// Rise plus fall.
    pub narrowed: Registers<S, N>,
    /// The side that changed last, and its numbers.
    pub side: usize,
    pub moved: Registers<S, N>,
}

impl<S: Simd, const N: usize> Bounds<S, N> {
    /// Before any propagation.
    #[inline(always)]
    pub fn new(codes: &Registers<S, N>) -> Self {
        let zero = i8x32::splat(codes[0].simd, 0);
        Self {
            narrowed: each!(k => codes[k].simd_eq(-1).select(zero + 1, zero + FIXED)),
            side: RISE,
            // The code of a blank is -1, and that of s drawn strokes -1 - s.
            moved: each!(k => codes[k].simd_lt(0).select((zero - 1 - codes[k]).max(1), zero)),
        }
    }

    /// Narrows each range to the greatest pressure on its cell, so that the other side gives way.
    /// Each sweep reads the one before it, which needs half as many as tightening both at once.
    #[inline(always)]
    pub fn sweep(&mut self, rules: &Rules<S, N>) {
        let Self { narrowed, side, moved } = self;
        *narrowed = Sums::of(moved).excess(&rules.thresholds[*side], narrowed);
        (*side, *moved) = (*side ^ 1, each!(k => narrowed[k] - moved[k]));
    }

    #[inline(always)]
    pub fn rise(&self) -> Registers<S, N> {
        let Self { narrowed, side, moved } = self;
        // Which side it is cannot be predicted, so a branch would be slower.
        let is_fall = i8x32::splat(moved[0].simd, *side as i8).simd_eq(FALL as i8);
        each!(k => is_fall.select(narrowed[k] - moved[k], moved[k]))
    }

    /// The bounds in which the cell with a 1 has its highest value, and those in which it has not.
    /// A search tries them in this order: the highest is the least likely, but settles the most.
    #[inline(always)]
    pub fn branch(&self, cell: &Registers<S, N>) -> [Self; 2] {
        let (rise, narrowed) = (self.rise(), self.narrowed);
        let (fixed, fall) = (i8x32::splat(rise[0].simd, FIXED), each!(k => narrowed[k] - rise[k]));
        let highest = Self {
            narrowed: each!(k => cell[k].simd_gt(0).select(fixed, narrowed[k])),
            side: RISE,
            moved: each!(k => cell[k].simd_gt(0).select(fixed - fall[k], rise[k])),
        };
        let lower = Self {
            narrowed: each!(k => narrowed[k] + cell[k]),
            side: FALL,
            moved: each!(k => fall[k] + cell[k]),
        };
        [highest, lower]
    }
}

pub struct Rules<S: Simd, const N: usize> {
    /// For each side, 3 below each rule's limit. A sum's excess over its threshold is its
    /// *pressure*: at 2 every cell has one step of room, at 3 none, and at 4 the rule is broken.
    thresholds: [Sums<S, N>; 2],
    /// By group, [`AT_CLUE`] in the lanes of clues, among zeros.
    pub at_clues: Registers<S, N>,
}

impl<S: Simd, const N: usize> Rules<S, N> {
    #[inline(always)]
    pub fn new(codes: &Registers<S, N>, side: i8, total: i8) -> Self {
        let simd = codes[0].simd;
        let (sides, totals) = (i8x32::splat(simd, side), i8x32::splat(simd, total));
        let [zero, three, no_rule] =
            [i8x32::splat(simd, 0), i8x32::splat(simd, FIXED), i8x32::splat(simd, NO_RULE)];
        let rows = table!(simd, (row, _) => row);
        let cols = transposed(&table!(simd, (_, col) => col))[0];
        let codes = transposed(codes);
        let is_clue = each!(k => codes[k].simd_ge(0) & codes[k].simd_lt(PADDING));
        let is_row = each!(k => rows[k].simd_lt(sides));
        let is_col = cols.simd_lt(sides);

        let on_rises = Sums {
            blocks: each!(k => is_clue[k].select(codes[k] - three, no_rule)),
            rows: each!(k => is_row[k].select(totals - three, no_rule)),
            cols: is_col.select(totals - three, no_rule),
        };
        let span = Sums::of(&[three; N]);
        let on_falls = Sums {
            blocks: each!(k => is_clue[k].select(span.blocks[k] - three - codes[k], no_rule)),
            rows: each!(k => is_row[k].select(span.rows[k] - three - totals, no_rule)),
            cols: is_col.select(span.cols - three - totals, no_rule),
        };
        let at_clues = each!(k => is_clue[k].select(zero + AT_CLUE, zero));
        Self { thresholds: [on_rises, on_falls], at_clues }
    }
}
