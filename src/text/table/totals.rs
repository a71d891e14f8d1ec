//! Where a table has its totals, by the words that name them.

use std::io::Read;

use super::family::Dialect;
use super::outline::Outline;
use super::word::{Totalling, Word};
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::{Form, ReadError};

/// Totals elsewhere would be read as cells.
fn not_last(what: &str) -> String {
    format!(
        "only the last {what} may hold totals; move or remove the one that is named so, or rename \
         it if it holds cells"
    )
}

/// Takes the heading of the totals from the end of a header, and says whether there was one.
pub fn strip_heading(
    line: &Line,
    headings: &mut Vec<&[u8]>,
    dialect: &Dialect,
) -> Result<bool, ReadError> {
    let totalling = |heading: &[u8]| Word::of(heading, dialect).totalling();
    let [_, inner @ .., last] = &headings[..] else { return Ok(false) };
    let is_listed = line.text.iter().any(|byte| b",;\t|".contains(byte));
    if !dialect.has_totals() {
        let message = "this header ends in a total, which would be read as a column of cells";
        let is_table = is_listed && !inner.is_empty() && totalling(last) == Totalling::Surely;
        return match is_table {
            true => Err(line.error(line.span(), message).suggesting(Form::Table)),
            false => Ok(false),
        };
    }
    if totalling(last) > Totalling::No && inner.iter().any(|it| *it == b"...") {
        return Err(line.error(line.span(), "`...` leaves columns out; save the whole table"));
    }
    if is_listed && inner.iter().any(|heading| totalling(heading) == Totalling::Surely) {
        return Err(line.error(line.span(), not_last("column")));
    }
    Ok(headings.pop_if(|last| totalling(last) > Totalling::No).is_some())
}

/// How many of the rows are the table's. Below a row that is called a total, words are footnotes.
pub fn end<R: Read>(lines: &mut Lines<R>, rows: &[Outline]) -> Result<usize, ReadError> {
    let is_row = |row: &Outline| !row.has_stray && row.filled > 1 && row.cells > 2;
    let Some(last) = rows.iter().rposition(is_row) else { return Ok(rows.len()) };
    let is_total = |row: &&Outline| is_row(row) && row.first.totalling() == Totalling::Surely;
    match rows[..last].iter().find(is_total) {
        Some(early) => Err(lines.error_on(early.line, &not_last("row"))),
        None if rows[last].first.is_total() => Ok(last + 1),
        None => Ok(rows.len()),
    }
}
