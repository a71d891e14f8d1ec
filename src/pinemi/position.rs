//! What a player knows of a board part of the way through an explanation.

use std::fmt;

use super::{Board, Square, Step};
use crate::Grid;

/// What is known of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Square(Square),
    /// It holds so many strokes, or one more.
    Either(u8),
}

#[derive(Clone, Debug)]
pub struct Position(pub Grid<Known>);

impl Position {
    pub fn of(board: &Board) -> Self {
        Self(board.squares().map(|&square| Known::Square(square)))
    }

    pub fn take(&mut self, step: &Step) {
        for (cell, range) in &step.narrows {
            self.0[*cell] = match (*range.start(), *range.end()) {
                (low, high) if low == high => Known::Square(Square::Strokes(low)),
                (low, _) => Known::Either(low),
            };
        }
    }
}

impl fmt::Display for Known {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Square(square) => square.fmt(f),
            Self::Either(low) => f.pad(&format!("{low}/{}", low + 1)),
        }
    }
}
