//! What stands above a grid: comments, rules, gaps, titles and a header.

use std::io::Read;

use super::family::{Dialect, Extent};
use super::hashes::Hashes;
use super::header::{Corner, Header};
use super::lists;
use super::outline::Outline;
use super::style::{Style, could_be_markdown_rule, shows_outer_walls};
use super::title::{Wording, is_row};
use super::totals::{self, Survey};
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::{Note, ReadError};

/// More lines of prose than this are no title, and are not worth keeping in memory.
const MAX_TITLES: usize = 20;
/// A longer run of empty rows is judged in pieces of this length.
pub const MAX_GAP: usize = 2000;

/// What has been skipped on the way to a grid.
#[derive(Clone, Debug)]
pub struct Above {
    pub(super) dialect: Dialect,
    /// One for each title.
    pub(super) notes: Vec<Note>,
    /// The last title or comment, if it could be a header.
    pub(super) header: Option<Header>,
    /// Whether the last rule had walls at its ends.
    pub(super) outer: Option<bool>,
    pub(super) hashes: Hashes,
    /// Whether a label has said that the grid starts here, so that no row is a gap.
    pub(super) is_labelled: bool,
    /// For a table with totals.
    pub(super) totals: Option<Survey>,
}

impl Above {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            notes: Vec::new(),
            header: None,
            outer: None,
            hashes: Hashes::default(),
            is_labelled: false,
            totals: None,
        }
    }

    /// For a table with totals, which takes all the coming lines.
    pub fn with_totals<R: Read>(dialect: Dialect, lines: &mut Lines<R>) -> Result<Self, ReadError> {
        Ok(Self { totals: Some(Survey::of(lines, &dialect)?), ..Self::new(dialect) })
    }

    pub(super) fn has_row_names(&self) -> bool {
        self.totals.as_ref().is_some_and(|survey| survey.has_row_names)
    }

    pub fn labelled(dialect: Dialect) -> Self {
        Self { is_labelled: true, ..Self::new(dialect) }
    }

    pub fn has_title(&self) -> bool {
        !self.notes.is_empty()
    }

    /// Whether the last title names columns, so that a row must follow.
    pub fn has_header(&self) -> bool {
        self.header.as_ref().is_some_and(|header| header.corner != Corner::Prose)
    }

    /// A grid that ends too soon may have lost its first row as a title.
    pub(super) fn explain(&self, error: ReadError) -> ReadError {
        match self.notes.last().filter(|_| error.column().is_none()) {
            Some(title) => {
                error.adding(format_args!("line {} was skipped as a title", title.line()))
            }
            None => error,
        }
    }

    /// The notes on the titles, where something other than a grid follows them.
    pub fn into_notes(self) -> Vec<Note> {
        self.notes
    }

    /// Skips all that precedes the one grid of an input.
    pub fn skip_to_grid<R: Read>(&mut self, lines: &mut Lines<R>) -> Result<(), ReadError> {
        self.skip_spacing(lines, false)?;
        while self.skip_title(lines)? {
            self.skip_spacing(lines, false)?;
        }
        lines.peek(|_| ())?.ok_or_else(|| lines.ended("expected a grid, but the input is empty"))
    }

    /// Skips comments and rules.
    pub fn skip_asides<R: Read>(&mut self, lines: &mut Lines<R>) -> Result<(), ReadError> {
        let dialect = self.dialect;
        while let Some(line) = lines.next_or_comment()? {
            if self.hashes.doubts(&line, &dialect) {
                lines.put_back();
                self.hashes.judge(lines, &dialect, (0, 0))?;
            } else if line.is_only_comment() {
                let header = line.with_comment(|whole| Header::of_comment(whole, &dialect));
                self.header = header.or(self.header.take());
            } else if line.is_rule() || self.is_markdown_rule(&line) {
                let outer = shows_outer_walls(&line);
                if dialect.packs && !self.is_markdown_rule(&line) && !Style::Packed.sees_rule(&line)
                {
                    lines.put_back();
                    if self.starts_packed_rows(lines)? {
                        break;
                    }
                    lines.next()?;
                }
                self.outer = outer.or(self.outer);
            } else {
                lines.put_back();
                break;
            }
        }
        Ok(())
    }

    /// Under a header, one dash for each column is enough.
    fn is_markdown_rule(&self, line: &Line) -> bool {
        let has_bars =
            |header: &Header| header.text.contains('|') && header.line + 1 == line.number;
        could_be_markdown_rule(line) && self.header.as_ref().is_some_and(has_bars)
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
        let (first, mut empty, mut strays) = (Outline::of(&first, Style::Plain), 1, 0);
        while empty + strays < MAX_GAP
            && let Some(line) = lines.next()?
        {
            let outline = Outline::of(&line, Style::Plain);
            let is_like_row = outline.separator == first.separator && is_row(&line, &self.dialect);
            match self.dialect.extent {
                _ if outline.is_stray_beside(&first) => strays += 1,
                _ if !is_like_row => return Ok(empty),
                // It may be a row with a separator too many, which must not be lost.
                Extent::Rest if outline.cells != first.cells && !self.has_title() => return Ok(0),
                _ if outline.cells != first.cells => return Ok(empty),
                _ if outline.is_empty() => empty += 1,
                Extent::Square { .. } => return Ok(if empty > first.cells { empty } else { 0 }),
                Extent::Rest => return Ok(0),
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

    /// Skips the next line if it is a title or a header, and says whether it did.
    pub fn skip_title<R: Read>(&mut self, lines: &mut Lines<R>) -> Result<bool, ReadError> {
        let (dialect, outer) = (&self.dialect, self.outer_walls(lines)?);
        let Some(Some(mut title)) = lines.peek(|line| self.suspect(line, outer))? else {
            return Ok(false);
        };
        let below = lines.look_ahead(3, |below| {
            let style = Style::of_words(below, dialect, outer);
            // A title may be underlined, but a frame says nothing about it.
            let is_telling = !below.is_rule() || shows_outer_walls(below).is_none();
            (
                is_telling.then(|| title.wording.is_title(below, dialect)),
                (!below.is_rule()).then(|| (style, Outline::of(below, style))),
            )
        })?;
        let Some(is_title) = below.iter().skip(1).find_map(|&(is_title, _)| is_title) else {
            return Ok(false);
        };
        if let Some((style, row)) = below.iter().skip(1).find_map(|&(_, row)| row) {
            let of_numbers = |line: &Line| Header::of_numbers(line, dialect, outer, style, &row);
            title.header = title.header.or(lines.peek(of_numbers)?.flatten());
        }
        if !is_title && !title.header.as_ref().is_some_and(|header| header.is_certain) {
            return Ok(false);
        }
        if self.totals.is_some()
            && title.header.as_ref().is_some_and(|it| it.corner != Corner::Prose)
        {
            let check = |line: &Line| {
                totals::expect_totals_last(line, Style::of_words(line, dialect, outer))
            };
            lines.peek(check)?.transpose()?;
        }
        self.notes.push(title.note);
        self.header = title.header;
        lines.next().map(|_| true)
    }

    /// What a line would be as a title, unless it is plainly none.
    fn suspect(&self, line: &Line, outer: Option<bool>) -> Option<Title> {
        let dialect = &self.dialect;
        let style = Style::of_words(line, dialect, outer);
        let (outline, wording) = (Outline::of(line, style), Wording::of(line, dialect));
        let header = match self.totals {
            _ if self.has_row_names() && totals::is_named_row(line, style, dialect) => return None,
            Some(_) => Header::of_totals(line, style, self.has_row_names()),
            None => None,
        };
        if header.is_none() && self.header.as_ref().is_some_and(|above| above.has_totals) {
            return None;
        }
        let header = header.or_else(|| Header::of_words(line, dialect, outer));
        let counts = outline.counts_from(0).or(outline.counts_from(1)).is_some();
        // Such as `Monday,,` under `,A,B`.
        let is_labelled_row = self.header.as_ref().is_some_and(|above| {
            above.corner == Corner::Vacant && above.headings == outline.cells.max(3)
        });
        let is_none = (wording == Wording::Row && header.is_none() && !counts)
            || is_labelled_row
            || self.notes.len() == MAX_TITLES
            || lists::opens(line, dialect);
        (!is_none).then(|| {
            let note = Note::new(line.number, format!("skipped the title {}", line.quoted()));
            Title { note, wording, header }
        })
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

struct Title {
    note: Note,
    wording: Wording,
    header: Option<Header>,
}
