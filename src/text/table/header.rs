//! A line of column headings, and what it says about the first column.

use super::family::{Dialect, Extent};
use super::outline::Outline;
use super::style::Style;
use super::title::is_near_miss;
use super::totals::Totalling;
use crate::text::line::{Line, Separator};
use crate::text::numbers::unsigned;

/// What people write above a column of row labels.
const CORNER_WORDS: [&str; 7] = ["row", "#", "no", "no.", "nr", "id", "index"];
/// So many headings are enough to see a series.
const SAMPLE: usize = 12;

/// What the first heading says about its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corner {
    /// `,A,B` or `Row,A,B`: the column holds labels, whatever they are.
    Vacant,
    /// `Day,A,B`: it stands outside a series.
    Apart,
    /// `A,B,C`: it starts a series. If the rows have a cell more, the corner was left out.
    InSeries,
    /// `day,apples,pears`
    Word,
    /// `My first grid`, which may be no header at all.
    Prose,
    /// `Row,1,2`, or `1 2` above longer rows: only labels make this line a header.
    OverNumbers,
}

#[derive(Clone, Debug)]
pub struct Header {
    pub line: u64,
    pub text: String,
    /// How many there are, with the corner.
    pub headings: usize,
    /// The empty cells after them.
    pub padding: usize,
    pub corner: Corner,
    /// Whether it could not be a row with typos.
    pub is_certain: bool,
    /// Whether it has a heading for totals, so that only rows can follow.
    pub has_totals: bool,
}

impl Header {
    /// The header that a line of words or letters would be.
    pub fn of_words(line: &Line, dialect: &Dialect, outer: Option<bool>) -> Option<Self> {
        let style = match Style::of_words(line, dialect, outer) {
            Style::Boxed if line.text.iter().filter(|&&byte| byte == b'|').count() > 2 => {
                Style::Ruled { outer: outer.unwrap_or(true) }
            }
            style => style,
        };
        let mut cells = style.cells(line, SAMPLE);
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        let (&first, rest) = cells.split_first()?;
        let is_corner_word =
            CORNER_WORDS.iter().any(|word| first.eq_ignore_ascii_case(word.as_bytes()));
        let words = if first.is_empty() || is_corner_word { rest } else { &cells[..] };
        let is_ruled = matches!(style, Style::Ruled { .. });
        if words.is_empty() || !words.iter().all(|word| starts_with_letter(word)) {
            return None;
        }
        let is_spaced = line.separator == Separator::Space && !is_ruled;
        let corner = match () {
            () if first.is_empty() || (is_corner_word && (!is_spaced || is_series(rest))) => {
                Corner::Vacant
            }
            () if is_series(&cells) => Corner::InSeries,
            () if is_series(rest) => Corner::Apart,
            () if is_spaced => Corner::Prose,
            () => Corner::Word,
        };
        // No row has a different typo in every cell.
        let are_unlike = words.windows(2).all(|pair| pair[0] != pair[1])
            && !words.iter().any(|word| (dialect.is_cell)(word));
        let is_certain = is_series(words)
            || is_series(rest)
            || (are_unlike && (words.len() > 2 || (is_ruled && outer.is_some())));
        let Outline { used, cells, .. } = Outline::of(line, style);
        (used > 1 || is_certain)
            .then(|| Self { padding: cells - used, ..Self::new(line, used, corner, is_certain) })
    }

    /// The header that a line is if a heading after the first is that of the totals, whatever the
    /// others. Between spaces it must be the last, or the line may be a title.
    pub fn of_totals(line: &Line, style: Style, has_row_names: bool) -> Option<Self> {
        let Outline { used, cells, margin, .. } = Outline::of(line, style);
        let corner = if has_row_names || margin > 0 { Corner::Vacant } else { Corner::Word };
        let is_spaced = line.separator == Separator::Space && !style.has_walls();
        let mut headings =
            style.cells(line, used).into_iter().skip(if is_spaced { used.max(2) - 1 } else { 1 });
        headings.any(|heading| Totalling::of(heading) > Totalling::No).then(|| Self {
            padding: cells - used,
            has_totals: true,
            ..Self::new(line, used, corner, true)
        })
    }

    /// The header that a comment such as `#,A,B` would be. It stays a comment unless the rows are
    /// numbered.
    pub fn of_comment(whole: &Line, dialect: &Dialect) -> Option<Self> {
        let header = Self::of_words(whole, dialect, None)?;
        let is_series = is_series(Style::Plain.cells(whole, SAMPLE).get(1..3)?);
        let corner =
            if whole.separator == Separator::Space { Corner::Prose } else { Corner::Apart };
        (header.corner == Corner::Vacant && is_series).then_some(Self { corner, ..header })
    }

    /// The header that a line of column numbers is, given the row `below`. It is one only where it
    /// cannot be a row, as such a row is common in a grid of sums.
    pub fn of_numbers(
        line: &Line,
        dialect: &Dialect,
        outer: Option<bool>,
        style_below: Style,
        below: &Outline,
    ) -> Option<Self> {
        let style = Style::of_words(line, dialect, outer);
        let outline = Outline::of(line, style);
        let counts = outline.counts_from(0).is_some();
        if counts && below.cells == outline.cells && !style.has_walls() && style_below.has_walls() {
            let is_beyond_doubt = outer.is_some() || !dialect.has_strokes();
            return is_beyond_doubt.then(|| Self::new(line, outline.used, Corner::InSeries, true));
        }
        let headings = if counts && below.cells == outline.cells + 1 {
            (below.used == below.cells).then_some(below.cells)?
        } else {
            let start = outline.counts_from(1)?;
            let is_no_row = match *style.cells(line, 1).first()? {
                // No board with a solution has just one blank in its first row.
                [] if dialect.extent != Extent::Rest && start == 1 && outline.used > 4 => true,
                [] => below.starts_with_letter || style.has_walls(),
                b"#" => true,
                word => starts_with_letter(word) && !is_near_miss(word),
            };
            is_no_row.then_some(outline.used)?
        };
        let is_labelled =
            below.numbers[0].is_some_and(|label| label <= 1) || below.starts_with_letter;
        is_labelled.then(|| Self::new(line, headings, Corner::OverNumbers, true))
    }

    fn new(line: &Line, headings: usize, corner: Corner, is_certain: bool) -> Self {
        Self {
            line: line.number,
            text: line.quoted(),
            headings,
            padding: 0,
            corner,
            is_certain,
            has_totals: false,
        }
    }
}

fn starts_with_letter(word: &[u8]) -> bool {
    String::from_utf8_lossy(word).starts_with(char::is_alphabetic)
}

/// Whether there are several words, and they go on like `A B C` or `Col1 Col2`.
fn is_series(words: &[&[u8]]) -> bool {
    words.len() > 1 && words.windows(2).all(|pair| follows(pair[0], pair[1]))
}

fn follows(word: &[u8], next: &[u8]) -> bool {
    let (&last, stem) = match word.split_last() {
        Some(parts) if starts_with_letter(word) => parts,
        _ => return false,
    };
    if last.is_ascii_digit() {
        let digits = word.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let (stem, number) = word.split_at(word.len() - digits);
        let expected = unsigned(number).map(|number| number.saturating_add(1));
        return next.strip_prefix(stem).and_then(unsigned) == expected;
    }
    match next.strip_prefix(stem) {
        // Boards often leave out the letter I.
        Some(&[letter]) => {
            letter.wrapping_sub(last) == 1 || [*b"HJ", *b"hj"].contains(&[last, letter])
        }
        _ => false,
    }
}
