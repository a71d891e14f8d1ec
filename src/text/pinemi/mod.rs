//! Pinemi boards and answers as text.

mod answers;
mod grid;
mod id;
mod json;
mod opening;
mod reader;
mod squares;
mod template;

use std::fmt;
use std::str::FromStr;

use super::ReadError;
use crate::pinemi::{Board, Square};
pub use answers::PinemiAnswers;
pub use reader::{Layout, PinemiEntry, PinemiReader};
pub use template::read_template;

/// Reads text that holds exactly one board, in any form that [`PinemiReader`] takes.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = PinemiReader::new(text.as_bytes());
        let first =
            reader.next().unwrap_or_else(|| Err(ReadError::on_line(1, "expected a board")))?;
        match reader.next().transpose()? {
            Some(second) => {
                Err(ReadError::on_line(second.line, "expected one board, but a second starts here"))
            }
            None => Ok(first.board),
        }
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
