//! The stream of answers in a file: whatever `solve` prints, or a person types.

use std::io::Read;

use super::grid::{self, DIALECT, MAX_LINE, Purpose};
use super::opening::{lone_number, opens_json};
use super::{PinemiEntry, json, plain};
use crate::pinemi::{Board, Square};
use crate::text::lines::Lines;
use crate::text::table::Above;
use crate::text::{Note, ReadError};
use crate::{Cell, Grid};

/// Reads the answers to a file of boards, one for each board in turn.
///
/// An answer is a grid of numbers or drawn strokes, the words `no solution`, or a JSON object
/// with a `solution`. It may have its board's label above it.
///
/// ```
/// use sumgrid::text::{PinemiAnswers, PinemiReader};
///
/// let entry = PinemiReader::new(". . 3\n. . .\n3 . .".as_bytes()).next().unwrap()?;
/// let mut answers = PinemiAnswers::new("|| | 3\n| | |\n3 | ||".as_bytes());
/// let answer = answers.answer_to(&entry)?.expect("a grid, not `no solution`");
/// answers.finish()?;
/// assert_eq!(answer.rows().next(), Some(&[2, 1, 3][..]));
/// # Ok::<(), sumgrid::text::ReadError>(())
/// ```
#[derive(Debug)]
pub struct PinemiAnswers<R> {
    lines: Lines<R>,
    notes: Vec<Note>,
}

impl<R: Read> PinemiAnswers<R> {
    /// A reader at the start of `source`.
    pub fn new(source: R) -> Self {
        Self { lines: Lines::new(source, MAX_LINE), notes: Vec::new() }
    }

    /// The next answer, where `None` claims that there is no solution. A blank reads as 0 strokes.
    ///
    /// # Errors
    /// If the answer is missing or malformed, or carries another board's label.
    pub fn answer_to(&mut self, entry: &PinemiEntry) -> Result<Option<Grid<u32>>, ReadError> {
        let label = entry.label;
        let mislabelled = |line, found| {
            ReadError::on_line(
                line,
                format!("expected the answer to board {label}, but this is labelled {found}"),
            )
        };
        self.notes.clear();
        let (mut above, mut labelled) = (Above::new(DIALECT), false);
        loop {
            if !above.has_title()
                && let Some(found) = plain::read(&mut self.lines)
            {
                return numbers(&found.board, &entry.board, found.line).map(Some);
            }
            above.skip_asides(&mut self.lines)?;
            let Some(line) = self.lines.next()? else {
                return Err(self
                    .lines
                    .ended(format!("the input ends before the answer to board {label}")));
            };
            let number = line.number;
            if line.is_only_separators() {
                continue;
            }
            if let Some(found) = lone_number(&line).filter(|_| !labelled) {
                labelled =
                    if found == label { true } else { return Err(mislabelled(number, found)) };
                continue;
            }
            let is_json = opens_json(&line);
            self.lines.put_back();
            if self.lines.skip_words("no solution")? {
                self.notes = above.notes;
                return Ok(None);
            }
            if self.lines.skip_words("stopped")? {
                return Err(ReadError::on_line(
                    number,
                    format!("expected the answer to board {label}, found `stopped`"),
                ));
            }
            if is_json {
                self.notes = above.notes;
                let record = json::Record::read(&mut self.lines)?;
                return match record.label()? {
                    Some(found) if found != label => Err(mislabelled(number, found)),
                    _ => record
                        .solution()?
                        .map(|filled| numbers(&filled, &entry.board, number))
                        .transpose(),
                };
            }
            if above.skip_title(&mut self.lines)? {
                continue;
            }
            let purpose = Purpose::Answer { side: entry.board.side() };
            let name = format_args!("the answer to board {label}");
            let found = grid::read(&mut self.lines, above, purpose, &name)?;
            self.notes = found.notes;
            return numbers(&found.board, &entry.board, found.line).map(Some);
        }
    }

    /// What the user should know of how the last answer was read.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Makes sure that nothing follows the last answer.
    ///
    /// # Errors
    /// If something does.
    pub fn finish(mut self) -> Result<(), ReadError> {
        self.lines.expect_end("the end of the input, as every board has its answer")
    }
}

/// An answer's squares as numbers. Strokes or a blank in a clue's cell have no number that is fair
/// to them.
fn numbers(filled: &Board, puzzle: &Board, line: u64) -> Result<Grid<u32>, ReadError> {
    let has_clue = |cell: Cell| {
        filled.side() == puzzle.side() && matches!(puzzle.square(cell), Square::Clue(_))
    };
    let values = filled.codes.cells().map(|(cell, code)| match code.square() {
        Square::Clue(number) => Ok(number),
        other if has_clue(cell) => {
            let message = format!(
                "expected the clue at {cell} in the answer that starts here, found `{other}`"
            );
            Err(ReadError::on_line(line, message))
        }
        Square::Strokes(strokes) => Ok(strokes.into()),
        Square::Blank => Ok(0),
    });
    Ok(Grid::from_values(filled.side(), values.collect::<Result<_, _>>()?))
}
