//! Writes a solution's numbers by table look-up: formatting them would take longer than solving.

use std::io::{self, Write};

use crate::Grid;

/// No clue that can be met passes 24.
const NUMBERS: usize = 25;
/// Enough for the published size, and little to clear.
const SMALL_BUFFER: usize = room(10);

/// For each number: its digits and a separator, then their length.
pub struct Numerals([[u8; 4]; NUMBERS]);

pub const SPACED: Numerals = Numerals::new(b' ', false);
pub const ALIGNED: Numerals = Numerals::new(b' ', true);
pub const LISTED: Numerals = Numerals::new(b',', false);

/// Three bytes for each number and between rows, and for the last store of four.
const fn room(side: usize) -> usize {
    3 * side * (side + 1) + 4
}

impl Numerals {
    const fn new(separator: u8, padded: bool) -> Self {
        let mut table = [[0; 4]; NUMBERS];
        let mut number = 0;
        while number < NUMBERS as u8 {
            table[number as usize] = match (number / 10, b'0' + number % 10) {
                (0, ones) if padded => [b' ', ones, separator, 3],
                (0, ones) => [ones, separator, 0, 2],
                (tens, ones) => [b'0' + tens, ones, separator, 3],
            };
            number += 1;
        }
        Self(table)
    }

    /// The rows, with `between` in place of the last separator of each but the last.
    #[inline]
    pub fn write<const N: usize>(
        &self,
        solution: &Grid<u32>,
        between: &[u8; N],
        out: &mut impl Write,
    ) -> io::Result<()> {
        if room(solution.width()) <= SMALL_BUFFER {
            out.write_all(self.spell(solution, between, &mut [0; SMALL_BUFFER]))
        } else {
            out.write_all(self.spell(solution, between, &mut vec![0; room(solution.width())]))
        }
    }

    fn spell<'a, const N: usize>(
        &self,
        solution: &Grid<u32>,
        between: &[u8; N],
        buffer: &'a mut [u8],
    ) -> &'a [u8] {
        let mut end = 0;
        for row in solution.rows() {
            for &number in row {
                let numeral = self.0[number as usize];
                buffer[end..end + 4].copy_from_slice(&numeral);
                end += usize::from(numeral[3]);
            }
            buffer[end - 1..][..N].copy_from_slice(between);
            end += N - 1;
        }
        &buffer[..end - N]
    }
}
