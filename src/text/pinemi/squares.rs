//! The spellings of a square.

use std::ops::Range;

use crate::pinemi::{Code, MAX_CLUE, Square};
use crate::text::ReadError;
use crate::text::fields::{unsigned, without_zero_fraction};
use crate::text::lines::Line;

/// The one definition of what a cell's text means.
pub fn parse(text: &[u8]) -> Option<Code> {
    Code::new(match without_zero_fraction(text) {
        b"" | b"-1" | b"." | b"?" | b"_" | b"-" => Square::Blank,
        strokes @ (b"|" | b"||" | b"|||" | b"I" | b"II" | b"III") => Square::Strokes(strokes.len() as u8),
        digits => Square::Clue(unsigned(digits)?.try_into().ok()?),
    })
}

pub fn is_square(text: &[u8]) -> bool {
    parse(text).is_some()
}

/// Remembers what [`parse`] made of short cells. A file has only a few dozen different ones, and a
/// look-up does not branch on which it is.
#[derive(Debug)]
pub struct Spellings {
    /// A cell's bytes with its length above them, and its meaning.
    seen: Box<[(u32, Code); SLOTS]>,
}

const SLOTS: usize = 1 << 10;
/// Keeps the bytes of a cell of each length. Longer cells share a key that is never stored.
const KEPT: [u32; 5] = [0, 0xFF, 0xFFFF, 0xFF_FFFF, 0];

impl Default for Spellings {
    fn default() -> Self {
        Self { seen: Box::new([(u32::MAX, Code::BLANK); SLOTS]) }
    }
}

impl Spellings {
    #[inline(always)]
    pub fn read(&mut self, line: &Line, field: Range<usize>) -> Result<Code, ReadError> {
        let length = (field.end - field.start).min(4);
        let bytes = line.padded[field.start..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
        let key = bytes & KEPT[length] | (length as u32) << 24;
        let slot = &mut self.seen[(key.wrapping_mul(0x9E37_79B1) >> (32 - SLOTS.ilog2())) as usize];
        if slot.0 == key {
            return Ok(slot.1);
        }
        let code = read_afresh(*line, field)?;
        if length < 4 {
            *slot = (key, code);
        }
        Ok(code)
    }
}

#[cold]
fn read_afresh(line: Line, field: Range<usize>) -> Result<Code, ReadError> {
    let text = line.cell(field.clone());
    parse(text).ok_or_else(|| match unsigned(text) {
        Some(_) => line.expected(field, format_args!("a clue of at most {MAX_CLUE}")),
        None => line.expected(field, "a clue (0 or more), a blank (-1 . ? _ -) or strokes (| || |||)"),
    })
}
