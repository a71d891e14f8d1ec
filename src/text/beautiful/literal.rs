//! TopCoder's array of strings: `{"0---", "-1--"}`, on one line or many.

use std::io::Read;

use super::rows::Rows;
use crate::text::ReadError;
use crate::text::lines::Lines;

#[derive(Clone, Copy)]
enum Expecting {
    Brace,
    FirstRow,
    Comma,
    Row,
    End,
}

impl Expecting {
    fn words(self) -> &'static str {
        match self {
            Self::Brace => "`{`",
            Self::FirstRow | Self::Row => "a row in double quotes",
            Self::Comma => "`,` or `}`",
            Self::End => "the end of the input",
        }
    }
}

pub fn read<R: Read, F: FnMut(usize, usize, i64)>(
    lines: &mut Lines<R>,
    rows: &mut Rows<F>,
) -> Result<(), ReadError> {
    let mut expecting = Expecting::Brace;
    while let Some(line) = lines.next()? {
        let mut at = 0;
        while let Some(&byte) = line.text.get(at) {
            expecting = match (expecting, byte) {
                (_, b' ' | b'\t') | (Expecting::End, b';') => expecting,
                (Expecting::Brace, b'{') => Expecting::FirstRow,
                (Expecting::Comma, b',') => Expecting::Row,
                (Expecting::Comma | Expecting::Row, b'}') => Expecting::End,
                (Expecting::FirstRow | Expecting::Row, b'"') => {
                    let length = line.text[at + 1..].iter().position(|&byte| byte == b'"');
                    let length = length.ok_or_else(|| {
                        line.error(at..line.text.len(), "this row has no closing quote")
                    })?;
                    rows.add_packed(&line, at + 1..at + 1 + length)?;
                    at += length + 1;
                    Expecting::Comma
                }
                _ => return Err(line.expected(at..line.span().end, expecting.words())),
            };
            at += 1;
        }
    }
    match expecting {
        Expecting::End => Ok(()),
        _ => Err(lines.ended(format!("expected {}, but the input ends", expecting.words()))),
    }
}
