//! The kinds of file, and what each can hold.

use super::font::Fonts;
use super::{Options, Puzzle, RenderError, html, png, print, svg};
use crate::Budget;

/// A file is built in memory, so it holds at most 10,000 boards of the published size.
pub const MAX_CELLS: usize = 1_000_000;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A booklet, from [`pdf`](super::pdf).
    Pdf,
    /// A page to play on, from [`html`](super::html()).
    Html,
    /// A picture of one board, from [`svg`](super::svg()).
    Svg,
    /// The same picture in pixels: 100 to a cell, and about 4,000 to a side at most.
    Png,
    /// The same picture as a PDF of one page, with cells of 8 mm and nothing around them.
    BarePdf,
}

impl Format {
    /// Tests the title, so that it can be refused before minutes of generating.
    ///
    /// # Errors
    /// If this format cannot show it.
    pub fn check(self, options: &Options) -> Result<(), RenderError> {
        match self {
            Self::Pdf => options.printable_title(&Fonts::load()?).map(drop),
            _ => options.checked_title().map(drop),
        }
    }

    /// Tests whether one file holds so many boards, with so many cells in all, and what they leave
    /// of the budget for solving and grading them.
    ///
    /// # Errors
    /// If it does not, or the boards alone would pass the budget.
    pub fn admit(
        self,
        boards: usize,
        cells: usize,
        budget: &Budget,
    ) -> Result<Budget, RenderError> {
        match self {
            Self::Svg | Self::Png | Self::BarePdf if boards > 1 => Err(RenderError::OneBoard),
            _ if cells > MAX_CELLS => Err(RenderError::TooManyCells),
            _ => Ok(budget.reserve(Puzzle::bytes(boards, cells))?),
        }
    }

    /// The file's bytes.
    ///
    /// # Errors
    /// If the puzzles or the options are unfit, or the budget runs out.
    pub fn render(
        self,
        puzzles: &[Puzzle],
        options: &Options,
        budget: &Budget,
    ) -> Result<Vec<u8>, RenderError> {
        match (self, puzzles) {
            (Self::Pdf, _) => print::pdf(puzzles, options, budget),
            (Self::Html, _) => html::html(puzzles, options, budget).map(String::into_bytes),
            (Self::Svg, [puzzle]) => svg::svg(puzzle, options).map(String::into_bytes),
            (Self::Png, [puzzle]) => png::png(puzzle, options, budget),
            (Self::BarePdf, [puzzle]) => print::bare(puzzle, options, budget),
            (_, []) => Err(RenderError::NoPuzzles),
            _ => Err(RenderError::OneBoard),
        }
    }
}
