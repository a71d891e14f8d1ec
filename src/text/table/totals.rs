//! What the words that name a table's totals tell of its header and of its end.

use super::family::Dialect;
use super::outline::Outline;
use super::word::Word;
use crate::linear::table::Totalling;
use crate::text::line::Line;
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
/// another only those that are set apart.
pub fn end(rows: &[Outline]) -> usize {
    let Some(first) = rows.iter().find(|row| !row.is_empty()) else { return rows.len() };
    // Any two words are as wide as a name and its figure.
    let is_as_wide = |row: &Outline| {
        row.cells == first.cells
            && row.filled > 1
            && (row.cells > 2 || !row.has_stray || row.separator == first.separator)
    };
    let is_row =
        |row: &Outline| !row.has_stray && row.filled > 1 && (row.cells > 2 || is_as_wide(row));
    let Some(last) = rows.iter().rposition(is_row) else { return rows.len() };
    let (notes, rank) = (&rows[last + 1..], rows[last].first.totalling());
    let Some(opening) = notes.iter().find(|row| !row.is_empty()) else {
        return if rank > Totalling::No { last + 1 } else { rows.len() };
    };
    // A row with a typo must not pass for a footnote.
    let is_final =
        rank >= Totalling::Bare && !rows[..last].iter().any(|it| it.first.totalling().is_sure());
    let is_apart = opening.gap > rows[last].gap || notes[0].is_empty();
    let is_footnote = |row: &Outline| match rank {
        _ if row.is_empty() => true,
        Totalling::No | Totalling::Subtotal => {
            let is_lone = row.cells == 1 && first.first.is_stray();
            row.first.is_stray() && row.cells != first.cells && (is_apart || is_lone)
        }
        _ => !is_as_wide(row) || (is_final && !row.first.is_total()),
    };
    if notes.iter().all(is_footnote) { last + 1 } else { rows.len() }
}
