//! Bounds propagation over the whole board at once.
//!
//! A cell's range is two numbers from 0 to 3: how far its lower bound has risen above no stroke,
//! and how far its upper bound has fallen below 3. The cell is fixed when they add up to 3. Each
//! rule limits the sum of its rises and the sum of its falls in the same way, so one routine
//! tightens either side from the other. Clue cells and padding are fixed at no stroke, so no sweep
//! needs a mask.

use fearless_simd::prelude::*;

use super::lanes::Sums;
use super::layout::PADDING;
use super::register::{Register, each, layout, table};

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
pub struct Bounds<R, const N: usize> {
    /// Rise plus fall.
    pub narrowed: [R; N],
    /// The side that changed last, and its numbers.
    pub side: usize,
    pub moved: [R; N],
}

impl<R: Register, const N: usize> Bounds<R, N> {
    /// Before any propagation.
    #[inline(always)]
    pub fn new(codes: &[R; N]) -> Self {
        let zero = R::splat(codes[0].token(), 0);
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
    pub fn sweep(&mut self, rules: &Rules<R, N>) {
        let Self { narrowed, side, moved } = self;
        *narrowed = Sums::of(moved).excess(&rules.thresholds[*side], narrowed);
        (*side, *moved) = (*side ^ 1, each!(k => narrowed[k] - moved[k]));
    }

    #[inline(always)]
    pub fn rise(&self) -> [R; N] {
        let Self { narrowed, side, moved } = self;
        // Which side it is cannot be predicted, so a branch would be slower.
        let is_fall = R::splat(moved[0].token(), *side as i8).simd_eq(FALL as i8);
        each!(k => is_fall.select(narrowed[k] - moved[k], moved[k]))
    }

    /// The bounds in which the cell with a 1 has its highest value, and those in which it has not.
    /// A search tries them in this order: the highest is the least likely, but settles the most.
    #[inline(always)]
    pub fn branch(&self, cell: &[R; N]) -> [Self; 2] {
        let (rise, narrowed) = (self.rise(), self.narrowed);
        let (fixed, fall) = (R::splat(rise[0].token(), FIXED), each!(k => narrowed[k] - rise[k]));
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

pub struct Rules<R, const N: usize> {
    /// For each side, 3 below each rule's limit. A sum's excess over its threshold is its
    /// *pressure*: at 2 every cell has one step of room, at 3 none, and at 4 the rule is broken.
    thresholds: [Sums<R, N>; 2],
    /// By group, [`AT_CLUE`] in the lanes of clues, among zeros.
    pub at_clues: [R; N],
}

impl<R: Register, const N: usize> Rules<R, N> {
    /// Each lane of `sides` and of `totals` has that of its board.
    #[inline(always)]
    pub fn new(codes: &[R; N], sides: R, totals: R) -> Self {
        let simd = sides.token();
        let [zero, three, no_rule] =
            [R::splat(simd, 0), R::splat(simd, FIXED), R::splat(simd, NO_RULE)];
        let rows = table!(simd, (row, _) => row);
        let cols = R::transposed(&table!(simd, (_, col) => col));
        let codes = R::transposed(codes);
        let is_clue = each!(k => codes[k].simd_ge(0) & codes[k].simd_lt(PADDING));
        let is_row = each!(k => rows[k].simd_lt(sides));
        let is_col = each!(k => cols[k].simd_lt(sides));

        let on_rises = Sums {
            blocks: each!(k => is_clue[k].select(codes[k] - three, no_rule)),
            rows: each!(k => is_row[k].select(totals - three, no_rule)),
            cols: each!(k => is_col[k].select(totals - three, no_rule)),
        };
        let span = Sums::of(&[three; N]);
        let on_falls = Sums {
            blocks: each!(k => is_clue[k].select(span.blocks[k] - three - codes[k], no_rule)),
            rows: each!(k => is_row[k].select(span.rows[k] - three - totals, no_rule)),
            cols: each!(k => is_col[k].select(span.cols[k] - three - totals, no_rule)),
        };
        let at_clues = each!(k => is_clue[k].select(zero + AT_CLUE, zero));
        Self { thresholds: [on_rises, on_falls], at_clues }
    }
}
