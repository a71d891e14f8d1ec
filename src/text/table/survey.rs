//! A look ahead at the rows of one grid, or of the next few boards.

use std::io::Read;
use std::ops::Range;

use super::above::Above;
use super::family::{Extent, Family};
use super::filler::Filler;
use super::outline::Outline;
use super::size::MAX_CELLS;
use super::style::Style;
use super::word::{Word, counting};
use super::{hashes, totals};
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::{Note, ReadError};

/// Where a board lies in a sheet is judged by the rows of so many.
const BOARDS_AHEAD: usize = 4;

#[derive(Default)]
pub struct Survey {
    pub style: Style,
    pub rows: Vec<Outline>,
    /// The cells of the first row that is not empty, and how many they are.
    pub opening: Vec<Word>,
    pub width: usize,
    /// For each column, whether it has a heading or a cell that is not empty.
    written: Vec<bool>,
    /// The line after a square's rows, if it is unlike them.
    pub misfit: Option<Outline>,
    /// Whether a rule lies below the first row and not the second, as below Markdown's header.
    pub is_underlined: bool,
    /// Whether more rows may follow.
    pub is_cut: bool,
    /// With any footnotes.
    pub last_line: u64,
    pub is_table: bool,
    pub footnote: Option<Note>,
}

impl Survey {
    pub fn of<R: Read, F: Family>(
        lines: &mut Lines<R>,
        above: &Above,
        filler: &Filler<F>,
    ) -> Result<Self, ReadError> {
        let (dialect, outer) = (&above.dialect, above.outer_walls(lines)?);
        let first = lines.peek(|line| (Style::of(line, dialect, outer), line.text.is_ascii()))?;
        let (style, is_ascii) = first.ok_or_else(|| filler.ended(lines))?;
        let mut in_style = |style| {
            let survey = lines.ahead(|lines| Self::in_style(lines, above, style))?;
            if survey.rows.is_empty() { Err(filler.ended(lines)) } else { Ok(survey) }
        };
        if !(style.has_walls() && is_ascii && dialect.has_strokes()) {
            let survey = in_style(style)?;
            return if survey.is_table { survey.without_footnotes(lines) } else { Ok(survey) };
        }
        // Bars are a frame if the rows within make squares, unless strokes go on below them or
        // leave only cells where the frame leaves words.
        for walls in [style, Style::Framed] {
            let framed = in_style(walls)?;
            let (rows, width) = (framed.paragraph(), framed.width);
            let is_square = rows % width.max(1) == 0 || rows + 1 == width && framed.has_labels();
            if rows >= 3 && width >= 3 && (is_square || rows == width + 1 && outer.is_some()) {
                let strokes = in_style(Style::Plain)?;
                let has_words = |it: &Self| it.rows.iter().any(|row| row.first.is_stray());
                let are_strokes = (strokes.paragraph() > rows && !framed.is_cut)
                    || (strokes.paragraph() == rows && has_words(&framed) && !has_words(&strokes));
                return Ok(if are_strokes && outer.is_none() { strokes } else { framed });
            }
        }
        in_style(if outer.is_some() { style } else { Style::Plain })
    }

    fn in_style<R: Read>(
        lines: &mut Lines<R>,
        above: &Above,
        style: Style,
    ) -> Result<Self, ReadError> {
        let dialect = &above.dialect;
        let mut survey = Self { style, is_table: dialect.is_table(), ..Self::default() };
        for &column in above.header.iter().flat_map(|header| &header.columns) {
            survey.mark(column);
        }
        let (mut previous, mut gap, mut rule, mut cells) = (lines.taken(), 0, None, 0);
        let (mut columns, mut has_opened) = (Vec::new(), false);
        while !survey.is_cut
            && let Some(line) = lines.next_or_comment()?
        {
            let (number, first) = (line.number, survey.rows.first());
            if first.is_some_and(|row| hashes::width_as_row(&line, dialect) == Some(row.cells)) {
                lines.put_back();
                hashes::keep(lines, number)?;
                continue;
            }
            gap = gap.max(u8::try_from(number - previous - 1).unwrap_or(u8::MAX));
            previous = number;
            // Such as a tab that an editor left between rows with spaces.
            let is_stray = first.is_some_and(|row| row.separator != line.separator);
            if style.sees_rule(&line) {
                if survey.rows.len() <= 2 {
                    survey.is_underlined = survey.rows.len() == 1;
                }
                let is_below_word = matches!(survey.rows[..], [only] if only.first.is_stray());
                let may_go_on = style.has_walls() || survey.is_table || is_below_word;
                rule = rule.or((!may_go_on).then_some(number));
                continue;
            } else if line.is_only_comment() || (is_stray && line.is_only_separators()) {
                continue;
            }
            columns.clear();
            let mut row = Outline::marking(&line, style, dialect, |column| columns.push(column));
            row.gap = std::mem::take(&mut gap);
            if survey.is_parted_from(&row, above) {
                break;
            } else if dialect.is_square() && (rule.is_some() || survey.is_misfit(&row, &line)) {
                survey.misfit = Some(row);
                break;
            } else if let Some(rule) = rule {
                let what = format_args!("the end of the grid, after the rule on line {rule}");
                return Err(line.expected(line.span(), what));
            }
            if !has_opened {
                has_opened = !row.is_empty();
                (survey.opening, survey.width) = (Word::all(&line, style, dialect), row.cells);
            }
            columns.iter().for_each(|&column| survey.mark(column));
            survey.rows.push(row);
            survey.last_line = number;
            cells += row.cells.max(2);
            survey.is_cut = cells > 2 * MAX_CELLS || survey.has_seen_enough(above);
        }
        Ok(survey)
    }

