//! Solves, counts and explains grids ruled by sums, exactly.
//!
//! | Family | Start from | A solution |
//! |---|---|---|
//! | Pinemi puzzles | [`pinemi::Board`] | 1 to 3 strokes in each blank, to meet the clues and the line totals |
//! | Beautiful grids | [`beautiful::Puzzle`] | A grid in which every choice of one cell per row and column has the same sum |
//! | Difference systems | [`difference::System`] | Integers that meet constraints such as `x <= y + 3` |
//! | Sums | [`sums::System`], [`sums::Table`] | Integers that meet any linear constraints, such as a table's totals |
//!
//! All four parse from a string, and have `solve`, `count`, `count_mod`, `list`, `sample`,
//! `analyze`, `marginals` and `check`. Boards and systems also have `estimate`. [`text`] reads them
//! from streams, and [`report`] gives each answer as the command prints it, in text or JSON.
//!
//! ```
//! use sumgrid::{Budget, beautiful, difference, pinemi};
//!
//! let budget = Budget::default();
//!
//! let board: pinemi::Board = ". . 3\n. . .\n3 . .".parse()?;
//! let solution = board.solve(&budget)?.expect("this board has a solution");
//! assert!(board.check(&solution).is_empty());
//!
//! let grid: beautiful::Puzzle = "1 ?\n? 2".parse()?;
//! assert_eq!(grid.count(&budget)?.to_string(), "4");
//!
//! let system: difference::System = "0 <= x < y <= 3".parse()?;
//! let points = system.list(&budget)?.collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(points.len(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library reads no file or clock, prints nothing and does not panic on input. Long work
//! takes a [`Budget`], which bounds its memory and can stop it.
//!
//! The default feature `cli` builds the command. Turn it off in a dependency, and add `render` if
//! you want the module of that name, which draws Pinemi boards as PDF, SVG or HTML.

mod base;
pub mod beautiful;
pub mod difference;
mod engines;
pub mod fisher;
mod linear;
pub mod pinemi;
#[cfg(feature = "python")]
#[doc(hidden)]
pub mod python;
#[cfg(feature = "render")]
pub mod render;
pub mod report;
pub mod sums;
pub mod text;

pub use base::budget::Budget;
pub use base::count::{Count, Natural, ParseNaturalError};
pub use base::estimate::{Estimate, Unfinished};
pub use base::fraction::Fraction;
pub use base::grid::{Cell, Grid, ParseCellError};
pub use base::marginals::{Distribution, Marginals, MarginalsError};
pub use base::outcome::{Infinite, Solutions, Verdict};
pub use base::polynomial::{Polynomial, Series, Volume};
pub use base::stats::{MethodName, MethodStats, MethodStatus, ParseMethodError, PartStats};
pub use base::stopped::Stopped;
pub use pinemi::judge;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
