//! Why nothing was rendered.

use std::fmt;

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
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RenderError {
    /// There are no puzzles.
    NoPuzzles,
    /// The title is empty or longer than 200 characters.
    TitleLength,
    /// The title holds this control character, or one that the PDF's font lacks.
    Unprintable(char),
    /// The puzzles a page are not 1, 2, 4 or 6.
    PerPage,
    /// The PDF could not be assembled, for this reason.
    Pdf(String),
    /// The budget ran out.
    Stopped(Stopped),
    /// There are several boards for one picture.
    OneBoard,
    /// The boards have more than a million cells in all.
    TooManyCells,
    /// The puzzle with this number would have digits under 7 points.
    NoRoom(u64),
    /// This place in a book's file asks for what cannot be made.
    Book(ReadError),
}

impl From<Stopped> for RenderError {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl fmt::Display for RenderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPuzzles => f.write_str("there are no puzzles to render"),
            Self::TitleLength => write!(f, "a title has from 1 to {MAX_TITLE} characters"),
            Self::Unprintable(character) => write!(f, "the title's {}", unprintable(*character)),
            Self::PerPage => f.write_str("a page holds 1, 2, 4 or 6 puzzles"),
            Self::Pdf(cause) => write!(f, "the PDF could not be assembled: {cause}"),
            Self::Stopped(stopped) => stopped.fmt(f),
            Self::OneBoard => f.write_str(
                "a picture holds one board; for several, put {} in its name, as in 'name-{}.svg', \
                 or use .pdf or .html",
            ),
            Self::TooManyCells => f.write_str(
                "one file or set of pictures holds boards of at most a million cells in all, such \
                 as 10,000 of 10×10; split them over several files or runs",
            ),
            Self::NoRoom(number) => write!(
                f,
                "puzzle {number} would be too small to read; use larger paper, or fewer puzzles a \
                 page"
            ),
            Self::Book(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for RenderError {}
