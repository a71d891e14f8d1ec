//! A line above a grid that gives its size: `4`, or `3 5`.

use std::io::Read;
use std::ops::Range;

use super::family::Dialect;
use super::outline::Outline;
use super::style::Style;
use crate::text::error::counted;
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::numbers::unsigned;
use crate::text::{Form, ReadError};

/// A grid with more cells must be written as a list of givens.
pub const MAX_CELLS: usize = 25_000_000;

/// For one more cell after so many.
#[inline]
pub fn expect_room(cells: usize, line: &Line, field: Range<usize>) -> Result<(), ReadError> {
    if cells < MAX_CELLS {
        return Ok(());
    }
    let message = "a grid holds at most 25 million cells, unless it is in the sparse form";
    Err(line.error(field, message).suggesting(Form::Sparse))
}

#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub height: usize,
    pub width: usize,
    line: u64,
}

/// Skips a size line. Numbers are a size only if the next row has that many cells, and they could
/// not be a row above it.
pub fn read<R: Read>(lines: &mut Lines<R>, dialect: &Dialect) -> Result<Option<Size>, ReadError> {
    let Some(Some((height, width))) = lines.peek(numbers)? else { return Ok(None) };
    let describe = |line: &Line| {
        let style = Style::of(line, dialect, None);
        (style, Outline::of(line, style, dialect))
    };
    let [(style, own), (style_below, below)] = lines.look_ahead(2, describe)?[..] else {
        return Ok(None);
    };
    let is_width = [below.cells, below.used].map(|cells| cells as u64).contains(&width);
    let is_too_large = height.saturating_mul(width) > MAX_CELLS as u64
        && (is_width
            || ((style == Style::Packed || own.used == 1) && style_below != Style::Packed));
    if (style, own.cells) == (style_below, below.cells) || !(is_width || is_too_large) {
        return Ok(None);
    }
    let line = lines.next()?.expect("the line was seen");
    if is_too_large {
        let what = "a size of at most 5000 by 5000 (a larger grid needs the sparse form)";
        return Err(line.expected(line.span(), what).suggesting(Form::Sparse));
    }
    Ok(Some(Size { height: height as usize, width: width as usize, line: line.number }))
}

impl Size {
    pub fn expect<R: Read>(self, lines: &Lines<R>, height: usize) -> Result<(), ReadError> {
        let ([found, promised], line) =
            ([height, self.height].map(|it| counted(it, "row")), self.line);
        let message =
            format!("the grid ends after {found}, but line {line} gives its size as {promised}");
        if height == self.height { Ok(()) } else { Err(lines.ended(message)) }
    }
}

/// The height and width on a line of one or two numbers.
fn numbers(line: &Line) -> Option<(u64, u64)> {
    let mut words =
        line.text.trim_ascii().split(|&byte| byte == b' ').filter(|word| !word.is_empty());
    let height = unsigned(words.next()?)?;
    let width = words.next().map_or(Some(height), unsigned)?;
    (words.next().is_none() && height >= 1 && width >= 2).then_some((height, width))
}
