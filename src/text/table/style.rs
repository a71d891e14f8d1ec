//! The ways in which a line is cut into cells.

use std::ops::Range;

use super::family::Dialect;
use crate::text::line::{Line, Separator};

/// A wall is a box-drawing character or, in a line that has none, a bar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// `1 . 3` or `1,,3`: by each line's own separator.
    #[default]
    Plain,
    /// `1.3`, also between two walls.
    Packed,
    /// `| 1 || 3 |`: by spaces, and the bars within are strokes.
    Framed,
    /// `| 1 . | 3 4 |`: by spaces and walls alike.
    Boxed,
    /// `| 1 |   | 3 |`: by walls alone, with or without the outer two.
    Ruled { outer: bool },
}

impl Style {
    /// The style that a line suggests. `outer` is what a rule beside it shows, if there is one.
    pub fn of(line: &Line, dialect: &Dialect, outer: Option<bool>) -> Self {
        let is_walled = has_box(line)
            || is_between_walls(line)
            || (line.text.contains(&b'|') && (outer.is_some() || !dialect.has_strokes()));
        if dialect.packs && packed_span(line).is_some() {
            return Self::Packed;
        }
        if !is_walled {
            return Self::Plain;
        }
        // The first room may be a row's label, and the last its total.
        let are_cells = |room: Range<usize>| {
            words(line, room.clone()).all(|word| (dialect.is_cell)(line.cell(word)))
                && has_several(line, room)
        };
        let is_before_total = !dialect.has_strokes() && rooms(line).next().is_some_and(are_cells);
        let mut rooms = rooms(line).skip(1).filter(|room| !room.is_empty()).peekable();
        if is_before_total || (rooms.peek().is_some() && rooms.all(|room| has_several(line, room)))
        {
            Self::Boxed
        } else {
            Self::Ruled { outer: outer.unwrap_or_else(|| is_between_walls(line)) }
        }
    }

    /// Like `of`, for a line that may be prose, whose words must stay whole.
    pub fn of_words(line: &Line, dialect: &Dialect, outer: Option<bool>) -> Self {
        Self::of(line, &Dialect { packs: false, ..*dialect }, outer)
    }

    /// What a row must look like, if this line does not.
    pub fn lacked_by(self, line: &Line) -> Option<&'static str> {
        match self {
            Self::Packed if packed_span(line).is_none() => Some("a packed row without separators"),
            Self::Framed if has_box(line) || !is_between_walls(line) => Some("a bar at each end"),
            Self::Boxed | Self::Ruled { .. } if walls(line).next().is_none() => {
                Some("a framed row")
            }
            _ => None,
        }
    }

    /// Whether a line is a rule. Packed, `---` and `|---|` are rows of blanks.
    pub fn sees_rule(self, line: &Line) -> bool {
        let is_blanks =
            |span: Range<usize>| line.text[span].iter().all(|byte| b"-_".contains(byte));
        line.is_rule() && !(self == Self::Packed && packed_span(line).is_some_and(is_blanks))
    }

    /// Whether rules may run between the rows. Without walls, a rule sets two grids apart.
    pub fn has_walls(self) -> bool {
        !matches!(self, Self::Plain | Self::Packed)
    }

    /// Calls `visit` with the place of each cell, until it fails.
    #[inline]
    pub fn try_cells<E>(
        self,
        line: &Line,
        mut visit: impl FnMut(Range<usize>) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::Plain => line.try_fields(visit),
            Self::Packed => {
                characters(line, packed_span(line).unwrap_or(line.span())).try_for_each(visit)
            }
            _ => self.try_walled(line, &mut visit),
        }
    }

    fn try_walled<E>(
        self,
        line: &Line,
        visit: &mut dyn FnMut(Range<usize>) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::Framed => words(line, inside(line)).try_for_each(visit),
            Self::Ruled { outer } => {
                let mut rooms = rooms(line).enumerate().peekable();
                while let Some((index, room)) = rooms.next() {
                    let is_outside = outer && (index == 0 || rooms.peek().is_none());
                    if !(is_outside && room.is_empty()) {
                        visit(room)?;
                    }
                }
                Ok(())
            }
            _ => rooms(line).flat_map(|room| words(line, room)).try_for_each(visit),
        }
    }

    /// The texts of the first `limit` cells.
    pub fn cells<'a>(self, line: &'a Line, limit: usize) -> Vec<&'a [u8]> {
        let mut cells = Vec::new();
        let _full = self.try_cells(line, |field| {
            cells.push(line.cell(field));
            if cells.len() < limit { Ok(()) } else { Err(()) }
        });
        cells
    }
}

