//! Pinemi puzzles.
//!
//! A board is a square in which some cells hold a clue. Every other cell takes 1, 2 or 3 strokes,
//! so that each row and each column holds the board's total, and each clue equals the number of
//! strokes in the up to eight cells around it. Start from [`Board`].

mod analyze;
mod board;
mod check;
mod estimate;
mod explain;
mod generator;
mod hint;
pub mod judge;
mod marginals;
mod mend;
mod mistakes;
mod model;
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod page;
#[cfg(feature = "web")]
pub(crate) mod picture;
mod position;
mod simd;
mod solve;
mod techniques;
pub(crate) mod wording;

pub use analyze::{Analysis, Conflict, Repair};
pub use board::{Board, BoardError, Rule, Square};
pub(crate) use board::{Code, MAX_CLUE, SIDES, unrolled};
pub use check::Violation;
pub use explain::{Explanation, Step};
pub use generator::{Excluded, GenerateError, Generated, Generator, Obstacle, Run, Template};
pub(crate) use generator::{GENERATED_SIDES, Wish};
pub use hint::Hint;
pub(crate) use hint::{Guidance, Lesson};
pub use mend::{Edit, Mending};
#[cfg(feature = "web")]
pub(crate) use mistakes::Mistakes;
#[cfg(feature = "web")]
pub(crate) use model::Model;
pub(crate) use position::{Known, Position};
pub use techniques::{Grade, ParseGradeError, Technique};

#[cfg(test)]
#[path = "../../tests/support/boards.rs"]
pub(crate) mod boards;
