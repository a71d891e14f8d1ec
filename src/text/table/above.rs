//! What stands above a grid: comments, rules, gaps, titles and a header of words.

use std::io::Read;

use super::family::{Dialect, Extent};
use super::outline::Outline;
use super::size::Size;
use super::style::{Style, could_be_markdown_rule, shows_outer_walls};
use super::title::{Corner, Header, is_row, is_suspect, is_title};
use super::word::{MAX_WORDS, counting};
use super::{hashes, lists};
use crate::text::line::{Line, Separator};
use crate::text::lines::Lines;
use crate::text::{Note, ReadError};

/// More lines of prose than this are no title, and are not worth keeping in memory.
const MAX_TITLES: usize = 20;
/// A longer run of empty rows is judged in pieces of this length.
const MAX_GAP: usize = 2000;

/// What has been skipped on the way to a grid.
#[derive(Debug)]
pub struct Above {
    pub(super) dialect: Dialect,
    /// At first, one for each title.
    pub notes: Vec<Note>,
    /// The last title, if it could be a header.
    pub(super) header: Option<Header>,
    /// Whether the last rule had walls at its ends.
    outer: Option<bool>,
    pub(super) is_introduced: bool,
    has_underline: bool,
    pub(super) size: Option<Size>,
    /// The line and the width of the row by which comments above it are judged.
    row_below: (u64, usize),
    /// Whether a label has said that the grid starts here, so that no row is a gap.
    pub(super) is_labelled: bool,
}

impl Above {
    pub fn new(dialect: Dialect) -> Self {
        let (notes, header, outer, size) = (Vec::new(), None, None, None);
        Self {
            dialect,
            notes,
            header,
            outer,
            size,
            is_introduced: false,
            has_underline: false,
            row_below: (0, 0),
            is_labelled: false,
        }
    }

    pub fn labelled(self) -> Self {
        Self { is_labelled: true, ..self }
    }

    pub fn has_title(&self) -> bool {
        !self.notes.is_empty()
    }

    /// Whether the last title surely names columns, so that a row must follow.
    pub fn has_header(&self) -> bool {
        self.header.as_ref().is_some_and(|header| header.corner != Corner::Prose)
    }

    /// Whether there is a header that lines up with the columns.
    pub(super) fn is_headed(&self) -> bool {
        self.header.as_ref().is_some_and(|header| !header.columns.is_empty())
    }

    /// A grid that ends too soon may have lost its first row as a title.
    pub(super) fn explain(&self, error: ReadError) -> ReadError {
        match self.notes.last().filter(|_| error.column().is_none()) {
            Some(title) => error.adding(title),
            None => error,
        }
    }

    /// Skips all that precedes a grid, which must follow.
    pub fn of_grid<R: Read>(lines: &mut Lines<R>, dialect: Dialect) -> Result<Self, ReadError> {
        let mut above = Self::new(dialect);
        above.skip_spacing(lines, false)?;
        while above.skip_title(lines)? {
            above.skip_spacing(lines, false)?;
        }
        let empty = "expected a grid, but the rest of the input is empty";
        lines.peek(|_| above)?.ok_or_else(|| lines.ended(empty))
    }

    /// Skips comments and rules.
    pub fn skip_asides<R: Read>(&mut self, lines: &mut Lines<R>) -> Result<(), ReadError> {
        let dialect = self.dialect;
        while let Some(line) = lines.next_or_comment()? {
            let (number, is_comment) = (line.number, line.is_only_comment());
            // Under a header, one dash for each column is enough.
            let underlines = could_be_markdown_rule(&line)
                && self
                    .header
                    .as_ref()
                    .is_some_and(|it| it.text.contains('|') && !self.has_underline);
            let (is_rule, outer) = (line.is_rule() || underlines, shows_outer_walls(&line));
            let may_be_blanks = dialect.packs && !underlines && !Style::Packed.sees_rule(&line);
            let width = hashes::width_as_row(&line, &dialect);
            lines.put_back();
            if width.is_some() && self.row_below.0 <= number {
                self.row_below = hashes::row_below(lines, &dialect)?;
            }
            if width == Some(self.row_below.1) {
                hashes::keep(lines, number)?;
                continue;
            }
            if !is_comment && (!is_rule || (may_be_blanks && self.starts_packed_rows(lines)?)) {
                break;
            }
            self.outer = outer.filter(|_| is_rule).or(self.outer);
            self.is_introduced |= is_comment || outer.is_some();
            self.has_underline |= is_rule && self.header.is_some();
            lines.next_or_comment()?;
        }
        Ok(())
    }

