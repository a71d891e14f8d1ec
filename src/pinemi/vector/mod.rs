//! Depth-first search on boards up to 10×10, with the whole board in vector registers.
//!
//! The code is written once over portable vectors and dispatched to the processor's best
//! instructions at run time. Every level computes the same bytes, so it finds the same solution.

mod bounds;
mod lanes;

use fearless_simd::{Level, dispatch, i8x32, prelude::*, u8x32};
use smallvec::SmallVec;

use super::Board;
use crate::Grid;
use bounds::{Bounds, Moved, Rules};
use lanes::{Lanes, MAX_SIDE, REGISTERS, Stored, Sums, each, largest, place};

/// A search this long is thrashing or has very many solutions. The general engine, which learns
/// and counts without visiting, takes over.
const MAX_NODES: u32 = 10_000;

/// `None` if the board is not for this solver; otherwise a solution, if there is one.
pub fn solve(board: &Board) -> Option<Option<Grid<u32>>> {
    let found = search(Level::new(), board, 1)?;
    Some((found.count > 0).then(|| fill(board, &found.last)))
}

/// `None` if the board is not for this solver; otherwise its count, capped at `limit`.
pub fn count(board: &Board, limit: u64) -> Option<u64> {
    search(Level::new(), board, limit).map(|found| found.count)
}

/// `None` if the board is not for this solver; otherwise, if it has exactly one solution, the
/// number of search nodes that prove it.
pub fn proof_of_uniqueness(board: &Board) -> Option<Option<u32>> {
    search(Level::new(), board, 2).map(|found| (found.count == 1).then_some(found.nodes))
}

#[derive(Debug, PartialEq)]
struct Found {
    count: u64,
    nodes: u32,
    /// The rises of the last solution counted.
    last: Stored,
}

fn search(level: Level, board: &Board, limit: u64) -> Option<Found> {
    if board.side() > MAX_SIDE {
        return None;
    }
    dispatch!(level, simd => search_with(simd, board, limit))
}

#[inline(always)]
fn search_with<S: Simd>(simd: S, board: &Board, limit: u64) -> Option<Found> {
    let (rules, mut bounds) = bounds::load(simd, board);
    let mut found = Found { count: 0, nodes: 0, last: [[0; 32]; REGISTERS] };
    let mut untried = SmallVec::<[_; 12]>::new();
    let mut moved = Moved::Both;
    while found.nodes < MAX_NODES {
        found.nodes += 1;
        if found.count == limit {
            return Some(found);
        }
        if bounds.propagate(&rules, moved) {
            if let Some(cell) = choose(&rules, &bounds) {
                // The highest value first: it is the least likely, but settles the most.
                untried.push(Bounds { rise: bounds.rise, fall: each!(k => bounds.fall[k] + cell[k]) });
                bounds.rise = each!(k => bounds.rise[k].max(cell[k] + cell[k] - bounds.fall[k]));
                moved = Moved::Rise;
                continue;
            }
            found = Found { count: found.count + 1, last: each!(k => bounds.rise[k].to_array()), ..found };
        }
        match untried.pop() {
            Some(next) => (bounds, moved) = (next, Moved::Fall),
            None => return Some(found),
        }
    }
    None
}

/// How much a clue draws the search to its cells, by the summed widths of their ranges.
/// Eight of them fit a lane.
const PULL: [i8; 16] = [0, 0, 15, 15, 13, 11, 9, 8, 7, 6, 5, 4, 4, 3, 3, 2];

/// The open cell beside the clues with the least freedom left, as a 1 among zeros.
#[inline(always)]
fn choose<S: Simd>(rules: &Rules<S>, bounds: &Bounds<S>) -> Option<Lanes<S>> {
    let simd = bounds.rise[0].simd;
    let (zero, one) = (i8x32::splat(simd, 0), i8x32::splat(simd, 1));
    let widths = each!(k => one + one - bounds.rise[k] - bounds.fall[k]);
    if !largest(&widths).simd_gt(zero).any_true() {
        return None;
    }
    let freedom = Sums::of(&widths).blocks;
    let table = i8x32::load_array(simd, std::array::from_fn(|lane| PULL[lane % 16]));
    let pull = each!(k => table.swizzle_dyn_within_blocks((freedom[k].min(15) & rules.clues[k]).bitcast::<u8x32<S>>()));
    let pulled = Sums::of(&pull).blocks;
    let score = each!(k => widths[k].simd_gt(zero).select(pulled[k] + one, zero));

    let tops = largest(&score);
    let best = tops.reduce_max();
    let lane = tops.simd_eq(best).to_bitmask().trailing_zeros();
    let in_lane = i8x32::load_array(simd, std::array::from_fn(|lane| lane as i8)).simd_eq(lane as i8).select(one, zero);
    let mut unclaimed = in_lane;
    Some(each!(k => {
        let cell = score[k].simd_eq(best).select(unclaimed, zero);
        unclaimed -= cell;
        cell
    }))
}

fn fill(board: &Board, rises: &Stored) -> Grid<u32> {
    let side = board.side();
    let mut flat = [0; 128];
    for row in 0..side {
        let (register, lane) = place(row);
        flat[row * side..][..16].copy_from_slice(&rises[register][lane..lane + 16]);
    }
    let cells = board.codes.values().iter().zip(&flat);
    let values = cells.map(|(code, &rise)| if code.0 < 0 { i32::from(rise) + 1 } else { code.0 } as u32);
    Grid::from_values(side, values.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pinemi::boards::{self, Dice};
    use crate::pinemi::model::Model;
    use crate::{Budget, sums};

    /// The scalar path, and every set of vector instructions that this processor has.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lesser = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
        #[cfg(not(target_arch = "x86_64"))]
        let lesser = [None];
        [Level::fallback(), Level::baseline(), best].into_iter().chain(lesser.into_iter().flatten()).collect()
    }

    fn random_boards(count: usize) -> impl Iterator<Item = Board> {
        let mut dice = Dice::new(1);
        let sides = [10, 10, 10, 9, 10, 8, 7, 6, 5, 4, 3].into_iter().cycle().take(count);
        sides.map(move |side| boards::text(&boards::random(side, &mut dice)).parse().unwrap())
    }

    #[test]
    fn every_level_finds_the_same_bytes() {
        for board in random_boards(400) {
            for limit in [1, 2, u64::MAX] {
                let portable = search(Level::fallback(), &board, limit);
                assert!(portable.is_some());
                for level in levels() {
                    assert_eq!(search(level, &board, limit), portable, "{level:?}\n{board}");
                }
            }
        }
    }

    #[test]
    fn counts_agree_with_the_general_engine() {
        for board in random_boards(400) {
            let general = sums::count(&Model::new(&board).system, &Budget::default()).unwrap();
            assert_eq!(count(&board, u64::MAX).map(Into::into), Some(general), "\n{board}");
        }
    }
}
