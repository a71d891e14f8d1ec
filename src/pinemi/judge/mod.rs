//! Validates the inputs of a Pinemi contest, and judges its outputs by the rules.
//!
//! ```
//! use sumgrid::{Budget, judge::{self, Ruling}};
//!
//! let input = "1\n1\n-1 -1 3\n-1 -1 -1\n3 -1 -1\n".as_bytes();
//! let (jury, team) = ("1  2 1 3  1 1 1  3 1 2".as_bytes(), "1  2 1 3  1 4 1  3 1 2".as_bytes());
//! let judgement = judge::check(input, jury, team, &Budget::default())?;
//! assert_eq!(judgement.ruling(), Ruling::WrongAnswer);
//! assert_eq!(judgement.why(), "board 1: r2c2: a cell takes 1, 2 or 3 strokes, not 4");
//! # Ok::<(), judge::JudgeError>(())
//! ```

mod checker;
mod judgement;
mod tokens;
mod validator;

pub use checker::check;
pub use judgement::{JudgeError, Judgement, Ruling};
pub use validator::validate;
