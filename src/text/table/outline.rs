//! Where a line has its cells, without reading their values.

use std::convert::Infallible;

use super::style::Style;
use crate::text::line::{Line, Separator};
use crate::text::numbers::whole;

/// For `,,7,,3,` there are 6 cells, of which 2 are a margin, 5 are used and 4 are empty.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub line: u64,
    pub separator: Separator,
    pub cells: usize,
    /// The empty cells before the first that is not.
    pub margin: usize,
    /// The cells up to the last that is not empty.
    pub used: usize,
    pub empty: usize,
    /// The first two cells, where they are numbers.
    pub numbers: [Option<u64>; 2],
    pub starts_with_letter: bool,
    /// Whether the used cells from the second on count up by one.
    counts_on: bool,
}

impl Outline {
    pub fn of(line: &Line, style: Style) -> Self {
        let mut outline = Self {
            line: line.number,
            separator: line.separator,
            cells: 0,
            margin: 0,
            used: 0,
            empty: 0,
            numbers: [None; 2],
            starts_with_letter: false,
            counts_on: true,
        };
        let Ok(()) = style.try_cells::<Infallible>(line, |field| {
            outline.add(line.cell(field));
            Ok(())
        });
        outline
    }

    #[inline]
    fn add(&mut self, cell: &[u8]) {
        let index = self.cells;
        self.cells += 1;
        let Some(first) = cell.first() else {
            self.empty += 1;
            self.margin += usize::from(self.used == 0);
            return;
        };
        if index < 2 {
            self.numbers[index] = whole(cell);
            self.starts_with_letter |= index == 0 && first.is_ascii_alphabetic();
        } else if self.counts_on {
            let expected = self.numbers[1].and_then(|second| second.checked_add(index as u64 - 1));
            self.counts_on = index == self.used && expected.is_some() && whole(cell) == expected;
        }
        self.used = index + 1;
    }

    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// Whether it is no row beside `row`, like a tab that an editor left between rows with commas.
    pub fn is_stray_beside(&self, row: &Self) -> bool {
        self.is_empty() && self.separator != row.separator
    }

    /// Whether no empty cell comes before a used one.
    pub fn has_no_hole(&self) -> bool {
        self.empty == self.cells - self.used
    }

    /// The number from which the cells count up, if it is 0 or 1. The first `corner` cells, none or
    /// one, are left out.
    pub fn counts_from(&self, corner: usize) -> Option<u64> {
        let start = self.numbers[corner].filter(|&start| start <= 1)?;
        let follows = corner == 1 || self.numbers[1] == Some(start + 1);
        (self.used >= corner + 2 && follows && self.counts_on).then_some(start)
    }
}

/// Follows the line numbers of rows, to tell where more than the usual lies between two of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spacing {
    last: Option<u64>,
    step: Option<u64>,
}

impl Spacing {
    pub fn add(&mut self, line: u64) {
        self.step = self.last.replace(line).map(|last| line - last);
    }

    pub fn breaks_before(&self, line: u64) -> bool {
        self.last.zip(self.step).is_some_and(|(last, step)| line - last > step)
    }
}
