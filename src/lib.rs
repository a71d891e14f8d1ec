//! Solves, counts and explains grids ruled by sums, exactly.
//!
//! ```
//! use sumgrid::{Budget, pinemi::Board};
//!
//! let board: Board = ". . 3\n. . .\n3 . .".parse()?;
//! let budget = Budget::default();
//! let solution = board.solve(&budget)?.expect("this board has a solution");
//! assert!(board.check(&solution).is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library reads no file or clock, prints nothing and does not panic on input. Long work
//! takes a [`Budget`], which bounds its memory and can cancel it.

pub mod beautiful;
mod budget;
mod count;
pub mod difference;
mod grid;
mod interner;
mod outcome;
pub mod pinemi;
#[cfg(feature = "render")]
pub mod render;
mod ring;
mod rng;
mod sums;
pub mod text;

pub use budget::{Budget, Stopped};
pub use count::{Count, Natural, ParseNaturalError};
pub use grid::{Cell, Grid};
pub use outcome::{Infinite, Solutions, Verdict};
