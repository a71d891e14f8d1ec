//! LattE's format and cdd's H-representation. As in those programs, lines matter only for comments.
//!
//! ```text
//! 2 3                    any name
//! 4 -1 1                 H-representation
//! 6 0 -1                 linearity 1 2
//! linearity 1 2          begin
//! nonnegative 1 1         2 3 integer  4 -1 1  6 0 -1
//!                        end
//! ```

use std::io::Read;
use std::ops::Range;

use super::matrix::{Matrix, integer};
use super::scope::Scope;
use crate::linear::{MAX_LINES, MAX_VARIABLES};
use crate::text::error::counted;
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::{Note, ReadError};

pub const VERTICES: &str =
    "this is a list of vertices, and only inequalities can be counted; convert it with cdd or lrs";

const KEYWORDS: [&str; 10] = [
    "V-representation",
    "linearity",
    "equality",
    "partial_enum",
    "project",
    "begin",
    "end",
    "integer",
    "rational",
    "real",
];

/// What the next word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Start,
    /// Part of cdd's lines above `begin`.
    Preamble,
    Rows,
    Columns,
    NumberType,
    Entry,
    End,
    /// Part of what follows the matrix.
    Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum List {
    Equations,
    Nonnegative,
}

struct Reader<'a> {
    scope: Scope<'a>,
    stage: Stage,
    /// For cdd's format, the error if `begin` never comes.
    cdd: Option<ReadError>,
    height: usize,
    matrix: Matrix,
    /// The open list, and how many numbers it lacks once its length is read.
    list: Option<(List, Option<i64>)>,
    has_list: bool,
    /// The rows that a list above the matrix makes equations, with its line.
    early_equations: Vec<(usize, u64)>,
    /// The first line that holds anything but one whole row.
    ragged: Option<u64>,
}

pub fn read<R: Read>(lines: &mut Lines<R>, scope: Scope) -> Result<Vec<Note>, ReadError> {
    let mut reader = Reader {
        scope,
        stage: Stage::Start,
        cdd: None,
        height: 0,
        matrix: Matrix::default(),
        list: None,
        has_list: false,
        early_equations: Vec::new(),
        ragged: None,
    };
    while let Some(line) = lines.next()? {
        reader.read_line(&line).map_err(|error| reader.explained(error))?;
    }
    reader.finish(|message| lines.ended(message))
}

