//! Beautiful grids.
//!
//! A grid of non-negative integers is beautiful when `a[i][j] + a[k][l] = a[i][l] + a[k][j]` for
//! all rows `i`, `k` and columns `j`, `l`. In a square, every choice of one cell from each row and
//! each column then has the same sum. A [`Puzzle`] gives some of the cells.

mod analyze;
mod capped;
mod chains;
mod check;
mod explain;
mod marginals;
mod parts;
mod puzzle;
mod ranges;
mod reduce;
mod shifts;
mod solve;

pub use analyze::{Analysis, Conflict};
pub use check::Violation;
pub use explain::{Derivation, Explanation, Part, Reason};
pub(crate) use explain::{Layer, MAX_FACTORS};
pub(crate) use puzzle::{Given, MAX_GIVEN};
pub use puzzle::{Line, Puzzle, PuzzleError};
pub use ranges::Ranges;
