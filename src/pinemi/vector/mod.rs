//! Depth-first search on boards up to 15×15, with the whole board in vector registers.
//!
//! The code is written once over portable vectors and dispatched to the processor's best
//! instructions at run time. Every level computes the same bytes, so it finds the same solution.

mod bounds;
mod lanes;
mod layout;

use fearless_simd::{Level, dispatch, i8x32, mask8x32, prelude::*, u8x32, u16x16};
use smallvec::SmallVec;

use super::{Board, unrolled};
use crate::Grid;
use bounds::{Bounds, FIXED, Rules, propagate};
use lanes::{Sums, largest};
use layout::{LARGE, Lanes, SMALL, Stored, band_width, cell, each, max_side, place, to_stored};

const SMALL_SIDE: usize = max_side::<SMALL>();

/// A search this long is thrashing or has very many solutions. The general engine, which learns
/// and counts without visiting, takes over. On large boards that pays sooner.
const MAX_SMALL_NODES: u32 = 10_000;
const MAX_LARGE_NODES: u32 = 3000;
/// The search is seldom deeper than this, so its stack stays off the heap.
const USUAL_DEPTH: usize = 12;

/// The board is too large for this solver, or took too many nodes.
#[derive(Debug, PartialEq, Eq)]
pub struct GaveUp;

/// What a search says about a small board.
pub enum Uniqueness {
    /// It has one solution, which this many nodes prove.
    Proved {
        nodes: u32,
    },
    /// It has none or several.
    Refuted,
    Unknown,
}

/// A solution, if there is one.
#[inline]
pub fn solve(board: &Board) -> Result<Option<Grid<u32>>, GaveUp> {
    match board.side() {
        ..=SMALL_SIDE => Ok(search::<SMALL>(Level::new(), board, 1)?.solution(board.side())),
        _ => Ok(search::<LARGE>(Level::new(), board, 1)?.solution(board.side())),
    }
}

/// The count, capped at `limit`.
pub fn count(board: &Board, limit: u64) -> Result<u64, GaveUp> {
    match board.side() {
        ..=SMALL_SIDE => Ok(search::<SMALL>(Level::new(), board, limit)?.count),
        _ => Ok(search::<LARGE>(Level::new(), board, limit)?.count),
    }
}

pub fn uniqueness(board: &Board) -> Uniqueness {
    match search::<SMALL>(Level::new(), board, 2) {
        Ok(Found { count: 1, nodes, .. }) => Uniqueness::Proved { nodes },
        Ok(_) => Uniqueness::Refuted,
        Err(GaveUp) => Uniqueness::Unknown,
    }
}

#[derive(Debug, PartialEq)]
struct Found<const N: usize> {
    count: u64,
    nodes: u32,
    /// The numbers of the last solution counted.
    last: Stored<N>,
}

impl<const N: usize> Found<N> {
    #[inline(always)]
    fn solution(&self, side: usize) -> Option<Grid<u32>> {
        (self.count > 0).then(|| unrolled!(side, side => to_grid(&self.last, side)))
    }
}

#[inline(always)]
fn to_grid<const N: usize>(stored: &Stored<N>, side: usize) -> Grid<u32> {
    let mut values = vec![1; side * side];
    for (row, values) in values.chunks_exact_mut(side).enumerate() {
        let (register, first) = place::<N>(row);
        for (value, number) in values.iter_mut().zip(&stored[register][first..]) {
            *value = number.cast_unsigned().into();
        }
    }
    Grid::from_values(side, values)
}

#[inline(always)]
fn search<const N: usize>(level: Level, board: &Board, limit: u64) -> Result<Found<N>, GaveUp> {
    if board.side() > max_side::<N>() {
        return Err(GaveUp);
    }
    dispatch!(level, simd => search_with(simd, board, limit))
}

#[inline(always)]
fn search_with<S: Simd, const N: usize>(
    simd: S,
    board: &Board,
    limit: u64,
) -> Result<Found<N>, GaveUp> {
    let (rules, mut bounds) =
        unrolled!(board.side(), side => bounds::load::<S, N>(simd, board, side));
    let mut found = Found { count: 0, nodes: 0, last: [[0; 32]; N] };
    let mut untried = SmallVec::<[_; USUAL_DEPTH]>::new();
    let max_nodes = if N == SMALL { MAX_SMALL_NODES } else { MAX_LARGE_NODES };
    while found.nodes < max_nodes {
        found.nodes += 1;
        if found.count == limit {
            return Ok(found);
        }
        if propagate(&mut bounds, &rules, found.nodes == 1) {
            if let Some(cell) = choose(&rules, &bounds) {
                // The highest value first: it is the least likely, but settles the most.
                let [highest, lower] = bounds.branch(&cell);
                untried.push(lower);
                bounds = highest;
                continue;
            }
            let rise = bounds.rise();
            found = Found {
                count: found.count + 1,
                last: each!(k => to_stored(rules.clues[k] + rise[k])),
                ..found
            };
        }
        match untried.pop() {
            Some(next) => bounds = next,
            None => return Ok(found),
        }
    }
    Err(GaveUp)
}

