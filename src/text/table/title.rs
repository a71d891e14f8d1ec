//! Tells a title above a grid from a row with a typo.

use super::family::Dialect;
use super::style::Style;
use crate::text::line::Line;

/// Enough of a line to judge it by.
pub const MAX_WORDS: usize = 1000;

/// What the words of a line suggest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    /// Mostly cells.
    Row,
    /// Cells and near misses: a row with typos, if the line below has this many cells.
    RowIfWidth(usize),
    /// One word such as `0xx` or `***`: a row with typos, above a packed row of this width.
    RowIfPacked {
        width: usize,
        is_near_miss: bool,
    },
    Title,
}

impl Wording {
    pub fn of(line: &Line, dialect: &Dialect) -> Self {
        // Bars that could be strokes speak for a row.
        let plain = Self::in_style(line, Style::Plain, dialect);
        match Style::of_words(line, dialect, None) {
            style if style != Style::Plain && plain != Self::Row => {
                Self::in_style(line, style, dialect)
            }
            _ => plain,
        }
    }

    fn in_style(line: &Line, style: Style, dialect: &Dialect) -> Self {
        let is_cell = dialect.is_cell;
        let fields = style.cells(line, MAX_WORDS);
        let words = fields.iter().flat_map(|field| field.split(|&byte| byte == b' '));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let strays: Vec<_> = words.iter().filter(|word| !is_cell(word)).collect();
        if words.is_empty() || 2 * strays.len() < words.len() {
            return Self::Row;
        }
        let cells = fields.iter().filter(|field| !field.is_empty() && is_cell(field)).count();
        let filled = fields.iter().filter(|field| !field.is_empty()).count();
        let all_near = strays.iter().all(|word| is_near_miss(word));
        match fields[..] {
            [word] if resembles_packed(word, dialect) => {
                Self::RowIfPacked { width: length(word), is_near_miss: all_near }
            }
            // Such as `A B C,,`.
            _ if cells == 0 && words.len() > filled + 1 => Self::Title,
            _ if cells > 1 && all_near => Self::Row,
            _ if strays.len() <= cells || all_near => Self::RowIfWidth(fields.len()),
            _ => Self::Title,
        }
    }

    /// Whether a line of this wording is a title, given the line below it.
    pub fn is_title(self, below: &Line, dialect: &Dialect) -> bool {
        let cells = Style::of_words(below, dialect, None).cells(below, MAX_WORDS);
        match (self, &cells[..]) {
            (Self::Row, _) => false,
            (Self::RowIfWidth(width), _) => cells.len() != width,
            (Self::RowIfPacked { width, is_near_miss }, [word]) => {
                length(word) != width && !is_near_miss
            }
            _ => true,
        }
    }
}

fn length(word: &[u8]) -> usize {
    String::from_utf8_lossy(word).chars().count()
}

/// Whether a word has a cell among its characters, or only signs that people use for blanks.
fn resembles_packed(word: &[u8], dialect: &Dialect) -> bool {
    word.chunks(1).any(dialect.is_cell)
        || (dialect.packs && word.iter().all(|byte| b"xX*oO".contains(byte)))
}

/// Whether a word could be a mistyped cell: short, at least half digits, or a spreadsheet's error.
pub fn is_near_miss(word: &[u8]) -> bool {
    let like_cell = word.iter().filter(|byte| byte.is_ascii_digit() || b"-.|?_".contains(byte));
    length(word) <= 2
        || 2 * like_cell.count() >= length(word)
        || word[0] == b'#'
        || ["nan", "n/a", "null", "none"]
            .iter()
            .any(|none| word.eq_ignore_ascii_case(none.as_bytes()))
}

/// Whether a line's words are mostly cells.
pub fn is_row(line: &Line, dialect: &Dialect) -> bool {
    Wording::of(line, dialect) == Wording::Row
}
