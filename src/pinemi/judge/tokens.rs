//! Whitespace-separated tokens from any bytes at all, in bounded memory.

use std::fmt;
use std::io::{self, BufReader, Read};
use std::iter::Peekable;

use crate::text::{Decoded, decoded};

/// No right answer has a longer token, so reading one stops here.
const MAX_LENGTH: usize = 40;

pub struct Token {
    line: u64,
    pub text: Vec<u8>,
}

impl Token {
    /// `None` if it is no integer. One too large for the type saturates.
    pub fn integer(&self) -> Option<i128> {
        let (sign, digits) =
            self.text.strip_prefix(b"-").map_or((1, &self.text[..]), |digits| (-1, digits));
        let add = |value: i128, digit: &u8| {
            digit
                .is_ascii_digit()
                .then(|| value.saturating_mul(10).saturating_add((digit - b'0').into()))
        };
        let value = digits.iter().try_fold(0, add).filter(|_| !digits.is_empty())?;
        Some(sign * if self.text.len() > MAX_LENGTH { i128::MAX } else { value })
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cut = if self.text.len() > MAX_LENGTH { "..." } else { "" };
        write!(f, "`{}{cut}` on line {}", self.text.escape_ascii(), self.line)
    }
}

pub struct Tokens<R: Read> {
    bytes: Peekable<io::Bytes<BufReader<Decoded<R>>>>,
    line: u64,
}

impl<R: Read> Tokens<R> {
    pub fn new(source: R) -> Self {
        Self { bytes: BufReader::new(decoded(source)).bytes().peekable(), line: 1 }
    }

    pub fn next(&mut self) -> io::Result<Option<Token>> {
        let is_space = |byte: &io::Result<u8>| matches!(byte, Ok(b' ' | b'\t'..=b'\r'));
        while let Some(space) = self.bytes.next_if(is_space) {
            self.line += u64::from(space? == b'\n');
        }
        let word = std::iter::from_fn(|| self.bytes.next_if(|byte| !is_space(byte)));
        let text = word.take(MAX_LENGTH + 1).collect::<io::Result<Vec<_>>>()?;
        Ok((!text.is_empty()).then_some(Token { line: self.line, text }))
    }
}
