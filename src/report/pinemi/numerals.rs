//! Writes a solution's numbers in vectors: formatting them would take longer than solving.

use std::array::from_fn;
use std::io::{self, Write};

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32};

use crate::Grid;
use crate::pinemi::unrolled;

/// The numbers that fit a vector, with a lane for their tens, their ones and their separator.
const AT_ONCE: usize = 10;
/// Enough for the published size, and little to clear.
const SMALL_BUFFER: usize = room(10);

/// How the numbers of a row are set apart.
#[derive(Clone, Copy)]
pub struct Numerals {
    separator: u8,
    /// Whether a space stands for missing tens.
    is_padded: bool,
}

pub const SPACED: Numerals = Numerals { separator: b' ', is_padded: false };
pub const ALIGNED: Numerals = Numerals { separator: b' ', is_padded: true };
pub const LISTED: Numerals = Numerals { separator: b',', is_padded: false };

/// Three bytes for each number and between rows, and for the last store of a whole vector.
const fn room(side: usize) -> usize {
    3 * side * (side + 1) + 32
}

impl Numerals {
    /// The rows, with `between` in place of the last separator of each but the last.
    #[inline]
    pub fn write<const N: usize>(
        self,
        solution: &Grid<u32>,
        between: &[u8; N],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let room = room(solution.width());
        let buffer =
            if room <= SMALL_BUFFER { &mut [0; SMALL_BUFFER][..] } else { &mut vec![0; room] };
        let length = dispatch!(Level::new(), simd => {
            unrolled!(solution.width(), side => self.spell_rows(simd, solution, side, between, buffer))
        });
        out.write_all(&buffer[..length])
    }

    #[inline(always)]
    fn spell_rows<const N: usize>(
        self,
        simd: impl Simd,
        solution: &Grid<u32>,
        side: usize,
        between: &[u8; N],
        buffer: &mut [u8],
    ) -> usize {
        let mut end = 0;
        for row in solution.values().chunks_exact(side) {
            for numbers in row.chunks(AT_ONCE) {
                let (text, length) = self.spell(simd, numbers);
                buffer[end..][..text.len()].copy_from_slice(&text);
                end += length;
            }
            buffer[end - 1..][..N].copy_from_slice(between);
            end += N - 1;
        }
        end - N
    }

    /// The text of some numbers, and its length. No clue that can be met passes 24.
    #[inline(always)]
    fn spell<S: Simd>(self, simd: S, numbers: &[u32]) -> ([u8; 32], usize) {
        let all = |byte| u8x32::splat(simd, byte);
        let bytes = u8x16::load_array(simd, from_fn(|k| numbers.get(k).map_or(0, |&n| n as u8)));
        let owners = u8x32::load_array(simd, from_fn(|lane| lane as u8 / 3));
        let roles = u8x32::load_array(simd, from_fn(|lane| lane as u8 % 3));
        let number = bytes.combine(bytes).swizzle_dyn_within_blocks(owners);
        let (from_ten, from_twenty) = (number.simd_ge(10), number.simd_ge(20));
        let tens = from_twenty.select(all(b'2'), from_ten.select(all(b'1'), all(b' ')));
        let ones =
            number + from_twenty.select(all(b'0' - 20), from_ten.select(all(b'0' - 10), all(b'0')));
        let text =
            roles.simd_eq(0).select(tens, roles.simd_eq(1).select(ones, all(self.separator)));
        let is_shown = (from_ten | roles.simd_ge(u8::from(!self.is_padded)))
            & owners.simd_lt(numbers.len() as u8);
        (text.compress(is_shown).to_array(), is_shown.to_bitmask().count_ones() as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::levels;

    #[test]
    fn every_level_spells_what_formatting_would() {
        for side in [3, 9, 10, 11, 25] {
            let solution =
                Grid::from_values(side, (0..side * side).map(|k| k as u32 * 7 % 25).collect());
            for (numerals, separator, width) in
                [(SPACED, " ", 1), (ALIGNED, " ", 2), (LISTED, ",", 1)]
            {
                let format = |row: &[u32]| {
                    row.iter().map(|n| format!("{n:width$}")).collect::<Vec<_>>().join(separator)
                };
                let expected = solution.rows().map(format).collect::<Vec<_>>().join("],[");
                for level in levels::all() {
                    let buffer = &mut vec![0; room(side)];
                    let length = dispatch!(level, simd => numerals.spell_rows(simd, &solution, side, b"],[", buffer));
                    assert_eq!(&buffer[..length], expected.as_bytes(), "{level:?}");
                }
            }
        }
    }
}
