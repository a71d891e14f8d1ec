//! The verbs of Pinemi.
//!
//! Each takes a [`Board`](crate::pinemi::Board), or an entry of a file. The report about an entry
//! carries its label, and follows the file's layout.
//!
//! ```
//! use sumgrid::report::pinemi::{self, Reveal};
//! use sumgrid::{Budget, pinemi::Board};
//!
//! let position: Board = "|| . 3\n. . .\n3 . .".parse()?;
//! assert_eq!(pinemi::hint(&position, Reveal::Where, &Budget::default()).to_string(), "Look at row 1.");
//! # Ok::<(), sumgrid::text::ReadError>(())
//! ```

mod analysis;
mod brief;
mod converted;
mod counts;
mod explanation;
mod generated;
mod hint;
mod mending;
mod numerals;
mod puzzle;
mod shares;
mod solutions;
mod subject;

pub use analysis::analyze;
pub use brief::explain_briefly;
pub use converted::{Notation, converted};
pub use counts::{check, count, count_up_to, estimate};
pub use explanation::explain;
pub use generated::generated;
pub use hint::{Reveal, hint};
pub use mending::mend;
pub use shares::marginals;
pub use solutions::{Strokes, list, sample, solve, solve_each};
pub use subject::Subject;
#[cfg(feature = "web")]
pub(crate) use {
    hint::{Hinted, WRONG_STROKES, erasures},
    mending::Worded,
};
