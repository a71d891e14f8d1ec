//! Boards and answers in the JSON that the command prints.

use std::io::Read;

use serde_json::Value;

use super::grid::MAX_LINE;
use super::{id, squares};
use crate::pinemi::{Board, Code, SIDES};
use crate::text::ReadError;
use crate::text::json::{self, Object};
use crate::text::lines::Lines;

pub struct Record(Object);

impl Record {
    pub fn read<R: Read>(lines: &mut Lines<R>) -> Result<Self, ReadError> {
        Object::read(lines, MAX_LINE).map(Self)
    }

    pub fn label(&self) -> Result<Option<u64>, ReadError> {
        let Some(label) = self.0.members.get("label") else { return Ok(None) };
        let number = json::integer(label).and_then(|number| number.try_into().ok());
        number.map(Some).ok_or_else(|| self.0.expected("a whole number as `label`", label))
    }

    /// The board in `puzzle` or in `id`. If both are there, they must agree.
    pub fn puzzle(&self) -> Result<Board, ReadError> {
        let fail = |message: &str| ReadError::on_line(self.0.line, message);
        let drawn = self.0.members.get("puzzle").map(|rows| self.board(rows)).transpose()?;
        let named = self.0.members.get("id").map(|word| match word {
            Value::String(word) => id::decode(word.as_bytes()).map_err(fail),
            other => Err(self.0.expected("a puzzle ID as `id`", other)),
        });
        match (drawn, named.transpose()?) {
            (Some(drawn), Some(named)) if drawn.codes != named.codes => Err(fail(
                "`puzzle` and `id` are different boards; remove the one that is out of date",
            )),
            (_, Some(board)) | (Some(board), None) => Ok(board),
            (None, None) => Err(fail("expected a JSON object with the member `puzzle` or `id`")),
        }
    }

    pub fn solution(&self) -> Result<Option<Board>, ReadError> {
        self.0.solution()?.map(|rows| self.board(rows)).transpose()
    }

    fn board(&self, value: &Value) -> Result<Board, ReadError> {
        let rows = value.as_array().filter(|rows| SIDES.contains(&rows.len()));
        let rows = rows.ok_or_else(|| self.0.expected("an array of 3 to 100 rows", value))?;
        let mut codes = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let expected =
                |what: &str, found| self.0.expected(&format!("{what} in row {}", index + 1), found);
            let cells = row.as_array().filter(|cells| cells.len() == rows.len());
            for cell in cells.ok_or_else(|| expected(&format!("{} cells", rows.len()), row))? {
                let code = match cell {
                    Value::Null => Some(Code::BLANK),
                    Value::String(text) => squares::parse(text.as_bytes()),
                    other => squares::parse(other.to_string().as_bytes()),
                };
                codes.push(code.ok_or_else(|| expected("a clue, or -1 for a blank,", cell))?);
            }
        }
        Ok(Board::from_codes(rows.len(), codes))
    }
}
