//! Puzzle IDs: a board as one word. `docs/formats.md` defines the format, which never changes.

use std::io::Read;

use crate::pinemi::{Board, Code, SIDES, Square};
use crate::text::ReadError;
use crate::text::line::Line;
use crate::text::lines::Lines;

const VERSION: &[u8] = b"p1";
/// Crockford's base 32: no `i`, `l`, `o` or `u`, so an ID can be typed from paper.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const CHECK_BITS: u32 = 30;
/// A word this long is no title, so it is an ID even if its start is damaged.
const TELLTALE_LENGTH: usize = 24;

impl Board {
    /// The board as one URL-safe word, which parses back to it in every later release. It holds
    /// the clues, drawn strokes and the total, and a checksum that catches typos.
    ///
    /// ```
    /// use sumgrid::pinemi::Board;
    ///
    /// let board: Board = ". . 3\n. . .\n3 . .".parse()?;
    /// assert_eq!(board.id().parse::<Board>()?, board);
    /// # Ok::<(), sumgrid::text::ReadError>(())
    /// ```
    pub fn id(&self) -> String {
        let mut bits = Vec::new();
        let mut put =
            |value: u32, width: u32| bits.extend((0..width).rev().map(|bit| value >> bit & 1 == 1));
        put(self.side() as u32, 7);
        let own_total = self.total() != self.side() as u32;
        put(own_total.into(), 1);
        put(self.total(), if own_total { 32 } else { 0 });
        for code in self.codes.values() {
            let fields: &[_] = match code.square() {
                Square::Blank => &[(0, 1)],
                Square::Clue(clue @ 1..=15) => &[(1, 1), (clue, 4)],
                Square::Clue(clue @ 16..=31) => &[(1, 1), (0, 4), (0, 3), (clue - 16, 4)],
                Square::Clue(clue) => &[(1, 1), (0, 4), (0, 2), (1, 1), (clue, 30)],
                Square::Strokes(strokes) => &[(1, 1), (0, 4), (strokes.into(), 2)],
            };
            fields.iter().for_each(|&(value, width)| put(value, width));
        }
        bits.resize(bits.len().next_multiple_of(5), false);
        let check = checksum(&bits);
        bits.extend((0..CHECK_BITS).rev().map(|bit| check >> bit & 1 == 1));
        let letters = bits.chunks(5).map(|five| ALPHABET[number(five) as usize]);
        VERSION.iter().copied().chain(letters).map(char::from).collect()
    }
}

fn number(bits: &[bool]) -> u32 {
    bits.iter().fold(0, |value, &bit| value << 1 | u32::from(bit))
}

/// CRC-30/CDMA. It catches every fault that lies within six letters in a row.
fn checksum(bits: &[bool]) -> u32 {
    const MASK: u32 = (1 << CHECK_BITS) - 1;
    let step = |crc: u32, &bit: &bool| {
        (crc << 1 & MASK) ^ if (crc >> (CHECK_BITS - 1) == 1) != bit { 0x2030_B9C7 } else { 0 }
    };
    bits.iter().fold(MASK, step) ^ MASK
}

/// The board of an ID, or why the word is none.
pub fn decode(word: &[u8]) -> Result<Board, &'static str> {
    const DAMAGED: &str = "this puzzle ID is mistyped or cut off: its checksum does not match";
    let word = word.to_ascii_lowercase();
    let letters = word.strip_prefix(VERSION).ok_or(match word[..] {
        [b'p', b'2'..=b'9', ..] => {
            "this puzzle ID is mistyped, or comes from a later release: IDs here start with `p1`"
        }
        _ => "expected a puzzle ID, which starts with `p1`",
    })?;
    let mut bits = Vec::new();
    for letter in letters {
        let digit = ALPHABET.iter().position(|known| known == letter);
        let digit = digit.ok_or(
            "this puzzle ID is mistyped: IDs hold only digits and letters, and no i, l, o or u",
        )?;
        bits.extend((0..5).rev().map(|bit| digit >> bit & 1 == 1));
    }
    let (body, check) = bits.split_at(bits.len().checked_sub(CHECK_BITS as usize).ok_or(DAMAGED)?);
    let board = (checksum(body) == number(check)).then(|| unpack(body)).flatten();
    // Each board has one ID: nothing may follow its last square, and no clue may take a longer
    // form.
    board.filter(|board| board.id().as_bytes() == word).ok_or(DAMAGED)
}

fn unpack(mut bits: &[bool]) -> Option<Board> {
    let mut take = |width: usize| bits.split_off(..width).map(number);
    let side = Some(take(7)? as usize).filter(|side| SIDES.contains(side))?;
    let total = if take(1)? == 1 { take(32)? } else { side as u32 };
    let mut square = || {
        if take(1)? == 0 {
            return Some(Square::Blank);
        }
        Some(match take(4)? {
            0 => match take(2)? {
                0 if take(1)? == 0 => Square::Clue(16 + take(4)?),
                0 => Square::Clue(take(30)?),
                strokes => Square::Strokes(strokes as u8),
            },
            clue => Square::Clue(clue),
        })
    };
    let codes = (0..side * side).map(|_| Code::new(square()?)).collect::<Option<_>>()?;
    Some(Board::from_codes(side, codes).with_total(total))
}

/// Whether a line is meant as an ID, whole or damaged, so that it must not pass for a title.
pub fn resembles(line: &Line) -> bool {
    line.fields(4).into_iter().map(|field| line.cell(field)).enumerate().any(|(index, word)| {
        let versioned =
            index == 0 && word.len() > 6 && matches!(word, [b'p' | b'P', b'1'..=b'9', ..]);
        versioned || (is_coded(word) && word.len() >= TELLTALE_LENGTH)
    })
}

/// Whether a line could be what is left of an ID, if it stands among others.
pub fn could_be_fragment(line: &Line) -> bool {
    let words = line.fields(4);
    words.len() == 1 || words.into_iter().any(|field| is_coded(line.cell(field)))
}

fn is_coded(word: &[u8]) -> bool {
    word.iter().all(u8::is_ascii_alphanumeric)
        && word.iter().any(u8::is_ascii_digit)
        && word.iter().any(u8::is_ascii_alphabetic)
}

/// Reads the ID on the next line.
pub fn read<R: Read>(lines: &mut Lines<R>) -> Result<Board, ReadError> {
    let Some(line) = lines.next()? else { return Err(lines.ended("expected a puzzle ID")) };
    let field = line
        .lone_field()
        .ok_or_else(|| line.expected(line.span(), "one puzzle ID alone on its line"))?;
    decode(line.cell(field.clone())).map_err(|cause| line.error(field, cause))
}