    #[inline]
    fn mark(&mut self, column: usize) {
        self.written.resize(self.written.len().max(column + 1), false);
        self.written[column] = true;
    }

    /// Whether a row cannot belong to the same square as those so far.
    fn is_misfit(&self, row: &Outline, line: &Line) -> bool {
        let fits = match self.style.has_walls() {
            true => row.cells == self.width,
            false => row.used <= self.width && row.cells >= self.span().end,
        };
        !self.opening.is_empty() && (!fits || row.has_stray || self.style.lacked_by(line).is_some())
    }

    pub fn is_packed(&self) -> bool {
        self.style == Style::Packed
    }

    /// That of the first row that is not empty.
    pub fn first_line(&self) -> u64 {
        self.filled().next().unwrap_or(&self.rows[0]).line
    }

    /// The empty lines that stand between all rows.
    pub fn spacing(&self) -> u8 {
        self.rows.get(1).map_or(0, |second| second.gap)
    }

    /// Whether empty lines end the grid above this row.
    fn is_parted_from(&self, row: &Outline, above: &Above) -> bool {
        let rows = self.rows.len();
        let height = above.size.map(|size| size.height).or(above.dialect.shape.map(|it| it.0));
        let is_apart = row.gap > self.spacing() && (rows > 1 || height == Some(1));
        match above.dialect.extent {
            Extent::Paragraph => is_apart && rows >= height.unwrap_or(1),
            Extent::Totals | Extent::Counts => false,
            Extent::Square { least, .. } => {
                is_apart && rows >= (self.span().len().max(1) - 1).max(least)
            }
        }
    }

    /// Looking further than a board needs could keep its answer waiting for the next.
    fn has_seen_enough(&self, above: &Above) -> bool {
        let Extent::Square { most, .. } = above.dialect.extent else { return false };
        let gap = self.rows.iter().take_while(|row| row.is_empty()).count();
        let is_square =
            gap == 0 && self.rows.len() == self.width && self.span().len() == self.width;
        let has_bars =
            self.style.has_walls() || matches!(self.opening[..], [Word::Value, .., Word::Value]);
        let may_be_header = self.opening.len() == self.width.max(1)
            && !self.opening[1..].iter().any(|it| matches!(it, Word::Blank | Word::Empty));
        (is_square && !has_bars && !may_be_header)
            || self.rows.len() >= gap.min(2 * most) + BOARDS_AHEAD * self.width.clamp(1, most + 1)
    }

    /// The rows that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &Outline> {
        self.rows.iter().filter(|row| !row.is_empty())
    }

    /// How many rows lie above the first empty line that is no spacing.
    pub fn paragraph(&self) -> usize {
        let is_close = |row: &&Outline| row.gap <= self.spacing();
        self.rows.len().min(1) + self.rows.iter().skip(1).take_while(is_close).count()
    }

    pub fn is_written(&self, column: usize) -> bool {
        self.written.get(column) == Some(&true)
    }

    /// The columns from the first that is not empty to the last.
    pub fn span(&self) -> Range<usize> {
        let end = self.written.len().min(self.width);
        self.written[..end].iter().take_while(|&&is_written| !is_written).count()..end
    }

    /// The first column that is not empty, in the rows that are not.
    pub fn column(&self) -> impl Iterator<Item = Word> {
        let start = self.span().start;
        self.filled().map(move |row| row.at(start))
    }

    fn has_labels(&self) -> bool {
        self.column().all(Word::could_be_name) || self.numbered_side().is_some()
    }

    /// The side of the square beside the first column, if that counts its rows and no others.
    pub fn numbered_side(&self) -> Option<usize> {
        let (side, start) = (counting(self.column()), self.span().start);
        let last = self.filled().nth(side.checked_sub(1)?)?;
        let next = self.rows.iter().find(|row| row.line > last.line);
        let has_ended = next.is_none_or(|row| row.is_empty() || counting([row.at(start)]) == 1);
        let is_within = self.filled().take(side).all(|row| row.used <= start + 1 + side);
        (side >= 3 && start + side < self.width && is_within && has_ended).then_some(side)
    }

    /// Sets the footnotes of a table apart from its rows.
    fn without_footnotes<R: Read>(mut self, lines: &mut Lines<R>) -> Result<Self, ReadError> {
        let end = totals::end(&self.rows);
        if let Some(first) = self.rows[end..].iter().find(|row| !row.is_empty()) {
            let text = lines.ahead(|lines| lines.skip_to(first.line).map(|line| line.quoted()))?;
            self.footnote = Some(Note::new(first.line, format!("skipped the footnote {text}")));
        }
        self.rows.truncate(end);
        Ok(self)
    }
}
