//! A beautiful grid as a puzzle, and `reduce`.

use std::fmt::{self, Display};

use serde::ser::{Serialize, SerializeMap};

use super::answer::{Answer, Finding};
use super::findings::{self, Checked, Span};
use super::json::{self, Array, Text};
use super::puzzle::{self, Found, Spread};
use super::{Refusal, Report};
use crate::beautiful::{Analysis, Conflict, Line, Puzzle, Ranges};
use crate::difference::System;
use crate::text::{self, Note, ReadError};
use crate::{Budget, Cell, Count, Grid, Infinite, Natural, Solutions, Stopped, Verdict};
use std::io::Read;

const MAX_PRINTED_CELLS: u64 = 25_000_000;
/// A grid without a solution is shown, so that a slip in retyping can be seen. Nobody retypes a
/// larger one.
const MAX_SHOWN_SIDE: usize = 100;

impl super::Puzzle for Puzzle {
    type Solution = Grid<i64>;
    type Answer = Grid<i64>;
    type Unknown = Cell;

    fn read_answer(&self, source: impl Read) -> Result<(Option<Grid<i64>>, Vec<Note>), ReadError> {
        Ok(text::read_beautiful_answers(source, std::slice::from_ref(self))?.swap_remove(0))
    }

    fn count_mod(&self, modulus: &Natural, budget: &Budget) -> Result<Count, Stopped> {
        self.count_mod(modulus, budget)
    }

    fn solve(&self, budget: &Budget) -> Result<Option<Grid<i64>>, Stopped> {
        self.solve(budget)
    }

    fn solutions(
        &self,
        seed: Option<u64>,
        budget: &Budget,
    ) -> Result<Solutions<Grid<i64>>, Infinite> {
        seed.map_or_else(|| self.list(budget), |seed| self.sample(seed, budget))
    }

    fn marginals(&self, of: Option<&[Cell]>, budget: &Budget) -> Result<Spread<Cell>, Stopped> {
        self.marginals(of, budget)
    }

    fn analysis<'a>(&'a self, budget: &Budget) -> Found<impl Finding + use<'a>> {
        let analysis = self.analyze(budget);
        if let Ok(Analysis::Finite { .. }) = analysis {
            self.expect_printable()?;
        }
        Ok(analysis.map(|analysis| Analyzed { puzzle: self, analysis }))
    }

    fn faults(&self, answer: &Grid<i64>) -> Checked {
        let mut checked = Checked::default();
        self.for_each_violation(answer, |violation| checked.add(violation));
        checked
    }

    /// A completion may be too large to hold.
    fn is_solvable(&self, budget: &Budget) -> Result<bool, Stopped> {
        Ok(self.analyze(budget)?.verdict() != Verdict::None)
    }

    fn unknown(&self, name: &str) -> Result<Cell, Refusal> {
        puzzle::cell(name)
    }

    fn shown(&self, grid: Grid<i64>) -> impl Display + Serialize {
        json::Rows(grid)
    }

    fn why_unbounded(&self, budget: &Budget) -> Option<String> {
        let Analysis::Infinite { line } = self.analyze(budget).ok()? else { return None };
        Some(free(line))
    }

    fn expect_printable(&self) -> Result<(), Refusal> {
        match self.height() as u64 * self.width() as u64 {
            ..=MAX_PRINTED_CELLS => Ok(()),
            cells => Err(Refusal::TooLarge(format!(
                "this grid has {cells} cells, and output cell by cell is limited to 25 million; \
                 `count` has no such limit"
            ))),
        }
    }
}

/// A difference system with the same count as a beautiful grid.
///
/// # Errors
/// If the system would pass its limits.
pub fn reduce(puzzle: &Puzzle, budget: &Budget) -> Result<impl Report + use<>, Refusal> {
    let system = match puzzle.reduce(budget) {
        Ok(Err(limit)) => {
            return Err(Refusal::TooLarge(format!(
                "this grid has too many connected parts to reduce: {limit}"
            )));
        }
        Ok(Ok(system)) => Ok(Reduced(system)),
        Err(stopped) => Err(stopped),
    };
    Ok(Answer::bare(system))
}

fn free(line: Line) -> String {
    let kind = if matches!(line, Line::Row(_)) { "row" } else { "column" };
    format!("{kind} {line} has no given, so it can grow without end")
}

pub fn conflict_members<M: SerializeMap>(
    conflict: &Conflict,
    object: &mut M,
) -> Result<(), M::Error> {
    object.serialize_entry("why", &Text(conflict))?;
    object.serialize_entry("conflict", &Array(|| conflict.givens().map(Text)))
}

pub fn free_members<M: SerializeMap>(line: Line, object: &mut M) -> Result<(), M::Error> {
    object.serialize_entry("why", &free(line))?;
    object.serialize_entry("free", &Text(line))
}

struct Analyzed<'a> {
    puzzle: &'a Puzzle,
    analysis: Analysis,
}

impl Analyzed<'_> {
    fn spans(&self, ranges: &Ranges) -> impl Iterator<Item = Span<Cell>> {
        self.puzzle.cells().filter(|(_, given)| given.is_none()).map(|(cell, _)| {
            let (low, high) = ranges.get(cell).expect("the cell is on the grid").into_inner();
            Span(cell, Some(low.into()), Some(high.into()))
        })
    }
}

impl Display for Analyzed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = self.analysis.verdict();
        match &self.analysis {
            Analysis::None { conflict }
                if self.puzzle.height().max(self.puzzle.width()) > MAX_SHOWN_SIDE =>
            {
                write!(f, "{verdict}\n{conflict}")
            }
            Analysis::None { conflict } => {
                write!(f, "{verdict}\n{conflict}\nThe grid as it was read:\n{}", self.puzzle)
            }
            Analysis::Infinite { line } => write!(f, "{verdict}\n{}", free(*line)),
            Analysis::Finite { ranges } => findings::write_ranges(f, verdict, self.spans(ranges)),
        }
    }
}

impl Finding for Analyzed<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("verdict", &Text(self.analysis.verdict()))?;
        match &self.analysis {
            Analysis::None { conflict } => conflict_members(conflict, object),
            Analysis::Infinite { line } => free_members(*line, object),
            Analysis::Finite { ranges } => {
                object.serialize_entry("ranges", &findings::ranges(|| self.spans(ranges)))
            }
        }
    }
}

struct Reduced(System);

impl Display for Reduced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Finding for Reduced {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("system", &Text(&self.0))
    }
}
