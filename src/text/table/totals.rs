//! A first look through a table with totals. Its headings and row names may be years or ages, which
//! look like cells, so the words for "total" tell what is what.

use std::io::Read;

use super::family::Dialect;
use super::hashes;
use super::style::Style;
use super::title::MAX_WORDS;
use crate::text::error::shown;
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::{Note, ReadError};

/// No table has more text.
const MAX_BYTES: usize = 64 << 20;
const TOTALS: [&str; 11] = [
    "total",
    "totals",
    "totale",
    "totaal",
    "totalt",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "insgesamt",
    "σ",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Totalling {
    No,
    /// `All ages`, but also `All others`.
    Perhaps,
    Surely,
}

impl Totalling {
    pub fn of(name: &[u8]) -> Self {
        let name = String::from_utf8_lossy(name).to_lowercase();
        let words =
            Vec::from_iter(name.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty()));
        match words[..] {
            _ if words.iter().any(|word| TOTALS.contains(word)) => Self::Surely,
            ["all"] => Self::Surely,
            ["all", ..] => Self::Perhaps,
            _ => Self::No,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The last row is called a total, or the last two start with words.
    pub has_row_names: bool,
    /// The line of the row that is called a total. Only footnotes follow it.
    pub last_line: Option<u64>,
    pub note: Option<Note>,
}

impl Survey {
    pub fn of<R: Read>(lines: &mut Lines<R>, dialect: &Dialect) -> Result<Self, ReadError> {
        lines.ahead(|lines| {
            let (mut survey, mut was_word, mut bytes) = (Self::default(), false, 0);
            // What is wrong if another row follows.
            let mut misplaced = None;
            while let Some(line) = lines.next()?.filter(|_| bytes < MAX_BYTES) {
                bytes += line.text.len();
                let style = Style::of_words(&line, dialect, None);
                expect_no_hash(&line, style, dialect)?;
                let cells = style.cells(&line, MAX_WORDS);
                let is_row = is_named_row(&line, style, dialect);
                if line.is_filler() || cells.is_empty() {
                    continue;
                }
                if survey.last_line.is_some() && !is_row {
                    let footnote = || format!("skipped the footnote {}", line.quoted());
                    survey.note.get_or_insert_with(|| Note::new(line.number, footnote()));
                    continue;
                }
                misplaced.take().map_or(Ok(()), Err)?;
                let (is_word, totalling) = (!(dialect.is_cell)(cells[0]), Totalling::of(cells[0]));
                let is_total = is_row && totalling > Totalling::No;
                if is_total && totalling == Totalling::Surely {
                    misplaced = Some(not_last(&line, cells[0], "row"));
                }
                survey.last_line = is_total.then_some(line.number);
                survey.has_row_names = is_word && (was_word || totalling > Totalling::No);
                (survey.note, was_word) = (None, is_word);
            }
            Ok(survey)
        })
    }
}

/// Totals elsewhere would be read as cells.
fn not_last(line: &Line, name: &[u8], what: &str) -> ReadError {
    let name = shown(name);
    let message = format!(
        "`{name}` names totals, but only the last {what} may hold those; move or remove this one, \
         or rename it if it holds cells"
    );
    line.error(line.span(), message)
}

/// For a header with a heading for each column.
pub fn expect_totals_last(line: &Line, style: Style) -> Result<(), ReadError> {
    let mut headings = style.cells(line, MAX_WORDS);
    while headings.pop().is_some_and(<[u8]>::is_empty) {}
    let misplaced = headings.into_iter().find(|&name| Totalling::of(name) == Totalling::Surely);
    misplaced.map_or(Ok(()), |name| Err(not_last(line, name, "column")))
}

/// Some publishers mark a suppressed cell so.
fn expect_no_hash(line: &Line, style: Style, dialect: &Dialect) -> Result<(), ReadError> {
    if line.comment == 0 {
        return Ok(());
    }
    line.with_comment(|whole| {
        let cells = style.cells(whole, MAX_WORDS);
        let mut rest = cells.iter().skip(1);
        match rest.clone().any(|&cell| cell == b"#")
            && rest.all(|&it| it == b"#" || (dialect.is_cell)(it))
        {
            true => Err(whole.error(line.text.len()..line.text.len() + 1, hashes::REFUSAL)),
            false => Ok(()),
        }
    })
}

/// Whether a line is a name and then cells, of which some are not empty.
pub fn is_named_row(line: &Line, style: Style, dialect: &Dialect) -> bool {
    let cells = style.cells(line, MAX_WORDS);
    let rest = cells.get(1..).unwrap_or_default();
    rest.len() > 1
        && rest.iter().all(|cell| (dialect.is_cell)(cell))
        && rest.iter().any(|cell| !cell.is_empty())
}
