//! The stream of boards in a file.

use std::io::Read;

use super::opening::{self, Opening, lone_number};
use super::rows::MAX_LINE;
use super::squares::Spellings;
use super::{id, json, rows};
use crate::pinemi::Board;
use crate::text::error::counted;
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::{Note, ReadError};

/// Labels and counts of boards run up to this.
const MAX_NUMBER: u64 = 1_000_000_000_000_000_000;

/// How a board was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Under a label, in a contest file.
    Contest,
    /// On its own: a bare grid, a puzzle ID or JSON.
    Bare,
}

/// A board as it stood in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PinemiEntry {
    /// The board's own label, or else its place in the file, counted from 1.
    pub label: u64,
    /// The board.
    pub board: Board,
    /// How it was written.
    pub layout: Layout,
    /// The line on which it starts.
    pub line: u64,
    /// What the user should know of how it was read.
    pub notes: Vec<Note>,
}

/// Reads Pinemi boards one at a time, in constant memory: a contest file, or bare grids, puzzle
/// IDs and JSON objects one after another. It buffers its source, and ends after the first error.
///
/// ```
/// use sumgrid::text::PinemiReader;
///
/// let contest = "1\n7\n-1 -1 3\n-1 -1 -1\n3 -1 -1\n";
/// for entry in PinemiReader::new(contest.as_bytes()) {
///     let entry = entry?;
///     assert_eq!((entry.label, entry.board.side()), (7, 3));
/// }
/// # Ok::<(), sumgrid::text::ReadError>(())
/// ```
#[derive(Debug)]
pub struct PinemiReader<R> {
    lines: Lines<R>,
    spellings: Spellings,
    boards_read: u64,
    /// For a contest file, how many boards it promises, and on which line.
    promise: Option<(u64, u64)>,
    finished: bool,
}

impl<R: Read> PinemiReader<R> {
    /// A reader at the start of `source`.
    pub fn new(source: R) -> Self {
        let lines = Lines::new(source, MAX_LINE);
        Self {
            lines,
            spellings: Spellings::default(),
            boards_read: 0,
            promise: None,
            finished: false,
        }
    }

    /// Like `next`, but it gives `None` where that would have to ask the source for more. A source
    /// can take any time to answer, so that is the moment to hand on the answers so far.
    pub fn next_buffered(&mut self) -> Option<Result<PinemiEntry, ReadError>> {
        let (hold, before) = (self.lines.hold(), (self.boards_read, self.promise, self.finished));
        let entry = self.next();
        if self.lines.release(hold) {
            return entry;
        }
        (self.boards_read, self.promise, self.finished) = before;
        None
    }

    /// Whether the buffer holds more than spaces. That may be only a comment or part of a board:
    /// [`PinemiReader::next_buffered`] tells.
    pub fn has_buffered_text(&self) -> bool {
        self.lines.has_buffered_text()
    }

    fn read(&mut self) -> Result<Option<PinemiEntry>, ReadError> {
        if let Some((promised, line)) = self.promise {
            return self.read_labelled(promised, line);
        }
        let mut notes = Vec::new();
        let place = self.boards_read + 1;
        let Some((opening, line)) = opening::find(&mut self.lines, place > 1, &mut notes)? else {
            return if place > 1 {
                Ok(None)
            } else {
                Err(self.lines.ended("expected a board, but the input is empty"))
            };
        };
        let (label, board) = match opening {
            Opening::Number if place == 1 => {
                self.read_promise()?;
                return Ok(self.read()?.map(|entry| PinemiEntry { notes, ..entry }));
            }
            Opening::Number | Opening::Row => (
                place,
                rows::read(&mut self.lines, &mut self.spellings, format_args!("board {place}"))?,
            ),
            Opening::Id => (place, id::read(&mut self.lines)?),
            Opening::Json => {
                let record = json::Record::read(&mut self.lines)?;
                (record.label()?.unwrap_or(place), record.puzzle()?)
            }
        };
        Ok(Some(PinemiEntry { label, board, layout: Layout::Bare, line, notes }))
    }

    fn read_promise(&mut self) -> Result<(), ReadError> {
        if let Some(line) = self.lines.next()? {
            let boards = lone_number(&line).filter(|boards| (1..=MAX_NUMBER).contains(boards));
            let boards = boards.ok_or_else(|| {
                line.expected(line.span(), "the number of boards, from 1 to 10^18")
            })?;
            self.promise = Some((boards, line.number));
        }
        Ok(())
    }

    fn read_labelled(
        &mut self,
        promised: u64,
        promised_on: u64,
    ) -> Result<Option<PinemiEntry>, ReadError> {
        let read = self.boards_read;
        let promise = || format!("line {promised_on} promises {}", counted(promised, "board"));
        if read == promised {
            return self
                .lines
                .expect_end(format_args!("the end of the input, as {}", promise()))
                .map(|()| None);
        }
        let (label, line) = loop {
            match self.lines.next()? {
                None => {
                    return Err(self.lines.ended(format!(
                        "the input ends after {}, but {}",
                        counted(read, "board"),
                        promise()
                    )));
                }
                Some(line) if line.is_only_separators() => {}
                Some(line) => match lone_number(&line) {
                    Some(label @ ..=MAX_NUMBER) => break (label, line.number),
                    _ => return Err(bad_label(&line, read, &promise())),
                },
            }
        };
        let board =
            rows::read(&mut self.lines, &mut self.spellings, format_args!("board {label}"))?;
        Ok(Some(PinemiEntry { label, board, layout: Layout::Contest, line, notes: Vec::new() }))
    }
}

fn bad_label(line: &Line, boards_read: u64, promise: &str) -> ReadError {
    let what = match boards_read {
        0 => {
            format!("a label alone on its line, as {promise} (a bare grid has no number above it)")
        }
        _ => format!(
            "the label of board {} alone on its line, a number up to 10^18",
            boards_read + 1
        ),
    };
    line.expected(line.span(), what)
}

impl<R: Read> Iterator for PinemiReader<R> {
    type Item = Result<PinemiEntry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let entry = self.read().transpose();
        self.finished = !matches!(entry, Some(Ok(_)));
        self.boards_read += 1;
        entry
    }
}
