//! Tells a title or a header of words from the first row of a grid.

use std::ops::Range;

use foldhash::HashSet;

use super::family::{Dialect, Extent};
use super::outline::{Column, Outline};
use super::style::Style;
use super::totals;
use super::word::{MAX_WORDS, Word, counting, rise};
use crate::linear::table::is_series;
use crate::text::line::{Line, Separator};
use crate::text::numbers::unsigned;
use crate::text::{ReadError, entry};

pub const YEARS: Range<u64> = 1800..2200;
const LATE_NAMES: &str = "only the first column may name the rows; move that one there, or rename \
                          it if it holds cells";

/// What a header says about the first column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corner {
    /// `Row,A,B`: it holds names, whatever they are.
    Vacant,
    /// `Day,A,B`, or `A,B` above longer rows: it stands outside a series.
    Apart,
    /// `A,B,C`: it starts a series, and so holds cells.
    InSeries,
    /// `day,apples,pears`
    Word,
    /// `day apples pears`, which may be only a title.
    Prose,
}

#[derive(Debug)]
pub struct Header {
    pub line: u64,
    pub text: String,
    cells: usize,
    pub corner: Corner,
    /// Whether it reads as a sentence and lacks a word for each column, as `Example 1` above three does.
    pub is_caption: bool,
    /// Those that have a heading. There are none if the headings do not line up with the cells.
    pub columns: Vec<usize>,
    pub has_totals: bool,
    /// Those of a table, unless they may be the words of a sentence.
    headings: Vec<String>,
    /// Whether it surely lacks only the corner, if it is a heading short.
    ends_with_rows: bool,
}

impl Header {
    /// The header that a line is above rows of this width, unless it is a mere title.
    pub fn of(
        line: &Line,
        style: Style,
        dialect: &Dialect,
        width: usize,
    ) -> Result<Option<Self>, ReadError> {
        let mut columns = Vec::new();
        let own = Outline::marking(line, style, dialect, |column| columns.push(column));
        let is_quoted = line.text.windows(3).any(|it| it == b"\" \"");
        if own.filled < 2 || own.cells + 1 < width {
            return Ok(None);
        } else if own.used > width && own.separator == Separator::Space {
            return Ok(Self::of_phrases(line, is_quoted, dialect));
        }
        let mut words = style.cells(line, own.margin + MAX_WORDS);
        words.retain(|word| !word.is_empty());
        let has_totals = totals::strip_headings(line, &mut words, dialect)?;
        let (first, rest) = (words[0], &words[1..]);
        let case = |word: &[u8]| {
            word.first().filter(|it| it.is_ascii_alphabetic()).map(u8::is_ascii_uppercase)
        };
        // A sentence has only its first word in capitals.
        let is_listed = line.separator != Separator::Space
            || style.has_walls()
            || has_totals
            || is_quoted
            || rest.iter().all(|word| case(word) == case(first));
        let is_corner = |word: &[u8]| Word::of(word, dialect).is_corner();
        if is_listed
            && rest.iter().any(|word| word.iter().all(u8::is_ascii_alphabetic) && is_corner(word))
        {
            return Err(line.error(line.span(), LATE_NAMES));
        }
        let starts_with_total =
            dialect.is_table() && Word::of(first, dialect).totalling().is_sure();
        let corner = match () {
            () if own.cells < width && (has_totals || is_series(&words)) => Corner::Apart,
            () if own.cells < width => Corner::Prose,
            () if is_corner(first) && (is_listed || case(rest[0]).is_some()) => Corner::Vacant,
            () if is_listed && starts_with_total => Corner::InSeries,
            () if is_series(&words) || unsigned(first).is_some() => Corner::InSeries,
            () if is_series(rest) => Corner::Apart,
            () if is_listed => Corner::Word,
            () => Corner::Prose,
        };
        columns.retain(|_| own.cells >= width && corner != Corner::Prose);
        Ok(Some(Self {
            line: line.number,
            text: line.quoted(),
            cells: own.cells,
            corner,
            is_caption: !is_listed && own.cells < width,
            columns,
            has_totals,
            headings: match is_listed && dialect.is_table() {
                true => style.cells(line, usize::MAX).into_iter().map(entry::name).collect(),
                false => Vec::new(),
            },
            ends_with_rows: corner == Corner::Apart || starts_with_total || !dialect.has_totals(),
        }))
    }

