//! Bounds propagation over the whole board at once.
//!
//! A cell's range is two numbers from 0 to 2: how far its lower bound has risen above 1 stroke,
//! and how far its upper bound has fallen below 3. The cell is fixed when they add up to 2. Each
//! rule limits the sum of its rises and the sum of its falls in the same way, so one routine
//! tightens either side from the other. Clue cells and padding are fixed at rise 0 and fall 2,
//! and the limits allow for them, so no sweep needs a mask.

use fearless_simd::{i8x32, prelude::*};

use super::lanes::{Lanes, Stored, Sums, block_max, each, largest, place, total};
use crate::pinemi::Board;

/// Clues and totals are clamped to this. It is out of reach, as 15 cells hold at most 45 strokes,
/// and small enough that no lane wraps.
const UNREACHABLE: i8 = 50;
/// The code of a lane that lies off the board.
const PADDING: i8 = 51;
/// The threshold of a lane that has no rule: no sum comes near it.
const NO_RULE: i8 = 100;

#[derive(Clone, Copy)]
pub struct Bounds<S: Simd, const N: usize> {
    pub rise: Lanes<S, N>,
    pub fall: Lanes<S, N>,
}

/// The rules of a board as thresholds, each 2 below the rule's limit. A sum's excess over its
/// threshold is its *pressure*: at 1 every cell has one step of room, at 2 none, and at 3 the
/// rule is broken.
pub struct Rules<S: Simd, const N: usize> {
    rise: Sums<S, N>,
    fall: Sums<S, N>,
    /// All ones in the lanes of clues.
    pub clues: Lanes<S, N>,
}

/// A board's rules, and its bounds before any propagation.
#[inline(always)]
pub fn load<S: Simd, const N: usize>(
    simd: S,
    board: &Board,
    side: usize,
) -> (Rules<S, N>, Bounds<S, N>) {
    let mut flat = [0; 256];
    for (byte, code) in flat.iter_mut().zip(&board.codes.values()[..side * side]) {
        *byte = code.0.min(UNREACHABLE.into()) as i8;
    }
    let mut bytes: Stored<N> = [[PADDING; 32]; N];
    let mut real_rows: Stored<N> = [[0; 32]; N];
    for row in 0..side {
        let (register, lane) = place::<N>(row);
        bytes[register][lane..lane + 16].copy_from_slice(&flat[row * side..][..16]);
        real_rows[register][lane..lane + 16].fill(1);
    }
    let real_cols =
        i8x32::load_array(simd, std::array::from_fn(|lane| (lane % 16) as i8)).simd_lt(side as i8);
    let [zero, one, two, all_ones, no_rule, padding] = [
        i8x32::splat(simd, 0),
        i8x32::splat(simd, 1),
        i8x32::splat(simd, 2),
        i8x32::splat(simd, -1),
        i8x32::splat(simd, NO_RULE),
        i8x32::splat(simd, PADDING),
    ];
    let codes = each!(k => real_cols.select(i8x32::load_array(simd, bytes[k]), padding));
    let is_clue = each!(k => codes[k].simd_ge(zero) & codes[k].simd_lt(padding));
    let is_row = each!(k => i8x32::load_array(simd, real_rows[k]).simd_gt(zero));

    let line_total = i8x32::splat(simd, board.total().min(UNREACHABLE as u32) as i8);
    let least = Sums::of(&each!(k => codes[k].simd_lt(zero).select(one, zero)));
    let span = Sums::of(&[two; N]);
    let rises = Sums {
        blocks: each!(k => codes[k] - least.blocks[k]),
        rows: each!(k => line_total - least.rows[k]),
        cols: line_total - least.cols,
    };
    let rules = Rules {
        rise: Sums {
            blocks: each!(k => is_clue[k].select(rises.blocks[k] - two, no_rule)),
            rows: each!(k => is_row[k].select(rises.rows[k] - two, no_rule)),
            cols: real_cols.select(rises.cols - two, no_rule),
        },
        fall: Sums {
            blocks: each!(k => is_clue[k].select(span.blocks[k] - rises.blocks[k] - two, no_rule)),
            rows: each!(k => is_row[k].select(span.rows[k] - rises.rows[k] - two, no_rule)),
            cols: real_cols.select(span.cols - rises.cols - two, no_rule),
        },
        clues: each!(k => is_clue[k].select(all_ones, zero)),
    };
    // The codes -2, -3 and -4 are 1, 2 and 3 drawn strokes.
    let rise = each!(k => (zero - two - codes[k]).max(zero));
    let fall = each!(k => codes[k].simd_eq(all_ones).select(zero, two - rise[k]));
    (rules, Bounds { rise, fall })
}

enum Sweep {
    Broken,
    Changed,
    Settled,
}

/// Tightens one side of every cell from the sums of the other side.
#[inline(always)]
fn sweep<S: Simd, const N: usize>(
    thresholds: &Sums<S, N>,
    summed: &Lanes<S, N>,
    tightened: &mut Lanes<S, N>,
) -> Sweep {
    let sums = Sums::of(summed);
    let from_clues = block_max(&each!(k => sums.blocks[k] - thresholds.blocks[k]));
    let from_cols = sums.cols - thresholds.cols;
    let pressure =
        each!(k => from_clues[k].max((sums.rows[k] - thresholds.rows[k]).max(from_cols)));
    // Bounds only grow, so their total shows any change, and the next sweep needs it anyway.
    let before = total(tightened);
    *tightened = each!(k => tightened[k].max(pressure[k] - summed[k]));
    if largest(&pressure).simd_gt(2).any_true() {
        Sweep::Broken
    } else if total(tightened).simd_gt(before).any_true() {
        Sweep::Changed
    } else {
        Sweep::Settled
    }
}

/// Which side of the bounds has moved since the other was last tightened from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moved {
    Rise,
    Fall,
    Both,
}

impl<S: Simd, const N: usize> Bounds<S, N> {
    /// Applies every rule until nothing changes. False if a rule cannot be met.
    #[inline(always)]
    pub fn propagate(&mut self, rules: &Rules<S, N>, mut moved: Moved) -> bool {
        // Each sweep reads the one before it, which needs half as many as tightening both sides at
        // once.
        loop {
            if moved != Moved::Fall {
                match sweep(&rules.rise, &self.rise, &mut self.fall) {
                    Sweep::Broken => return false,
                    Sweep::Settled if moved == Moved::Rise => return true,
                    _ => {}
                }
            }
            match sweep(&rules.fall, &self.fall, &mut self.rise) {
                Sweep::Broken => return false,
                Sweep::Settled => return true,
                Sweep::Changed => moved = Moved::Rise,
            }
        }
    }
}
