//! A puzzle as an SVG file.

use super::{Options, Puzzle, RenderError};
use crate::pinemi::picture::drawing::Drawing;
use crate::pinemi::picture::svg::document;

/// One board as an SVG document, whose `<title>` is the title.
///
/// # Errors
/// If the title is unfit.
pub fn svg(puzzle: &Puzzle, options: &Options) -> Result<String, RenderError> {
    let drawing = Drawing::of(&puzzle.board, puzzle.solution.as_ref().filter(|_| options.solution));
    Ok(document(&drawing, &options.checked_title()?))
}