impl Reader<'_> {
    fn read_line(&mut self, line: &Line) -> Result<(), ReadError> {
        let is_comment = line.text.trim_ascii_start().starts_with(b"*");
        // Where lrs does not know the number of rows, it writes stars.
        if is_comment && self.stage != Stage::Rows {
            return Ok(());
        }
        let (mut start, mut entries) = (0, 0);
        for word in line.text.split(|byte| b" \t,;".contains(byte)) {
            let span = start..start + word.len();
            start = span.end + 1;
            if !line.cell(span.clone()).is_empty() {
                entries += usize::from(self.stage == Stage::Entry);
                self.read_word(line, span)?;
            }
        }
        if entries > 0 && (entries != self.matrix.variables() + 1 || !self.matrix.is_between_rows())
        {
            self.ragged.get_or_insert(line.number);
        }
        Ok(())
    }

    fn read_word(&mut self, line: &Line, word: Range<usize>) -> Result<(), ReadError> {
        if let Some((list, lacking)) = self.list.take() {
            return self.read_list(line, word, list, lacking);
        }
        let (text, is_cdd) = (line.cell(word.clone()), self.cdd.is_some());
        // As in cddlib, a keyword may go on.
        let mut keywords = KEYWORDS.iter().map(|it| it.as_bytes());
        let keyword = keywords.find(|it| self.stage != Stage::Entry && text.starts_with(it));
        match (self.stage, keyword.unwrap_or(text)) {
            (Stage::Start, _) => {
                self.stage = Stage::Rows;
                if !text.iter().all(u8::is_ascii_digit) {
                    let what = "`m d+1`: the number of rows, and the number of variables plus one";
                    (self.stage, self.cdd) =
                        (Stage::Preamble, Some(line.expected(line.span(), what)));
                }
                return self.read_word(line, word);
            }
            // Among other words, it is part of the polytope's name.
            (Stage::Preamble, b"hull") if word != line.span() => {}
            (Stage::Preamble | Stage::Options, b"V-representation" | b"hull") => {
                return Err(line.error(word, VERTICES));
            }
            (Stage::Preamble | Stage::Options, b"linearity" | b"equality" | b"partial_enum") => {
                self.list = Some((List::Equations, None));
            }
            (Stage::Options, b"nonnegative") => self.list = Some((List::Nonnegative, None)),
            (Stage::Preamble, b"nonnegative") | (Stage::Options, b"project" | b"begin") => {
                return Err(line.expected(word, "no option that changes the polytope"));
            }
            (Stage::Preamble, b"begin") => self.stage = Stage::Rows,
            (Stage::Preamble | Stage::Options, _) if is_cdd => {}
            (Stage::Rows, _) => {
                self.height =
                    integer(line, word, "the number of rows", 0..=MAX_LINES as i64)? as usize;
                self.stage = Stage::Columns;
            }
            (Stage::Columns, _) => {
                self.read_columns(line, word)?;
                self.stage = if is_cdd { Stage::NumberType } else { self.in_matrix() };
            }
            (Stage::NumberType, b"integer" | b"rational" | b"real") => {
                self.stage = self.in_matrix()
            }
            (Stage::NumberType, _) => {
                return Err(line.expected(word, "`integer`, `rational` or `real`"));
            }
            (Stage::Entry, _) => {
                self.matrix.add(line, word, &mut self.scope)?;
                self.stage = self.in_matrix();
            }
            (Stage::End, b"end") => self.stage = Stage::Options,
            (Stage::End, _) => return Err(line.expected(word, "`end`, after the last row")),
            (Stage::Preamble | Stage::Options, _) => {
                return Err(line
                    .expected(word, "`linearity`, `nonnegative` or the end, after the last row"));
            }
        }
        Ok(())
    }

    fn read_columns(&mut self, line: &Line, word: Range<usize>) -> Result<(), ReadError> {
        let what = "the number of variables plus one";
        let columns = integer(line, word.clone(), what, 2..=MAX_VARIABLES as i64 + 1)?;
        let variables = (1..columns).map(|index| self.scope.meaning(&format!("x{index}")));
        let variables =
            variables.collect::<Result<_, _>>().map_err(|cause| line.error(word, cause))?;
        self.matrix = Matrix::new(variables);
        Ok(())
    }

    /// The stage after the head of the matrix, or after an entry.
    fn in_matrix(&self) -> Stage {
        match self.cdd {
            _ if self.matrix.height() < self.height => Stage::Entry,
            Some(_) => Stage::End,
            None => Stage::Options,
        }
    }

    /// A list is its length, and that many numbers.
    fn read_list(
        &mut self,
        line: &Line,
        word: Range<usize>,
        list: List,
        lacking: Option<i64>,
    ) -> Result<(), ReadError> {
        let is_early = self.stage == Stage::Preamble;
        let (what, most) = match list {
            List::Equations if is_early => ("a row", MAX_LINES - self.early_equations.len()),
            List::Equations => ("a row", self.height),
            List::Nonnegative => ("a variable", self.matrix.variables()),
        };
        let lacking = match lacking {
            None => integer(line, word, "the length of the list", 0..=most as i64)?,
            Some(lacking) => {
                let index = integer(line, word, what, 1..=most as i64)? as usize - 1;
                match list {
                    List::Equations if is_early => self.early_equations.push((index, line.number)),
                    List::Equations => self.matrix.equate(index, &mut self.scope)?,
                    List::Nonnegative => {
                        self.matrix.keep_nonnegative(index, line.number, &mut self.scope)?
                    }
                }
                lacking - 1
            }
        };
        (self.list, self.has_list) = ((lacking > 0).then_some((list, Some(lacking))), true);
        Ok(())
    }

    /// Adds what is likely the first cause of an error.
    fn explained(&self, error: ReadError) -> ReadError {
        let numbers = self.matrix.variables() + 1;
        match self.ragged {
            Some(line) => {
                error.adding(format_args!("line {line} is not one row of {numbers} numbers"))
            }
            None => error,
        }
    }

    fn finish(mut self, ended: impl Fn(String) -> ReadError) -> Result<Vec<Note>, ReadError> {
        let lack = match (self.stage, self.cdd.clone()) {
            (Stage::Preamble, Some(error)) => return Err(error),
            (Stage::Start, _) => Some("expected `m d+1`, but the input is empty".into()),
            (Stage::Options, _) => {
                self.list.map(|_| "the input ends before its last list does".into())
            }
            (Stage::Entry, _) => Some(format!(
                "the input ends after {} of {}",
                counted(self.matrix.height(), "row"),
                self.height
            )),
            (Stage::End, _) => Some("expected `end`, but the input ends".into()),
            _ => Some("the input ends before its first row".into()),
        };
        if let Some(message) = lack {
            return Err(self.explained(ended(message)));
        }
        for &(index, line) in &self.early_equations {
            if index >= self.height {
                let message =
                    format!("this list names row {}, but there are {}", index + 1, self.height);
                return Err(ReadError::on_line(line, message));
            }
            self.matrix.equate(index, &mut self.scope)?;
        }
        let could_be_vertices = self.cdd.is_none()
            && !self.has_list
            && !self.matrix.has_other_constant
            && self.height > 0;
        let warning = "every row starts with 1, as in a list of vertices, but these are read as \
                     inequalities";
        let mut notes = self
            .scope
            .finish(ended)
            .map_err(|error| if could_be_vertices { error.adding(warning) } else { error })?;
        notes.extend(could_be_vertices.then(|| Note::new(1, warning)));
        let numbers = self.matrix.variables() + 1;
        notes.extend(self.ragged.map(|line| {
            let message =
                format!("this line is not one row of {numbers} numbers, so rows span lines");
            Note::new(line, message)
        }));
        Ok(notes)
    }
}
