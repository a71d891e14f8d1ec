//! Writes a solution's numbers by table look-up: formatting them would take longer than solving.

use std::io::{self, Write};

use crate::Grid;
use crate::pinemi::unrolled;

/// No clue that can be met passes 24.
const NUMBERS: usize = 25;
/// Stands for the second number at the end of an odd row.
const NOTHING: usize = NUMBERS;
/// Enough for the published size, and little to clear.
const SMALL_BUFFER: usize = room(10);

/// For each two numbers: their digits, each with a separator, and in the last byte their length.
pub struct Numerals([[u8; 8]; NUMBERS * (NUMBERS + 1)]);

pub static SPACED: Numerals = Numerals::new(b' ', false);
pub static ALIGNED: Numerals = Numerals::new(b' ', true);
pub static LISTED: Numerals = Numerals::new(b',', false);

/// Three bytes for each number and between rows, and for the last store of eight.
const fn room(side: usize) -> usize {
    3 * side * (side + 1) + 8
}

impl Numerals {
    const fn new(separator: u8, padded: bool) -> Self {
        let mut table = [[0; 8]; NUMBERS * (NUMBERS + 1)];
        let mut index = 0;
        while index < table.len() {
            append(&mut table[index], index % NUMBERS, separator, padded);
            if index / NUMBERS != NOTHING {
                append(&mut table[index], index / NUMBERS, separator, padded);
            }
            index += 1;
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
        unrolled!(solution.width(), side => {
            if room(side) <= SMALL_BUFFER {
                out.write_all(self.spell(solution, side, between, &mut [0; SMALL_BUFFER]))
            } else {
                out.write_all(self.spell(solution, side, between, &mut vec![0; room(side)]))
            }
        })
    }

    #[inline(always)]
    fn spell<'a, const N: usize>(
        &self,
        solution: &Grid<u32>,
        side: usize,
        between: &[u8; N],
        buffer: &'a mut [u8],
    ) -> &'a [u8] {
        let mut end = 0;
        for row in solution.values().chunks_exact(side) {
            let mut write = |first: u32, second: usize| {
                let numerals = self.0[first as usize + NUMBERS * second];
                buffer[end..end + 8].copy_from_slice(&numerals);
                end += usize::from(numerals[7]);
            };
            let (pairs, odd) = row.as_chunks();
            pairs.iter().for_each(|&[first, second]| write(first, second as usize));
            odd.iter().for_each(|&last| write(last, NOTHING));
            buffer[end - 1..][..N].copy_from_slice(between);
            end += N - 1;
        }
        &buffer[..end - N]
    }
}

const fn append(entry: &mut [u8; 8], number: usize, separator: u8, padded: bool) {
    let (tens, ones, mut end) = (number as u8 / 10, number as u8 % 10, entry[7] as usize);
    if tens > 0 || padded {
        entry[end] = if tens > 0 { b'0' + tens } else { b' ' };
        end += 1;
    }
    (entry[end], entry[end + 1], entry[7]) = (b'0' + ones, separator, end as u8 + 2);
}