    /// Headings such as `Week 1` give a line too many words, but a program quotes or aligns them.
    fn of_phrases(line: &Line, is_quoted: bool, dialect: &Dialect) -> Option<Self> {
        let text = String::from_utf8_lossy(line.text.trim_ascii());
        let phrases =
            text.split(if is_quoted { "\"" } else { "  " }).filter(|it| !it.trim().is_empty());
        let headings = phrases.filter(|_| dialect.is_table()).map(|it| entry::name(it.as_bytes()));
        let is_aligned = line.text.trim_ascii().windows(2).any(|it| it == b"  ");
        (is_quoted || is_aligned || line.text.starts_with(b" ")).then(|| Self {
            line: line.number,
            text: line.quoted(),
            cells: 0,
            corner: Corner::Prose,
            is_caption: !is_quoted && !is_aligned,
            columns: Vec::new(),
            has_totals: false,
            headings: headings.collect(),
            ends_with_rows: is_quoted || line.text.starts_with(b" "),
        })
    }

    /// The headings of those of these columns that hold cells, if they line up.
    pub fn above(&self, columns: &[Column]) -> Vec<String> {
        let lacks_corner = self.ends_with_rows && columns.first() == Some(&Column::Names);
        let skipped = match self.headings.len() {
            len if len == columns.len() || (len > columns.len() && !self.columns.is_empty()) => 0,
            len if len + 1 == columns.len() && lacks_corner => 1,
            _ => return Vec::new(),
        };
        let pairs = columns[skipped..].iter().zip(&self.headings);
        pairs.filter(|it| *it.0 == Column::Cells).map(|it| it.1.clone()).collect()
    }

    /// Whether it has fewer headings between commas than such rows have cells. R quotes those that it
    /// writes without a corner.
    pub fn falls_short(&self, width: usize) -> bool {
        self.cells + 1 == width && self.text.contains(',') && !self.text.contains('"')
    }

    /// Whether it could head such rows from above another line, such as the name of a data frame's index.
    pub fn reaches(&self, width: usize) -> bool {
        self.heads(width) || (self.columns.is_empty() && !self.is_caption)
    }

    /// Whether it surely heads rows of this width, whatever comes between.
    pub fn heads(&self, width: usize) -> bool {
        !self.columns.is_empty() && (self.cells == width || self.has_totals)
    }
}

/// Whether a line holds a word, or only numbers that could be headings.
pub fn is_suspect(line: &Line, style: Style, dialect: &Dialect) -> bool {
    let words = Word::all(line, style, dialect);
    let numbers = Option::<Vec<_>>::from_iter(words.iter().map(|word| word.number()));
    let has_stray = |words: &[Word]| words.iter().any(|word| word.is_stray());
    // Taken for walls, the strokes of `|,.,|||` would make a word of the cells between them.
    (has_stray(&words) && has_stray(&Word::all(line, Style::Plain, dialect)))
        || numbers.is_some_and(|it| are_headings(&it))
}

