//! Text to puzzles, and puzzles and answers to text.
//!
//! The readers take text as people save it: UTF-8 with or without a byte order mark, UTF-16 with
//! one, any line ending, extra spaces and empty lines, no-break spaces, a typographic minus, `#`
//! comments, and titles, headers and frames around grids. Text with two sensible readings is
//! refused, and a [`GridReader`] can be told which is meant. Errors carry their place, and a
//! [`Note`] says what was skipped. For a single puzzle in a string, [`str::parse`] is enough.

mod beautiful;
mod decode;
mod difference;
mod error;
mod form;
mod json;
mod line;
mod linear;
mod lines;
mod markup;
mod numbers;
mod options;
mod pinemi;
mod scan;
mod sums;
mod table;
mod tidy;
mod write;

pub use beautiful::{
    read_beautiful, read_beautiful_answer, read_beautiful_answers, read_beautiful_sparse,
};
pub(crate) use decode::{Decoded, decoded};
pub use difference::{read_difference, read_difference_answer, read_difference_latte};
#[cfg(feature = "web")]
pub(crate) use error::counted;
#[cfg(feature = "render")]
pub(crate) use error::shown;
pub use error::{Doubt, Form, Note, ReadError};
pub use linear::{ConstraintReader, read_constant};
#[cfg(feature = "python")]
pub(crate) use linear::{Inequality, Sink, Unfit};
pub(crate) use markup::escaped;
pub use options::{Dash, GridReader};
pub use pinemi::{Layout, PinemiAnswers, PinemiEntry, PinemiReader, read_template};
#[cfg(feature = "python")]
pub(crate) use pinemi::{NO_BLANK, lacks_blanks};
#[cfg(feature = "web")]
pub(crate) use pinemi::{decode_id, parse_square};
pub use sums::{read_sums_answer, read_table, read_table_answer};
