//! A shortcut for a grid of plain rows, as in a contest file.

use std::io::Read;

use fearless_simd::{Level, dispatch, mask8x32, prelude::*};

use super::grid::{Found, MAX_LINE};
use super::squares;
use crate::pinemi::{Board, Code, SIDES, unrolled};
use crate::text::lines::{Lines, Scanned};
use crate::text::numbers::unsigned;
use crate::text::scan::{CHUNK, ShortWords};

/// The words that fit a chunk.
const MOST_WORDS: usize = CHUNK / 2;
/// A larger board takes far longer to solve than to read word by word.
const MOST_CELLS: usize = 15 * 15;
/// So many digits cannot pass the limit on labels.
const LABEL_DIGITS: usize = 18;

/// Takes a label that is alone on the next line, and gives it with that line's number.
#[inline(always)]
pub fn label<R: Read>(lines: &mut Lines<R>) -> Option<(u64, u64)> {
    let label = lines.take_scanned(|padded| {
        let digits =
            padded.iter().take(LABEL_DIGITS).take_while(|byte| byte.is_ascii_digit()).count();
        let ending =
            [&b"\n"[..], b"\r\n"].into_iter().find(|end| padded[digits..].starts_with(end))?;
        Some(Scanned {
            value: unsigned(&padded[..digits])?,
            bytes: digits + ending.len(),
            lines: 1,
        })
    })?;
    Some((label, lines.taken()))
}

/// Gives what [`super::grid::read`] would. It takes nothing and gives `None` where that could find
/// another layout, a fault or a note.
#[inline(always)]
pub fn read<R: Read>(lines: &mut Lines<R>) -> Option<Found> {
    let scan = |padded: &[u8]| dispatch!(Level::new(), simd => in_vectors(simd, padded));
    let (board, line) = match lines.take_scanned(scan) {
        Some(board) => {
            let line = lines.taken() + 1 - board.side() as u64;
            (board, line)
        }
        None => lines.attempt(word_by_word)?,
    };
    Some(Found { board, line, notes: Vec::new() })
}

/// For a small board of blanks and clues of up to two digits, below any empty lines.
#[inline(always)]
fn in_vectors(simd: impl Simd, padded: &[u8]) -> Option<Scanned<Board>> {
    let (padded, cells) =
        (&padded[..padded.len().min(MAX_LINE)], &mut [0; MOST_CELLS + MOST_WORDS]);
    let mut scanner = Scanner { padded, bytes: 0, cells, count: 0 };
    let mut empty_lines = 0;
    let side = loop {
        match scanner.append_row(simd)? {
            0 => empty_lines += 1,
            side => break side,
        }
    };
    for _ in 1..side {
        scanner.append_row(simd).filter(|&cells| cells == side)?;
    }
    let value = unrolled!(side, side => {
        board(side, scanner.cells[..side * side].iter().map(|&code| Code(code.into())).collect())?
    });
    Some(Scanned { value, bytes: scanner.bytes, lines: empty_lines + side as u64 })
}

/// Some text and the codes of its cells, and how far it has come in each.
struct Scanner<'a> {
    padded: &'a [u8],
    bytes: usize,
    cells: &'a mut [i8],
    count: usize,
}

impl Scanner<'_> {
    /// Appends the cells of the next line, and says how many those are.
    #[inline(always)]
    fn append_row(&mut self, simd: impl Simd) -> Option<usize> {
        let before = self.count;
        loop {
            let words = ShortWords::of(simd, &self.padded[self.bytes..])?;
            let (codes, known) = squares::parse_pairs(words.pairs);
            if words.starts & !known != 0 {
                return None;
            }
            let codes = codes.compress(mask8x32::from_bitmask(simd, words.starts.into()));
            *self.cells[self.count..].first_chunk_mut()? = codes.split().0.to_array();
            self.count += words.starts.count_ones() as usize;
            self.bytes += words.length;
            if words.ends_line {
                return Some(self.count - before);
            }
        }
    }
}

