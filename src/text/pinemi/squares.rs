//! The spellings of a square.

use std::io::Read;
use std::ops::Range;

use fearless_simd::Simd;

use crate::pinemi::{Code, MAX_CLUE, Square, unrolled};
use crate::text::ReadError;
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::numbers::{unsigned, without_zero_fraction};
use crate::text::scan::ShortLine;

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

/// Remembers what [`parse`] made of cells of one or two bytes. A file has only a few dozen different
/// ones, and a look-up does not branch on which it is.
#[derive(Debug)]
pub struct Spellings {
    /// By a cell's first byte and the one after that, which may be a space or a line's end.
    codes: Box<[i8; SLOTS]>,
}

/// One for each pair of ASCII bytes, and some to spare.
const SLOTS: usize = 1 << 15;
const UNSEEN: i8 = i8::MIN;

impl Default for Spellings {
    fn default() -> Self {
        Self { codes: Box::new([UNSEEN; SLOTS]) }
    }
}

impl Spellings {
    /// Fills the start of `row` from the next plain line, and says how many cells that has. `None`
    /// if one is no square, or there are too many. It is for use in an `attempt`.
    #[inline(always)]
    pub fn fill<R: Read>(
        &mut self,
        simd: impl Simd,
        lines: &mut Lines<R>,
        row: &mut [Code],
    ) -> Option<usize> {
        let recalled = lines.take_short(
            simd,
            #[inline(always)]
            |line| self.recall(line, row),
        );
        if recalled.is_some() { recalled } else { self.learn(lines, row) }
    }

    /// `None` unless it has seen every cell before.
    #[inline(always)]
    fn recall(&self, line: &ShortLine, row: &mut [Code]) -> Option<usize> {
        let mut least = 0;
        unrolled!(line.words(), cells => {
            for (code, pair) in row.get_mut(..cells)?.iter_mut().zip(line.pairs()) {
                *code = Code(self.codes[slot(pair)].into());
                least = least.min(code.0);
            }
        });
        (least != i32::from(UNSEEN)).then_some(line.words())
    }

    #[inline(never)]
    fn learn<R: Read>(&mut self, lines: &mut Lines<R>, row: &mut [Code]) -> Option<usize> {
        let (line, mut filled) = (&lines.next_plain()?, 0);
        let all = line.try_fields::<()>(|field| {
            *row.get_mut(filled).ok_or(())? = self.meaning(line, field).ok_or(())?;
            filled += 1;
            Ok(())
        });
        all.ok().map(|()| filled)
    }

    #[inline(always)]
    fn meaning(&mut self, line: &Line, field: Range<usize>) -> Option<Code> {
        let text = &line.text[field.clone()];
        let pair = [line.padded[field.start], line.padded[field.start + 1]];
        // After the input's last byte lies anything.
        if pair.trim_ascii_end() != text {
            return parse(text);
        }
        let known = &mut self.codes[slot(pair)];
        if *known == UNSEEN {
            *known = parse(text)?.0.try_into().expect("it has two digits at most");
        }
        Some(Code((*known).into()))
    }
}

#[inline(always)]
fn slot(pair: [u8; 2]) -> usize {
    usize::from(u16::from_le_bytes(pair)) % SLOTS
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