    /// Whether the dashes on the next line are a row of blanks, as the next other line is packed.
    fn starts_packed_rows<R: Read>(&self, lines: &mut Lines<R>) -> Result<bool, ReadError> {
        lines.ahead(|lines| {
            for _ in 0..MAX_GAP {
                if let Some(line) = lines.next()?.filter(|line| !line.is_rule()) {
                    return Ok(Style::of(&line, &self.dialect, None) == Style::Packed);
                }
            }
            Ok(true)
        })
    }

    /// Skips asides, and rows of only separators that cannot be the first rows of a grid.
    /// `is_optional` says that there need be no grid, so that a sheet may end with such rows.
    pub fn skip_spacing<R: Read>(
        &mut self,
        lines: &mut Lines<R>,
        is_optional: bool,
    ) -> Result<(), ReadError> {
        loop {
            self.skip_asides(lines)?;
            match lines.ahead(|lines| self.spare_rows(lines, is_optional))? {
                0 => return Ok(()),
                spare => (0..spare).try_for_each(|_| lines.next().map(drop))?,
            }
        }
    }

    fn spare_rows<R: Read>(
        &self,
        lines: &mut Lines<R>,
        is_optional: bool,
    ) -> Result<usize, ReadError> {
        let Some(first) = lines.next()?.filter(Line::is_only_separators) else { return Ok(0) };
        let (first, mut empty) = (Outline::of(&first, Style::Plain, &self.dialect), 1);
        while empty < MAX_GAP
            && let Some(line) = lines.next()?
        {
            let is_like_row = line.separator == first.separator && is_row(&line, &self.dialect);
            match self.dialect.extent {
                _ if line.is_only_separators() => empty += 1,
                _ if !is_like_row => return Ok(empty),
                Extent::Square { most, .. } => {
                    let cells = Outline::of(&line, Style::Plain, &self.dialect).cells;
                    return Ok(if cells == first.cells {
                        empty.saturating_sub(most)
                    } else {
                        empty
                    });
                }
                _ => return Ok(0),
            }
        }
        // Only empty rows are left: padding, or else the one grid, which is all blank.
        Ok(match self.dialect.extent {
            Extent::Square { least, .. }
                if is_optional || !(least..=empty).contains(&first.cells) =>
            {
                empty
            }
            _ => 0,
        })
    }

    /// Skips the next line if it is a title or a header of words, and says whether it did.
    pub fn skip_title<R: Read>(&mut self, lines: &mut Lines<R>) -> Result<bool, ReadError> {
        let (dialect, outer) = (self.dialect, self.outer_walls(lines)?);
        if self.skip_empty_header(lines)? {
            return Ok(true);
        }
        let suspect = |line: &Line| {
            let style = Style::of_words(line, &dialect, outer);
            (is_suspect(line, style, &dialect) && !lists::opens(line, &dialect))
                .then_some((style, line.separator))
        };
        let Some(Some((style, separator))) = lines.peek(suspect)? else { return Ok(false) };
        let below = lines.look_ahead(4, |line| {
            let style = Style::of(line, &dialect, outer);
            (!style.sees_rule(line)).then(|| (Outline::of(line, style, &dialect), style))
        })?;
        // A line with commas is held against the next that has them too, and none against a lone word.
        let is_other = |(row, style): &(Outline, Style)| {
            let is_word = row.first.is_stray() && (row.cells == 1 || *style == Style::Packed);
            (separator != Separator::Space && row.separator != separator, is_word)
        };
        let Some((below, style_below)) = below.into_iter().skip(1).flatten().min_by_key(is_other)
        else {
            return Ok(false);
        };
        // Between walls that part cells, `Week 1` is one heading.
        let style = match (style, style_below) {
            (Style::Boxed, Style::Ruled { .. }) => style_below,
            _ => style,
        };
        // Without a rule, bars that could be strokes are no frame.
        let style_below =
            if outer.is_none() && dialect.has_strokes() { Style::Plain } else { style_below };
        let line = lines.next()?.expect("the line was seen");
        if self.notes.len() < MAX_TITLES
            && is_title((&line, style), (&below, style_below), self.header.as_ref(), &dialect)
        {
            return self.take(&line, style, below.cells).map(|()| true);
        }
        lines.put_back();
        Ok(false)
    }

