//! Depth-first search on boards up to 15×15, with the whole board in vector registers.
//!
//! The code is written once over portable vectors and dispatched to the processor's best
//! instructions at run time. Every level computes the same bytes, so it finds the same solution.

mod bounds;
mod lanes;
mod layout;

use fearless_simd::{Level, dispatch, i8x32, prelude::*, u8x32};
use smallvec::SmallVec;

use super::{Board, unrolled};
use crate::Grid;
use bounds::{Bounds, FALL, RISE, Rules, propagate};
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
    let mut moved = RISE;
    let max_nodes = if N == SMALL { MAX_SMALL_NODES } else { MAX_LARGE_NODES };
    while found.nodes < max_nodes {
        found.nodes += 1;
        if found.count == limit {
            return Ok(found);
        }
        if propagate(&mut bounds, &rules, moved, found.nodes == 1) {
            let [rise, fall] = bounds;
            if let Some(cell) = choose(&rules, &bounds) {
                // The highest value first: it is the least likely, but settles the most.
                untried.push([rise, each!(k => fall[k] + cell[k])]);
                bounds[RISE] = each!(k => rise[k].max(cell[k] + cell[k] - fall[k]));
                moved = RISE;
                continue;
            }
            found = Found {
                count: found.count + 1,
                last: each!(k => to_stored(rules.base[k] + rise[k])),
                ..found
            };
        }
        match untried.pop() {
            Some(next) => (bounds, moved) = (next, FALL),
            None => return Ok(found),
        }
    }
    Err(GaveUp)
}

/// How much a clue draws the search to its cells, by the summed widths of their ranges.
/// Eight of them fit a lane. Tuned for the fewest nodes on planted 10×10 boards.
const PULL: [i8; 16] = [0, 0, 15, 15, 13, 11, 9, 8, 7, 6, 5, 4, 4, 3, 3, 2];

/// Fail first: the open cell beside the clues with the least freedom left, as a 1 among zeros.
#[inline(always)]
fn choose<S: Simd, const N: usize>(
    rules: &Rules<S, N>,
    [rise, fall]: &Bounds<S, N>,
) -> Option<Lanes<S, N>> {
    let simd = rise[0].simd;
    let (zero, one) = (i8x32::splat(simd, 0), i8x32::splat(simd, 1));
    let widths = each!(k => one + one - rise[k] - fall[k]);
    if !largest(&widths).simd_gt(zero).any_true() {
        return None;
    }
    let freedom = Sums::of(&widths).blocks;
    let table = i8x32::load_array(simd, std::array::from_fn(|lane| PULL[lane % 16]));
    let entries = each!(k => (freedom[k].min(15) & rules.clues[k]).bitcast::<u8x32<S>>());
    let pull = each!(k => table.swizzle_dyn_within_blocks(entries[k]));
    let pulled = Sums::of(&pull).blocks;
    let score = each!(k => widths[k].simd_gt(zero).select(pulled[k] + one, zero));

    let best = largest(&score).reduce_max();
    let ranks = each!(k => i8x32::load_array(simd, std::array::from_fn(|lane| rank::<N>(k, lane))));
    let tied = each!(k => score[k].simd_eq(best).select(ranks[k], i8x32::splat(simd, i8::MIN)));
    let first = largest(&tied).reduce_max();
    Some(each!(k => tied[k].simd_eq(first).select(one, zero)))
}

/// Breaks ties: the upper half of the board comes first, and in each half column by column. Any
/// order would do, but what a seed generates depends on it.
const fn rank<const N: usize>(k: usize, lane: usize) -> i8 {
    let ((row, col), half) = (cell::<N>(k, lane), band_width::<N>());
    i8::MAX.wrapping_sub_unsigned((row / half * 128 + col * half + row % half) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pinemi::boards::{self, Dice};
    use crate::pinemi::model::Model;
    use crate::{Budget, cells};

    /// Every set of vector instructions that this processor has.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lesser = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
        #[cfg(not(target_arch = "x86_64"))]
        let lesser = [None];
        [Level::baseline(), best].into_iter().chain(lesser.into_iter().flatten()).collect()
    }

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
            for level in levels() {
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
