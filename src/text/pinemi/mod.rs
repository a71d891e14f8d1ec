//! Pinemi boards and answers as text.

mod answers;
mod grid;
mod id;
mod json;
mod opening;
mod plain;
mod reader;
mod squares;
mod template;

use std::fmt;
use std::str::FromStr;

use super::ReadError;
use crate::pinemi::{Board, Square};
pub use answers::PinemiAnswers;
#[cfg(feature = "python")]
pub(crate) use grid::{NO_BLANK, lacks_blanks};
pub use reader::{Layout, PinemiEntry, PinemiReader};
pub use template::read_template;
#[cfg(feature = "web")]
pub use {id::decode as decode_id, squares::parse as parse_square};

/// Reads text that holds exactly one board, in any form that [`PinemiReader`] takes.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        PinemiReader::new(text.as_bytes()).only().map(|entry| entry.board)
    }
}

/// A bare grid. It does not show the total.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.squares().fmt(f)
    }
}

/// `.`, the clue, or one `|` for each stroke.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Blank => f.pad("."),
            Self::Clue(clue) => clue.fmt(f),
            Self::Strokes(strokes) => f.pad(&"|".repeat(strokes.into())),
        }
    }
}
