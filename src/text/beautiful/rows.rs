//! The cells of a grid, row by row, in whatever form the rows come.

use std::ops::Range;

use crate::beautiful::MAX_GIVEN;
use crate::text::error::counted;
use crate::text::line::Line;
use crate::text::numbers::{unsigned, without_zero_fraction};
use crate::text::{Form, Note, ReadError};

pub const MAX_CELLS: usize = 25_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Puzzle,
    /// No blanks, and any 64-bit integer, so that a negative cell is a wrong answer and not a bad
    /// file. One column of large numbers looks like packed rows, so the puzzle's shape decides.
    Answer {
        one_column: bool,
    },
}

#[derive(Default)]
pub struct Shape {
    pub height: usize,
    pub width: usize,
    pub notes: Vec<Note>,
}

/// Takes in rows, and passes each number to `keep` with its row and column.
pub struct Rows<F> {
    pub shape: Shape,
    pub first_line: u64,
    purpose: Purpose,
    keep: F,
}

/// Whether a word is meant as a cell or a packed row, even if it is one that will be refused.
pub fn resembles_cells(word: &[u8]) -> bool {
    word.iter().all(|byte| byte.is_ascii_digit() || b"?-._+,".contains(byte))
}

impl<F: FnMut(usize, usize, i64)> Rows<F> {
    pub fn new(purpose: Purpose, keep: F) -> Self {
        Self { shape: Shape::default(), first_line: 0, purpose, keep }
    }

    pub fn add_packed(&mut self, line: &Line, span: Range<usize>) -> Result<(), ReadError> {
        for (col, at) in span.clone().enumerate() {
            if !resembles_cells(&line.text[at..=at]) || b"+,".contains(&line.text[at]) {
                let character = line.text[at..]
                    .utf8_chunks()
                    .next()
                    .and_then(|chunk| chunk.valid().chars().next());
                let fault = at..at + character.map_or(1, char::len_utf8);
                return Err(line.expected(fault, "a digit or a blank (? - . _) in this packed row"));
            }
            self.add_cell(line, col, at..at + 1)?;
        }
        self.end_row(
            line,
            span.len(),
            span,
            " (a row without separators is packed, one character a cell)",
        )
    }

    pub fn add_separated(&mut self, line: &Line) -> Result<(), ReadError> {
        let mut cells = 0;
        line.try_fields(|field| {
            cells += 1;
            self.add_cell(line, cells - 1, field)
        })?;
        let like_sparse = self.purpose == Purpose::Puzzle
            && self.shape.height == 1
            && self.shape.width == 2
            && cells == 1;
        if like_sparse {
            let ended =
                self.end_row(line, cells, line.span(), " (a list of givens is the sparse form)");
            return ended.map_err(|error| error.suggesting(Form::Sparse));
        }
        self.end_row(line, cells, line.span(), "")
    }

    fn add_cell(&mut self, line: &Line, col: usize, field: Range<usize>) -> Result<(), ReadError> {
        if self.shape.height * self.shape.width + col >= MAX_CELLS {
            let message = "a grid holds at most 25 million cells, unless it is in the sparse form";
            return Err(line.error(field, message).suggesting(Form::Sparse));
        }
        let text = without_zero_fraction(line.cell(field.clone()));
        let value = match (self.purpose, text) {
            (Purpose::Puzzle, b"" | b"?" | b"-" | b"." | b"_") => return Ok(()),
            (Purpose::Puzzle, _) => given(line, field)?,
            (Purpose::Answer { .. }, _) => {
                let number = str::from_utf8(text).ok().and_then(|text| text.parse().ok());
                number.ok_or_else(|| {
                    line.expected(field, "an integer (an answer has no blanks) of at most 2^63 - 1")
                })?
            }
        };
        (self.keep)(self.shape.height, col, value);
        Ok(())
    }

    fn end_row(
        &mut self,
        line: &Line,
        cells: usize,
        span: Range<usize>,
        advice: &str,
    ) -> Result<(), ReadError> {
        if self.shape.height == 0 {
            (self.shape.width, self.first_line) = (cells, line.number);
        }
        self.shape.height += 1;
        let Shape { height, width, .. } = self.shape;
        match cells {
            0 => Err(line.expected(span, "a row with at least one cell")),
            _ if cells == width => Ok(()),
            _ => {
                let (expected, first) = (counted(width, "cell"), self.first_line);
                Err(line.error(
                    span,
                    format!("expected {expected} in row {height}, as on line {first}, found {cells}{advice}"),
                ))
            }
        }
    }
}

/// The value of a given.
pub fn given(line: &Line, field: Range<usize>) -> Result<i64, ReadError> {
    let text = without_zero_fraction(line.cell(field.clone()));
    let what = match (unsigned(text), text) {
        (Some(value), _) if value <= MAX_GIVEN as u64 => return Ok(value as i64),
        (Some(_), _) => "a given of at most 10^18",
        (_, b"-1") => "a given from 0 up (write a blank as `?`, not as -1)",
        (_, [b'-', b'0'..=b'9', ..]) => "a given from 0 up, as no cell is negative",
        (_, [b'0'..=b'9' | b'.', ..]) if resembles_cells(text) => {
            "a whole number, without a fraction or separators"
        }
        _ => "a whole number from 0 up, or a blank (? - . _)",
    };
    Err(line.expected(field, what))
}
