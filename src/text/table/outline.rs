//! Where a line has its cells, without reading them into a grid.

use std::convert::Infallible;

use super::family::Dialect;
use super::style::Style;
use super::word::Word;
use crate::text::line::{Line, Separator};

/// What a column of the text holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Names,
    Cells,
    Padding,
}

/// For `,,7,,3,` there are 6 cells, of which 2 are a margin, 5 are used and 2 are filled.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub line: u64,
    pub separator: Separator,
    /// The empty lines above it.
    pub gap: u8,
    pub cells: usize,
    /// The empty cells before the first that is not.
    pub margin: usize,
    /// The cells up to the last that is not empty.
    pub used: usize,
    pub filled: usize,
    /// The first cell that is not empty.
    pub first: Word,
    /// Whether a later one is no cell.
    pub has_stray: bool,
    pub spells_blank: bool,
    /// Whether it has a number such as `7.0`.
    pub has_float: bool,
}

impl Outline {
    pub fn of(line: &Line, style: Style, dialect: &Dialect) -> Self {
        Self::marking(line, style, dialect, |_| {})
    }

    /// Calls `mark` with the column of each cell that is not empty.
    pub fn marking(
        line: &Line,
        style: Style,
        dialect: &Dialect,
        mut mark: impl FnMut(usize),
    ) -> Self {
        let (mut cells, mut margin, mut used, mut filled) = (0, 0, 0, 0);
        let (mut first, mut has_stray, mut spells_blank) = (Word::Empty, false, false);
        let mut has_float = false;
        let Ok(()) = style.try_cells::<Infallible>(line, |field| {
            let text = line.cell(field);
            cells += 1;
            match (text, filled) {
                ([], 0) => margin += 1,
                ([], _) => {}
                (_, 0) => first = Word::of(text, dialect),
                _ => has_stray |= !(dialect.is_cell)(text),
            }
            if !text.is_empty() {
                spells_blank = spells_blank || (dialect.is_blank)(text);
                has_float |= text.ends_with(b".0");
                (used, filled) = (cells, filled + 1);
                mark(cells - 1);
            }
            Ok(())
        });
        let (line, separator, gap) = (line.number, line.separator, 0);
        Self {
            line,
            separator,
            gap,
            cells,
            margin,
            used,
            filled,
            first,
            has_stray,
            spells_blank,
            has_float,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// Its cell in a column before which it has none.
    pub fn at(&self, column: usize) -> Word {
        if self.margin == column { self.first } else { Word::Empty }
    }
}
