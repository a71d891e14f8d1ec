//! Solves boards that lie end to end in an array.

use crate::pinemi::{Board, BoardError, Code, MAX_CLUE, SIDES};
use crate::{Budget, Stopped};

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
    let mut board = total.into_iter().fold(blank, Board::with_total);
    for (index, (cells, solution)) in cells.chunks(area).zip(solutions.chunks_mut(area)).enumerate()
    {
        if let Err(at) = load(&mut board, cells) {
            let place = format!("{index}, {}, {}", at / side, at % side);
            return Ok(Err(format!(
                "boards[{place}] must hold a clue up to {MAX_CLUE}, or -1 for a blank"
            )));
        }
        if let Err(why) = super::expect_blanks(&board) {
            return Ok(Err(format!("boards[{index}]: {why}")));
        }
        if let Some(found) = board.solve(budget)? {
            // No clue above 24 can be met.
            solution.iter_mut().zip(found.values()).for_each(|(to, &value)| *to = value as i8);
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