/// How much a clue draws the search to its cells, by the summed widths of their ranges.
/// Eight of them fit a lane. Tuned for the fewest nodes on planted 10×10 boards.
const PULL: [i8; 16] = [0, 0, 15, 15, 13, 11, 9, 8, 7, 6, 5, 4, 4, 3, 3, 2];

/// Fail first: the open cell beside the clues with the least freedom left, as a mask.
#[inline(always)]
fn choose<S: Simd, const N: usize>(
    rules: &Rules<S, N>,
    Bounds { narrowed, .. }: &Bounds<S, N>,
) -> Option<[mask8x32<S>; N]> {
    let simd = narrowed[0].simd;
    let (zero, one) = (i8x32::splat(simd, 0), i8x32::splat(simd, 1));
    let widths = each!(k => FIXED - narrowed[k]);
    if !largest(&widths).simd_gt(zero).any_true() {
        return None;
    }
    let freedom = Sums::of(&widths).blocks;
    let table = i8x32::load_array(simd, std::array::from_fn(|lane| PULL[lane % 16]));
    let entries = each!(k => (freedom[k].min(15) & rules.is_clue[k]).bitcast::<u8x32<S>>());
    let pull = each!(k => table.swizzle_dyn_within_blocks(entries[k]));
    let pulled = Sums::of(&pull).blocks;
    Some(best_cell(&each!(k => widths[k].simd_gt(zero).select(pulled[k] + one, zero))))
}

/// The cell with the highest score, which must be positive, and of those the highest rank.
#[inline(always)]
fn best_cell<S: Simd, const N: usize>(scores: &Lanes<S, N>) -> [mask8x32<S>; N] {
    let simd = scores[0].simd;
    let ranks = each!(k => u8x32::load_array(simd, std::array::from_fn(|lane| rank::<N>(k, lane))));
    // With the score above the rank in 16 bits, one maximum finds both.
    let keys = each!(k => {
        let (scores, ranks) = (scores[k].bitcast::<u16x16<S>>(), ranks[k].bitcast::<u16x16<S>>());
        (scores << 8 | ranks & 0xff).max(scores & 0xff00 | ranks >> 8)
    });
    let best_rank = largest(&keys).reduce_max() as u8;
    // Padding may have the rank of a cell.
    each!(k => ranks[k].simd_eq(best_rank) & scores[k].simd_gt(0))
}

/// Breaks ties: the upper half of the board comes first, and in each half column by column. Any
/// order would do, but what a seed generates depends on it.
const fn rank<const N: usize>(k: usize, lane: usize) -> u8 {
    let ((row, col), half) = (cell::<N>(k, lane), band_width::<N>());
    !((row / half * 128 + col * half + row % half) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pinemi::boards::{self, Dice};
    use crate::pinemi::model::Model;
    use crate::{Budget, cells, levels};

    fn random_boards(count: usize) -> impl Iterator<Item = Board> {
        let mut dice = Dice::new(1);
        let sides = [10, 10, 10, 9, 10, 8, 7, 6, 5, 4, 3, 11, 12, 13, 14, 15]
            .into_iter()
            .cycle()
            .take(count);
        sides.map(move |side| boards::text(&boards::random(side, &mut dice)).parse().unwrap())
    }

    #[test]
    fn every_level_finds_the_same_bytes() {
        fn compare<const N: usize>(board: &Board, limit: u64) {
            let portable = search::<N>(Level::baseline(), board, limit);
            assert!(portable.is_ok() || N == LARGE || board.side() > SMALL_SIDE, "\n{board}");
            for level in levels::all() {
                assert_eq!(search(level, board, limit), portable, "{level:?}\n{board}");
            }
        }
        for board in random_boards(400) {
            for limit in [1, 2, u64::MAX] {
                compare::<SMALL>(&board, limit);
                compare::<LARGE>(&board, limit);
            }
        }
    }

    #[test]
    fn no_total_wraps_on_the_largest_board() {
        let blank: Board = boards::text(&vec![vec![-1; 15]; 15]).parse().unwrap();
        for total in (0..=15).chain(45..=310) {
            assert_eq!(
                count(&blank.clone().with_total(total), 2),
                Ok([15, 45].contains(&total).into()),
                "{total}"
            );
        }
    }

    #[test]
    fn counts_agree_with_the_general_engine() {
        let mut handed_on = 0;
        for board in random_boards(400) {
            let Ok(count) = count(&board, u64::MAX) else {
                assert!(board.side() > SMALL_SIDE, "\n{board}");
                handed_on += 1;
                continue;
            };
            assert_eq!(
                cells::count(&Model::new(&board).system, &Budget::default()),
                Ok(count.into()),
                "\n{board}"
            );
            assert_eq!(
                solve(&board).unwrap().is_some_and(|solution| board.check(&solution).is_empty()),
                count > 0
            );
        }
        assert!(handed_on < 60, "{handed_on}");
    }
}
