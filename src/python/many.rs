//! Solves boards that lie end to end in an array.

use crate::pinemi::{AHEAD, Board, BoardError, Code, MAX_CLUE, SIDES};
use crate::{Budget, Stopped};

/// Boards are loaded in batches of about so many cells: what the solver takes at the published size.
const BATCH_CELLS: usize = AHEAD * 10 * 10;

/// A blank is -1. `solutions` is left as it is for a board that has none. The error is a sentence
/// about the first cell that is neither a blank nor a clue, or the first board without a blank.
pub fn solve_many(
    cells: &[i64],
    (side, total): (usize, Option<u32>),
    solutions: &mut [i8],
    budget: &Budget,
) -> Result<Result<(), String>, Stopped> {
    if !SIDES.contains(&side) {
        return Ok(Err(BoardError::Shape.to_string()));
    }
    let area = side * side;
    let blank = Board::from_codes(side, vec![Code::BLANK; area]);
    let blank = total.into_iter().fold(blank, Board::with_total);
    let batch = BATCH_CELLS.div_ceil(area);
    let mut boards = vec![blank; batch.min(cells.len() / area)];
    let batches = cells.chunks(batch * area).zip(solutions.chunks_mut(batch * area));
    for (number, (cells, solutions)) in batches.enumerate() {
        boards.truncate(cells.len() / area);
        for (index, (board, cells)) in boards.iter_mut().zip(cells.chunks(area)).enumerate() {
            if let Err(at) = load(board, cells) {
                let place = format!("{}, {}, {}", number * batch + index, at / side, at % side);
                return Ok(Err(format!(
                    "boards[{place}] must hold a clue up to {MAX_CLUE}, or -1 for a blank"
                )));
            }
            if let Err(why) = super::expect_blanks(board) {
                return Ok(Err(format!("boards[{}]: {why}", number * batch + index)));
            }
        }
        let found = Board::solve_each(boards.iter(), budget);
        for (found, solution) in found.zip(solutions.chunks_mut(area)) {
            if let Some(found) = found? {
                // No clue above 24 can be met.
                solution.iter_mut().zip(found.values()).for_each(|(to, &value)| *to = value as i8);
            }
        }
    }
    Ok(Ok(()))
}

/// The error is the place of the first cell that is neither a blank nor a clue.
fn load(board: &mut Board, cells: &[i64]) -> Result<(), usize> {
    // This loop has no branch, so it runs on vectors. Only a suspect board is searched.
    let mut bits = 0;
    for (code, &cell) in board.codes.values_mut().iter_mut().zip(cells) {
        (*code, bits) = (Code(cell as i32), bits | cell.wrapping_add(1) as u64);
    }
    if bits <= MAX_CLUE.into() {
        return Ok(());
    }
    cells.iter().position(|cell| !(-1..=MAX_CLUE.into()).contains(cell)).map_or(Ok(()), Err)
}