    /// Markdown needs a header, so a table without one starts with empty cells and a rule.
    fn skip_empty_header<R: Read>(&mut self, lines: &mut Lines<R>) -> Result<bool, ReadError> {
        let (style, dialect) = (Style::Ruled { outer: true }, &self.dialect);
        let is_barred = |line: &Line, others: &[u8]| {
            line.text.contains(&b'|')
                && line.text.iter().all(|byte| *byte == b'|' || others.contains(byte))
        };
        let width =
            |line: &Line| is_barred(line, b" ").then(|| Outline::of(line, style, dialect).cells);
        let Some(Some(width @ ..=MAX_WORDS)) = lines.peek(width)? else { return Ok(false) };
        let ahead = lines.look_ahead(width.max(2) + 2, |line| {
            let is_row = line.text.contains(&b'|') && !line.is_rule();
            let is_underline = line.text.contains(&b'-') && is_barred(line, b" -:");
            (is_underline, is_row.then(|| Outline::of(line, style, dialect).at(0)))
        })?;
        let column = Vec::from_iter(ahead.iter().skip(2).map_while(|&(_, first)| first));
        let has_names =
            column.iter().all(|it| it.could_be_name()) || counting(column.clone()) + 1 >= width;
        // A square that is a row short without it starts with blanks, and so does a lattice.
        let rows = match dialect.extent {
            Extent::Square { .. } => width.saturating_sub(has_names.into()),
            _ => 1 + usize::from(self.outer.is_some() && ahead.len() > 3),
        };
        let is_header = column.len() >= rows.max(1) && ahead[1].0;
        if is_header {
            (self.outer, self.is_introduced) = (Some(true), true);
            (0..2).try_for_each(|_| lines.next().map(drop))?;
        }
        Ok(is_header)
    }

    /// Records a title, or the header of rows of this width.
    pub(super) fn take(
        &mut self,
        line: &Line,
        style: Style,
        width: usize,
    ) -> Result<(), ReadError> {
        let header = Header::of(line, style, &self.dialect, width)?;
        self.header = header.or(self.header.take().filter(|header| header.reaches(width)));
        self.is_introduced = true;
        self.notes.push(Note::new(line.number, format!("skipped the title {}", line.quoted())));
        Ok(())
    }

    /// Notes the header and the line on which the rows' names start, and says whether there is a header.
    pub(super) fn note_headings(&mut self, names: Option<u64>) -> bool {
        let column = "the first column, which names the rows";
        let header = self.header.take().filter(|it| it.corner != Corner::Prose || names.is_some());
        if let Some(Header { line, text, .. }) = &header {
            let and_names = names.map_or(String::new(), |_| format!(" and {column}"));
            self.notes.retain(|title| title.line() != *line);
            self.notes.push(Note::new(*line, format!("skipped the header {text}{and_names}")));
        } else if let Some(line) = names {
            self.notes.push(Note::new(line, format!("skipped {column}")));
        }
        header.is_some()
    }

    /// Whether the rule above the next line, or else below it, has walls at its ends.
    pub(super) fn outer_walls<R: Read>(
        &self,
        lines: &mut Lines<R>,
    ) -> Result<Option<bool>, ReadError> {
        let may_have_walls = |line: &Line| line.text.contains(&b'|') || !line.text.is_ascii();
        if self.outer.is_some() || lines.peek(may_have_walls)? != Some(true) {
            return Ok(self.outer);
        }
        let rules = lines.look_ahead(2, |line| line.is_rule().then(|| shows_outer_walls(line)))?;
        Ok(rules.get(1).copied().flatten().flatten())
    }
}
