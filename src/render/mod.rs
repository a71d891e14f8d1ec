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
mod font;
mod html;
mod paper;
mod svg;

use std::fmt;

use crate::pinemi::{Board, Grade};
use crate::{Budget, Grid, Stopped, Verdict};
pub use booklet::pdf;
pub use html::html;
pub use svg::svg;

const MAX_TITLE: usize = 200;

/// A board with what a rendering says about it.
#[derive(Clone, Debug)]
pub struct Puzzle {
    number: u64,
    board: Board,
    verdict: Verdict,
    grade: Option<Grade>,
    solution: Option<Grid<u32>>,
}

impl Puzzle {
    /// Solves and grades a board, which will be shown under this number.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn new(number: u64, board: Board, budget: &Budget) -> Result<Self, Stopped> {
        Ok(Self {
            number,
            verdict: board.verdict(budget)?,
            grade: board.grade(budget)?,
            solution: board.solve(budget)?,
            board,
        })
    }

    /// How many solutions it has. A puzzle fit to publish has one.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Its grade, or why it has none, and its total if that is not the usual one.
    fn remark(&self) -> String {
        let grade = match (self.grade, self.verdict) {
            (Some(grade), _) => grade.to_string(),
            (None, Verdict::None) => "no solution".into(),
            (None, Verdict::Unique) => "ungraded".into(),
            (None, _) => "several solutions".into(),
        };
        match self.board.total() {
            total if total as usize == self.board.side() => grade,
            total => format!("{grade}, {total} a line"),
        }
    }
}

/// How to render. Start from the default and set what you need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Plain text of up to 200 characters. It is "Pinemi" at first.
    pub title: String,
    /// For a PDF: the size of the paper.
    pub paper: Paper,
    /// For a PDF: 1, 2, 4 or 6 puzzles a page, or `None` to suit the boards' size.
    pub per_page: Option<usize>,
    /// For a PDF or an SVG: draw the solutions in place of the puzzles.
    pub solution: bool,
    /// For a PDF: end with the answer key. It is true at first.
    pub key: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { title: "Pinemi".into(), paper: Paper::A4, per_page: None, solution: false, key: true }
    }
}

impl Options {
    /// The title on one line.
    fn checked_title(&self) -> Result<String, RenderError> {
        let title = self.title.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        match title.chars().find(|&character| !is_text(character)) {
            Some(control) => Err(RenderError::Unprintable(control)),
            None if title.is_empty() || title.chars().count() > MAX_TITLE => Err(RenderError::TitleLength),
            None => Ok(title),
        }
    }
}

fn is_text(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{FFFE}' | '\u{FFFF}')
}

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    A4,
    /// 8.5 × 11 inches.
    Letter,
}

/// Why nothing was rendered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RenderError {
    /// There are no puzzles.
    NoPuzzles,
    /// The title is empty or longer than 200 characters.
    TitleLength,
    /// The title holds this control character, or one that the PDF's font lacks.
    Unprintable(char),
    /// The puzzles a page are not 1, 2, 4 or 6.
    PerPage,
    /// The PDF could not be assembled, for this reason.
    Pdf(String),
    /// The budget ran out.
    Stopped(Stopped),
}

impl From<Stopped> for RenderError {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl fmt::Display for RenderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPuzzles => f.write_str("there are no puzzles to render"),
            Self::TitleLength => write!(f, "a title has from 1 to {MAX_TITLE} characters"),
            Self::Unprintable(character) => {
                let why =
                    if is_text(*character) { "a PDF's font has Latin, Greek and Cyrillic" } else { "it is not text" };
                write!(
                    f,
                    "the title's `{}` (U+{:04X}) cannot be printed: {why}",
                    character.escape_debug(),
                    u32::from(*character)
                )
            }
            Self::PerPage => f.write_str("a page holds 1, 2, 4 or 6 puzzles"),
            Self::Pdf(cause) => write!(f, "the PDF could not be assembled: {cause}"),
            Self::Stopped(stopped) => stopped.fmt(f),
        }
    }
}

impl std::error::Error for RenderError {}
