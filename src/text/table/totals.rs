//! What the words that name a table's totals tell of its header and of its end.

use super::family::Dialect;
use super::outline::Outline;
use super::style::Style;
use super::word::Word;
use crate::linear::table::Totalling;
use crate::text::line::{Line, Separator};
use crate::text::{Form, ReadError};

/// Whether some of these headings are those of totals. The first stands in the corner, and is not judged.
pub fn are_among(headings: &[Word]) -> bool {
    matches!(headings, [_, .., last] if last.is_total())
        || headings.iter().skip(1).any(|it| it.totalling().is_sure())
}

/// Takes the headings of totals from a header, and says whether there were any.
pub fn strip_headings(
    line: &Line,
    headings: &mut Vec<&[u8]>,
    dialect: &Dialect,
) -> Result<bool, ReadError> {
    let totalling = |heading: &[u8]| Word::of(heading, dialect).totalling();
    let [first, ref inner @ .., last] = headings[..] else { return Ok(false) };
    let is_listed = line.text.iter().any(|byte| b",;\t|".contains(byte));
    if !dialect.is_table() {
        let message = "this header ends in a total, which would be read as a column of cells";
        let is_table = is_listed && !inner.is_empty() && totalling(last).is_sure();
        return match is_table {
            true => Err(line.error(line.span(), message).suggesting(Form::Table)),
            false => Ok(false),
        };
    }
    let ends_in_total = totalling(last) > Totalling::No;
    if (ends_in_total || !dialect.has_totals()) && inner.iter().any(|it| *it == b"...") {
        return Err(line.error(line.span(), "`...` leaves columns out; save the whole table"));
    }
    let all = headings.len();
    headings.truncate(all - usize::from(ends_in_total));
    // In a sentence, the word may stand anywhere.
    let is_cased_alike =
        headings.iter().all(|it| it[0].is_ascii_lowercase() == first[0].is_ascii_lowercase());
    if is_listed || is_cased_alike {
        headings.extract_if(1.., |it| totalling(it).is_sure()).for_each(drop);
    }
    Ok(headings.len() < all)
}

/// How many of the rows are the table's. Below a last row of totals, any words are footnotes, and below
/// another only those that are not laid out as a row.
pub fn end(rows: &[Outline], style: Style) -> usize {
    let Some(first) = rows.iter().find(|row| !row.is_empty()) else { return rows.len() };
    let is_as_wide = |row: &Outline| row.cells == first.cells && row.filled > 1;
    let is_row =
        |row: &Outline| !row.has_stray && row.filled > 1 && (row.cells > 2 || is_as_wide(row));
    let Some(last) = rows.iter().rposition(is_row) else { return rows.len() };
    let is_prose = |row: &Outline| {
        let is_unlisted =
            style == Style::Plain && row.separator == Separator::Space && row.has_stray;
        let is_apart = row.cells == 1 || (is_unlisted && first.separator != Separator::Space);
        row.is_empty() || (is_apart && row.first.is_stray() && first.first.is_stray())
    };
    // A row with a typo would else pass for a footnote.
    let has_subtotals = rows[..last].iter().any(|row| row.first.totalling().is_sure())
        || rows[last].first.totalling() == Totalling::Subtotal;
    let is_footnote = |row: &Outline| match rows[last].first.is_total() {
        true => !(is_as_wide(row) && (has_subtotals || row.first.is_total())),
        false => is_prose(row),
    };
    let notes = &rows[last + 1..];
    let has_words = notes.iter().any(|row| !row.is_empty()) || rows[last].first.is_total();
    if has_words && notes.iter().all(is_footnote) { last + 1 } else { rows.len() }
}
