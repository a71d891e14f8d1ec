//! Tells a title above a grid from a row with a typo.

use std::io::Read;

use super::line::Line;
use super::lines::Lines;
use super::{Note, ReadError};

/// Enough of a line to judge it by.
const MAX_WORDS: usize = 1000;
/// More lines of prose than this are no title, and are not worth keeping in memory.
const MAX_TITLES: usize = 20;

/// What the words of a line suggest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wording {
    /// Mostly cells.
    Row,
    /// Cells and near misses: a row with typos, if the grid below has this many columns.
    RowIfWidth(usize),
    Title,
}

impl Wording {
    fn of(line: &Line, is_cell: impl Fn(&[u8]) -> bool) -> Self {
        let fields = line.fields(MAX_WORDS);
        let filled =
            fields.iter().map(|field| line.cell(field.clone())).filter(|cell| !cell.is_empty());
        let words: Vec<_> = filled
            .flat_map(|cell| cell.split(|&byte| byte == b' '))
            .filter(|w| !w.is_empty())
            .collect();
        let strays: Vec<_> = words.iter().filter(|word| !is_cell(word)).collect();
        if words.is_empty() || 2 * strays.len() < words.len() {
            return Self::Row;
        }
        // Column headings such as `A B C` are short too, but no row has a different typo in every
        // cell.
        let headings = strays.len() == fields.len()
            && strays.len() > 2
            && strays.windows(2).all(|pair| pair[0] != pair[1])
            && strays.iter().all(|word| word[0].is_ascii_alphabetic());
        let cells = fields
            .iter()
            .map(|field| line.cell(field.clone()))
            .filter(|cell| !cell.is_empty() && is_cell(cell));
        let (cells, all_near) = (cells.count(), strays.iter().all(|word| is_near_miss(word)));
        if cells > 1 && all_near {
            Self::Row
        } else if strays.len() <= cells || (!headings && all_near) {
            Self::RowIfWidth(fields.len())
        } else {
            Self::Title
        }
    }

    /// Whether the line is a title, given how many cells the line below it has.
    fn is_title(self, width_below: Option<usize>) -> bool {
        match self {
            Self::Row => false,
            Self::RowIfWidth(width) => width_below.is_some_and(|below| below != width),
            Self::Title => width_below.is_some(),
        }
    }
}

/// Whether a word could be a mistyped cell: short, at least half digits, or a spreadsheet's error.
fn is_near_miss(word: &[u8]) -> bool {
    let length = String::from_utf8_lossy(word).chars().count();
    length <= 2
        || 2 * word.iter().filter(|byte| byte.is_ascii_digit() || b"-.|?_".contains(byte)).count()
            >= length
        || word[0] == b'#'
        || [&b"nan"[..], b"n/a", b"null", b"none"]
            .iter()
            .any(|missing| word.eq_ignore_ascii_case(missing))
}

/// Whether a line's words are mostly cells.
pub fn is_row(line: &Line, is_cell: impl Fn(&[u8]) -> bool) -> bool {
    Wording::of(line, is_cell) == Wording::Row
}

/// Skips the next line if it is a title, notes that, and says whether it did.
pub fn skip<R: Read>(
    lines: &mut Lines<R>,
    is_cell: impl Fn(&[u8]) -> bool,
    notes: &mut Vec<Note>,
) -> Result<bool, ReadError> {
    let Some(line) = lines.next()? else { return Ok(false) };
    let wording = Wording::of(&line, &is_cell);
    // A packed row is one word, with a character for each cell.
    let packed = |line: &Line| {
        line.lone_field().map(|word| String::from_utf8_lossy(line.cell(word)).chars().count())
    };
    let packed_width = packed(&line).filter(|_| line.text.trim_ascii().chunks(1).any(&is_cell));
    let note = (wording != Wording::Row && notes.len() < MAX_TITLES).then(|| line.skipped_title());
    lines.put_back();
    let Some(note) = note else { return Ok(false) };
    let widths = lines.look_ahead(2, |line| (line.fields(MAX_WORDS).len(), packed(&line)))?;
    let below = widths.get(1).copied();
    let like_packed_row = packed_width.is_some() && below == Some((1, packed_width));
    let is_title = wording.is_title(below.map(|(width, _)| width)) && !like_packed_row;
    if is_title {
        lines.next()?;
        notes.push(note);
    }
    Ok(is_title)
}
