//! Grids written out cell by cell.

use std::io::Read;
use std::ops::Range;

use super::{MAX_CELLS, literal};
use crate::beautiful::MAX_GIVEN;
use crate::text::error::counted;
use crate::text::fields::{Separator, unsigned, without_zero_fraction};
use crate::text::lines::{Line, Lines};
use crate::text::{Note, ReadError, title};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Puzzle,
    /// No blanks, and any 64-bit integer, so that a negative cell is a wrong answer and not a bad file.
    /// One column of large numbers looks like packed rows, so the puzzle's shape decides.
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
    shape: Shape,
    first_line: u64,
    purpose: Purpose,
    keep: F,
}

pub fn read<R: Read>(
    lines: &mut Lines<R>,
    purpose: Purpose,
    keep: impl FnMut(usize, usize, i64),
) -> Result<Shape, ReadError> {
    let mut rows = Rows { shape: Shape::default(), first_line: 0, purpose, keep };
    loop {
        match lines.look_ahead(1, |line| line.text.trim_ascii_start().starts_with(b"{"))?[..] {
            [] => return Err(lines.ended("expected a grid, but the input is empty")),
            [true] => return literal::read(lines, &mut rows).map(|()| rows.shape),
            _ if title::skip(lines, resembles_cells, &mut rows.shape.notes)? => {}
            _ => break,
        }
    }
    let one_column = purpose == Purpose::Answer { one_column: true };
    let size = if one_column { None } else { size_line(lines)? };
    let (mut packed, mut lone_corner) = (false, None);
    while let Some(line) = lines.next()? {
        if rows.shape.height == 0 {
            packed = is_packed(&line) && !one_column;
            lone_corner =
                line.lone_field().filter(|field| field.start == 0).and_then(|field| unsigned(line.cell(field)));
        }
        match size {
            Some((size, number)) if rows.shape.height == size => {
                return Err(line.expected(
                    line.span(),
                    format_args!("the end of the grid, as line {number} gives its size as {size}"),
                ));
            }
            _ if packed && !is_packed(&line) => {
                let what = format!("a packed row without separators, as on line {}", rows.first_line);
                return Err(line.expected(line.span(), what));
            }
            _ if packed => rows.add_packed(&line, unquoted(&line))?,
            _ => rows.add_separated(&line)?,
        }
    }
    let Shape { height, width, ref mut notes } = rows.shape;
    if let Some((size, number)) = size.filter(|&(size, _)| size != height) {
        return Err(lines.ended(format!(
            "the input ends after {}, but line {number} gives the size as {size}",
            counted(height, "row")
        )));
    }
    if !packed && width > 1 && lone_corner == Some(width as u64) && height == width + 1 {
        let message = "read this line as the first row; if it is a size line, remove the separators after the number";
        notes.push(Note::new(rows.first_line, message.into()));
    }
    Ok(rows.shape)
}

/// Whether a word is meant as a cell or a packed row, even if it is one that will be refused.
fn resembles_cells(word: &[u8]) -> bool {
    word.iter().all(|byte| byte.is_ascii_digit() || b"?-._+,".contains(byte))
}

fn is_packed(line: &Line) -> bool {
    line.separator == Separator::Space && !line.text.trim_ascii().contains(&b' ')
}

fn unquoted(line: &Line) -> Range<usize> {
    let span = line.span();
    if matches!(line.text[span.clone()], [b'"', _, .., b'"']) { span.start + 1..span.end - 1 } else { span }
}

/// Skips a size line, and returns the size and the line's number. A number is a size only if the
/// next row has that many cells; as a packed row it would then be too short, so there is no doubt.
fn size_line<R: Read>(lines: &mut Lines<R>) -> Result<Option<(usize, u64)>, ReadError> {
    let describe = |line: Line| {
        let mut cells = 0;
        let _all: Result<(), ()> = line.try_fields(|_| {
            cells += 1;
            Ok(())
        });
        let packed = is_packed(&line);
        (unsigned(line.text.trim_ascii()), packed, if packed { unquoted(&line).len() } else { cells })
    };
    let [(Some(size @ 2..), _, digits), (_, packed, cells)] = lines.look_ahead(2, describe)?[..] else {
        return Ok(None);
    };
    if packed && cells == digits {
        return Ok(None);
    }
    let Some(line) = lines.next()? else { return Ok(None) };
    if size.saturating_mul(size) > MAX_CELLS as u64 && (!packed || size == cells as u64) {
        return Err(line.expected(line.span(), "a size of at most 5000; --sparse reads larger grids"));
    }
    if size == cells as u64 {
        return Ok(Some((cells, line.number)));
    }
    lines.put_back();
    Ok(None)
}

impl<F: FnMut(usize, usize, i64)> Rows<F> {
    pub fn add_packed(&mut self, line: &Line, span: Range<usize>) -> Result<(), ReadError> {
        for (col, at) in span.clone().enumerate() {
            if !resembles_cells(&line.text[at..=at]) || b"+,".contains(&line.text[at]) {
                let character = line.text[at..].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
                let fault = at..at + character.map_or(1, char::len_utf8);
                return Err(line.expected(fault, "a digit or a blank (? - . _) in this packed row"));
            }
            self.add_cell(line, col, at..at + 1)?;
        }
        self.end_row(line, span.len(), span, " (a row without separators is packed, one character a cell)")
    }

    fn add_separated(&mut self, line: &Line) -> Result<(), ReadError> {
        let mut cells = 0;
        line.try_fields(|field| {
            cells += 1;
            self.add_cell(line, cells - 1, field)
        })?;
        let like_sparse =
            self.purpose == Purpose::Puzzle && self.shape.height == 1 && self.shape.width == 2 && cells == 1;
        self.end_row(line, cells, line.span(), if like_sparse { " (a list of givens needs --sparse)" } else { "" })
    }

    fn add_cell(&mut self, line: &Line, col: usize, field: Range<usize>) -> Result<(), ReadError> {
        if self.shape.height * self.shape.width + col >= MAX_CELLS {
            return Err(line.error(field, "a grid holds at most 25 million cells; --sparse reads larger ones"));
        }
        let text = without_zero_fraction(line.cell(field.clone()));
        let value = match (self.purpose, text) {
            (Purpose::Puzzle, b"" | b"?" | b"-" | b"." | b"_") => return Ok(()),
            (Purpose::Puzzle, _) => given(line, field)?,
            (Purpose::Answer { .. }, _) => {
                let number = str::from_utf8(text).ok().and_then(|text| text.parse().ok());
                number
                    .ok_or_else(|| line.expected(field, "an integer (an answer has no blanks) of at most 2^63 - 1"))?
            }
        };
        (self.keep)(self.shape.height, col, value);
        Ok(())
    }

    fn end_row(&mut self, line: &Line, cells: usize, span: Range<usize>, advice: &str) -> Result<(), ReadError> {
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
        (_, [b'0'..=b'9' | b'.', ..]) if resembles_cells(text) => "a whole number, without a fraction or separators",
        _ => "a whole number from 0 up, or a blank (? - . _)",
    };
    Err(line.expected(field, what))
}
