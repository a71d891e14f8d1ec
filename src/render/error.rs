//! Why nothing was rendered.

use crate::Stopped;
use crate::text::ReadError;

pub const MAX_TITLE: usize = 200;

pub fn is_text(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{FFFE}' | '\u{FFFF}')
}

pub fn unprintable(character: char) -> String {
    let why = if is_text(character) {
        "the PDF's font, which is for Latin, Greek and Cyrillic, lacks it"
    } else {
        "it is not text"
    };
    format!(
        "`{}` (U+{:04X}) cannot be printed: {why}",
        character.escape_debug(),
        u32::from(character)
    )
}

/// Why nothing was rendered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// There are no puzzles.
    #[error("there are no puzzles to render")]
    NoPuzzles,
    /// The title is empty or longer than 200 characters.
    #[error("a title has from 1 to {MAX_TITLE} characters")]
    TitleLength,
    /// The title holds this control character, or one that the PDF's font lacks.
    #[error("the title's {}", unprintable(*.0))]
    Unprintable(char),
    /// The puzzles a page are not 1, 2, 4 or 6.
    #[error("a page holds 1, 2, 4 or 6 puzzles")]
    PerPage,
    /// The PDF could not be assembled, for this reason.
    #[error("the PDF could not be assembled: {0}")]
    Pdf(String),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// There are several boards for one picture.
    #[error(
        "a picture holds one board; for several, put {{}} in its name, as in 'name-{{}}.svg', or \
         use .pdf or .html"
    )]
    OneBoard,
    /// The boards have more than a million cells in all.
    #[error(
        "one file or set of pictures holds boards of at most a million cells in all, such as \
         10,000 of 10×10; split them over several files or runs"
    )]
    TooManyCells,
    /// The puzzle with this number would have too little room for its digits.
    #[error("puzzle {0} would be too small to read; use larger paper")]
    NoRoom(u64),
    /// The same, but only within the wider inner margin of a thick book.
    #[error(
        "puzzle {puzzle} would be too small to read, as a book of {pages} pages needs a wider inner margin; use larger paper, or split the book"
    )]
    Gutter {
        /// Its number.
        puzzle: u64,
        /// The book's, with a narrower margin.
        pages: usize,
    },
    /// This place in a book's file asks for what cannot be made.
    #[error(transparent)]
    Book(ReadError),
}
