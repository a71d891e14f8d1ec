//! Which empty rows and columns belong to a grid that may have any shape.

use super::above::Above;
use super::outline::{Column, Outline};
use super::rows::Area;
use super::style::Style;
use super::survey::Survey;

const EMPTY_ROW: &str = "this row of only separators could be a gap or a row of blanks; remove it, \
                         or write its blanks as `?`";
const EMPTY_COLUMN: &str = "an empty column at the edge could be padding or a column of blanks; \
                            remove its separators, or write its blanks as `?`";
pub const PARTED: &str = "the empty lines here could part two grids, or lie within one; remove \
                          them, or put a title above each grid";
const SECOND_TABLE: &str = "the empty line above this row could start a second table; remove it, \
                            or give each table its own file";

/// The error is a line and what is wrong with it.
pub fn area(survey: &Survey, above: &Above, has_names: bool) -> Result<Area, (u64, &'static str)> {
    let (rows, span, end) = (&survey.rows[..], survey.span(), survey.paragraph());
    // The totals may be set apart, and names show where a table ends.
    if survey.is_table && !has_names && end + 1 < rows.len() {
        return Err((rows[end].line, SECOND_TABLE));
    }
    let is_closer = |row: &Outline| row.gap == 0 && survey.spacing() > 0;
    if !survey.is_table && above.size.is_none() && rows.iter().skip(2).any(is_closer) {
        return Err((rows[1].line, PARTED));
    }

    let is_sheet = survey.style == Style::Plain && survey.filled().next().is_some();
    let is_headed = above.is_headed();
    let has_holes = survey.filled().any(|row| row.filled < span.len());
    let spells_blanks = rows.iter().any(|row| row.spells_blank);
    // Where blanks are written out, an empty cell is none. An answer has no blanks at all.
    let is_ragged = survey.filled().any(|row| row.cells < survey.width);
    let is_padded =
        is_sheet && (above.dialect.shape.is_some() || (!has_holes && (spells_blanks || is_ragged)));
    let is_sized =
        above.size.is_some_and(|size| (size.height, size.width) == (rows.len(), survey.width));
    let column = |column| match span.contains(&column) {
        true if has_names && column == span.start => Ok(Column::Names),
        _ if is_headed && !survey.is_written(column) => Ok(Column::Padding),
        false if has_names && column < span.start => Ok(Column::Padding),
        false if is_sheet && !is_sized && is_padded => Ok(Column::Padding),
        false if is_sheet && !is_sized => Err((rows[0].line, EMPTY_COLUMN)),
        _ => Ok(Column::Cells),
    };
    let columns = (0..survey.width).map(column).collect::<Result<Vec<_>, _>>()?;

    let top = rows.iter().take_while(|row| row.is_empty()).count();
    let bottom = rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
    let is_square = rows.len() == span.len() && !survey.is_table;
    let kept = match () {
        () if !is_sheet || is_sized || has_names => {
            return Ok(Area { rows: 0..rows.len(), columns });
        }
        () if is_padded => top..bottom,
        () if above.has_title() && !is_headed && !is_square => top..rows.len(),
        () => 0..rows.len(),
    };
    // Between rows that lack no cell, an empty one holds all the blanks that there are.
    let is_needed = |index| (top..bottom).contains(&index) && !has_holes && !spells_blanks;
    match kept.clone().find(|&index| rows[index].is_empty() && !is_needed(index)) {
        Some(index) => Err((rows[index].line, EMPTY_ROW)),
        None => Ok(Area { rows: kept, columns }),
    }
}