/// Whether a suspect line is no row, given the one below it and any header above it. A line with numbers
/// that is as long as a row is left for [`headings`](super::headings) to judge.
pub fn is_title(
    (line, style): (&Line, Style),
    (below, style_below): (&Outline, Style),
    above: Option<&Header>,
    dialect: &Dialect,
) -> bool {
    let (own, words) = (Outline::of(line, style, dialect), Word::all(line, style, dialect));
    let count = |test: fn(Word) -> bool| words.iter().filter(|&&word| test(word)).count();
    let (texts, strays) = (count(Word::is_text), count(Word::is_stray));
    let (written, bounds) = (count(|word| word != Word::Empty) - strays, count(Word::is_bound));
    let are_classes = above.is_none() && bounds == written && bounds > 1 && rise(&words);
    let cells = if are_classes { 0 } else { written };
    // Among different words, `N/A`, `X` and `II` are headings.
    let is_lettered =
        |word: &&[u8]| word.first().is_none_or(u8::is_ascii_alphabetic) || !(dialect.is_cell)(word);
    let spelled = style.cells(line, words.len());
    let are_words = strays > 1
        && spelled.iter().all(is_lettered)
        && HashSet::from_iter(&spelled).len() == words.len();
    let is_as_wide = own.cells == below.cells || own.used == below.cells;
    let is_outside = style_below.has_walls() && !style.has_walls();
    let has_totals = dialect.is_table() && totals::are_among(&words[own.margin.min(words.len())..]);
    // As `New drug 8 2` does above `Placebo 3 7`.
    let ends_as_row = dialect.is_table()
        && (below.first.is_stray() || above.is_some())
        && !below.has_stray
        && (2..words.len()).contains(&below.cells)
        && words.iter().rev().take(below.cells - 1).all(|it| !it.is_stray());
    match above.filter(|header| header.heads(below.cells)) {
        _ if ends_as_row && style == style_below && own.separator == below.separator => false,
        // A printed data frame has the name of its index there.
        Some(header) if header.has_totals => own.cells == 1 && below.separator == Separator::Space,
        _ if above.is_some() && line.has_open_quote() => false,
        Some(_) if !is_as_wide => own.filled == 1 && texts > 0,
        // Numbers head a frame from outside it, or lack the corner above the rows' names.
        _ if strays == 0 => {
            let is_named = below.first.could_be_name() || counting([below.first]) == 1;
            (is_outside && is_as_wide)
                || (is_named && own.cells + 1 == below.cells && below.used == below.cells)
        }
        _ if style_below == Style::Packed && own.cells == 1 => {
            !resembles_packed(line.text.trim_ascii(), texts > 0, below.cells, dialect)
        }
        _ if !is_as_wide => has_totals || !(is_row(line, dialect) || (texts == 0 && cells > 1)),
        // One word may name a row of blanks, if it has a header or the next row has a name too.
        header if own.filled == 1 => {
            let has_blank = below.spells_blank || below.filled < below.cells;
            let is_named =
                below.first.is_stray() && !below.has_stray && below.filled > 1 && has_blank;
            texts > 0 && header.is_none() && !(is_named && dialect.extent == Extent::Paragraph)
        }
        _ if dialect.told.header == Some(false) && line.separator != Separator::Space => false,
        // No row has a different typo in every cell.
        _ if cells == 0 => {
            texts > 0 || words.windows(2).all(|pair| pair[0] != pair[1] || pair[0] == Word::Empty)
        }
        Some(_) => has_totals,
        None if are_words && texts > 0 => true,
        None => {
            has_totals
                || (texts > cells && !words.contains(&Word::Blank) && own.filled == own.cells)
        }
    }
}

/// Whether these are several numbers that count from 0 or 1, or rising years.
pub fn are_headings(numbers: &[u64]) -> bool {
    let are_years = numbers.iter().all(|year| YEARS.contains(year));
    let counts = counting(numbers.iter().copied().map(Word::Number)) == numbers.len();
    numbers.len() > 1 && (counts || (are_years && numbers.is_sorted_by(|a, b| a < b)))
}

/// Whether a line's words are mostly cells.
pub fn is_row(line: &Line, dialect: &Dialect) -> bool {
    let is_row_in = |style: Style| {
        let cells = style.cells(line, MAX_WORDS).into_iter();
        let words =
            cells.flat_map(|cell| cell.split(|&byte| byte == b' ')).filter(|it| !it.is_empty());
        let (cells, strays): (Vec<_>, Vec<_>) = words.partition(|word| (dialect.is_cell)(word));
        strays.is_empty() || cells.len() > strays.len()
    };
    is_row_in(Style::Plain) || is_row_in(Style::of_words(line, dialect, None))
}

/// Whether one word above packed rows of this width could be such a row with typos.
fn resembles_packed(word: &[u8], is_text: bool, width: usize, dialect: &Dialect) -> bool {
    let is_sign = |byte: &u8| b"xX*oO".contains(byte);
    let is_cell = |byte: &u8| !is_sign(byte) && (dialect.is_cell)(&[*byte]);
    let is_as_wide = String::from_utf8_lossy(word).chars().count() == width;
    word.iter().all(|byte| is_sign(byte) || is_cell(byte))
        || (word.iter().any(is_cell) && (is_as_wide || !is_text))
}
