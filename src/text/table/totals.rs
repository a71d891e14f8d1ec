//! What tells the headings and row names of a table with totals from its cells, where they are
//! years or ages and so look like cells.

use std::io::Read;

use super::family::Dialect;
use super::style::Style;
use super::title::MAX_WORDS;
use crate::text::ReadError;
use crate::text::line::Line;
use crate::text::lines::Lines;

/// No table has more rows, or more text.
const MAX_ROWS: usize = 1_000_000;
const MAX_BYTES: usize = 64 << 20;

/// Whether a heading is that of the totals, in some languages.
pub fn names_totals(word: &[u8]) -> bool {
    let word = String::from_utf8_lossy(word).to_lowercase();
    ["tota", "sum", "somm", "gesamt"].iter().any(|stem| word.contains(stem))
        || ["all", "σ", "∑"].contains(&&word[..])
}

/// Whether the first column names the rows: the last row is called a total, or the last two start
/// with words.
pub fn has_row_names<R: Read>(lines: &mut Lines<R>, dialect: &Dialect) -> Result<bool, ReadError> {
    lines.ahead(|lines| {
        let (mut is_word, mut is_named, mut bytes) = (false, false, 0);
        for _ in 0..MAX_ROWS {
            let Some(line) = lines.next()?.filter(|_| bytes < MAX_BYTES) else { break };
            bytes += line.text.len();
            if let [first, _] = Style::of_words(&line, dialect, None).cells(&line, 2)[..]
                && !line.is_filler()
            {
                let was_word = std::mem::replace(&mut is_word, !(dialect.is_cell)(first));
                is_named = is_word && (was_word || names_totals(first));
            }
        }
        Ok(is_named)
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
