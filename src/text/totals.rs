//! A table with totals, as it is published or saved from a spreadsheet.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;
use std::str::FromStr;

use crate::linear::{Table, TableError};
use crate::text::line::{Line, Separator};
use crate::text::lines::Lines;
use crate::text::numbers::{unsigned, without_zero_fraction};
use crate::text::table::{self, Above, Dialect, Extent, Family};
use crate::text::{Dash, Doubt, GridReader, Note, ReadError};
use crate::{Cell, Grid};

const MAX_GIVEN: u64 = 1_000_000_000_000_000_000;
/// One row may hold every cell, each with a sign, 19 digits, quotes and a separator.
const MAX_LINE: usize = 23 * Table::MAX_CELLS;
/// More notes on totals that do not add up help nobody.
const MAX_NOTES: usize = 5;

const LIKELY_CAUSES: &str = "the totals contradict each other; perhaps labels were read as cells, \
                             the totals come first, or the figures are rounded";

const SECOND_LABELS: &str = "the first column of figures has a number in every row and no total, \
                             so it could hold more labels; remove it, or write its total as `x`";

const DIALECT: Dialect = Dialect {
    is_cell: resembles_cell,
    is_blank,
    packs: false,
    extent: Extent::Totals,
    told: GridReader::UNTOLD,
    shape: None,
};

/// The marks of a suppressed cell in published tables, and of a missing one in data frames.
fn is_blank(cell: &[u8]) -> bool {
    match cell {
        b"?" | b"_" | b"x" | b"X" | b":" => true,
        [b'(', letter, b')'] | [b'[', letter, b']'] => letter.is_ascii_alphabetic(),
        _ => {
            b".*-".iter().any(|mark| cell.iter().all(|byte| byte == mark))
                || ["…", "na", "n/a", "nan"]
                    .iter()
                    .any(|it| cell.eq_ignore_ascii_case(it.as_bytes()))
        }
    }
}

/// `18-24` and `65+` are no numbers, but headings or names.
fn resembles_cell(word: &[u8]) -> bool {
    let inner = |(at, byte): (usize, &u8)| b"+-".contains(byte) && at > 0 && word[at - 1] != b'*';
    let is_in_number = |byte: &u8| byte.is_ascii_digit() || b"?-._+,*".contains(byte);
    is_blank(word) || (word.iter().all(is_in_number) && !word.iter().enumerate().any(inner))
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
    dash: Option<Dash>,
    /// Whether the last row starts with an empty cell.
    starts_empty: bool,
}

impl Cells {
    /// Whether the first column is given but for its total, which is left out while another is not.
    fn starts_with_labels(&self, width: usize) -> bool {
        let (body, totals) = self.cells.split_at(self.cells.len() - width);
        self.starts_empty
            && width > 3
            && totals[1..width - 1].iter().any(Option::is_some)
            && body.iter().step_by(width).all(Option::is_some)
    }
}

impl Family for Cells {
    fn keep(&mut self, cell: Cell, line: &Line, field: Range<usize>) -> Result<(), ReadError> {
        if self.cells.len() == Table::MAX_CELLS {
            return Err(line.error(field, TableError::TooManyCells.to_string()));
        }
        self.lines.extend((cell.col == 0).then_some(line.number));
        let text = &*bare(line.cell(field.clone()), line);
        if cell.col == 0 {
            self.starts_empty = text.is_empty();
        }
        if is_blank(text) {
            let dash = || {
                let message = "some publishers mean 0 by a dash, and others an unknown";
                self.dash.ok_or_else(|| line.error(field, message).doubting(Doubt::Dash))
            };
            let is_zero = text.starts_with(b"-") && dash()? == Dash::Zero;
            self.cells.push(is_zero.then_some(0));
            return Ok(());
        }
        let (sign, digits) = text.strip_prefix(b"-").map_or((1, text), |digits| (-1, digits));
        let what = match unsigned(digits) {
            Some(size @ ..=MAX_GIVEN) => {
                self.cells.push(Some(sign * size as i64));
                return Ok(());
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
/// If the text is no such grid or has two readings, or it has headings and its totals contradict
/// each other.
pub fn read_table(source: impl Read) -> Result<(Table, Vec<Note>), ReadError> {
    GridReader::default().read_table(source)
}

impl GridReader {
    /// Reads a table with totals as [`read_table`] does.
    ///
    /// # Errors
    /// As for that function.
    pub fn read_table(self, source: impl Read) -> Result<(Table, Vec<Note>), ReadError> {
        let mut lines = Lines::new(source, MAX_LINE);
        let above = Above::of_grid(&mut lines, Dialect { told: self, ..DIALECT })?;
        let cells = Cells { dash: self.dash, ..Cells::default() };
        let table::Table { cells, width, has_headings, mut notes, .. } =
            table::read(&mut lines, above, cells, &"the table")?;
        lines.expect_end("the end of the input, as a file holds one table")?;
        if has_headings && self.row_names != Some(false) && cells.starts_with_labels(width) {
            return Err(ReadError::on_line(cells.lines[0], SECOND_LABELS).doubting(Doubt::Layout));
        }
        let Cells { cells, lines, .. } = cells;
        let table = Table::on_lines(Grid::from_values(width, cells), &lines).map_err(|error| {
            let row = if let TableError::TooLarge(total) = error { total.row } else { 0 };
            ReadError::on_line(lines[row], error.to_string())
        })?;
        if let Some((row, fault)) = table.contradictions().next().filter(|_| has_headings) {
            return Err(ReadError::on_line(lines[row], fault).adding(LIKELY_CAUSES));
        }
        let odd = table.unknown_totals().into_iter().chain(table.contradictions());
        notes.extend(odd.take(MAX_NOTES).map(|(row, what)| Note::new(lines[row], what)));
        Ok((table, notes))
    }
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
    let shape = Some((table.cells().height(), table.cells().width()));
    let answer = table::read_answer(&mut lines, |lines, values| {
        let above = Above::of_grid(lines, Dialect { shape, ..DIALECT })?;
        table::read(lines, above, values, &"the table")
    })?;
    lines.expect_end("the end of the answer").map(|()| answer)
}

/// Reads a table as [`read_table`] does.
impl FromStr for Table {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_table(text.as_bytes()).map(|(table, _)| table)
    }
}
