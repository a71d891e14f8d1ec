//! Text to puzzles, and puzzles and answers to text.
//!
//! The readers take text as people save it: UTF-8 with or without a byte order mark, UTF-16 with
//! one, any line ending, extra spaces and empty lines, no-break spaces, a typographic minus, `#`
//! comments, and titles, headers and frames around grids. Errors carry their place, and a [`Note`]
//! tells of what could be meant in another way. For a single puzzle in a string,
//! [`str::parse`] is enough.

mod beautiful;
mod decode;
mod difference;
mod error;
mod json;
mod line;
mod linear;
mod lines;
mod markup;
mod numbers;
mod pinemi;
mod scan;
mod sums;
mod table;
mod tidy;
mod write;

pub use beautiful::{read_beautiful, read_beautiful_answer, read_beautiful_sparse};
pub(crate) use decode::{Decoded, decoded};
pub use difference::{read_difference, read_difference_answer, read_difference_latte};
#[cfg(feature = "web")]
pub(crate) use error::counted;
#[cfg(feature = "render")]
pub(crate) use error::shown;
pub use error::{Form, Note, ReadError};
pub use linear::{ConstraintReader, read_constant};
#[cfg(feature = "python")]
pub(crate) use linear::{Inequality, Sink, Unfit};
pub(crate) use markup::escaped;
#[cfg(feature = "python")]
pub(crate) use pinemi::has_zeros_for_blanks;
pub use pinemi::{Layout, PinemiAnswers, PinemiEntry, PinemiReader, read_template};
#[cfg(feature = "web")]
pub(crate) use pinemi::{decode_id, parse_square};
pub use sums::{read_sums_answer, read_table, read_table_answer};
