//! Depth-first search on boards up to 15×15, with the whole board in vector registers.
//!
//! The code is written once over portable vectors and dispatched to the processor's best
//! instructions at run time. Every level computes the same bytes, so it finds the same solution.

mod bounds;
mod choice;
mod lanes;
mod layout;
mod register;
mod search;

use fearless_simd::{Level, dispatch};

use super::Board;
use crate::Grid;
use layout::{LARGE, Layout, SMALL};
pub use search::GaveUp;
use search::Search;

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
    if fits::<SMALL>(board) {
        search::<SMALL>(Level::new(), board, 1)?.solution()
    } else {
        search::<LARGE>(Level::new(), board, 1)?.solution()
    }
}

/// The count, capped at `limit`.
pub fn count(board: &Board, limit: u64) -> Result<u64, GaveUp> {
    if fits::<SMALL>(board) {
        search::<SMALL>(Level::new(), board, limit)?.count(limit)
    } else {
        search::<LARGE>(Level::new(), board, limit)?.count(limit)
    }
}

pub fn uniqueness(board: &Board) -> Uniqueness {
    match search::<SMALL>(Level::new(), board, 2).and_then(|it| Ok((it.count(2)?, it.nodes))) {
        Ok((1, nodes)) => Uniqueness::Proved { nodes },
        Ok(_) => Uniqueness::Refuted,
        Err(GaveUp) => Uniqueness::Unknown,
    }
}

fn fits<const G: usize>(board: &Board) -> bool {
    board.side() <= Layout { groups: G }.max_side()
}

#[inline(always)]
fn search<const G: usize>(level: Level, board: &Board, limit: u64) -> Result<Search<G>, GaveUp> {
    if !fits::<G>(board) {
        return Err(GaveUp);
    }
    Ok(dispatch!(level, simd => Search::run(simd, board, limit)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::base::levels;
    use crate::engines::cells;
    use crate::pinemi::boards::{self, Dice};
    use crate::pinemi::model::Model;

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
            let finished = portable.as_ref().is_ok_and(|search| search.count(limit).is_ok());
            assert!(finished || N == LARGE || !fits::<SMALL>(board), "\n{board}");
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
                assert!(!fits::<SMALL>(&board), "\n{board}");
                handed_on += 1;
                continue;
            };
            assert_eq!(
                cells::count::count(&Model::new(&board).system, &Budget::default()),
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
