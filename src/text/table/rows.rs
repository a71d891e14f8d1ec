//! Reads the cells of a grid whose place is known.

use std::io::Read;
use std::ops::Range;

use super::family::{Extent, Family};
use super::filler::Filler;
use super::outline::{Column, Outline};
use super::style::Style;
use super::survey::Survey;
use super::word::Word;
use crate::text::ReadError;
use crate::text::line::{Line, Separator};
use crate::text::lines::Lines;

const ONLY_A_NAME: &str = "this row has only a name; if it is a heading or a footnote, remove it, \
                           and otherwise write its unknowns as `x`";
const ONLY_MARKS: &str = "this row has neither a name nor a number; if it holds units, remove it, \
                          and otherwise name it";

/// Where a grid lies among the rows of a survey.
pub struct Area {
    pub rows: Range<usize>,
    pub columns: Vec<Column>,
}

pub fn read<R: Read, F: Family>(
    lines: &mut Lines<R>,
    survey: &Survey,
    area: &Area,
    filler: &mut Filler<F>,
) -> Result<(), ReadError> {
    let rows = &survey.rows[area.rows.clone()];
    let has_names = area.columns.contains(&Column::Names);
    // A square that lacks rows takes the line that ended its survey, which shows the fault.
    let misfit = survey.misfit.iter().filter(|_| area.rows.end == survey.rows.len());
    for row in rows.iter().chain(misfit).filter(|row| !(row.is_empty() && has_names)) {
        if !filler.is_full() {
            read_row(&lines.skip_to(row.line)?, row, survey, area, filler)?;
        }
    }
    let is_square = matches!(filler.extent, Extent::Square { .. });
    if filler.lack().is_some() {
        let is_marked = rows.first().is_some_and(|row| row.separator != Separator::Space);
        let error = filler.ended(lines);
        return Err(match is_marked && filler.height + 1 == filler.width {
            true => error.adding("a separator at the end of a row adds a blank"),
            false => error,
        });
    }
    match survey.last_line > lines.taken() {
        _ if is_square => Ok(()),
        _ if survey.is_cut => Err(lines.ended("this grid has too many cells")),
        true => lines.skip_to(survey.last_line).map(drop),
        false => Ok(()),
    }
}

fn read_row<F: Family>(
    line: &Line,
    row: &Outline,
    survey: &Survey,
    area: &Area,
    filler: &mut Filler<F>,
) -> Result<(), ReadError> {
    let (style, end) = (survey.style, line.span().end);
    if let Some(what) = style.lacked_by(line) {
        let first = survey.rows[0].line;
        return Err(line.expected(line.span(), format_args!("{what}, as on line {first}")));
    }
    if (survey.is_packed() || row.cells != survey.width.max(2)) && line.has_open_quote() {
        return Err(line.error(line.span(), "a quote is not closed; keep each row on one line"));
    }
    if let Some(names) = area.columns.iter().take(row.used).position(|&it| it == Column::Names) {
        let is_nameless = matches!(row.at(names), Word::Empty | Word::Blank);
        if is_nameless && !line.text.iter().any(u8::is_ascii_digit) {
            return Err(line.error(line.span(), ONLY_MARKS));
        } else if survey.is_table && !is_nameless && row.filled == 1 {
            return Err(line.error(line.span(), ONLY_A_NAME));
        }
    }
    // Where blanks are empty cells, one too many may lie anywhere in the row. A square would then
    // be left without a solution, but another grid would be misread.
    let may_be_shifted = style.has_walls()
        || !matches!(filler.extent, Extent::Square { .. }) && row.filled < survey.span().len();
    let is_spaced = style == Style::Plain && row.separator == Separator::Space;
    let mut columns = area.columns.iter();
    style
        .try_cells(line, |field| match (columns.next(), line.cell(field.clone())) {
            (Some(Column::Cells), _) => filler.add(line, field),
            (Some(Column::Names), name) => {
                filler.family.name_row(name);
                Ok(())
            }
            (Some(Column::Padding), []) => Ok(()),
            (None, []) if !may_be_shifted => Ok(()),
            _ => Err(filler.too_long(line, field)),
        })
        .map_err(|error| {
            match survey.is_table && row.first.is_stray() && row.has_stray && is_spaced {
                true => {
                    error.adding("if a name has several words, part the cells with commas or tabs")
                }
                false => error,
            }
        })?;
    // The corner of a table with totals may be left out.
    let is_last =
        || survey.rows.iter().rfind(|it| !it.is_empty()).is_some_and(|it| it.line == row.line);
    if survey.is_table && filler.lacks_one_cell() && is_last() {
        filler.add(line, end..end)?;
    }
    filler.end_row(line, line.span()).map_err(|error| match style {
        Style::Packed => error.adding("a row without separators is packed, one character a cell"),
        _ => error,
    })
}
