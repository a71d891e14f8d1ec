//! Bounds propagation over the whole board at once.
//!
//! A cell's range is two numbers from 0 to 2: how far its lower bound has risen above 1 stroke,
//! and how far its upper bound has fallen below 3. The cell is fixed when they add up to 2. Each
//! rule limits the sum of its rises and the sum of its falls in the same way, so one routine
//! tightens either side from the other. Clue cells and padding are fixed at rise 0 and fall 2,
//! and the limits allow for them, so no sweep needs a mask.

use std::array::from_fn;

use fearless_simd::{i8x32, prelude::*};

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

/// The two sides of the bounds, as indices.
pub const RISE: usize = 0;
pub const FALL: usize = 1;

pub type Bounds<S, const N: usize> = [Lanes<S, N>; 2];

pub struct Rules<S: Simd, const N: usize> {
    /// For each side, 2 below each rule's limit. A sum's excess over its threshold is its
    /// *pressure*: at 1 every cell has one step of room, at 2 none, and at 3 the rule is broken.
    thresholds: [Sums<S, N>; 2],
    /// All ones in the lanes of clues.
    pub clues: Lanes<S, N>,
    /// What a solution holds before any rise: a clue, or one stroke.
    pub base: Lanes<S, N>,
}

/// A board's rules, and its bounds before any propagation.
#[inline(always)]
pub fn load<S: Simd, const N: usize>(
    simd: S,
    board: &Board,
    side: usize,
) -> (Rules<S, N>, Bounds<S, N>) {
    let [zero, one, two, all_ones, no_rule] = [
        i8x32::splat(simd, 0),
        i8x32::splat(simd, 1),
        i8x32::splat(simd, 2),
        i8x32::splat(simd, -1),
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
    let least = Sums::of(&each!(k => codes[k].simd_lt(zero).select(one, zero)));
    let span = Sums::of(&[two; N]);
    let rises = Sums {
        blocks: each!(k => codes[k] - least.blocks[k]),
        rows: each!(k => line_total - least.rows[k]),
        cols: line_total - least.cols,
    };
    let on_rises = Sums {
        blocks: each!(k => is_clue[k].select(rises.blocks[k] - two, no_rule)),
        rows: each!(k => is_row[k].select(rises.rows[k] - two, no_rule)),
        cols: is_col.select(rises.cols - two, no_rule),
    };
    let on_falls = Sums {
        blocks: each!(k => is_clue[k].select(span.blocks[k] - rises.blocks[k] - two, no_rule)),
        rows: each!(k => is_row[k].select(span.rows[k] - rises.rows[k] - two, no_rule)),
        cols: is_col.select(span.cols - rises.cols - two, no_rule),
    };
    let clues = each!(k => is_clue[k].select(all_ones, zero));
    let base = each!(k => is_clue[k].select(codes[k], one));
    // The codes -2, -3 and -4 are 1, 2 and 3 drawn strokes.
    let rise = each!(k => (zero - two - codes[k]).max(zero));
    let fall = each!(k => codes[k].simd_eq(all_ones).select(zero, two - rise[k]));
    (Rules { thresholds: [on_rises, on_falls], clues, base }, [rise, fall])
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

/// Applies every rule until nothing changes, after the side `moved` has. At the root, both sides
/// are new. False if a rule cannot be met.
#[inline(always)]
pub fn propagate<S: Simd, const N: usize>(
    bounds: &mut Bounds<S, N>,
    rules: &Rules<S, N>,
    mut moved: usize,
    mut is_root: bool,
) -> bool {
    let mut summed = bounds[moved];
    let (mut moved_total, mut other_total) = (total(&summed), total(&bounds[moved ^ 1]));
    // Each sweep reads the one before it, which needs half as many as tightening both sides at once.
    loop {
        let pressure = Sums::with_total(&summed, moved_total).excess(&rules.thresholds[moved]);
        moved ^= 1;
        summed = each!(k => bounds[moved][k].max(pressure[k] - summed[k]));
        bounds[moved] = summed;
        if largest(&pressure).simd_gt(2).any_true() {
            return false;
        }
        // Bounds only grow, so their total shows any change, and the next sweep needs it anyway.
        let grown = total(&summed);
        if !grown.simd_gt(other_total).any_true() && !is_root {
            return true;
        }
        (moved_total, other_total, is_root) = (grown, moved_total, false);
    }
}
