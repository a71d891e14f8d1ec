//! The spellings of a square.

use std::io::Read;
use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::Simd;

use crate::pinemi::{Code, MAX_CLUE, SIDES, Square, unrolled};
use crate::text::ReadError;
use crate::text::line::Line;
use crate::text::lines::Lines;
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

/// What [`parse`] makes of the usual cells of one or two bytes, as a look-up does not branch on
/// which it is. The index is a cell's first byte and the next, which may be a space or a line's end.
pub struct Spellings(Box<[i8; 1 << 16]>);

pub static SPELLINGS: LazyLock<Spellings> = LazyLock::new(Spellings::new);

/// In place of a word that [`Spellings`] lacks. It is below every square.
pub const UNKNOWN: Code = Code(i8::MIN as i32);

impl Spellings {
    fn new() -> Self {
        let mut codes = Box::new([UNKNOWN.0 as i8; 1 << 16]);
        for first in (b'!'..=b'~').filter(|&first| is_square(&[first])) {
            for pair in (b' '..=b'~').chain(*b"\r\n").map(|second| [first, second]) {
                let code = parse(pair.trim_ascii_end()).unwrap_or(UNKNOWN);
                codes[slot(pair)] = code.0.try_into().expect("it has two digits at most");
            }
        }
        Self(codes)
    }

    #[inline(always)]
    fn get(&self, pair: [u8; 2]) -> Code {
        Code(self.0[slot(pair)].into())
    }

    /// Appends the cells of the next plain line, and says how many those are. Some may be
    /// [`UNKNOWN`], as it is quicker to look for that once a board. It is for use in an `attempt`.
    #[inline(always)]
    pub fn append_row<R: Read>(
        &self,
        simd: impl Simd,
        lines: &mut Lines<R>,
        codes: &mut Vec<Code>,
    ) -> Option<usize> {
        let Some(line) = lines.take_short(simd) else { return self.append_long_row(lines, codes) };
        unrolled!(line.words(), words => codes.extend(line.pairs(words).map(|pair| self.get(pair))));
        Some(line.words())
    }

    #[inline(never)]
    fn append_long_row<R: Read>(
        &self,
        lines: &mut Lines<R>,
        codes: &mut Vec<Code>,
    ) -> Option<usize> {
        // This row may be yet to come, and a fault above it must not wait for that.
        if codes.contains(&UNKNOWN) {
            return None;
        }
        let (line, before) = (lines.next_plain()?, codes.len());
        let all = line.try_fields::<()>(|field| {
            let pair = [line.padded[field.start], line.padded[field.start + 1]];
            let (text, known) = (&line.text[field], self.get(pair));
            // After the input's last byte lies anything.
            let is_known = known != UNKNOWN && pair.trim_ascii_end() == text;
            codes.push(if is_known { known } else { parse(text).ok_or(())? });
            if codes.len() - before > *SIDES.end() { Err(()) } else { Ok(()) }
        });
        all.ok().map(|()| codes.len() - before)
    }
}

#[inline(always)]
fn slot(pair: [u8; 2]) -> usize {
    u16::from_le_bytes(pair).into()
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
