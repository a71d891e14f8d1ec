//! Tells a `#` that starts a comment from one that is meant as a cell.

use std::io::Read;

use super::family::Dialect;
use super::outline::Spacing;
use super::style::Style;
use crate::text::line::{Line, Separator};
use crate::text::lines::Lines;
use crate::text::{Note, ReadError};

pub const REFUSAL: &str = "`#` starts a comment, but here it stands for a cell; write a blank as `.`, \
                           or put a word in the comment";

/// A line as it would be if `#` were a cell.
#[derive(Clone, Copy)]
struct Row {
    width: usize,
    separator: Separator,
    /// The cells before its comment.
    visible: usize,
}

impl Row {
    /// `None` if the line, or its comment, holds anything but cells.
    fn of(line: &Line, dialect: &Dialect) -> Option<Self> {
        line.with_comment(|whole| {
            let mut row = Self { width: 0, separator: whole.separator, visible: 0 };
            let all_cells = Style::of(whole, dialect, None).try_cells(whole, |field| {
                row.width += 1;
                row.visible += usize::from(field.start < line.text.len());
                match whole.cell(field) {
                    b"" | b"#" => Ok(()),
                    cell => (dialect.is_cell)(cell).then_some(()).ok_or(()),
                }
            });
            all_cells.ok().map(|()| row)
        })
    }
}

/// Watches the comments in and above one grid.
#[derive(Clone, Debug, Default)]
pub struct Hashes {
    /// The last line that has been judged.
    judged: u64,
    pub note: Option<Note>,
    pub has_refused: bool,
}

impl Hashes {
    /// Whether the line has a comment of nothing but cells, which `judge` has yet to see.
    pub fn doubts(&self, line: &Line, dialect: &Dialect) -> bool {
        line.comment > 0
            && line.number > self.judged
            && Row::of(line, dialect).is_some_and(|row| row.width > 1)
    }

    /// Refuses the `#` of the next line if, as a cell, it makes the rows a whole square or mends
    /// rows of unequal length. Above the line lie `height` rows of `width` cells.
    pub fn judge<R: Read>(
        &mut self,
        lines: &mut Lines<R>,
        dialect: &Dialect,
        (height, width): (usize, usize),
    ) -> Result<(), ReadError> {
        lines.ahead(|lines| {
            let line = lines.next_or_comment()?.expect("the line was put back");
            let first = Row::of(&line, dialect).expect("the line is in doubt");
            let hash = line.text.len()..line.text.len() + 1;
            let refusal = line.with_comment(|whole| whole.error(hash, REFUSAL));
            let (side, mut spacing) = (first.width, Spacing::default());
            let mut visible = vec![side; if width == side { height.min(2 * side) } else { 0 }];
            visible.push(first.visible);
            self.judged = line.number;
            spacing.add(line.number);
            while visible.len() <= 2 * side
                && let Some(line) = lines.next_or_comment()?
                && !(visible.len() == side && spacing.breaks_before(line.number))
            {
                match Row::of(&line, dialect) {
                    Some(row) if (row.width, row.separator) == (side, first.separator) => {
                        visible.push(row.visible)
                    }
                    None if line.is_only_comment() || line.is_rule() => continue,
                    _ => break,
                }
                self.judged = line.number;
                spacing.add(line.number);
            }
            let rows = visible.len();
            visible.retain(|&cells| cells > 0);
            if rows == side || visible.iter().any(|&cells| cells != visible[0]) {
                self.has_refused = true;
                return Err(refusal);
            }
            if rows > 1 {
                let message = "read `#` as the start of a comment; if it is a blank, write `.`";
                self.note.get_or_insert(Note::new(refusal.line(), message));
            }
            Ok(())
        })
    }
}
