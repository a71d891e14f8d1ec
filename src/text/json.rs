//! JSON objects in a stream of lines: one a line, or indented over many.

use std::collections::VecDeque;
use std::io::{self, Read};

use serde::Deserialize;
use serde_json::{Deserializer, Map, Value};

use super::ReadError;
use super::error::shown;
use super::lines::Lines;
use super::numbers::unsigned;

#[derive(Debug)]
pub struct Object {
    /// Where it starts.
    pub line: u64,
    pub members: Map<String, Value>,
}

impl Object {
    /// Reads the object that starts on the next line, up to `max_bytes` of it.
    pub fn read<R: Read>(lines: &mut Lines<R>, max_bytes: usize) -> Result<Self, ReadError> {
        let mut feed = Feed {
            lines,
            max_bytes,
            bytes: 0,
            rest: VecDeque::new(),
            numbers: None,
            failure: None,
        };
        let parsed = Map::deserialize(&mut Deserializer::from_reader(&mut feed));
        if let Some(failure) = feed.failure {
            return Err(failure);
        }
        let (line, last_line) = feed.numbers.expect("an object starts on the next line");
        let cause = match parsed {
            Ok(members) if feed.rest.iter().all(u8::is_ascii_whitespace) => {
                return Ok(Self { line, members });
            }
            Ok(_) => "trailing characters".into(),
            Err(error) => error.to_string(),
        };
        // Its own place counts neither the lines before the object nor the comments within it.
        let cause = cause.split_once(" at line ").map_or(&cause[..], |(cause, _)| cause);
        Err(ReadError::on_line(
            last_line,
            format!("this is not valid JSON: {}", shown(cause.as_bytes())),
        ))
    }

    /// An error that says what was expected of a member, and what it holds.
    pub fn expected(&self, what: &str, found: &Value) -> ReadError {
        ReadError::on_line(
            self.line,
            format!("expected {what}, found `{}`", shown(found.to_string().as_bytes())),
        )
    }

    /// The member `solution`, which is `None` if it is null.
    pub fn solution(&self) -> Result<Option<&Value>, ReadError> {
        let missing =
            || ReadError::on_line(self.line, "expected a JSON object with the member `solution`");
        Ok(Some(self.members.get("solution").ok_or_else(missing)?)
            .filter(|solution| !solution.is_null()))
    }
}

/// Hands serde_json one line at a time, so that it takes no line beyond the object's last.
struct Feed<'a, R> {
    lines: &'a mut Lines<R>,
    max_bytes: usize,
    bytes: usize,
    /// What is left of the line in hand.
    rest: VecDeque<u8>,
    /// The numbers of the first line and of the one in hand.
    numbers: Option<(u64, u64)>,
    /// What ended the text early.
    failure: Option<ReadError>,
}

impl<R: Read> Feed<'_, R> {
    #[cold]
    fn take_line(&mut self) -> Result<(), ReadError> {
        let Some(line) = self.lines.next()? else { return Ok(()) };
        let first = self.numbers.map_or(line.number, |(first, _)| first);
        self.numbers = Some((first, line.number));
        self.bytes += line.span().len() + 1;
        if self.bytes > self.max_bytes {
            let message =
                format!("this JSON object is longer than the limit of {} bytes", self.max_bytes);
            return Err(ReadError::on_line(first, message));
        }
        self.rest.extend(line.text.trim_ascii());
        self.rest.push_back(b'\n');
        Ok(())
    }
}

impl<R: Read> Read for Feed<'_, R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if self.rest.is_empty() && self.failure.is_none() {
            self.failure = self.take_line().err();
        }
        // serde_json asks for one byte at a time.
        let Some(slot) = room.first_mut() else { return Ok(0) };
        Ok(self.rest.pop_front().map(|byte| *slot = byte).map_or(0, |()| 1))
    }
}

/// An integer written as a number, or as a decimal string.
pub fn integer(value: &Value) -> Option<i128> {
    match value {
        Value::Number(number) => number.as_i128(),
        Value::String(digits) => digits
            .parse()
            .ok()
            .filter(|_| unsigned(digits.trim_start_matches('-').as_bytes()).is_some()),
        _ => None,
    }
}
