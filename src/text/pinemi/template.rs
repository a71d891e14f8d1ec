//! Templates: the grids that the generator finishes.

use std::io::Read;
use std::ops::Range;
use std::str::FromStr;

use super::grid::MAX_LINE;
use super::squares;
use crate::pinemi::{Code, GENERATED_SIDES, Square, Template, Wish};
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::table::{self, Above, Dialect, Extent, Family};
use crate::text::{GridReader, Note, ReadError};
use crate::{Cell, Grid};

const DIALECT: Dialect = Dialect {
    is_cell: |text| wish(text).is_some(),
    is_blank: |text| matches!(wish(text), Some(Wish::Blank | Wish::Free)),
    packs: true,
    extent: Extent::Square { least: *GENERATED_SIDES.start(), most: *GENERATED_SIDES.end() },
    told: GridReader::UNTOLD,
    shape: None,
};

fn wish(text: &[u8]) -> Option<Wish> {
    match text {
        b"X" | b"x" => Some(Wish::AnyClue),
        // Markdown escapes a star, and the editor shows it as `∗`.
        b"*" | br"\*" | b"\xE2\x88\x97" => Some(Wish::Free),
        _ => match squares::parse(text).map(Code::square)? {
            Square::Blank => Some(Wish::Blank),
            Square::Clue(clue) => Some(Wish::Clue(clue)),
            Square::Strokes(_) => None,
        },
    }
}

#[derive(Clone, Default)]
struct Wishes(Vec<Wish>);

impl Family for Wishes {
    fn keep(&mut self, _: Cell, line: &Line, field: Range<usize>) -> Result<(), ReadError> {
        const EXPECTED: &str = "a clue, `X` for a clue of any value, a blank (. or -1), or `*` for \
                                a cell that is left to the generator";
        let wish = wish(line.cell(field.clone())).ok_or_else(|| line.expected(field, EXPECTED))?;
        self.0.push(wish);
        Ok(())
    }
}

/// Reads one [`Template`], in any form that a grid may have. Its rows may also be packed, with a
/// character for each cell.
///
/// # Errors
/// If the text is no square of 3 to 20 such cells a side, or more follows it.
pub fn read_template(source: impl Read) -> Result<(Template, Vec<Note>), ReadError> {
    let mut lines = Lines::new(source, MAX_LINE);
    let above = Above::of_grid(&mut lines, DIALECT)?;
    let table = table::read(&mut lines, above, Wishes::default(), &"the template")
        .map_err(|error| error.unsquare(0))?;
    lines.expect_end("the end of the input, as a template is one square")?;
    Ok((Template { wishes: Grid::from_values(table.width, table.cells.0) }, table.notes))
}

impl FromStr for Template {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_template(text.as_bytes()).map(|(template, _)| template)
    }
}
