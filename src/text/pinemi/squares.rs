//! The spellings of a square.

use std::ops::Range;

use crate::pinemi::{Code, MAX_CLUE, Square};
use crate::text::ReadError;
use crate::text::line::Line;
use crate::text::numbers::{unsigned, without_zero_fraction};
use crate::text::scan::{CHUNK, Words};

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
    /// Fills the start of `row` from a spaced line, and says how many cells it has. `None` if one
    /// is no square, or there are too many.
    #[inline(always)]
    pub fn fill(&mut self, line: &Line, row: &mut [Code]) -> Option<usize> {
        self.recall(line, row).or_else(|| self.learn(line, row))
    }

    #[inline(never)]
    fn learn(&mut self, line: &Line, row: &mut [Code]) -> Option<usize> {
        let mut filled = 0;
        let all = line.try_fields::<()>(
            #[inline(always)]
            |field| {
                *row.get_mut(filled).ok_or(())? = self.meaning(line, field).ok_or(())?;
                filled += 1;
                Ok(())
            },
        );
        all.ok().map(|()| filled)
    }

    #[inline(always)]
    fn meaning(&mut self, line: &Line, field: Range<usize>) -> Option<Code> {
        let (key, slot) = look_up(line.padded, field.clone());
        if self.seen[slot].0 == key {
            return Some(self.seen[slot].1);
        }
        let code = parse(&line.text[field.clone()])?;
        if field.len() < 4 {
            self.seen[slot] = (key, code);
        }
        Some(code)
    }

    /// Fills the start of `row` from a short line whose cells have all been seen before,
    /// and says how many there were. With no way to fail and a window of fixed size, the loop stays
    /// in registers.
    #[inline(never)]
    fn recall(&self, line: &Line, row: &mut [Code]) -> Option<usize> {
        let window: &[u8; CHUNK + 4] = line.padded.first_chunk()?;
        if line.text.len() >= CHUNK {
            return None;
        }
        let mut filled = 0;
        for word in Words::of(window, line.text.len()) {
            let (key, slot) = look_up(window, word);
            *row.get_mut(filled)? = (self.seen[slot].0 == key).then_some(self.seen[slot].1)?;
            filled += 1;
        }
        Some(filled)
    }
}

/// A cell's key, and the slot in which it would be.
#[inline(always)]
fn look_up(padded: &[u8], field: Range<usize>) -> (u32, usize) {
    let length = (field.end - field.start).min(4);
    let bytes = padded[field.start..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
    let key = bytes & KEPT[length] | (length as u32) << 24;
    (key, (key.wrapping_mul(0x9E37_79B1) >> (32 - SLOTS.ilog2())) as usize)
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
