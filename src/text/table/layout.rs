//! The places where a grid could lie in the coming lines.
//!
//! ```text
//!  ,A,B,C,,     the header, which `Above` has skipped
//!  ,,,,,        a gap
//! 1,7,,5,,      a label, the grid's width, and padding
//! 2,,8,,,
//! ```

use std::io::Read;

use super::above::{Above, MAX_GAP};
use super::family::Extent;
use super::header::Corner;
use super::outline::Outline;
use super::style::{Style, could_be_markdown_rule};
use crate::text::ReadError;
use crate::text::lines::Lines;

/// The first rows that hold a cell bound the margin and the padding.
const SAMPLE: usize = 3;
/// These bound the work on a sheet that is nearly empty.
const MAX_RANK: usize = 5;
const MAX_LAYOUTS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub style: Style,
    /// The empty rows before the grid.
    pub gap: usize,
    /// The empty columns before it.
    pub margin: usize,
    pub labels: Labels,
    pub width: usize,
    /// The empty columns after it.
    pub padding: usize,
    pub support: Support,
    /// The first line, with the gap.
    pub line: u64,
}

impl Layout {
    /// How many cells of a row come before the grid.
    pub fn start(&self) -> usize {
        self.margin + usize::from(self.labels != Labels::None)
    }

    /// How many cells a row has in all.
    pub fn cells(&self) -> usize {
        self.start() + self.width + self.padding
    }
}

/// What a column before the grid holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    None,
    CountingFrom(u64),
    Words,
    Any,
}

/// What speaks for a layout before its rows are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    /// The text has a plainer reading, if that fits.
    Unusual,
    Open,
    /// A header or a rule says so.
    Stated,
}

/// The first lines in one style.
struct Start {
    style: Style,
    line: u64,
    empty_rows: usize,
    /// The first row that is not empty, if there is one.
    first: Outline,
    margin: usize,
    used: usize,
    /// The rows that the empty header of a Markdown table takes, with a rule that looks like a row.
    empty_header: usize,
}

/// Every layout that the first lines allow, the plainest first. It is empty at the end of the
/// input.
pub fn candidates<R: Read>(lines: &mut Lines<R>, above: &Above) -> Result<Vec<Layout>, ReadError> {
    let outer = above.outer_walls(lines)?;
    let styles = lines.peek(|line| match Style::of(line, &above.dialect, outer) {
        Style::Plain => vec![Style::Plain],
        walled if !above.dialect.has_strokes() || !line.text.is_ascii() => vec![walled],
        walled if outer.is_some() => vec![walled, Style::Framed, Style::Plain],
        walled => vec![Style::Plain, Style::Framed, walled],
    })?;
    let mut layouts = Vec::new();
    for style in styles.into_iter().flatten() {
        let start = lines.ahead(|lines| Start::of(lines, style, above))?;
        layouts.extend(start.iter().flat_map(|start| start.layouts(above)));
    }
    Ok(layouts)
}

impl Start {
    fn of<R: Read>(
        lines: &mut Lines<R>,
        style: Style,
        above: &Above,
    ) -> Result<Option<Self>, ReadError> {
        let Some(line) = lines.next()? else { return Ok(None) };
        let first = Outline::of(&line, style);
        let (margin, used) = (first.margin, first.used);
        let empty_rows = usize::from(first.is_empty());
        let line = first.line;
        let mut start = Self { style, line, empty_rows, first, margin, used, empty_header: 0 };
        let mut rows = 1;
        while (start.first.is_empty() && rows < MAX_GAP && !above.is_labelled)
            || (rows < SAMPLE && (start.margin > 0 || start.used < first.cells))
        {
            let Some(line) = lines.next()? else { break };
            let is_rule = style.sees_rule(&line);
            let may_head = (rows, start.empty_rows, start.empty_header) == (1, 1, 0)
                && style.has_walls()
                && above.outer.is_none()
                && !above.has_header();
            if may_head && (is_rule || could_be_markdown_rule(&line)) {
                start.empty_header = 1 + usize::from(!is_rule);
                continue;
            }
            if is_rule {
                continue;
            }
            let row = Outline::of(&line, style);
            if row.is_stray_beside(&first) {
                continue;
            }
            if row.cells != first.cells {
                break;
            }
            if start.first.is_empty() {
                start.empty_rows += usize::from(row.is_empty());
                start.first = row;
            }
            (start.margin, start.used) = (start.margin.min(row.margin), start.used.max(row.used));
            rows += 1;
        }
        Ok(Some(start))
    }

