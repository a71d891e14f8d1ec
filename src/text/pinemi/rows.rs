//! The rows of one square grid.

use std::io::Read;
use std::ops::Range;

use super::squares::Spellings;
use crate::pinemi::{Board, Code, SIDES};
use crate::text::ReadError;
use crate::text::error::counted;
use crate::text::line::{Line, Separator};
use crate::text::lines::Lines;

/// A board of 100×100 as one line of JSON takes a tenth of this.
pub const MAX_LINE: usize = 1 << 20;
const MAX_SIDE: usize = *SIDES.end();

/// How many cells a row has, and how it spells its blanks.
#[derive(Clone, Copy, Debug)]
pub struct RowShape {
    pub cells: usize,
    /// The cells up to the last that is not empty.
    pub used: usize,
    pub empty: usize,
}

impl RowShape {
    pub fn of(line: Line) -> Self {
        let fields = line.fields(10 * MAX_SIDE);
        let is_empty = |field: &Range<usize>| line.cell(field.clone()).is_empty();
        Self {
            cells: fields.len(),
            used: fields.iter().rposition(|field| !is_empty(field)).map_or(0, |last| last + 1),
            empty: fields.iter().filter(|field| is_empty(field)).count(),
        }
    }

    /// Every row of a solvable board has a blank, so a row without gaps spells its blanks out.
    pub fn has_no_gap(self) -> bool {
        self.used >= *SIDES.start() && self.empty == self.cells - self.used
    }
}

/// Reads a board whose first row is the next line. `name` is for messages.
pub fn read<R: Read>(
    lines: &mut Lines<R>,
    spellings: &mut Spellings,
    name: impl std::fmt::Display,
) -> Result<Board, ReadError> {
    let mut first_row = [Code::BLANK; MAX_SIDE];
    let Some(first) = lines.next()? else {
        return Err(lines.ended(format!("the input ends before the rows of {name}")));
    };
    let mut side = fill(&mut first_row, &first, spellings)?;
    let (first_line, separator) = (first.number, first.separator);
    if side < *SIDES.start() {
        let message =
            format!("expected a row of 3 to {MAX_SIDE} cells, found {}", counted(side, "cell"));
        return Err(first.error(first.span(), message));
    }
    if separator != Separator::Space {
        let shape = RowShape::of(first);
        side = without_padding(lines, shape)?.min(side);
    }

    let mut codes = vec![Code::BLANK; side * side];
    codes[..side].copy_from_slice(&first_row[..side]);
    let mut done = 1;
    while done < side {
        let Some(line) = lines.next()? else {
            let (rows, why) =
                (counted(done, "row"), format!("its first row, on line {first_line}"));
            let marked = separator != Separator::Space && done + 1 == side;
            let advice =
                if marked { " (a separator at the end of a row adds a blank)" } else { "" };
            return Err(lines.ended(format!(
                "the input ends after {rows} of {name}, but {why}, has {side} cells{advice}"
            )));
        };
        if line.separator != separator && line.is_only_separators() {
            continue;
        }
        let found = fill(&mut codes[done * side..][..side], &line, spellings)?;
        done += 1;
        if found < side {
            let message = format!(
                "expected {side} cells in row {done} of {name}, as on line {first_line}, found {found}"
            );
            return Err(line.error(line.span(), message));
        }
    }
    Ok(Board::from_codes(side, codes))
}

/// Reads a line into `row` and returns how many cells it filled. Once the row is full, only empty
/// cells, a spreadsheet's padding, may follow.
#[inline(always)]
fn fill(row: &mut [Code], line: &Line, spellings: &mut Spellings) -> Result<usize, ReadError> {
    match spellings.recall(line, row) {
        Some(filled) => Ok(filled),
        None => fill_by_field(row, line, spellings),
    }
}

#[inline(never)]
fn fill_by_field(
    row: &mut [Code],
    line: &Line,
    spellings: &mut Spellings,
) -> Result<usize, ReadError> {
    let room = row.len();
    let mut slots = row.iter_mut();
    line.try_fields(
        #[inline(always)]
        |field| match slots.next() {
            Some(slot) => spellings.read(line, field).map(|code| *slot = code),
            None => expect_padding(*line, field, room),
        },
    )?;
    Ok(room - slots.len())
}

#[cold]
fn expect_padding(line: Line, field: Range<usize>, cells: usize) -> Result<(), ReadError> {
    match line.cell(field.clone()) {
        [] => Ok(()),
        _ => Err(line.expected(field, format_args!("the row to end after {cells} cells"))),
    }
}

/// The side of a board whose first row has this shape. Empty cells at its end are blanks, unless
/// the rows make a whole square without them and have no other empty cell.
fn without_padding<R: Read>(lines: &mut Lines<R>, first: RowShape) -> Result<usize, ReadError> {
    if first.used == first.cells || !first.has_no_gap() {
        return Ok(first.cells);
    }
    let rest = lines.look_ahead(first.cells, RowShape::of)?;
    let alike =
        |rows: &[RowShape]| rows.iter().all(|row| row.used == first.used && row.has_no_gap());
    let square_with_them =
        rest.len() + 1 == first.cells && alike(&rest) && !first.cells.is_multiple_of(first.used);
    Ok(if rest.get(..first.used - 1).is_some_and(alike) && !square_with_them {
        first.used
    } else {
        first.cells
    })
}
