//! What the readers report: errors with their place, and notes on what they skipped.

use std::fmt::{self, Write as _};
use std::ops::Range;

use crate::Stopped;

/// How many bytes of a long line are shown on each side of a fault, and of the fault itself.
const CONTEXT: usize = 60;

/// Text that could not be read: where, and what was expected there.
///
/// ```
/// let error = ". . .\n. B .\n. . .".parse::<sumgrid::pinemi::Board>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, Some(3)));
/// assert_eq!(error.excerpt(), Some((". B .", 2..3)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}: {}", self.line(), self.message())]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    line: u64,
    column: Option<usize>,
    excerpt: Option<(String, Range<usize>)>,
    message: String,
    likely_form: Option<Form>,
    doubt: Option<Doubt>,
    stopped: Option<Stopped>,
    /// The height and width of a grid that ends before it is square.
    oblong: Option<(usize, usize)>,
}

/// A form of input that has a reader of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// A list of givens, for [`read_beautiful_sparse`](super::read_beautiful_sparse).
    Sparse,
    /// LattE's matrix, for [`read_difference_latte`](super::read_difference_latte).
    Latte,
    /// Linear constraints that are not all differences.
    Sums,
    /// A table with totals, for [`read_table`](super::read_table).
    Table,
    /// Difference constraints.
    Difference,
    /// Pinemi boards.
    Pinemi,
    /// Beautiful grids.
    Beautiful,
    /// The description of a book.
    Book,
}

/// Why text has two readings. Mostly an option of [`GridReader`](super::GridReader) selects each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The first row could be a header.
    Header,
    /// The first column could name the rows.
    RowNames,
    /// Both of those.
    Headings,
    /// A dash could be a zero or an unknown.
    Dash,
    /// A row or a column of an observed table could hold totals, or counts.
    Totals,
    /// A line, row or column could belong to the grid or not. Only an edit settles that.
    Layout,
    /// A name in constraints needs a value, which a [`ConstraintReader`](super::ConstraintReader) can
    /// be given.
    Value,
}

impl ReadError {
    pub(crate) fn on_line(line: u64, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            line,
            column: None,
            excerpt: None,
            message: message.into(),
            likely_form: None,
            doubt: None,
            stopped: None,
            oblong: None,
        }))
    }

    /// An error at `span` of this line's text.
    pub(crate) fn within(line: u64, text: &[u8], span: Range<usize>, message: String) -> Self {
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let from = char_start(before, before.len().saturating_sub(CONTEXT));
        let mut excerpt =
            format!("{}{}", if from > 0 { "…" } else { "" }, escaped(&before[from..]));
        let start = excerpt.len();
        excerpt += &shown(&text[span]);
        let marked = start..excerpt.len();
        excerpt += &shown(after);
        let column = Some(1 + before.iter().filter(|&&byte| !is_continuation(byte)).count());
        let mut error = Self::on_line(line, message);
        (error.0.column, error.0.excerpt) = (column, Some((excerpt, marked)));
        error
    }

    pub(crate) fn doubting(mut self, doubt: Doubt) -> Self {
        self.0.doubt = Some(doubt);
        self
    }

    pub(crate) fn stopping(mut self, why: Stopped) -> Self {
        self.0.stopped = Some(why);
        self
    }

    pub(crate) fn suggesting(mut self, form: Form) -> Self {
        self.0.likely_form = Some(form);
        self
    }

    pub(crate) fn of_oblong(mut self, height: usize, width: usize) -> Self {
        self.0.oblong = Some((height, width));
        self
    }

    /// For a text that is to hold one square. Rows beyond the `above` of a whole square would start
    /// another, which nobody has meant there.
    pub(crate) fn unsquare(self, above: usize) -> Self {
        match self.0.oblong {
            Some((height, width)) if above == 0 || above == width => {
                let rows = counted(above + height, "row");
                Self::on_line(
                    self.line(),
                    format!("the grid is not square: it has {rows} of {width} cells"),
                )
            }
            _ => self,
        }
    }

    /// Adds to the message.
    pub(crate) fn adding(mut self, advice: impl fmt::Display) -> Self {
        self.0.message = format!("{} ({advice})", self.0.message);
        self
    }

    /// The line, counted from 1. What is missing at the end is reported on the last line.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The character at which the fault starts, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// The line, cut down if it is long and with unprintable bytes escaped, and the fault's place
    /// in that text.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.0.excerpt.as_ref().map(|(text, span)| (text.as_str(), span.clone()))
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Another form that the text seems to be in, or would fit in. The message names it in words,
    /// and a front end can add how to choose it.
    pub fn likely_form(&self) -> Option<Form> {
        self.0.likely_form
    }

    /// What the text leaves open. The message gives both readings, and a front end can add how to
    /// choose one.
    pub fn doubt(&self) -> Option<Doubt> {
        self.0.doubt
    }

    /// Why the search stopped that would have told a gap from a row of a Pinemi board.
    pub fn stopped(&self) -> Option<Stopped> {
        self.0.stopped
    }
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// `at`, moved back to the start of its character.
fn char_start(text: &[u8], at: usize) -> usize {
    (at.saturating_sub(3)..=at)
        .rfind(|&at| text.get(at).is_none_or(|&byte| !is_continuation(byte)))
        .unwrap_or(at)
}

/// Users' text, fit for a message: short, and with nothing that a terminal would act on.
pub fn shown(text: &[u8]) -> String {
    if text.len() > CONTEXT {
        escaped(&text[..char_start(text, CONTEXT)]) + "…"
    } else {
        escaped(text)
    }
}

fn escaped(text: &[u8]) -> String {
    let mut safe = String::new();
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\t' => safe.push('→'),
                '\\' | '"' | '\'' => safe.push(character),
                _ => safe.extend(character.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            let _infallible = write!(safe, "\\x{byte:02X}");
        }
    }
    safe
}

/// "1 cell" or "3 cells".
pub fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Something that the user should know of how text was read, such as a skipped title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    line: u64,
    message: String,
}

impl Note {
    pub(crate) fn new(line: u64, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }

    pub(crate) fn line(&self) -> u64 {
        self.line
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}
