//! The verbs of beautiful grids.

use std::fmt::{self, Display};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::answer::{Answer, Finding, Frame};
use super::json::{self, Array, Text};
use super::marginals::{Charts, answerable};
use super::verbs::{self, Checked, Counted, Solved, Span};
use super::{Refusal, Report};
use crate::beautiful::{Analysis, Line, Puzzle, Ranges};
use crate::difference::System;
use crate::{Budget, Cell, Grid, Infinite, Natural, Solutions, Verdict};

const MAX_PRINTED_CELLS: u64 = 25_000_000;
/// A grid without a solution is shown, so that a slip in retyping can be seen. Nobody retypes a
/// larger one.
const MAX_SHOWN_SIDE: usize = 100;

/// The number of completions, modulo `modulus` unless that is 0.
pub fn count(puzzle: &Puzzle, modulus: &Natural, budget: &Budget) -> impl Report + use<> {
    let count = puzzle.count_mod(modulus, budget);
    let finding = count.map(|count| Counted::exactly(count, || why_infinite(puzzle, budget)));
    // The counts of several grids take a line each, with no empty line between them.
    Answer { frame: Frame::default(), finding }
}

/// One completion.
///
/// # Errors
/// If the grid has more than 25 million cells.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Result<impl Report + use<>, Refusal> {
    expect_printable(puzzle)?;
    Ok(Answer::bare(puzzle.solve(budget).map(completion)))
}

/// A report for each completion, or one that there is none.
///
/// # Errors
/// If there are infinitely many, or the grid has more than 25 million cells.
pub fn list(
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<>, Refusal> {
    expect_printable(puzzle)?;
    completions(puzzle.list(budget), puzzle, budget)
}

/// Reports of uniform completions without end, or one that there is none.
///
/// # Errors
/// If there are infinitely many, or the grid has more than 25 million cells.
pub fn sample(
    puzzle: &Puzzle,
    seed: u64,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<>, Refusal> {
    expect_printable(puzzle)?;
    completions(puzzle.sample(seed, budget), puzzle, budget)
}

/// The givens that conflict, or the free line, or else each blank's range.
///
/// # Errors
/// If it comes to the ranges, and the grid has more than 25 million cells.
pub fn analyze<'a>(puzzle: &'a Puzzle, budget: &Budget) -> Result<impl Report + use<'a>, Refusal> {
    let analysis = puzzle.analyze(budget);
    if let Ok(Analysis::Finite { .. }) = analysis {
        expect_printable(puzzle)?;
    }
    Ok(Answer::bare(analysis.map(|analysis| Analyzed { puzzle, analysis })))
}

/// How many completions give these cells, or all blanks, each value.
///
/// # Errors
/// If there are infinitely many, a cell is off the grid, or there are over a million values.
pub fn marginals(
    puzzle: &Puzzle,
    of: Option<&[Cell]>,
    budget: &Budget,
) -> Result<impl Report + use<>, Refusal> {
    let found = answerable(puzzle.marginals(of, budget), || why_infinite(puzzle, budget))?;
    Ok(Answer::bare(found.map(|marginals| Charts { marginals, name: |cell: Cell| cell })))
}

/// What is wrong with a completed grid, or with `None`, which claims that there is none.
pub fn check(puzzle: &Puzzle, answer: Option<&Grid<i64>>, budget: &Budget) -> impl Report + use<> {
    let Some(answer) = answer else {
        return Answer::bare(
            puzzle.analyze(budget).map(|found| Checked::denial(found.verdict() != Verdict::None)),
        );
    };
    let mut checked = Checked::default();
    puzzle.for_each_violation(answer, |violation| checked.add(violation));
    Answer::bare(Ok(checked))
}

/// A difference system with the same count.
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

fn expect_printable(puzzle: &Puzzle) -> Result<(), Refusal> {
    match puzzle.height() as u64 * puzzle.width() as u64 {
        ..=MAX_PRINTED_CELLS => Ok(()),
        cells => Err(Refusal::TooLarge(format!(
            "this grid has {cells} cells, and output cell by cell is limited to 25 million; \
             `count` has no such limit"
        ))),
    }
}

fn free(line: Line) -> String {
    let kind = if matches!(line, Line::Row(_)) { "row" } else { "column" };
    format!("{kind} {line} has no given, so it can grow without end")
}

fn why_infinite(puzzle: &Puzzle, budget: &Budget) -> String {
    match puzzle.analyze(budget) {
        Ok(Analysis::Infinite { line }) => free(line),
        _ => "a row or column has no given".into(),
    }
}

struct Completion(Grid<i64>);

fn completion(grid: Option<Grid<i64>>) -> Solved<Completion> {
    Solved(grid.map(Completion))
}

fn completions(
    grids: Result<Solutions<Grid<i64>>, Infinite>,
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<>, Refusal> {
    let grids = grids.map_err(|Infinite| Refusal::Infinite(why_infinite(puzzle, budget)))?;
    Ok(verbs::or_none(grids).map(|grid| Answer::bare(grid.map(completion))))
}

impl Display for Completion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Completion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json::rows(&self.0).serialize(serializer)
    }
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
            Analysis::Finite { ranges } => verbs::write_ranges(f, verdict, self.spans(ranges)),
        }
    }
}

impl Finding for Analyzed<'_> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("verdict", &Text(self.analysis.verdict()))?;
        match &self.analysis {
            Analysis::None { conflict } => {
                object.serialize_entry("why", &Text(conflict))?;
                object.serialize_entry("conflict", &Array(|| conflict.givens().map(Text)))
            }
            Analysis::Infinite { line } => {
                object.serialize_entry("why", &free(*line))?;
                object.serialize_entry("free", &Text(line))
            }
            Analysis::Finite { ranges } => {
                object.serialize_entry("ranges", &verbs::ranges(|| self.spans(ranges)))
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
