//! Finds what comes next between boards: it skips titles and spacing, and names the form.

use std::io::Read;

use super::rows::RowShape;
use super::{id, squares};
use crate::text::line::{Line, Separator};
use crate::text::lines::Lines;
use crate::text::numbers::{unsigned, without_zero_fraction};
use crate::text::title;
use crate::text::{Note, ReadError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// A number alone: a contest file's count of boards, or a label.
    Number,
    Row,
    Id,
    Json,
}

/// The number on a line that holds nothing else.
pub fn lone_number(line: &Line) -> Option<u64> {
    unsigned(without_zero_fraction(line.cell(line.lone_field()?)))
}

/// Moves to the line that opens the next thing and returns its form and number. `None` is the end.
/// `after_board` says that rows of only separators may be padding.
pub fn find<R: Read>(
    lines: &mut Lines<R>,
    after_board: bool,
    notes: &mut Vec<Note>,
) -> Result<Option<(Opening, u64)>, ReadError> {
    loop {
        let Some(line) = lines.next()? else {
            return if notes.is_empty() {
                Ok(None)
            } else {
                Err(lines.ended("expected a board below the title"))
            };
        };
        let number = line.number;
        if line.is_only_separators() {
            let width = RowShape::of(line).cells;
            lines.put_back();
            match spacing_rows(lines, width, after_board, number)? {
                0 => return Ok(Some((Opening::Row, number))),
                count => (0..count).try_for_each(|_| lines.next().map(drop))?,
            }
            continue;
        }
        let opening = if line.text.trim_ascii_start().starts_with(b"{") {
            Opening::Json
        } else if lone_number(&line).is_some() {
            let (padded, width) = (line.separator != Separator::Space, RowShape::of(line).cells);
            lines.put_back();
            let is_row =
                padded && width > 2 && (after_board || !is_padded_number(lines, width, number)?);
            return Ok(Some((if is_row { Opening::Row } else { Opening::Number }, number)));
        } else if id::resembles(&line) {
            Opening::Id
        } else {
            let fragment =
                id::could_be_fragment(&line) && !title::is_row(&line, squares::is_square);
            lines.put_back();
            if fragment && lines.look_ahead(2, |line| id::resembles(&line))?.get(1) == Some(&true) {
                return Ok(Some((Opening::Id, number)));
            }
            if title::skip(lines, squares::is_square, notes)? {
                continue;
            }
            return Ok(Some((Opening::Row, number)));
        };
        lines.put_back();
        return Ok(Some((opening, number)));
    }
}

/// A spreadsheet pads a contest file's first line to `5,,,`, which is also a row that starts with
/// the clue 5. The lines below tell which it is.
fn is_padded_number<R: Read>(
    lines: &mut Lines<R>,
    width: usize,
    line: u64,
) -> Result<bool, ReadError> {
    let ahead = lines.look_ahead(width + 3, |line| (lone_number(&line), RowShape::of(line)))?;
    let [(Some(boards), count), (Some(_), label), (_, first_row), ..] = ahead[..] else {
        return Ok(false);
    };
    if first_row.has_no_gap()
        && ahead[2..].iter().take(first_row.used).all(|(_, row)| row.has_no_gap())
    {
        return Ok(true);
    }
    match ahead.get(width + 2) {
        _ if count.used > 1 || label.used > 1 => Ok(false),
        None => Ok(ahead.len() == width + 2),
        Some((Some(_), _)) if boards > 1 => Err(ReadError::on_line(
            line,
            "this could be a contest file's number of boards, or the first row of a bare grid; \
             write the blanks as -1, or remove the separators after the number",
        )),
        Some(_) => Ok(false),
    }
}

/// How many of the coming rows of only separators are spacing. If none, they start a board as rows
/// of blanks.
fn spacing_rows<R: Read>(
    lines: &mut Lines<R>,
    width: usize,
    after_board: bool,
    line: u64,
) -> Result<usize, ReadError> {
    /// A longer run of empty rows is judged in pieces of this length.
    const FAR: usize = 2000;
    let describe = |line: Line| {
        let is_row = title::is_row(&line, squares::is_square);
        (RowShape::of(line), is_row && (line.separator != Separator::Space))
    };
    let mut ahead = lines.look_ahead(2 * width + 2, describe)?;
    if ahead.iter().skip(width + 1).all(|(row, _)| row.used == 0) {
        ahead = lines.look_ahead(FAR, describe)?;
    }
    let empty = ahead.iter().take_while(|(row, _)| row.used == 0).count();
    let Some(&(below, is_separated_row)) = ahead.get(empty) else {
        // Only empty rows are left: padding, or else the one board, which has no clue.
        return Ok(if after_board || empty < width || width < 3 { empty } else { 0 });
    };
    let filled: Vec<_> =
        ahead[empty..].iter().map(|&(row, _)| row).take_while(|row| row.used > 0).collect();
    let spells_blanks = below.used >= 3
        && filled.iter().take(below.used).all(|row| row.used == below.used && row.has_no_gap());
    if !is_separated_row
        || below.cells != width
        || (spells_blanks && filled.len() >= below.used)
        || empty > width
    {
        return Ok(empty);
    }
    match ahead[empty + filled.len()..].iter().any(|(row, _)| row.used > 0) {
        _ if filled.len() != width => Ok(0),
        // As rows of blanks, they would leave the last rows over.
        false if empty < width => Ok(empty),
        _ => Err(ReadError::on_line(
            line,
            "this row of only separators could be a gap between two boards, or a board's first row, all blank; \
             remove it, or write the blanks as `.`",
        )),
    }
}
