//! The members of a request, as the library's types.

use serde_json::Value;

use super::links;
use super::marks::{Marks, Values};
use super::messages::Fallible;
use super::sheet::Sheet;
use crate::pinemi::{Board, Code, Generator, Square};

pub struct Request(Value);

impl Request {
    pub fn parse(bytes: &[u8]) -> Fallible<Self> {
        Ok(Self(serde_json::from_slice(bytes)?))
    }

    pub fn text(&self, key: &str) -> Fallible<&str> {
        Ok(self.0[key].as_str().ok_or(format!("`{key}` must be text"))?)
    }

    pub fn number<T: TryFrom<u64>>(&self, key: &str) -> Fallible<T> {
        let number = self.0[key].as_u64().and_then(|number| number.try_into().ok());
        Ok(number.ok_or(format!("`{key}` must be a whole number that is not too large"))?)
    }

    pub fn puzzle(&self) -> Fallible<Board> {
        Ok(crate::text::decode_id(self.text("id")?.as_bytes())?)
    }

    /// The puzzle with the player's strokes, of which there is a digit for each cell.
    pub fn position(&self) -> Fallible<Board> {
        let (puzzle, digits) = (self.puzzle()?, self.text("strokes")?.as_bytes());
        if digits.len() != puzzle.side().pow(2) {
            return Err("`strokes` must have a digit for each cell".into());
        }
        let played = |(&code, digit): (&Code, &u8)| {
            let drawn = Code::new(Square::Strokes(digit.wrapping_sub(b'0')));
            drawn.filter(|_| code == Code::BLANK).unwrap_or(code)
        };
        let codes = puzzle.codes.values().iter().zip(digits).map(played).collect();
        Ok(Board::from_codes(puzzle.side(), codes).with_total(puzzle.total()))
    }

    /// The puzzle of a page's address, which other programs may have wrapped, encoded or punctuated.
    pub fn linked(&self) -> Fallible<Board> {
        links::named(self.text("id")?).unwrap_or_else(|| self.puzzle())
    }

    /// Those of the position's empty cells. There is a digit for each cell, with a bit for each value.
    pub fn marks(&self) -> Fallible<Marks> {
        let (position, digits) = (self.position()?, self.0["marks"].as_str().unwrap_or_default());
        let marked = position.codes.cells().zip(digits.bytes());
        let marked = marked
            .filter(|((_, code), digit)| **code == Code::BLANK && matches!(digit, b'1'..=b'7'));
        Ok(Marks(marked.map(|((cell, _), digit)| (cell, Values(digit - b'0'))).collect()))
    }

    pub fn sheet(&self) -> Fallible<Sheet> {
        let cells = self.0["cells"].as_array().ok_or("`cells` must be a list")?;
        let cells: Option<Vec<_>> = cells.iter().map(Value::as_str).collect();
        Sheet::new(&cells.ok_or("each cell must be text")?, self.number("total")?)
    }

    pub fn generator(&self) -> Fallible<Generator> {
        let mut generator = Generator::new(self.number("seed")?);
        generator.side = self.number("side")?;
        generator.grade = self.0["grade"].as_str().map(str::parse).transpose()?;
        generator.symmetric = self.is_symmetric();
        Ok(generator)
    }

    pub fn is_symmetric(&self) -> bool {
        self.0["symmetric"] == true
    }
}
