//! Classifies 32 bytes at a time, one bit each. Lines and words are found from these bits, so
//! reading does not branch on the length of every number.

use std::ops::Range;

use fearless_simd::{Level, dispatch, i8x32, prelude::*, u8x32};

pub const CHUNK: usize = 32;

#[derive(Clone, Copy)]
pub struct Classes {
    pub spaces: u32,
    pub line_ends: u32,
    /// Bytes that call for a closer look at their line: separators other than the space, quotes,
    /// comments, controls and all that is not ASCII. Line ends and `!` are among them.
    pub unusual: u32,
}

/// Classifies the first [`CHUNK`] bytes of `text`.
#[inline(always)]
pub fn classify(text: &[u8]) -> Classes {
    // The baseline is known when compiling, so this inlines; a call would cost more than it saves.
    dispatch!(Level::baseline(), simd => classify_with(simd, &text[..CHUNK]))
}

#[inline(always)]
fn classify_with<S: Simd>(simd: S, chunk: &[u8]) -> Classes {
    let bytes = signed(simd, chunk);
    let spaces = bytes.simd_eq(b' ' as i8).to_bitmask() as u32;
    let marked = bytes.simd_lt(b'#' as i8 + 1)
        | bytes.simd_eq(b',' as i8)
        | bytes.simd_eq(b';' as i8)
        | bytes.simd_eq(b'`' as i8);
    Classes {
        spaces,
        line_ends: (bytes.simd_eq(b'\n' as i8) | bytes.simd_eq(b'\r' as i8)).to_bitmask() as u32,
        unusual: marked.to_bitmask() as u32 & !spaces,
    }
}

/// As signed bytes, all that is not ASCII lies below the controls.
#[inline(always)]
fn signed<S: Simd>(simd: S, chunk: &[u8]) -> i8x32<S> {
    u8x32::from_slice(simd, chunk).bitcast()
}

/// A mask of the first `count` bits, or of all 32.
#[inline(always)]
pub fn first_bits(count: usize) -> u32 {
    ((1u64 << count.min(CHUNK)) - 1) as u32
}

/// A piece of a line with only spaces and words of one or two printable ASCII bytes. It runs through
/// the line's feed, or else through the last space of a chunk.
pub struct ShortWords<S: Simd> {
    pub length: usize,
    pub ends_line: bool,
    /// A bit for the first byte of each word.
    pub starts: u32,
    /// Each byte, and the one after it.
    pub pairs: [i8x32<S>; 2],
}

impl<S: Simd> ShortWords<S> {
    /// The piece at the start of `padded`, if it is one.
    #[inline(always)]
    pub fn of(simd: S, padded: &[u8]) -> Option<Self> {
        let window: &[u8; CHUNK + 1] = padded.first_chunk()?;
        let pairs = [signed(simd, &window[..CHUNK]), signed(simd, &window[1..])];
        let controls = pairs[0].simd_lt(b' ' as i8).to_bitmask() as u32;
        let filled = pairs[0].simd_gt(b' ' as i8).to_bitmask() as u32;
        let length = match controls.trailing_zeros() as usize {
            CHUNK => (!filled).checked_ilog2()? as usize + 1,
            end if window[end] == b'\n' => end + 1,
            end if window[end..].starts_with(b"\r\n") => end + 2,
            _ => return None,
        };
        let filled = filled & first_bits(length);
        let has_long_word = filled & filled << 1 & filled << 2 != 0;
        let starts = filled & !(filled << 1);
        (!has_long_word).then_some(Self { length, ends_line: controls != 0, starts, pairs })
    }
}

/// The places of the words that end within a chunk.
pub struct Words {
    starts: u32,
    ends: u32,
}

impl Words {
    /// `padded` holds `length` bytes of text, and at least a chunk in all.
    #[inline(always)]
    pub fn of(padded: &[u8], length: usize) -> Self {
        let filled = !classify(padded).spaces & first_bits(length);
        Self { starts: filled & !(filled << 1), ends: !filled & (filled << 1) }
    }

    /// Where the next word starts, or else the size of a chunk.
    #[inline(always)]
    pub fn rest(&self) -> usize {
        self.starts.trailing_zeros() as usize
    }
}

impl Iterator for Words {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        if self.ends == 0 {
            return None;
        }
        let word = self.rest()..self.ends.trailing_zeros() as usize;
        self.starts &= self.starts - 1;
        self.ends &= self.ends - 1;
        Some(word)
    }
}
