//! Finds what comes next between boards: it skips titles and spacing, and names the form.

use std::io::Read;

use super::grid::DIALECT;
use super::id;
use crate::pinemi::SIDES;
use crate::text::ReadError;
use crate::text::line::{Line, Separator};
use crate::text::lines::Lines;
use crate::text::numbers::{unsigned, whole};
use crate::text::table::{self, Above, Outline, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// A number alone: a contest file's count of boards.
    Number,
    Grid,
    Id,
    Json,
}

/// The number on a line that holds nothing else.
#[inline]
pub fn lone_number(line: &Line) -> Option<u64> {
    unsigned(line.text).or_else(|| whole(line.cell(line.lone_field()?)))
}

pub fn opens_json(line: &Line) -> bool {
    line.text.trim_ascii_start().starts_with(b"{") && !table::opens_list(line, &DIALECT)
}

/// Moves to the line that opens the next thing and returns its form and number. `None` is the end.
pub fn find<R: Read>(
    lines: &mut Lines<R>,
    above: &mut Above,
    after_board: bool,
) -> Result<Option<(Opening, u64)>, ReadError> {
    loop {
        above.skip_spacing(lines, after_board)?;
        let Some(line) = lines.next()? else {
            return if above.has_title() {
                Err(lines.ended("expected a board below the title"))
            } else {
                Ok(None)
            };
        };
        let number = line.number;
        let opening = if opens_json(&line) {
            Opening::Json
        } else if lone_number(&line).is_some() {
            let width = Outline::of(&line, Style::Plain, &DIALECT).cells;
            let may_be_row = line.separator != Separator::Space && SIDES.contains(&width);
            lines.put_back();
            let is_row = after_board
                || (may_be_row && (above.has_header() || !is_padded_number(lines, width, number)?));
            return Ok(Some((if is_row { Opening::Grid } else { Opening::Number }, number)));
        } else if id::resembles(&line) && !table::opens_list(&line, &DIALECT) {
            Opening::Id
        } else {
            let fragment = id::could_be_fragment(&line) && !table::is_row(&line, &DIALECT);
            lines.put_back();
            if fragment && lines.look_ahead(2, id::resembles)?.get(1) == Some(&true) {
                return Ok(Some((Opening::Id, number)));
            }
            if above.skip_title(lines)? {
                continue;
            }
            return Ok(Some((Opening::Grid, number)));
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
    let describe = |line: &Line| (lone_number(line), Outline::of(line, Style::Plain, &DIALECT));
    let ahead = lines.look_ahead(width + 3, describe)?;
    let [(Some(boards), count), (Some(_), label), (_, first_row), ..] = ahead[..] else {
        return Ok(false);
    };
    // Every row of a solvable board has a blank, so a row without holes spells its blanks out.
    let spells_blanks = |row: &Outline| row.used >= *SIDES.start() && row.filled == row.used;
    if ahead[2..].iter().take(first_row.used.max(1)).all(|(_, row)| spells_blanks(row)) {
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
