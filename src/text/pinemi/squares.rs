//! The spellings of a square.

use std::ops::Range;

use fearless_simd::{i8x32, mask8x32, prelude::*, u8x32};

use crate::pinemi::{Code, MAX_CLUE, Square};
use crate::text::ReadError;
use crate::text::line::Line;
use crate::text::numbers::{unsigned, without_zero_fraction};

/// The one definition of what a cell's text means.
pub fn parse(text: &[u8]) -> Option<Code> {
    Code::new(match without_zero_fraction(text) {
        b"" | b"-1" | b"." | b"?" | b"_" | b"-" => Square::Blank,
        strokes @ (b"|" | b"||" | b"|||" | b"I" | b"II" | b"III") => {
            Square::Strokes(strokes.len() as u8)
        }
        // In a Markdown table.
        escaped @ (br"\|" | br"\|\|" | br"\|\|\|") => Square::Strokes(escaped.len() as u8 / 2),
        digits => Square::Clue(unsigned(digits)?.try_into().ok()?),
    })
}

pub fn is_square(text: &[u8]) -> bool {
    parse(text).is_some()
}

/// What [`parse`] makes of the word at each byte, given that byte and the next, and a bit for each
/// word that this knows: `.`, `-1` and the clues. Spaces and controls end a word.
#[inline(always)]
pub fn parse_pairs<S: Simd>([first, second]: [i8x32<S>; 2]) -> (i8x32<S>, u32) {
    let [(high, is_clue), (low, is_digit)] = [digit(first), digit(second)];
    let is_alone = second.simd_le(b' ' as i8);
    let is_dot = first.simd_eq(b'.' as i8) & is_alone;
    let is_minus_one = first.simd_eq(b'-' as i8) & low.simd_eq(1);
    let is_known = is_dot | is_minus_one | is_clue & (is_digit | is_alone);
    let clues = is_digit.select(high * 10 + low, high);
    let codes = is_clue.select(clues, i8x32::splat(first.simd, Code::BLANK.0 as i8));
    (codes, is_known.to_bitmask() as u32)
}

#[inline(always)]
fn digit<S: Simd>(bytes: i8x32<S>) -> (i8x32<S>, mask8x32<S>) {
    let value = bytes - b'0' as i8;
    (value, value.bitcast::<u8x32<S>>().simd_lt(10))
}

/// The square at `field`.
pub fn read(line: &Line, field: Range<usize>) -> Result<Code, ReadError> {
    let text = line.cell(field.clone());
    parse(text).ok_or_else(|| match unsigned(text) {
        Some(_) => line.expected(field, format_args!("a clue of at most {MAX_CLUE}")),
        None => {
            line.expected(field, "a clue (0 or more), a blank (-1 . ? _ -) or strokes (| || |||)")
        }
    })
}
