//! A table with totals or of counts, as it is published or saved from a spreadsheet.

use std::io::Read;
use std::ops::Range;
use std::str::FromStr;

use crate::linear::table::{Entry, Figures, Unclear};
use crate::linear::{Observed, Table, TableError};
use crate::text::entry::{self, A_COUNT, Unread};
use crate::text::joins::join_words;
use crate::text::line::{Line, Separator};
use crate::text::lines::Lines;
use crate::text::table::{self, Above, Dialect, Extent, Family};
use crate::text::{Doubt, GridReader, Note, ReadError, misreadings};
use crate::{Cell, Grid};

/// One row may hold every cell, each with a sign, 19 digits, quotes and a separator.
const MAX_LINE: usize = 23 * Table::MAX_CELLS;
/// More notes on totals that do not add up help nobody.
const MAX_NOTES: usize = 5;

const LIKELY_CAUSES: &str = "the totals contradict each other; perhaps labels were read as cells, \
                             the figures are rounded, or the totals come first or are missing: call \
                             each line of totals `Total` or `Subtotal`, and fill a missing one with `?`";

const PERCENTAGES: &str = "skipped the percentages, from which a reader may learn more";

const DIALECT: Dialect = Dialect {
    is_cell: entry::is_cell,
    is_blank: entry::is_blank,
    packs: false,
    extent: Extent::Totals,
    told: GridReader::UNTOLD,
    shape: None,
};

#[derive(Clone, Default)]
struct Cells {
    reader: GridReader,
    are_counts: bool,
    entries: Vec<Entry>,
    /// Those of each row.
    lines: Vec<u64>,
    names: Vec<String>,
    /// Whether the last row starts with an empty cell.
    starts_empty: bool,
    /// The first line that has one.
    percentage: Option<u64>,
    /// For an empty cell among counts. It may turn out to be the corner.
    lack: Option<ReadError>,
}

impl Family for Cells {
    fn keep(&mut self, cell: Cell, line: &Line, field: Range<usize>) -> Result<(), ReadError> {
        if self.entries.len() == Table::MAX_CELLS {
            return Err(line.error(field, TableError::TooManyCells.to_string()));
        }
        let text = line.cell(field.clone());
        if cell.col == 0 {
            self.lines.push(line.number);
            self.starts_empty = text.is_empty();
        }
        self.percentage = self.percentage.or(entry::has_percentage(text).then_some(line.number));
        let entry = match self.reader.entry(text, line.separator == Separator::Mark(b',')) {
            Err(Unread::Doubtful(why, doubt)) => {
                return Err(line.error(field, why).doubting(doubt));
            }
            Ok(entry @ Entry::Figure(0..)) => entry,
            _ if self.are_counts => {
                let error = line.expected(field, A_COUNT);
                if !text.is_empty() || self.lack.is_some() {
                    return Err(self.lack.take().unwrap_or(error));
                }
                self.lack = Some(error.adding("write 0 if it had no cases"));
                Entry::Blank
            }
            Ok(entry) => entry,
            Err(Unread::Expected(what)) => return Err(line.expected(field, what)),
        };
        self.entries.push(entry);
        Ok(())
    }

    fn name_row(&mut self, name: &[u8]) {
        self.names.push(entry::name(name));
    }
}

impl Cells {
    fn expect_no(&self, sign: Option<(usize, String)>) -> Result<(), ReadError> {
        sign.map_or(Ok(()), |(row, why)| Err(self.refusal(Unclear { row, why, is_open: false })))
    }

    fn refusal(&self, Unclear { row, why, is_open }: Unclear) -> ReadError {
        let doubt = if is_open { Doubt::Totals } else { Doubt::Layout };
        ReadError::on_line(self.lines[row], why).doubting(doubt)
    }
}

