//! A table with totals, as it is published or saved from a spreadsheet.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;
use std::str::FromStr;

use crate::sums::{Table, TableError};
use crate::text::line::{Line, Separator};
use crate::text::lines::Lines;
use crate::text::numbers::{unsigned, without_zero_fraction};
use crate::text::table::{self, Above, Content, Dialect, Extent, Family};
use crate::text::{Note, ReadError};
use crate::{Cell, Grid};

const MAX_GIVEN: u64 = 1_000_000_000_000_000_000;
/// One row may hold every cell, each with a sign, 19 digits, quotes and a separator.
const MAX_LINE: usize = 23 * Table::MAX_CELLS;
/// More notes on totals that do not add up help nobody.
const MAX_NOTES: usize = 5;

const DIALECT: Dialect = Dialect { is_cell: resembles_cell, packs: false, extent: Extent::Rest };

/// The marks of a suppressed cell in published tables, and of a missing one in data frames.
fn is_blank(cell: &[u8]) -> bool {
    match cell {
        b"?" | b"-" | b"_" | b"x" | b"X" | b":" => true,
        [b'(', letter, b')'] | [b'[', letter, b']'] => letter.is_ascii_alphabetic(),
        _ => {
            b".*".iter().any(|mark| cell.iter().all(|byte| byte == mark))
                || ["…", "na", "n/a", "nan"]
                    .iter()
                    .any(|it| cell.eq_ignore_ascii_case(it.as_bytes()))
        }
    }
}

fn resembles_cell(word: &[u8]) -> bool {
    is_blank(word) || word.iter().all(|byte| byte.is_ascii_digit() || b"?-._+,*".contains(byte))
}

/// A number without Markdown's bold or a fraction of zeros. Where commas part the cells, those in a
/// number are no decimal commas, and so it loses them if they set off thousands.
fn bare<'a>(cell: &'a [u8], line: &Line) -> Cow<'a, [u8]> {
    let plain = cell.strip_prefix(b"**").and_then(|rest| rest.strip_suffix(b"**"));
    let cell = without_zero_fraction(plain.unwrap_or(cell));
    let mut groups = cell.split(|&byte| byte == b',');
    let has_thousands = line.separator == Separator::Mark(b',')
        && matches!(groups.next(), Some([b'1'..=b'9', rest @ ..]) if rest.len() < 3)
        && groups.all(|group| group.len() == 3);
    if has_thousands {
        cell.iter().copied().filter(|&byte| byte != b',').collect()
    } else {
        cell.into()
    }
}

#[derive(Clone, Default)]
struct Cells {
    cells: Vec<Option<i64>>,
    /// That of each row.
    lines: Vec<u64>,
    first_dash: Option<u64>,
}

impl Family for Cells {
    fn keep(&mut self, cell: Cell, line: &Line, field: Range<usize>) -> Result<Content, ReadError> {
        if self.cells.len() == Table::MAX_CELLS {
            return Err(line.error(field, TableError::TooManyCells.to_string()));
        }
        self.lines.extend((cell.col == 0).then_some(line.number));
        let text = &*bare(line.cell(field.clone()), line);
        if is_blank(text) {
            self.first_dash = self.first_dash.or((text == b"-").then_some(line.number));
            self.cells.push(None);
            return Ok(Content::Blank);
        }
        let (sign, digits) = text.strip_prefix(b"-").map_or((1, text), |digits| (-1, digits));
        let what = match unsigned(digits) {
            Some(size @ ..=MAX_GIVEN) => {
                self.cells.push(Some(sign * size as i64));
                return Ok(Content::Value);
            }
            Some(_) => "a number of at most 10^18",
            None if resembles_cell(text) => "a whole number, without a fraction or separators",
            None if text.starts_with(b"<") => {
                "a whole number or a blank (a bound needs constraints)"
            }
            None => "a whole number, or a blank such as `x` or `?`",
        };
        Err(line.expected(field, what))
    }
}

/// Reads a grid of up to a million cells whose last column and last row hold the totals. It may
/// have a title, a header, and a name before each row.
///
/// ```
/// let text = "Region,2024,2025,Total\nNorth,x,x,9\nSouth,x,x,7\nTotal,6,10,16";
/// let (table, notes) = sumgrid::text::read_table(text.as_bytes())?;
/// assert_eq!(table.system().names(), ["r1c1", "r1c2", "r2c1", "r2c2"]);
/// assert!(notes[0].to_string().starts_with("line 1: skipped the header"));
/// # Ok::<(), sumgrid::text::ReadError>(())
/// ```
///
/// # Errors
/// If the text is no such grid.
pub fn read_table(source: impl Read) -> Result<(Table, Vec<Note>), ReadError> {
    let mut lines = Lines::new(source, MAX_LINE);
    let mut above = Above::with_totals(DIALECT, &mut lines)?;
    above.skip_to_grid(&mut lines)?;
    let table::Table { cells: Cells { cells, lines, first_dash }, width, mut notes, .. } =
        table::read(&mut lines, above, Cells::default(), &"the table")?;
    let table = Table::on_lines(Grid::from_values(width, cells), &lines).map_err(|error| {
        let row = if let TableError::TooLarge(total) = error { total.row } else { 0 };
        ReadError::on_line(lines[row], error.to_string())
    })?;
    let dash = "read `-` as an unknown; if it stands for nothing, write 0";
    notes.extend(first_dash.map(|line| Note::new(line, dash)));
    let doubts = table.doubts().take(MAX_NOTES);
    notes.extend(doubts.map(|(row, doubt)| Note::new(lines[row], doubt)));
    Ok((table, notes))
}

/// Reads an answer to `table`: its cells with their totals or without, a JSON object with a
/// `solution`, or the words `no solution`, which give `None`.
///
/// # Errors
/// If the text is none of these.
pub fn read_table_answer(
    source: impl Read,
    table: &Table,
) -> Result<(Option<Grid<i64>>, Vec<Note>), ReadError> {
    let mut lines = Lines::new(source, MAX_LINE);
    table::read_answer(&mut lines, table.cells().width(), |lines, values| {
        let mut above = Above::with_totals(DIALECT, lines)?;
        above.skip_to_grid(lines)?;
        table::read(lines, above, values, &"the table")
    })
}

/// Reads a table as [`read_table`] does.
impl FromStr for Table {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_table(text.as_bytes()).map(|(table, _)| table)
    }
}