    /// The least trimmed come first.
    fn layouts(&self, above: &Above) -> Vec<Layout> {
        let (style, line) = (self.style, self.line);
        let mut layouts = Vec::new();
        for (labels, for_labels) in self.labels(above) {
            let columns = self.first.cells - usize::from(labels != Labels::None);
            for (gap_rank, (gap, for_gap)) in self.gaps(above, labels).into_iter().enumerate() {
                let support = if for_labels == Support::Unusual {
                    for_labels
                } else {
                    for_labels.max(for_gap)
                };
                for (rank, margin, padding) in self.edges(above, labels) {
                    let width = columns.saturating_sub(margin + padding);
                    let layout =
                        Layout { style, gap, margin, labels, width, padding, support, line };
                    layouts.push((gap_rank + rank, layout));
                }
            }
        }
        layouts.sort_by_key(|&(rank, _)| rank);
        layouts.into_iter().take(MAX_LAYOUTS).map(|(_, layout)| layout).collect()
    }

    /// How many empty columns could be a margin and padding, each pair after its rank.
    fn edges(&self, above: &Above, labels: Labels) -> Vec<(usize, usize, usize)> {
        let padding = self.first.cells - self.used;
        let margin = if labels == Labels::None { self.margin } else { 0 };
        match above.dialect.extent {
            _ if self.first.is_empty() => vec![(0, 0, 0)],
            // Only a square tells which of its empty columns belong to it.
            Extent::Rest => {
                likeliest(padding).take(2).map(|(rank, padding)| (rank, 0, padding)).collect()
            }
            Extent::Square { .. } => likeliest(margin)
                .flat_map(|(first, margin)| {
                    likeliest(padding)
                        .map(move |(second, padding)| (first + second, margin, padding))
                })
                .collect(),
        }
    }

    /// How many of the empty rows could be a gap.
    fn gaps(&self, above: &Above, labels: Labels) -> Vec<(usize, Support)> {
        let (empty, open) = (self.empty_rows, Support::Open);
        let is_titled =
            above.has_title() && self.corner(above).is_none_or(|it| it == Corner::Prose);
        match above.dialect.extent {
            Extent::Rest if self.empty_header > 0 => vec![(self.empty_header, Support::Stated)],
            _ if self.empty_header > 0 => vec![(self.empty_header, open), (0, open)],
            _ if empty == 0 || self.first.is_empty() || above.is_labelled => vec![(0, open)],
            _ if labels != Labels::None => vec![(empty, open)],
            Extent::Square { .. } => likeliest(empty).map(|(_, gap)| (gap, open)).collect(),
            Extent::Rest if is_titled && self.style == Style::Plain => {
                vec![(empty, open), (0, open)]
            }
            Extent::Rest => vec![(0, open)],
        }
    }

    /// What the header says of the first column, if it has a heading for each.
    fn corner(&self, above: &Above) -> Option<Corner> {
        let (header, Outline { cells, .. }) = (above.header.as_ref()?, self.first);
        match header.corner {
            Corner::InSeries if (header.headings + 1, header.padding) == (cells, 0) => {
                Some(Corner::Apart)
            }
            _ if !(self.used..=cells).contains(&header.headings) => None,
            // A title in the second column is no header.
            Corner::Vacant
                if header.headings < 3 || (header.headings < cells && !header.is_certain) =>
            {
                Some(Corner::Apart)
            }
            corner => Some(corner),
        }
    }

    fn labels(&self, above: &Above) -> Vec<(Labels, Support)> {
        let numbers = self.first.numbers[0].filter(|&first| first <= 1).map(Labels::CountingFrom);
        let either = numbers.or(self.first.starts_with_letter.then_some(Labels::Words));
        let none = Some((Labels::None, Support::Open));
        let with = |labels: Option<Labels>, support| labels.map(|labels| (labels, support));
        let choices = match self.corner(above) {
            _ if self.style == Style::Packed || self.first.cells < 2 => [none, None],
            _ if above.has_row_names() => [with(Some(Labels::Any), Support::Stated), None],
            Some(Corner::Vacant) => {
                let is_square = above.dialect.extent != Extent::Rest;
                [
                    with(Some(Labels::Any), Support::Stated),
                    with(is_square.then_some(Labels::None), Support::Unusual),
                ]
            }
            Some(Corner::OverNumbers) => [with(either, Support::Stated).or(none), None],
            Some(Corner::Apart) => [with(either, Support::Stated), none],
            Some(Corner::Word) => [with(either, Support::Open), none],
            None if above.dialect.extent == Extent::Rest => [none, None],
            Some(Corner::InSeries | Corner::Prose) | None => {
                [none, with(numbers, Support::Unusual)]
            }
        };
        choices.into_iter().flatten().collect()
    }
}

/// How many of `most` empty lines could lie outside a grid, each after its rank: all or nothing is
/// likeliest, so they go 0, `most`, 1, `most - 1`.
fn likeliest(most: usize) -> impl Iterator<Item = (usize, usize)> {
    let lines = move |rank: usize| if rank.is_multiple_of(2) { rank / 2 } else { most - rank / 2 };
    (0..=most.min(MAX_RANK)).map(lines).enumerate()
}
