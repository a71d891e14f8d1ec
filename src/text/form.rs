//! Which family a text is for, so that an error can send its user to the right reader.

use super::{ConstraintReader, Form, PinemiReader, read_beautiful, read_table};
use crate::Budget;

const LONG: usize = 4000;

impl Form {
    /// Whether the start of a text is that of a book file.
    pub fn is_book(text: &[u8]) -> bool {
        let mut lines = text.split(|byte| b"\r\n".contains(byte));
        let opens_chapter = |line: &[u8]| line.trim_ascii_start().starts_with(b"[[chapter]]");
        text.contains(&b'[') && lines.any(opens_chapter)
    }

    /// The form that the start of a text reads as, if it clearly has one. It is advice for a
    /// message, as a grid often reads in several families.
    pub fn of(text: &[u8]) -> Option<Self> {
        // The last line of a long text may be cut short.
        let end = text.iter().rposition(|&byte| byte == b'\n').filter(|_| text.len() >= LONG);
        let (text, reader) = (&text[..end.unwrap_or(text.len())], ConstraintReader::default());
        if Self::is_book(text) {
            return Some(Self::Book);
        } else if reader.read_difference(text).is_ok() {
            return Some(Self::Difference);
        } else if reader.read_sums(text).is_ok() {
            return Some(Self::Sums);
        }
        let (grid, budget) = (read_beautiful(text), Budget::default().with_max_steps(10_000));
        // Both families take either blank, but people write `.` in one and `?` in the other.
        let has_dots = text.windows(2).any(|pair| pair == b" .");
        let is_beautiful = grid.as_ref().is_ok_and(|(grid, _)| {
            !has_dots && grid.count(&budget).is_ok_and(|count| count != 0.into())
        });
        let board = PinemiReader::new(text).with_budget(&budget).next().and_then(Result::ok);
        let is_board = board
            .is_some_and(|it| has_dots || it.board.solve(&budget).is_ok_and(|it| it.is_some()));
        match grid {
            Err(error) if error.likely_form() == Some(Self::Table) && read_table(text).is_ok() => {
                Some(Self::Table)
            }
            _ if is_beautiful => Some(Self::Beautiful),
            _ if is_board => Some(Self::Pinemi),
            Ok(_) if text.contains(&b'?') => Some(Self::Beautiful),
            _ => None,
        }
    }
}
