//! Answers about boards, as text or JSON.

use std::fmt::Display;
use std::io::Write;

use serde_json::{Map, Value, json};
use sumgrid::pinemi::Square;
use sumgrid::text::{Layout, PinemiEntry};
use sumgrid::{Grid, Stopped};

use crate::failure::Failure;
use crate::json;
use crate::session::{Ending, Session};

/// How a verb's text answers are set apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// One line a board.
    Lines,
    /// Under the label in a contest file, and otherwise with an empty line between.
    Grids { pretty: bool },
    /// With an empty line between, and under the board's name unless it is a first bare grid.
    Reports,
}

/// Output for some boards in a row, built in memory.
pub struct Page {
    pub json: bool,
    bytes: Vec<u8>,
    style: Style,
    at_top: bool,
}

impl Page {
    pub fn new(session: &Session, style: Style, at_top: bool) -> Self {
        Self { json: session.json, bytes: Vec::with_capacity(1 << 15), style, at_top }
    }

    /// Writes what the page holds, and empties it.
    pub fn send(&mut self, session: &Session) -> Result<(), Failure> {
        session.write(&self.bytes)?;
        self.bytes.clear();
        Ok(())
    }

    pub fn line(&mut self, text: impl Display) {
        // Writing to memory cannot fail.
        let _ = writeln!(self.bytes, "{text}");
    }

    /// One line of JSON: the board's label, then the members of `object`.
    pub fn record(&mut self, entry: &PinemiEntry, object: Value) {
        let mut record = Map::from_iter([("label".into(), json::integer(entry.label))]);
        if let Value::Object(members) = object {
            record.extend(members);
        }
        self.line(Value::Object(record));
    }

    /// Starts a board's text answer.
    pub fn heading(&mut self, entry: &PinemiEntry) {
        let contest = entry.layout == Layout::Contest;
        let spaced = match self.style {
            Style::Lines => return,
            Style::Grids { pretty } => pretty || !contest,
            Style::Reports => true,
        };
        if !std::mem::take(&mut self.at_top) && spaced {
            self.bytes.push(b'\n');
        }
        match self.style {
            Style::Reports if contest || entry.label != 1 => self.line(format_args!("Board {}", entry.label)),
            _ if contest => self.line(entry.label),
            _ => {}
        }
    }

    pub fn stopped(&mut self, entry: &PinemiEntry, stopped: Stopped) -> Ending {
        let ending = Ending::from(stopped);
        if self.json {
            self.record(entry, json!({ "stopped": ending.limit() }));
        } else {
            self.heading(entry);
            self.line("stopped");
        }
        ending
    }

    pub fn no_solution(&mut self, entry: &PinemiEntry) -> Ending {
        if self.json {
            self.record(entry, json!({ "solution": null }));
        } else {
            self.heading(entry);
            self.line("no solution");
        }
        Ending::No
    }

    pub fn solution(&mut self, entry: &PinemiEntry, solution: &Grid<u32>) {
        if self.json {
            let _ = write!(self.bytes, "{{\"label\":{},\"solution\":[[", json::Integer(entry.label.into()));
            self.numbers(solution, &COMMAS, b"],[");
            self.bytes.truncate(self.bytes.len() - 2);
            return self.bytes.extend_from_slice(b"]}\n");
        }
        self.heading(entry);
        if self.style == (Style::Grids { pretty: true }) {
            self.line(drawn(entry, solution));
        } else if entry.layout == Layout::Contest {
            self.numbers(solution, &SPACES, b"\n");
        } else if solution.rows().flatten().any(|&number| number > 9) {
            self.numbers(solution, &ALIGNED, b"\n");
        } else {
            self.numbers(solution, &SPACES, b"\n");
        }
    }

    /// Writes a solution's numbers by table look-up: formatting them would take longer than solving.
    fn numbers<const END: usize>(&mut self, solution: &Grid<u32>, spellings: &Spellings, row_end: &[u8; END]) {
        let mut end = self.bytes.len();
        self.bytes.resize(end + solution.width() * (3 * solution.width() + END) + 4, 0);
        let bytes = &mut self.bytes[..];
        for row in solution.rows() {
            for &number in row {
                let spelling = spellings[number as usize];
                bytes[end..end + 4].copy_from_slice(&spelling);
                end += usize::from(spelling[3]);
            }
            bytes[end - 1..][..END].copy_from_slice(row_end);
            end += END - 1;
        }
        self.bytes.truncate(end);
    }
}

/// For each number in a solution, where no clue passes 24: its digits and a separator, then their length.
type Spellings = [[u8; 4]; 25];

const SPACES: Spellings = spellings(b' ', false);
const ALIGNED: Spellings = spellings(b' ', true);
const COMMAS: Spellings = spellings(b',', false);

const fn spellings(separator: u8, padded: bool) -> Spellings {
    let mut table = [[0; 4]; 25];
    let mut number = 0;
    while number < 25 {
        table[number as usize] = match (number / 10, b'0' + number % 10) {
            (0, ones) if padded => [b' ', ones, separator, 3],
            (0, ones) => [ones, separator, 0, 2],
            (tens, ones) => [b'0' + tens, ones, separator, 3],
        };
        number += 1;
    }
    table
}

/// A solution with its strokes drawn.
fn drawn(entry: &PinemiEntry, solution: &Grid<u32>) -> Grid<Square> {
    let mut squares = entry.board.squares();
    for (cell, &strokes) in solution.cells() {
        if squares[cell] == Square::Blank {
            squares[cell] = Square::Strokes(strokes as u8);
        }
    }
    squares
}
