//! Pinemi boards as a PDF booklet, an SVG picture, or a page to play them on.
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

mod booklet;
mod cover;
mod drawing;
mod error;
mod font;
mod format;
mod html;
mod options;
mod paper;
mod puzzle;
mod svg;

pub use booklet::pdf;
pub use error::RenderError;
pub use format::Format;
pub use html::html;
pub use options::{Options, Paper};
pub use puzzle::Puzzle;
pub use svg::svg;
