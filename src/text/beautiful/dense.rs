//! Grids written out cell by cell.

use std::io::Read;
use std::ops::Range;

use super::literal;
use super::rows::{MAX_CELLS, Purpose, Rows, Shape, resembles_cells};
use crate::text::error::counted;
use crate::text::line::{Line, Separator};
use crate::text::lines::Lines;
use crate::text::numbers::unsigned;
use crate::text::{Form, Note, ReadError, title};

pub fn read<R: Read>(
    lines: &mut Lines<R>,
    purpose: Purpose,
    keep: impl FnMut(usize, usize, i64),
) -> Result<Shape, ReadError> {
    let mut rows = Rows::new(purpose, keep);
    loop {
        match lines.look_ahead(1, |line| line.text.trim_ascii_start().starts_with(b"{"))?[..] {
            [] => return Err(lines.ended("expected a grid, but the input is empty")),
            [true] => return literal::read(lines, &mut rows).map(|()| rows.shape),
            _ if title::skip(lines, resembles_cells, &mut rows.shape.notes)? => {}
            _ => break,
        }
    }
    let one_column = purpose == Purpose::Answer { one_column: true };
    let size = if one_column { None } else { size_line(lines)? };
    let (mut packed, mut lone_corner) = (false, None);
    while let Some(line) = lines.next()? {
        if rows.shape.height == 0 {
            packed = is_packed(&line) && !one_column;
            lone_corner = line
                .lone_field()
                .filter(|field| field.start == 0)
                .and_then(|field| unsigned(line.cell(field)));
        }
        match size {
            Some((size, number)) if rows.shape.height == size => {
                return Err(line.expected(
                    line.span(),
                    format_args!("the end of the grid, as line {number} gives its size as {size}"),
                ));
            }
            _ if packed && !is_packed(&line) => {
                let what =
                    format!("a packed row without separators, as on line {}", rows.first_line);
                return Err(line.expected(line.span(), what));
            }
            _ if packed => rows.add_packed(&line, unquoted(&line))?,
            _ => rows.add_separated(&line)?,
        }
    }
    let Shape { height, width, ref mut notes } = rows.shape;
    if let Some((size, number)) = size.filter(|&(size, _)| size != height) {
        return Err(lines.ended(format!(
            "the input ends after {}, but line {number} gives the size as {size}",
            counted(height, "row")
        )));
    }
    if !packed && width > 1 && lone_corner == Some(width as u64) && height == width + 1 {
        let message = "read this line as the first row; if it is a size line, remove the separators after the number";
        notes.push(Note::new(rows.first_line, message.into()));
    }
    Ok(rows.shape)
}

fn is_packed(line: &Line) -> bool {
    line.separator == Separator::Space && !line.text.trim_ascii().contains(&b' ')
}

fn unquoted(line: &Line) -> Range<usize> {
    let span = line.span();
    if matches!(line.text[span.clone()], [b'"', _, .., b'"']) {
        span.start + 1..span.end - 1
    } else {
        span
    }
}

/// Skips a size line, and returns the size and the line's number. A number is a size only if the
/// next row has that many cells; as a packed row it would then be too short, so there is no doubt.
fn size_line<R: Read>(lines: &mut Lines<R>) -> Result<Option<(usize, u64)>, ReadError> {
    let describe = |line: Line| {
        let mut cells = 0;
        let _all: Result<(), ()> = line.try_fields(|_| {
            cells += 1;
            Ok(())
        });
        let packed = is_packed(&line);
        (
            unsigned(line.text.trim_ascii()),
            packed,
            if packed { unquoted(&line).len() } else { cells },
        )
    };
    let [(Some(size @ 2..), _, digits), (_, packed, cells)] = lines.look_ahead(2, describe)?[..]
    else {
        return Ok(None);
    };
    if packed && cells == digits {
        return Ok(None);
    }
    let Some(line) = lines.next()? else { return Ok(None) };
    if size.saturating_mul(size) > MAX_CELLS as u64 && (!packed || size == cells as u64) {
        let what = "a size of at most 5000 (a larger grid needs the sparse form)";
        return Err(line.expected(line.span(), what).suggesting(Form::Sparse));
    }
    if size == cells as u64 {
        return Ok(Some((cells, line.number)));
    }
    lines.put_back();
    Ok(None)
}
