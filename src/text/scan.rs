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

/// A line that ends within a chunk, and has only spaces and words of one or two printable ASCII bytes.
pub struct ShortLine<'a> {
    pub length: usize,
    window: &'a [u8; CHUNK + 2],
    /// A bit for the first byte of each word.
    starts: u32,
}

impl<'a> ShortLine<'a> {
    /// The first line of `padded`, if it is one and has a word.
    #[inline(always)]
    pub fn of(simd: impl Simd, padded: &'a [u8]) -> Option<Self> {
        let window: &[u8; CHUNK + 2] = padded.first_chunk()?;
        let bytes = signed(simd, &window[..CHUNK]);
        let length = (bytes.simd_lt(b' ' as i8).to_bitmask() as u32).trailing_zeros() as usize;
        let filled = bytes.simd_gt(b' ' as i8).to_bitmask() as u32 & first_bits(length);
        let is_plain = length < CHUNK && matches!(window[length], b'\n' | b'\r');
        let has_long_word = filled & filled << 1 & filled << 2 != 0;
        let starts = filled & !(filled << 1);
        (is_plain && starts != 0 && !has_long_word).then_some(Self { length, window, starts })
    }

    #[inline(always)]
    pub fn words(&self) -> usize {
        self.starts.count_ones() as usize
    }

    /// The line feed or carriage return.
    #[inline(always)]
    pub fn end(&self) -> u8 {
        self.window[self.length]
    }

    /// The two bytes at the start of each of the first `count` words.
    #[inline(always)]
    pub fn pairs(&self, count: usize) -> impl Iterator<Item = [u8; 2]> {
        let Self { window, mut starts, .. } = *self;
        (0..count).map(move |_| {
            let start = starts.trailing_zeros() as usize;
            starts &= starts.wrapping_sub(1);
            [window[start], window[start + 1]]
        })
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
