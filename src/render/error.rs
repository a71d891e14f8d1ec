//! Why nothing was rendered.

use std::fmt;

use crate::Stopped;

pub const MAX_TITLE: usize = 200;

pub fn is_text(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{FFFE}' | '\u{FFFF}')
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
            Self::Unprintable(character) => {
                let why = if is_text(*character) {
                    "the PDF's font, which is for Latin, Greek and Cyrillic, lacks it"
                } else {
                    "it is not text"
                };
                write!(
                    f,
                    "the title's `{}` (U+{:04X}) cannot be printed: {why}",
                    character.escape_debug(),
                    u32::from(*character)
                )
            }
            Self::PerPage => f.write_str("a page holds 1, 2, 4 or 6 puzzles"),
            Self::Pdf(cause) => write!(f, "the PDF could not be assembled: {cause}"),
            Self::Stopped(stopped) => stopped.fmt(f),
            Self::OneBoard => f.write_str("an SVG holds one board; use .pdf or .html for several"),
            Self::TooManyCells => f.write_str(
                "one file holds boards of at most a million cells in all, such as 10,000 of 10×10; \
                 split them over several files",
            ),
        }
    }
}

impl std::error::Error for RenderError {}
