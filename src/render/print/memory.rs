//! What a PDF takes, in proportion to what it shows. The writer holds every page until the end, and
//! then copies them twice. The figures are upper bounds, from measured peaks.

use crate::base::bytes::Bytes;
use crate::render::Puzzle;
use crate::{Budget, Stopped};

/// Cutting the fonts down to the letters in use, and compressing.
const FIXED: Bytes = Bytes(440_000);
pub const PER_PAGE: Bytes = Bytes(8000);
/// A picture of a board, with its caption or labels, and its bookmark.
const PER_PICTURE: Bytes = Bytes(2000);
const PER_CELL: Bytes = Bytes(50);
const PER_LETTER: Bytes = Bytes(8);
/// A paragraph is shaped whole before it is broken into lines.
const PER_SHAPED_LETTER: Bytes = Bytes(140);
/// The most puzzles on a page, which takes more room until it is compressed.
const IN_HAND: usize = 12;

/// So many pictures of a board.
pub fn pictures(puzzle: &Puzzle, count: usize) -> Bytes {
    (PER_PICTURE + PER_CELL * puzzle.board.side().pow(2)) * count
}

/// Paragraphs of these lengths.
pub fn prose(lengths: impl Iterator<Item = usize> + Clone) -> Bytes {
    PER_LETTER * lengths.clone().sum() + PER_SHAPED_LETTER * lengths.max().unwrap_or(0)
}

/// What is left for the pages, if each puzzle is shown with its answer.
pub fn reserve(puzzles: &[Puzzle], budget: &Budget) -> Result<Budget, Stopped> {
    let shown = puzzles.iter().map(|puzzle| pictures(puzzle, 2));
    let (all, largest): (Bytes, _) = (shown.clone().sum(), shown.max().unwrap_or_default());
    Puzzle::reserve(puzzles, budget)?
        .reserve(FIXED + all + largest * puzzles.len().min(IN_HAND) * 2)
}
