//! The stream of boards in a file.

use std::io::Read;

use super::grid::{self, DIALECT, Found, MAX_LINE, NO_BLANK, Purpose, lacks_blanks};
use super::opening::{self, Opening, lone_number};
use super::{id, json, plain};
use crate::Budget;
use crate::pinemi::Board;
use crate::text::error::counted;
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::table::{Above, Dialect};
use crate::text::{GridReader, Note, ReadError};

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
    told: GridReader,
    total: Option<u32>,
    budget: Budget,
    boards_read: u64,
    /// For a contest file, how many boards it promises, and on which line.
    promise: Option<(u64, u64)>,
    finished: bool,
}

impl GridReader {
    /// A [`PinemiReader`] with these options.
    pub fn read_pinemi<R: Read>(self, source: R) -> PinemiReader<R> {
        PinemiReader { told: self, ..PinemiReader::new(source) }
    }
}

impl<R: Read> PinemiReader<R> {
    /// A reader at the start of `source`.
    pub fn new(source: R) -> Self {
        let (lines, told) = (Lines::new(source, MAX_LINE), GridReader::default());
        let budget = Budget::default();
        Self { lines, told, total: None, budget, boards_read: 0, promise: None, finished: false }
    }

    /// The same reader, which gives every board this total.
    #[must_use]
    pub fn with_total(self, total: u32) -> Self {
        Self { total: Some(total), ..self }
    }

    /// The same reader with another budget. Where an empty row of a sheet could be a gap or a row
    /// without clues, it searches for the layout that has solutions.
    #[must_use]
    pub fn with_budget(self, budget: &Budget) -> Self {
        Self { budget: budget.clone(), ..self }
    }

    /// Like `next`, but it gives `None` where that would have to ask the source for more. A source
    /// can take any time to answer, so that is the moment to hand on the answers so far.
    #[inline(always)]
    pub fn next_buffered(&mut self) -> Option<Result<PinemiEntry, ReadError>> {
        let (hold, before) = (self.lines.hold(), (self.boards_read, self.promise, self.finished));
        let entry = self.next();
        if self.lines.release(hold) {
            return entry;
        }
        (self.boards_read, self.promise, self.finished) = before;
        None
    }

    /// The one board of its source.
    pub(crate) fn only(mut self) -> Result<PinemiEntry, ReadError> {
        let first = self.next().unwrap_or_else(|| Err(ReadError::on_line(1, "expected a board")));
        let first = first.map_err(|error| error.unsquare(0))?;
        let side = first.board.side();
        let Some(second) = self.next().transpose().map_err(|error| error.unsquare(side))? else {
            return Ok(first);
        };
        let message = match second.line - first.line == side as u64 {
            true => format!("the grid is not square: it has {side} cells in a row, but more rows"),
            false => "expected one board, but a second starts here".into(),
        };
        Err(ReadError::on_line(second.line, message))
    }

    fn read(&mut self) -> Result<Option<PinemiEntry>, ReadError> {
        if let Some((promised, line)) = self.promise {
            return self.read_labelled(promised, line);
        }
        let place = self.boards_read + 1;
        match self.read_plain() {
            Some(found) => self.checked(place, Layout::Bare, found),
            None => self.read_any_form(place),
        }
    }

    #[inline(always)]
    fn read_plain(&mut self) -> Option<Found> {
        let has_headings = self.told.header == Some(true) || self.told.row_names == Some(true);
        if has_headings { None } else { plain::read(&mut self.lines) }
    }

    fn above(&self) -> Above {
        Above::new(Dialect { told: self.told, ..DIALECT })
    }

    fn read_any_form(&mut self, place: u64) -> Result<Option<PinemiEntry>, ReadError> {
        let mut above = self.above();
        let Some((opening, line)) = opening::find(&mut self.lines, &mut above, place > 1)? else {
            return if place > 1 {
                Ok(None)
            } else {
                Err(self.lines.ended("expected a board, but the input is empty"))
            };
        };
        let (label, board) = match opening {
            Opening::Number => {
                self.read_promise()?;
                let mut entry = self.read()?;
                if let Some(entry) = &mut entry {
                    entry.notes.splice(..0, above.notes);
                }
                return Ok(entry);
            }
            Opening::Grid => {
                let found = self.read_grid(above, place)?;
                return self.checked(place, Layout::Bare, found);
            }
            // An ID spells its blanks in one way, and opens whatever it holds.
            Opening::Id => {
                let found = Found { board: id::read(&mut self.lines)?, line, notes: above.notes };
                return Ok(Some(self.entry(place, Layout::Bare, found)));
            }
            Opening::Json => {
                let record = json::Record::read(&mut self.lines)?;
                (record.label()?.unwrap_or(place), record.puzzle()?)
            }
        };
        self.checked(label, Layout::Bare, Found { board, line, notes: above.notes })
    }

    fn read_grid(&mut self, above: Above, label: u64) -> Result<Found, ReadError> {
        let purpose = Purpose::Board { total: self.total, budget: &self.budget };
        grid::read(&mut self.lines, above, purpose, &format_args!("board {label}"))
    }

    #[inline(always)]
    fn checked(
        &self,
        label: u64,
        layout: Layout,
        found: Found,
    ) -> Result<Option<PinemiEntry>, ReadError> {
        if lacks_blanks(&found.board) {
            return Err(
                ReadError::on_line(found.line, NO_BLANK).adding("write a blank as `.` or -1")
            );
        }
        Ok(Some(self.entry(label, layout, found)))
    }

    #[inline(always)]
    fn entry(
        &self,
        label: u64,
        layout: Layout,
        Found { board, line, notes }: Found,
    ) -> PinemiEntry {
        let board = self.total.into_iter().fold(board, Board::with_total);
        PinemiEntry { label, board, layout, line, notes }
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
            if let Some(found) = plain::label(&mut self.lines) {
                break found;
            }
            match self.lines.next()? {
                None => {
                    return Err(self.lines.ended(format!(
                        "the input ends after {}, but {}",
                        counted(read, "board"),
                        promise()
                    )));
                }
                Some(line) => match lone_number(&line) {
                    Some(label @ ..=MAX_NUMBER) => break (label, line.number),
                    _ if line.is_filler() => {}
                    _ => return Err(bad_label(&line, read, &promise())),
                },
            }
        };
        let found = match self.read_plain() {
            Some(found) => found,
            None => self.read_grid(self.above().labelled(), label)?,
        };
        self.checked(label, Layout::Contest, Found { line, ..found })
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

    #[inline(always)]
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