/// The board and its first line. It waits for rows that have not arrived.
#[inline(never)]
fn word_by_word<R: Read>(lines: &mut Lines<R>) -> Option<(Board, u64)> {
    let mut codes = Vec::new();
    let (side, line) = (append_row(lines, &mut codes)?, lines.taken());
    // A wrong start would wait for rows that never come.
    if !may_start_board(&codes) {
        return None;
    }
    codes.reserve_exact(side * (side - 1));
    for _ in 1..side {
        append_row(lines, &mut codes).filter(|&cells| cells == side)?;
    }
    Some((board(side, codes)?, line))
}

/// Appends the cells of the next plain line, and says how many those are.
fn append_row<R: Read>(lines: &mut Lines<R>, codes: &mut Vec<Code>) -> Option<usize> {
    let (line, before) = (lines.next_plain()?, codes.len());
    let all = line.try_fields::<()>(|field| {
        codes.push(squares::parse(&line.text[field]).ok_or(())?);
        if codes.len() - before > *SIDES.end() { Err(()) } else { Ok(()) }
    });
    all.ok().map(|()| codes.len() - before)
}

/// Whether a row is long enough, and does not start a frame or a header.
#[inline(always)]
fn may_start_board(row: &[Code]) -> bool {
    let is_dressed = matches!(
        row,
        [Code::ONE_STROKE, .., Code::ONE_STROKE]
            | [Code(0), Code(1), Code(2), ..]
            | [Code(1), Code(2), Code(3), ..]
    );
    row.len() >= *SIDES.start() && !is_dressed
}

/// The board, unless its cells may stand for something else.
#[inline(always)]
fn board(side: usize, codes: Vec<Code>) -> Option<Board> {
    let has_row_numbers = || {
        matches!(codes[0], Code(0 | 1))
            && (1..*SIDES.start()).all(|row| codes[row * side].0 == codes[0].0 + row as i32)
    };
    let is_plain = may_start_board(&codes[..side]) && !has_row_numbers();
    is_plain.then(|| Board::from_codes(side, codes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::levels;
    use crate::pinemi::boards::{self, Dice};

    /// The board and the lines that it takes, which every level must read as `word_by_word` does,
    /// if it reads them at all.
    fn scanned(text: &[u8]) -> Option<(Board, u64)> {
        let padded = [text, &[0; CHUNK]].concat();
        let mut found = levels::all().into_iter().map(|level| {
            let scanned = dispatch!(level, simd => in_vectors(simd, &padded))?;
            Some((scanned.value, scanned.lines))
        });
        let first = found.next().unwrap();
        assert!(found.all(|other| other == first), "{}", text.escape_ascii());
        if first.is_some() {
            let mut lines = Lines::new(text, MAX_LINE);
            let slowly = lines.attempt(word_by_word).map(|(board, _)| (board, lines.taken()));
            assert_eq!(first, slowly, "{}", text.escape_ascii());
        }
        first
    }

    #[test]
    fn of_all_words_of_two_bytes_only_the_usual_are_scanned() {
        let words = (0..=u16::MAX).map(u16::to_le_bytes).filter(|&[first, _]| first != b' ');
        let known = words
            .filter(|word| scanned(&[b". . ", &word[..], b"\n. . .\n. . .\n"].concat()).is_some());
        // Two digits, -1, and a digit or a dot before a space or a carriage return.
        assert_eq!(known.count(), 100 + 1 + 11 * 2);
    }

    #[test]
    fn words_are_found_wherever_a_chunk_ends() {
        let mut dice = Dice::new(1);
        for side in (3..=15).cycle().take(500) {
            let rows = boards::random(side, &mut dice);
            let (empty_lines, ending) = (dice.below(3), ["\n", "\r\n", " \n"][dice.below(3)]);
            let mut text = "\n".repeat(empty_lines);
            for row in &rows {
                let cells = row.iter().map(|cell| format!("{cell:>0$}", 1 + dice.below(4)));
                text += &(cells.collect::<Vec<_>>().join(" ") + ending);
            }
            let codes = rows.concat().into_iter().map(|cell| Code(cell as i32)).collect();
            let expected = board(side, codes).map(|board| (board, (empty_lines + side) as u64));
            assert_eq!(scanned(text.as_bytes()), expected, "\n{text}");
            let mut spoilt = text.into_bytes();
            let place = dice.below(spoilt.len());
            spoilt[place] = b"1-. \r\n\t,#"[dice.below(9)];
            scanned(&spoilt);
        }
    }
}
