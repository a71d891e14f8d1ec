//! Tells a `#` that starts a comment from one that is part of a row.

use std::io::Read;

use super::family::Dialect;
use super::outline::Outline;
use super::style::Style;
use crate::text::line::{Line, Separator};
use crate::text::lines::Lines;
use crate::text::{Doubt, ReadError};

pub const ADVICE: &str =
    "`#` starts no comment in a row that is as long as the others; write a blank as `.`";
const STRUCK_OUT: &str = "`#` starts no comment in a row that is as long as the others; remove this \
                          line, or put the row's name in quotes";

/// How many cells the line has with its comment, if that makes it look like a row.
pub fn width_as_row(line: &Line, dialect: &Dialect) -> Option<usize> {
    if line.comment == 0 {
        return None;
    }
    let visible = Style::Plain.cells(line, usize::MAX).len();
    line.with_comment(|whole| {
        let cells = Style::of(whole, dialect, None).cells(whole, usize::MAX);
        let are_cells = cells.iter().skip(1).all(|&cell| cell == b"#" || (dialect.is_cell)(cell));
        // Between commas a word is a name or a typo, unless it starts the line as a comment would.
        let cuts_short = whole.separator != Separator::Space
            && visible < cells.len()
            && (visible > 0 || cells[0] == b"#" || cells[0].starts_with(b"# of "));
        (cells.len() > 1 && (are_cells || cuts_short)).then_some(cells.len())
    })
}

/// Makes the comment of the next line, which has this number, part of its row.
pub fn keep<R: Read>(lines: &mut Lines<R>, number: u64) -> Result<(), ReadError> {
    lines.keep_hash(number);
    let is_struck_out = |line: &Line| {
        let first = Style::Plain.cells(line, 1)[0];
        matches!(first, [b'#', b' ' | b'A'..=0xFF, ..]) && line.text.starts_with(b"#")
    };
    match lines.peek(is_struck_out)? {
        Some(true) => Err(lines.error_on(number, STRUCK_OUT).doubting(Doubt::Layout)),
        _ => Ok(()),
    }
}

/// The number and the width of the row after the next line. Below a comment, more comments are
/// none, as a whole grid may be struck out.
pub fn row_below<R: Read>(
    lines: &mut Lines<R>,
    dialect: &Dialect,
) -> Result<(u64, usize), ReadError> {
    lines.ahead(|lines| {
        let is_comment = lines.next_or_comment()?.is_some_and(|line| line.is_only_comment());
        while let Some(line) = lines.next_or_comment()? {
            let width = width_as_row(&line, dialect);
            if !line.is_rule() && (!line.is_only_comment() || (width.is_some() && !is_comment)) {
                let visible = || Outline::of(&line, Style::of(&line, dialect, None), dialect).cells;
                return Ok((line.number, width.unwrap_or_else(visible)));
            }
        }
        Ok((u64::MAX, 0))
    })
}
