//! Text to puzzles, and puzzles and answers to text.
//!
//! The readers take text as people save it: UTF-8 with or without a byte order mark, UTF-16 with
//! one, any line ending, extra spaces and empty lines, no-break spaces, a typographic minus, `#`
//! comments, and titles, headers and frames around grids. Text with two sensible readings is
//! refused, and a [`GridReader`] can be told which is meant. Errors carry their place, and a
//! [`Note`] says what was skipped. For a single puzzle in a string, [`str::parse`] is enough.

mod beautiful;
mod decode;
pub(crate) mod entry;
mod error;
mod form;
mod joins;
mod json;
mod line;
mod linear;
mod lines;
mod markup;
mod misreadings;
mod numbers;
mod options;
mod pinemi;
mod scan;
mod table;
mod tidy;
mod totals;
mod write;

pub use crate::linear::List;
pub use beautiful::{read_beautiful, read_beautiful_answers, read_beautiful_sparse};
pub(crate) use decode::{Decoded, decoded};
pub(crate) use error::counted;
#[cfg(feature = "render")]
pub(crate) use error::shown;
pub use error::{Doubt, Form, Note, ReadError};
pub(crate) use linear::read_answer;
pub use linear::{ConstraintReader, read_constant, read_difference_latte, read_list};
pub(crate) use markup::escaped;
pub use options::{Dash, GridReader};
pub use pinemi::{Layout, PinemiAnswers, PinemiEntry, PinemiReader, read_template};
#[cfg(feature = "python")]
pub(crate) use pinemi::{NO_BLANK, lacks_blanks};
#[cfg(feature = "web")]
pub(crate) use pinemi::{decode_id, parse_square};
pub use totals::read_table;
pub(crate) use totals::read_table_answer;
