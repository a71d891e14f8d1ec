//! The board that a report is about, and how reports about several are set apart.

use crate::pinemi::Board;
use crate::report::answer::Frame;
use crate::text::{Layout, PinemiEntry};

/// A board, with its label and layout if it was read from a file.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    pub(super) board: &'a Board,
    pub(super) label: Option<u64>,
    pub(super) in_contest: bool,
}

impl<'a> From<&'a Board> for Subject<'a> {
    fn from(board: &'a Board) -> Self {
        Self { board, label: None, in_contest: false }
    }
}

impl<'a> From<&'a PinemiEntry> for Subject<'a> {
    fn from(entry: &'a PinemiEntry) -> Self {
        Self {
            board: &entry.board,
            label: Some(entry.label),
            in_contest: entry.layout == Layout::Contest,
        }
    }
}

impl Subject<'_> {
    /// One line a board.
    pub(super) fn line(self) -> Frame {
        Frame { label: self.label, heading: None, set_apart: false }
    }

    /// Under the label in a contest file, and otherwise with an empty line between.
    pub(super) fn grid(self, is_drawn: bool) -> Frame {
        Frame {
            label: self.label,
            heading: self.in_contest.then_some(""),
            set_apart: is_drawn || !self.in_contest,
        }
    }

    /// With an empty line between, and under the board's name unless it is a first bare grid.
    pub(super) fn prose(self) -> Frame {
        let is_named = self.in_contest || self.label != Some(1);
        Frame { label: self.label, heading: is_named.then_some("Board "), set_apart: true }
    }
}
