//! The contest's input format to the byte. The tolerant reader would defeat the purpose here.

use std::io::Read;

use super::{JudgeError, Judgement, Ruling};
use crate::pinemi::{Board, Square};
use crate::{Budget, Grid};

const SIDE: usize = 10;
const MAX_BOARDS: u32 = 100;
const MAX_CLUE: u32 = 24;
/// Twice the longest valid input. Whatever is cut off here is at fault before the cut.
const MAX_BYTES: u64 = 64_000;

/// Rules on a test's input: valid, or invalid with the first thing that is wrong.
///
/// # Errors
/// If it cannot be read, or the budget runs out.
pub fn validate(input: impl Read, budget: &Budget) -> Result<Judgement, JudgeError> {
    let invalid = |why| Ok(Judgement { ruling: Ruling::Invalid, why });
    let mut text = Vec::new();
    input.take(MAX_BYTES).read_to_end(&mut text).map_err(JudgeError::Unreadable)?;
    let boards = match (Cursor { rest: &text, line: 1 }).boards() {
        Ok(boards) => boards,
        Err(why) => return invalid(why),
    };
    for (board, label) in boards.iter().zip(1..) {
        if board.solve(budget)?.is_none() {
            let line = 2 + (label - 1) * (SIDE + 1);
            return invalid(format!("line {line}: board {label} has no solution"));
        }
    }
    Ok(Judgement { ruling: Ruling::Valid, why: "every board is well formed and solvable".into() })
}

struct Cursor<'a> {
    rest: &'a [u8],
    line: usize,
}

impl Cursor<'_> {
    fn boards(mut self) -> Result<Vec<Board>, String> {
        let count = self.field(b'\n', "the number of boards, from 1 to 100", |text| {
            number(text).filter(|count| (1..=MAX_BOARDS).contains(count))
        })?;
        let boards = (1..=count).map(|label| self.board(label)).collect::<Result<_, _>>()?;
        if self.rest.is_empty() {
            Ok(boards)
        } else {
            Err(self.expected("the end of the input", self.rest))
        }
    }

    fn board(&mut self, label: u32) -> Result<Board, String> {
        self.field(b'\n', &format!("the label {label}"), |text| {
            number(text).filter(|&found| found == label)
        })?;
        let square = |text: &[u8]| {
            if text == b"-1" {
                Some(Square::Blank)
            } else {
                number(text).filter(|&clue| clue <= MAX_CLUE).map(Square::Clue)
            }
        };
        let mut cell = |col: usize| {
            self.field(if col < SIDE { b' ' } else { b'\n' }, "-1 or a clue from 0 to 24", square)
        };
        let rows = (0..SIDE)
            .map(|_| (1..=SIDE).map(&mut cell).collect())
            .collect::<Result<Vec<Vec<_>>, _>>()?;
        let squares = Grid::from_rows(rows).expect("the rows are equally long");
        Ok(Board::new(&squares).expect("the side and the clues are in range"))
    }

    /// A value, and exactly this byte after it.
    fn field<T>(
        &mut self,
        end: u8,
        what: &str,
        parse: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<T, String> {
        let (word, after) = self.rest.split_at(
            self.rest.iter().position(u8::is_ascii_whitespace).unwrap_or(self.rest.len()),
        );
        let value = parse(word).ok_or_else(|| {
            self.expected(what, if word.is_empty() { &after[..after.len().min(1)] } else { word })
        })?;
        let ending = if end == b' ' { "one space" } else { "a line feed" };
        self.rest = after
            .strip_prefix(&[end])
            .ok_or_else(|| self.expected(ending, &after[..after.len().min(1)]))?;
        self.line += usize::from(end == b'\n');
        Ok(value)
    }

    fn expected(&self, what: &str, found: &[u8]) -> String {
        match found {
            [] => format!("line {}: expected {what}, but the input ends", self.line),
            _ => {
                format!(
                    "line {}: expected {what}, found `{}`",
                    self.line,
                    found[..found.len().min(20)].escape_ascii()
                )
            }
        }
    }
}

/// A number in its one spelling: no sign and no leading zero.
fn number(text: &[u8]) -> Option<u32> {
    str::from_utf8(text)
        .ok()?
        .parse()
        .ok()
        .filter(|number: &u32| number.to_string().as_bytes() == text)
}
