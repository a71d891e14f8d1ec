//! One board on a page of its own size, to be placed in another layout.

use super::frame::{Frame, Legibility};
use super::layout::Layout;
use super::mark::Mark;
use super::memory;
use super::pdf::{self, Imprint};
use crate::Budget;
use crate::pinemi::picture::drawing::BLEED;
use crate::render::font::Fonts;
use crate::render::{Options, Puzzle, RenderError};

pub fn bare(puzzle: &Puzzle, options: &Options, budget: &Budget) -> Result<Vec<u8>, RenderError> {
    let (fonts, title) = (Fonts::load()?, options.checked_title()?);
    let budget = &memory::reserve(std::slice::from_ref(puzzle), budget)?;
    let unit = Legibility::USUAL.writing_cell;
    let width = unit * puzzle.board.side() as f32;
    let mut layout = Layout::new(Frame::bare(width, unit * BLEED), &fonts);
    let solution = puzzle.solution.as_ref().filter(|_| options.solution);
    layout.start_page(None);
    layout.put(Mark::Board(&puzzle.board, solution, (0.0, 0.0), width));
    pdf::write(layout, &Imprint::english(&title), budget)
}