/// Reads a grid of up to a million cells that has totals. Without names, they are its last row and its
/// last column. It may have a title, a header, a name before each row, subtotals, and bounds in cells.
///
/// ```
/// let text = "Region,2024,2025,Total\nNorth,<5,x,9\nSouth,x,x,7\nTotal,6,10,16";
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
    fn read_figures(
        self,
        source: impl Read,
        extent: Extent,
    ) -> Result<(Figures, table::Table<Cells>), ReadError> {
        let mut lines = Lines::new(source, MAX_LINE).retouching(join_words);
        let above = Above::of_grid(&mut lines, Dialect { told: self, extent, ..DIALECT })?;
        let cells =
            Cells { reader: self, are_counts: extent == Extent::Counts, ..Cells::default() };
        let mut read = table::read(&mut lines, above, cells, &"the table")?;
        lines.expect_end("the end of the input, as a file holds one table")?;
        let entries = Grid::from_values(read.width, std::mem::take(&mut read.cells.entries));
        let names = [&mut read.cells.names, &mut read.headings].map(std::mem::take);
        let mut figures = Figures::new(entries).with_names(names);
        (figures.rounding, figures.lines) = (self.rounding(), read.cells.lines.clone());
        read.cells
            .expect_no(read.cells.percentage.and_then(|_| misreadings::no_counts(&figures)))?;
        Ok((figures, read))
    }

    /// Reads a table with totals as [`read_table`] does.
    ///
    /// # Errors
    /// As for that function.
    pub fn read_table(self, source: impl Read) -> Result<(Table, Vec<Note>), ReadError> {
        let (mut figures, read) = self.read_figures(source, Extent::Totals)?;
        let table::Table { cells, has_headings, mut notes, .. } = read;
        let lines = &cells.lines;
        figures.find_totals().map_err(|it| cells.refusal(it))?;
        if has_headings && self.row_names != Some(false) && cells.starts_empty {
            cells.expect_no(misreadings::second_labels(&figures))?;
        }
        if let Some((row, fault)) = figures.contradictions().next().filter(|_| has_headings) {
            return Err(ReadError::on_line(lines[row], fault).adding(LIKELY_CAUSES));
        }
        cells.expect_no(misreadings::unproven_total(&figures))?;
        notes.extend(cells.percentage.map(|line| Note::new(line, PERCENTAGES)));
        let odd =
            figures.subtotals().chain(figures.unknown_totals()).chain(figures.contradictions());
        notes.extend(odd.take(MAX_NOTES).map(|(row, what)| Note::new(lines[row], what)));
        let table = Table::of(figures).map_err(|error| {
            let row = if let TableError::TooLarge(total) = error { total.row } else { 0 };
            ReadError::on_line(lines[row], error.to_string())
        })?;
        Ok((table, notes))
    }

    /// Reads a table of counts. It may have totals, which must add up, and are skipped.
    ///
    /// # Errors
    /// If a cell is no count, or a row or a column could hold either counts or totals.
    pub fn read_observed(self, source: impl Read) -> Result<(Observed, Vec<Note>), ReadError> {
        let (mut figures, read) = self.with_rounding(1).read_figures(source, Extent::Counts)?;
        let table::Table { mut cells, has_headings, mut notes, .. } = read;
        let (found, lack) = (figures.find_any_totals(self.totals), cells.lack.take());
        let observed = match (found, Observed::of(&figures), lack) {
            (Ok(()), Some(observed), _) => observed,
            (_, _, Some(lack)) => return Err(lack),
            (found, ..) => return Err(cells.refusal(found.expect_err("each cell is a count"))),
        };
        cells.expect_no(misreadings::second_header(&figures))?;
        cells.expect_no(misreadings::one_line(&figures).filter(|_| has_headings))?;
        notes.extend(cells.percentage.map(|line| Note::new(line, "skipped the percentages")));
        notes.extend(figures.skipped_totals().map(|(row, what)| Note::new(cells.lines[row], what)));
        Ok((observed, notes))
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

/// Reads a table as [`GridReader::read_observed`] does.
impl FromStr for Observed {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        GridReader::default().read_observed(text.as_bytes()).map(|(observed, _)| observed)
    }
}
