//! Depth-first search on boards up to 15×15, with the whole board in vector registers.
//!
//! The code is written once over portable vectors and dispatched to the processor's best
//! instructions at run time. Every level computes the same bytes, so it finds the same solution.
//! So does the search on four boards [`abreast`].

mod abreast;
mod alone;
mod bounds;
mod choice;
mod lanes;
mod layout;
mod register;
mod search;
mod seats;

use fearless_simd::{Level, Simd, dispatch};

use super::Board;
use crate::Grid;
use layout::{LARGE, Layout, SMALL};
pub use search::GaveUp;
use search::Search;

/// So many small boards are searched at a time. Seats stand empty while the last ones finish, but
/// more would leave the cache, and put off the next look at the budget.
pub const AHEAD: usize = 128;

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

/// Like [`solve`] on each board, but quicker.
pub fn solve_each<'a>(
    boards: impl Iterator<Item = &'a Board> + Clone,
) -> impl Iterator<Item = Result<Option<Grid<u32>>, GaveUp>> {
    looking_ahead(boards, 1, solve, Search::solution)
}

/// Like [`count`] on each board, but quicker.
pub fn count_each<'a>(
    boards: impl Iterator<Item = &'a Board> + Clone,
    limit: u64,
) -> impl Iterator<Item = Result<u64, GaveUp>> {
    looking_ahead(
        boards,
        limit,
        move |board| count(board, limit),
        move |search| search.count(limit),
    )
}

/// Searches the small boards ahead of their turn, and the others when it comes.
fn looking_ahead<'a, T>(
    boards: impl Iterator<Item = &'a Board> + Clone,
    limit: u64,
    of_large: impl Fn(&Board) -> T,
    of_small: impl Fn(&Search<SMALL>) -> T,
) -> impl Iterator<Item = T> {
    let mut small = boards.clone().filter(|board| fits::<SMALL>(board));
    let (mut searches, mut unread) = (Vec::new(), 0);
    boards.map(move |board| {
        if !fits::<SMALL>(board) {
            return of_large(board);
        }
        if unread == 0 {
            searches = search_all(&Vec::from_iter(small.by_ref().take(AHEAD)), limit);
            unread = searches.len();
        }
        let answer = of_small(&searches[searches.len() - unread]);
        unread -= 1;
        answer
    })
}

fn search_all(small: &[&Board], limit: u64) -> Vec<Search<SMALL>> {
    dispatch!(Level::new(), simd => if abreast::is_quicker(simd, small.len()) {
        abreast::search(simd, small, limit)
    } else {
        let alone = |board: &&Board| search(simd.level(), board, limit).expect("it is small");
        small.iter().map(alone).collect()
    })
}

fn fits<const G: usize>(board: &Board) -> bool {
    board.side() <= Layout { groups: G }.max_side()
}

#[inline(always)]
fn search<const G: usize>(level: Level, board: &Board, limit: u64) -> Result<Search<G>, GaveUp> {
    if !fits::<G>(board) {
        return Err(GaveUp);
    }
    Ok(dispatch!(level, simd => alone::search(simd, board, limit)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::base::levels;
    use crate::engines::cells;
    use crate::pinemi::boards::{self, Dice};
    use crate::pinemi::model::Model;
    use crate::pinemi::{Code, MAX_CLUE};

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

    /// Among them are boards with drawn strokes, other totals, and too many solutions to visit.
    fn varied_boards(count: usize) -> Vec<Board> {
        let mut dice = Dice::new(2);
        let vary = |mut board: Board| {
            let side = board.side();
            match dice.below(12) {
                0 => return board.with_total(dice.below(4 * side) as u32),
                1 => board.codes.values_mut()[side..].fill(Code::BLANK),
                2 => board.codes.values_mut()[dice.below(side * side)] = Code(MAX_CLUE as i32),
                3..6 => {
                    let drawn = Code(-2 - dice.below(3) as i32);
                    board.codes.values_mut()[dice.below(side * side)] = drawn;
                }
                6 => {
                    let total = side as i64 + 3;
                    let rows = boards::planted(side, side, total, &mut dice);
                    return boards::text(&rows).parse::<Board>().unwrap().with_total(total as u32);
                }
                _ => {}
            }
            board
        };
        random_boards(count).map(vary).collect()
    }

    #[test]
    fn abreast_each_board_visits_the_nodes_that_it_would_alone() {
        let boards = Vec::from_iter(varied_boards(300).into_iter().filter(fits::<SMALL>));
        for limit in [0, 1, 2, 5, u64::MAX] {
            let alone = |board| search::<SMALL>(Level::new(), board, limit).unwrap();
            let expected = Vec::from_iter(boards.iter().map(alone));
            assert!(limit < u64::MAX || expected.iter().any(|it| it.count(limit).is_err()));
            for level in levels::all() {
                let longest = if limit < u64::MAX { boards.len() } else { 40 };
                for length in (0..10).chain([longest]) {
                    let some = Vec::from_iter(&boards[..length]);
                    let found = dispatch!(level, simd => abreast::search(simd, &some, limit));
                    assert_eq!(found, expected[..length], "{level:?}, up to {limit}");
                }
            }
        }
    }

    #[test]
    fn boards_of_mixed_sides_get_their_own_answers() {
        let boards = varied_boards(3 * AHEAD);
        for some in (0..6).chain([boards.len()]).map(|length| &boards[..length]) {
            assert!(solve_each(some.iter()).eq(some.iter().map(solve)));
        }
        for limit in [0, 2, 1 << 20] {
            let expected = boards.iter().map(|board| count(board, limit));
            assert!(count_each(boards.iter(), limit).eq(expected), "{limit}");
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
