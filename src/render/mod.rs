//! Pinemi boards as a booklet, a book, a worked solution, a picture, or a page to play them on.
//!
//! ```
//! use sumgrid::render::{self, Options, Puzzle};
//! use sumgrid::{Budget, pinemi::Generator};
//!
//! let budget = Budget::default();
//! let puzzles = [Puzzle::new(1, Generator::new(7).generate(1, &budget)?.board, &budget)?];
//! let mut options = Options::default();
//! options.title = "Sunday puzzles".into();
//! assert!(render::pdf(&puzzles, &options, &budget)?.starts_with(b"%PDF-"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod error;
mod font;
mod format;
mod html;
mod lessons;
mod options;
mod paper;
mod png;
mod print;
mod puzzle;
mod svg;
mod words;

pub use book::{Book, Edition};
pub use error::RenderError;
pub use format::Format;
pub use html::{html, studio};
pub use options::Options;
pub use paper::{Paper, ParsePaperError, Trim};
pub use print::{Interior, pdf, worked_solutions};
pub use puzzle::Puzzle;
pub use svg::svg;
