//! JSON objects in a stream of lines: one a line, or indented over many.

use std::io::Read;

use serde_json::{Map, Value};

use super::ReadError;
use super::error::shown;
use super::fields::unsigned;
use super::lines::Lines;

#[derive(Debug)]
pub struct Object {
    /// Where it starts.
    pub line: u64,
    pub members: Map<String, Value>,
}

impl Object {
    /// Reads the object that starts on the next line, up to `max_bytes` of it.
    pub fn read<R: Read>(lines: &mut Lines<R>, max_bytes: usize) -> Result<Self, ReadError> {
        let (mut text, mut line_numbers, mut depth) = (Vec::new(), Vec::new(), 0);
        while let Some(line) = lines.next()? {
            line_numbers.push(line.number);
            text.extend_from_slice(line.text.trim_ascii());
            text.push(b'\n');
            if text.len() > max_bytes {
                let message = format!("this JSON object is longer than the limit of {max_bytes} bytes");
                return Err(ReadError::on_line(line_numbers[0], message));
            }
            depth += line.text.iter().map(|&byte| i64::from(byte == b'{') - i64::from(byte == b'}')).sum::<i64>();
            if depth <= 0 {
                break;
            }
        }
        let line_at = |index: usize| line_numbers.get(index).or(line_numbers.last()).copied().unwrap_or(1);
        match serde_json::from_slice(&text) {
            Ok(members) => Ok(Self { line: line_at(0), members }),
            Err(error) => {
                let message = error.to_string();
                let cause = shown(message.split(" at line ").next().unwrap_or_default().as_bytes());
                Err(ReadError::on_line(
                    line_at(error.line().saturating_sub(1)),
                    format!("this is not valid JSON: {cause}"),
                ))
            }
        }
    }

    /// An error that says what was expected of a member, and what it holds.
    pub fn expected(&self, what: &str, found: &Value) -> ReadError {
        ReadError::on_line(self.line, format!("expected {what}, found `{}`", shown(found.to_string().as_bytes())))
    }

    /// The member `solution`, which is `None` if it is null.
    pub fn solution(&self) -> Result<Option<&Value>, ReadError> {
        let missing = || ReadError::on_line(self.line, "expected a JSON object with the member `solution`");
        Ok(Some(self.members.get("solution").ok_or_else(missing)?).filter(|solution| !solution.is_null()))
    }
}

/// An integer written as a number, or as a decimal string.
pub fn integer(value: &Value) -> Option<i128> {
    match value {
        Value::Number(number) => number.as_i128(),
        Value::String(digits) => {
            digits.parse().ok().filter(|_| unsigned(digits.trim_start_matches('-').as_bytes()).is_some())
        }
        _ => None,
    }
}
