//! Reads the rows of a grid in one layout.

use std::io::Read;
use std::ops::Range;

use super::above::Above;
use super::family::{Extent, Family};
use super::filler::Filler;
use super::hashes::Hashes;
use super::layout::{Labels, Layout};
use super::outline::Outline;
use super::style::Style;
use crate::text::ReadError;
use crate::text::line::{Line, Separator};
use crate::text::lines::Lines;
use crate::text::numbers::whole;

const ONLY_A_NAME: &str = "this row has only a name; if it is a heading or a footnote, start it \
                           with `#`, and otherwise write its unknowns as `x`";

const ONLY_MARKS: &str = "this row has neither a name nor a number; if it holds units, remove it, \
                          and otherwise name it";

/// How far the rows were read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Whole,
    Limit,
}

/// Fills the grid, or its first `max_rows` rows.
pub fn read<R: Read, F: Family>(
    lines: &mut Lines<R>,
    above: &Above,
    layout: &Layout,
    filler: &mut Filler<F>,
    hashes: &mut Hashes,
    max_rows: usize,
) -> Result<Reach, ReadError> {
    let (mut gap, mut separator) = (layout.gap, None);
    while !filler.is_full() {
        let Some(line) = lines.next_or_comment()? else {
            let lacks_one = filler.shape.height + 1 == filler.shape.width;
            let may_be_padded = lacks_one && separator.is_some_and(|used| used != Separator::Space);
            return filler.expect_whole(lines).map(|()| Reach::Whole).map_err(|error| {
                if may_be_padded {
                    error.adding("a separator at the end of a row adds a blank")
                } else {
                    error
                }
            });
        };
        if hashes.doubts(&line, &above.dialect) {
            lines.put_back();
            hashes.judge(lines, &above.dialect, (filler.shape.height, layout.cells()))?;
            continue;
        }
        // Such as a tab that an editor left between rows with spaces.
        let is_stray =
            separator.is_some_and(|used| used != line.separator) && line.is_only_separators();
        let is_rule = layout.style.sees_rule(&line);
        let last_line = above.totals.as_ref().and_then(|survey| survey.last_line);
        let is_aside = last_line.is_some_and(|last| line.number > last)
            || (is_rule && (layout.style.has_walls() || above.totals.is_some()));
        if is_stray || line.is_only_comment() || is_aside {
            continue;
        }
        if above.has_row_names() && gap == 0 {
            let Outline { used, margin, .. } = Outline::of(&line, layout.style);
            match used {
                0 => continue,
                1 => return Err(line.error(line.span(), ONLY_A_NAME)),
                _ if margin > 0 && !line.text.iter().any(u8::is_ascii_digit) => {
                    return Err(line.error(line.span(), ONLY_MARKS));
                }
                _ => {}
            }
        }
        if is_rule && above.dialect.extent == Extent::Rest && filler.shape.height > 0 {
            let what = format!("the end of the grid, after the rule on line {}", line.number);
            return lines.expect_end(what).map(|()| Reach::Whole);
        }
        if filler.shape.height == max_rows {
            lines.put_back();
            return Ok(Reach::Limit);
        }
        separator.get_or_insert(line.separator);
        if let Some(left) = gap.checked_sub(1) {
            gap = left;
            continue;
        }
        read_cells(&line, layout, above.dialect.extent, filler)?;
        // The corner of a table with totals may be left out.
        let lacks_corner = above.totals.is_some() && filler.lacks_one_cell();
        let short = lacks_corner.then(|| filler.misfit(&line, line.span())).flatten();
        if lacks_corner {
            filler.add(&line, line.span().end..line.span().end)?;
        }
        filler.end_row(&line, line.span()).map_err(|error| match layout.style {
            Style::Packed => {
                error.adding("a row without separators is packed, one character a cell")
            }
            _ => error,
        })?;
        if let Some(error) = short {
            return lines.expect_end("the end").map(|()| Reach::Whole).map_err(|_| error);
        }
    }
    Ok(Reach::Whole)
}

fn read_cells<F: Family>(
    line: &Line,
    layout: &Layout,
    extent: Extent,
    filler: &mut Filler<F>,
) -> Result<(), ReadError> {
    if let Some(what) = layout.style.lacked_by(line) {
        return Err(line.expected(line.span(), format_args!("{what}, as on line {}", layout.line)));
    }
    let start = layout.start();
    let (end, row) = (start + layout.width, filler.shape.height);
    let mut index = 0;
    layout.style.try_cells(line, |field| {
        index += 1;
        if index <= start {
            return expect_label(line, field, layout.labels, row);
        }
        if index <= end {
            return filler.add(line, field);
        }
        // Where blanks are empty cells, one too many may lie anywhere in the row. A square would
        // then be left without a solution, but another grid would be misread.
        let may_be_shifted =
            index > end + layout.padding && extent == Extent::Rest && filler.shape.has_holes;
        match line.cell(field.clone()) {
            [] if !may_be_shifted => Ok(()),
            _ => Err(filler.too_long(line, field)),
        }
    })
}

fn expect_label(
    line: &Line,
    field: Range<usize>,
    labels: Labels,
    row: usize,
) -> Result<(), ReadError> {
    let cell = line.cell(field.clone());
    match labels {
        Labels::None if !cell.is_empty() => Err(line.expected(field, "an empty cell")),
        Labels::Words if !cell.first().is_some_and(u8::is_ascii_alphabetic) => {
            Err(line.expected(field, "the name of the row"))
        }
        Labels::CountingFrom(first) if whole(cell) != Some(first + row as u64) => {
            Err(line.expected(field, format_args!("the row number {}", first + row as u64)))
        }
        _ => Ok(()),
    }
}
