//! A filled grid as an answer: text, JSON, or the words `no solution`.

use std::io::Read;
use std::ops::Range;

use serde_json::Value;

use super::{Family, Table, expect_room};
use crate::text::json::{self, Object};
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::numbers::without_zero_fraction;
use crate::text::{Note, ReadError};
use crate::{Cell, Grid};

/// The next answer. `read_grid` reads it if it is text.
pub fn read_answer<R: Read>(
    lines: &mut Lines<R>,
    read_grid: impl FnOnce(&mut Lines<R>, Values) -> Result<Table<Values>, ReadError>,
) -> Result<(Option<Grid<i64>>, Vec<Note>), ReadError> {
    if lines.skip_words("no solution")? {
        return Ok((None, Vec::new()));
    }
    let is_json = |text: &[u8]| {
        text.trim_ascii_start().starts_with(b"{")
            && (text.contains(&b':') || text.trim_ascii() == b"{")
    };
    if lines.peek(|line| is_json(line.text))? == Some(true) {
        let object = Object::read(lines, lines.max_length())?;
        let grid = object.solution()?.map(|rows| json_grid(&object, rows)).transpose()?;
        return Ok((grid, Vec::new()));
    }
    let Table { cells, width, notes, .. } = read_grid(lines, Values(Vec::new()))?;
    Ok((Some(Grid::from_values(width, cells.0)), notes))
}

fn json_grid(object: &Object, rows: &Value) -> Result<Grid<i64>, ReadError> {
    let cell = |cell| json::integer(cell).and_then(|number| i64::try_from(number).ok());
    let row = |row| Value::as_array(row)?.iter().map(cell).collect::<Option<Vec<_>>>();
    let grid = rows
        .as_array()
        .and_then(|rows| Grid::from_rows(rows.iter().map(row).collect::<Option<Vec<_>>>()?));
    grid.ok_or_else(|| object.expected("equally long rows of integers as `solution`", rows))
}

/// The cells of an answer: no blanks, and any 64-bit integer, so that a negative cell is a wrong
/// answer and not a bad file.
#[derive(Clone)]
pub struct Values(Vec<i64>);

impl Family for Values {
    #[inline]
    fn keep(&mut self, _: Cell, line: &Line, field: Range<usize>) -> Result<(), ReadError> {
        expect_room(self.0.len(), line, field.clone())?;
        let text = str::from_utf8(without_zero_fraction(line.cell(field.clone())));
        let expected =
            || line.expected(field, "an integer (an answer has no blanks) of at most 2^63 - 1");
        self.0.push(text.ok().and_then(|text| text.parse().ok()).ok_or_else(expected)?);
        Ok(())
    }
}