/// Whether a rule has walls at its ends, as `+--+--+` has and `--|--` has not. A plain line of
/// dashes tells nothing.
pub fn shows_outer_walls(rule: &Line) -> Option<bool> {
    let text = String::from_utf8_lossy(rule.text.trim_ascii());
    let is_joint = |symbol: char| !"-=_: \t─━═╌┄".contains(symbol);
    text.contains(is_joint).then(|| text.ends_with(is_joint))
}

/// Whether a line has only dashes between bars, which is a rule where Markdown needs one.
pub fn could_be_markdown_rule(line: &Line) -> bool {
    line.text.iter().all(|byte| b"-| ".contains(byte))
        && b"-|".iter().all(|sign| line.text.contains(sign))
}

/// The box-drawing characters are U+2500 to U+257F.
fn is_box(bytes: &[u8]) -> bool {
    matches!(bytes, [0xE2, 0x94 | 0x95, _, ..])
}

fn has_box(line: &Line) -> bool {
    !line.text.is_ascii() && line.text.windows(3).any(is_box)
}

fn walls(line: &Line) -> impl Iterator<Item = Range<usize>> {
    let (text, boxed) = (line.text, has_box(line));
    (0..text.len()).filter_map(move |at| match text[at] {
        // Markdown writes a bar within a cell as `\|`.
        b'|' if !boxed && !text[..at].ends_with(b"\\") => Some(at..at + 1),
        _ => (boxed && is_box(&text[at..])).then_some(at..at + 3),
    })
}

/// What lies before, between and after the walls, without the spaces around it.
fn rooms(line: &Line) -> impl Iterator<Item = Range<usize>> {
    let (mut start, end) = (0, line.text.len());
    walls(line).chain(std::iter::once(end..end)).map(move |wall| {
        trimmed(line, std::mem::replace(&mut start, wall.end).min(wall.start)..wall.start)
    })
}

fn trimmed(line: &Line, span: Range<usize>) -> Range<usize> {
    let text = &line.text[span.clone()];
    let start = span.end - text.trim_ascii_start().len();
    start..start + text.trim_ascii().len()
}

fn words(line: &Line, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = span.start;
    line.text[span].split(u8::is_ascii_whitespace).filter_map(move |word| {
        start += word.len() + 1;
        (!word.is_empty()).then(|| start - 1 - word.len()..start - 1)
    })
}

fn has_several(line: &Line, room: Range<usize>) -> bool {
    words(line, room).nth(1).is_some()
}

/// The line's text, less a wall at each end if it has both.
fn inside(line: &Line) -> Range<usize> {
    let span = line.span();
    match &line.text[span.clone()] {
        [b'|', .., b'|'] => span.start + 1..span.end - 1,
        text if text.len() >= 6 && is_box(text) && is_box(&text[text.len() - 3..]) => {
            span.start + 3..span.end - 3
        }
        _ => span,
    }
}

fn is_between_walls(line: &Line) -> bool {
    inside(line) != line.span()
}

/// Where the characters of a packed row lie, if the line is one.
fn packed_span(line: &Line) -> Option<Range<usize>> {
    let span = inside(line);
    let text = &line.text[span.clone()];
    let is_word = !text.contains(&b' ') && !text.contains(&b'|') && !text.is_empty();
    if line.separator != Separator::Space || !is_word || text.windows(3).any(is_box) {
        return None;
    }
    Some(if matches!(text, [b'"', _, .., b'"']) { span.start + 1..span.end - 1 } else { span })
}

/// The place of each character.
pub fn characters(line: &Line, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = span.start;
    line.text[span].chunk_by(|_, next| next & 0xC0 == 0x80).map(move |character| {
        start += character.len();
        start - character.len()..start
    })
}
