//! Solves boards that lie end to end in an array.

use crate::pinemi::{Board, BoardError, Code, MAX_CLUE, SIDES};
use crate::{Budget, Stopped};

/// A blank is -1. `solutions` is left as it is for a board that has none. The result is the note
/// on the first such board that has one, or a sentence about the first cell that is neither a blank
/// nor a clue.
pub fn solve_many(
    cells: &[i64],
    (side, total): (usize, Option<u32>),
    solutions: &mut [i8],
    budget: &Budget,
) -> Result<Result<Option<&'static str>, String>, Stopped> {
    if !SIDES.contains(&side) {
        return Ok(Err(BoardError::Shape.to_string()));
    }
    let is_wrong = |cell: &i64| !(-1..=MAX_CLUE.into()).contains(cell);
    let blank = Board::from_codes(side, vec![Code::BLANK; side * side]);
    let mut board = total.into_iter().fold(blank, Board::with_total);
    let boards = cells.chunks(side * side).zip(solutions.chunks_mut(side * side));
    let mut note = None;
    for (index, (cells, solution)) in boards.enumerate() {
        // This loop has no branch, so it runs on vectors. Only a suspect board is searched.
        let mut bits = 0;
        for (code, &cell) in board.codes.values_mut().iter_mut().zip(cells) {
            (*code, bits) = (Code(cell as i32), bits | cell.wrapping_add(1) as u64);
        }
        if bits > MAX_CLUE.into()
            && let Some(at) = cells.iter().position(is_wrong)
        {
            let place = format!("boards[{index}, {}, {}]", at / side, at % side);
            return Ok(Err(format!(
                "{place} must hold a clue up to {MAX_CLUE}, or -1 for a blank"
            )));
        }
        if let Some(found) = board.solve(budget)? {
            // No clue above 24 can be met.
            solution.iter_mut().zip(found.values()).for_each(|(cell, &value)| *cell = value as i8);
        } else if note.is_none() {
            note = super::note_on(&board);
        }
    }
    Ok(Ok(note))
}
