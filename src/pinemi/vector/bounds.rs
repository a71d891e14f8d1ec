//! Bounds propagation over the whole board at once.
//!
//! A cell's range is two numbers from 0 to 3: how far its lower bound has risen above no stroke,
//! and how far its upper bound has fallen below 3. The cell is fixed when they add up to 3. Each
//! rule limits the sum of its rises and the sum of its falls in the same way, so one routine
//! tightens either side from the other. Clue cells and padding are fixed at no stroke, so no sweep
//! needs a mask.

use std::array::from_fn;

use fearless_simd::{i8x32, mask8x32, prelude::*};

use super::lanes::{Sums, largest, total};
use super::layout::{Lanes, Stored, cell, each, from_stored, place};
use crate::pinemi::Board;

/// Clues and totals are clamped to this. It is out of reach, as 15 cells hold at most 45 strokes,
/// and small enough that no lane wraps.
const UNREACHABLE: i8 = 50;
/// The code of a lane that lies off the board.
const PADDING: i8 = 51;
/// The threshold of a lane that has no rule: no sum comes near it.
const NO_RULE: i8 = 100;

/// The most strokes in a cell, and so the rise plus the fall of a fixed one.
pub const FIXED: i8 = 3;

/// The two sides of the bounds, as indices.
const RISE: usize = 0;
const FALL: usize = 1;

/// Both sides of every cell's range, in the form that a sweep reads and writes.
#[derive(Clone, Copy)]
pub struct Bounds<S: Simd, const N: usize> {
    /// Rise plus fall.
    pub narrowed: Lanes<S, N>,
    /// The side that changed last, and its numbers.
    side: usize,
    moved: Lanes<S, N>,
}

impl<S: Simd, const N: usize> Bounds<S, N> {
    #[inline(always)]
    pub fn rise(&self) -> Lanes<S, N> {
        let Self { narrowed, side, moved } = self;
        // Which side it is cannot be predicted, so a branch would be slower.
        let is_fall = i8x32::splat(moved[0].simd, *side as i8).simd_eq(FALL as i8);
        each!(k => is_fall.select(narrowed[k] - moved[k], moved[k]))
    }

    /// The bounds in which `cell` has its highest value, and those in which it has not.
    #[inline(always)]
    pub fn branch(&self, cell: &[mask8x32<S>; N]) -> [Self; 2] {
        let (rise, narrowed) = (self.rise(), self.narrowed);
        let (zero, fall) = (i8x32::splat(rise[0].simd, 0), each!(k => narrowed[k] - rise[k]));
        let step = each!(k => cell[k].select(zero + 1, zero));
        let highest = Self {
            narrowed: each!(k => cell[k].select(zero + FIXED, narrowed[k])),
            side: RISE,
            moved: each!(k => cell[k].select(FIXED - fall[k], rise[k])),
        };
        let lower = Self {
            narrowed: each!(k => narrowed[k] + step[k]),
            side: FALL,
            moved: each!(k => fall[k] + step[k]),
        };
        [highest, lower]
    }
}

pub struct Rules<S: Simd, const N: usize> {
    /// For each side, 3 below each rule's limit. A sum's excess over its threshold is its
    /// *pressure*: at 2 every cell has one step of room, at 3 none, and at 4 the rule is broken.
    thresholds: [Sums<S, N>; 2],
    /// All ones in the lanes of clues.
    pub is_clue: Lanes<S, N>,
    /// The clues, among zeros.
    pub clues: Lanes<S, N>,
}

/// A board's rules, and its bounds before any propagation.
#[inline(always)]
pub fn load<S: Simd, const N: usize>(
    simd: S,
    board: &Board,
    side: usize,
) -> (Rules<S, N>, Bounds<S, N>) {
    let [zero, one, three, no_rule] = [
        i8x32::splat(simd, 0),
        i8x32::splat(simd, 1),
        i8x32::splat(simd, FIXED),
        i8x32::splat(simd, NO_RULE),
    ];
    let stored = store::<N>(board, side);
    let codes = each!(k => from_stored(simd, stored[k]));
    let rows = each!(k => i8x32::load_array(simd, from_fn(|lane| cell::<N>(k, lane).0 as i8)));
    let cols = i8x32::load_array(simd, from_fn(|lane| cell::<N>(0, lane).1 as i8));
    let is_clue = each!(k => codes[k].simd_ge(zero) & codes[k].simd_lt(PADDING));
    let is_row = each!(k => rows[k].simd_lt(side as i8) & (cols & one).simd_eq(k as i8 % 2));
    let is_col = cols.simd_lt(side as i8);

    let line_total = i8x32::splat(simd, board.total().min(UNREACHABLE as u32) as i8);
    let on_rises = Sums {
        blocks: each!(k => is_clue[k].select(codes[k] - three, no_rule)),
        rows: each!(k => is_row[k].select(line_total - three, no_rule)),
        cols: is_col.select(line_total - three, no_rule),
    };
    let span = Sums::of(&[three; N]);
    let on_falls = Sums {
        blocks: each!(k => is_clue[k].select(span.blocks[k] - codes[k] - three, no_rule)),
        rows: each!(k => is_row[k].select(span.rows[k] - line_total - three, no_rule)),
        cols: is_col.select(span.cols - line_total - three, no_rule),
    };
    let rules = Rules {
        thresholds: [on_rises, on_falls],
        is_clue: each!(k => is_clue[k].select(zero - one, zero)),
        clues: each!(k => is_clue[k].select(codes[k], zero)),
    };
    // The code of a blank is -1, and that of s drawn strokes -1 - s.
    let rise = each!(k => codes[k].simd_lt(zero).select((zero - one - codes[k]).max(one), zero));
    let narrowed = each!(k => codes[k].simd_eq(-1).select(one, three));
    (rules, Bounds { narrowed, side: RISE, moved: rise })
}

#[inline(always)]
fn store<const N: usize>(board: &Board, side: usize) -> Stored<N> {
    let mut stored = [[PADDING; 32]; N];
    for (row, codes) in board.codes.values()[..side * side].chunks_exact(side).enumerate() {
        let (register, first) = place::<N>(row);
        for (byte, code) in stored[register][first..].iter_mut().zip(codes) {
            *byte = code.0.min(UNREACHABLE.into()) as i8;
        }
    }
    stored
}

/// Applies every rule until nothing changes. At the root, both sides are new. False if a rule cannot
/// be met.
#[inline(always)]
pub fn propagate<S: Simd, const N: usize>(
    Bounds { narrowed, side, moved }: &mut Bounds<S, N>,
    rules: &Rules<S, N>,
    mut is_root: bool,
) -> bool {
    let (mut narrowed_total, mut moved_total) = (total(narrowed), total(moved));
    // Each sweep reads the one before it, which needs half as many as tightening both sides at once.
    loop {
        // A range narrows to the greatest pressure on its cell, and the other side gives way.
        *narrowed = Sums::with_total(moved, moved_total).excess(&rules.thresholds[*side], narrowed);
        (*side, *moved) = (*side ^ 1, each!(k => narrowed[k] - moved[k]));
        if largest(narrowed).simd_gt(FIXED).any_true() {
            return false;
        }
        // Ranges only narrow, so their total shows any change, and the next sweep needs it anyway.
        let grown = total(narrowed);
        if !grown.simd_gt(narrowed_total).any_true() && !is_root {
            return true;
        }
        (narrowed_total, moved_total, is_root) = (grown, grown - moved_total, false);
    }
}
