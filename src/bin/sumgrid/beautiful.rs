//! `sumgrid beautiful`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, Subcommand};
use sumgrid::beautiful::{Analysis, Line, Puzzle};
use sumgrid::{Budget, Cell, Count, Grid, Infinite, Verdict, text};

use crate::args::{Modulus, example};
use crate::failure::Failure;
use crate::input::Input;
use crate::json::{self, Integer};
use crate::session::{Ending, Session};
use crate::verbs::{Answer, Draws, Limit, Printer, Solution};

const MAX_PRINTED_CELLS: u64 = 25_000_000;

#[derive(Subcommand)]
pub enum Verb {
    /// Count the completions: an exact number, 0 or `infinite`
    #[command(after_help = example("beautiful count examples/diagonal.txt --mod 1000000007"))]
    Count {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        modulus: Modulus,
    },
    /// Print one completion
    #[command(after_help = example("beautiful solve examples/diagonal.txt"))]
    Solve(Source),
    /// Print every completion once
    #[command(after_help = example("beautiful list examples/diagonal.txt --max 3"))]
    List {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        limit: Limit,
    },
    /// Draw completions, exactly uniformly
    #[command(after_help = example("beautiful sample examples/diagonal.txt -n 2 --seed 1"))]
    Sample {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        draws: Draws,
    },
    /// Show the givens that conflict, or the free line, or else each blank's range
    #[command(after_help = example("beautiful analyze examples/diagonal.txt"))]
    Analyze(Source),
    /// Check a completed grid, and name each rule that it breaks
    #[command(after_help = example("beautiful check examples/diagonal.txt examples/diagonal.ans"))]
    Check {
        /// The partly filled grid; `-` is standard input
        file: PathBuf,
        /// The completed grid, in any form that `solve` prints; `-` is standard input
        answer: PathBuf,
        #[command(flatten)]
        reading: Reading,
    },
    /// Print a difference system with the same count
    #[command(after_help = example("beautiful reduce examples/diagonal.txt"))]
    Reduce(Source),
}

#[derive(Args)]
pub struct Source {
    /// The partly filled grid, with ? for a blank [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
pub struct Reading {
    /// Read `ROWS COLS`, the number of givens, then `ROW COL VALUE` for each
    #[arg(long)]
    sparse: bool,
    /// Allow no cell above U, which makes the count finite
    #[arg(long, value_name = "U", value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    max: Option<u32>,
}

impl Source {
    fn read(&self, session: &Session) -> Result<Puzzle, Failure> {
        self.reading.read(Input::open(self.file.as_deref())?, session)
    }

    /// For verbs that print every cell.
    fn read_printable(&self, session: &Session) -> Result<Puzzle, Failure> {
        let puzzle = self.read(session)?;
        expect_printable(&puzzle).map(|()| puzzle)
    }
}

impl Reading {
    fn read(&self, input: Input, session: &Session) -> Result<Puzzle, Failure> {
        let reader = if self.sparse { text::read_beautiful_sparse } else { text::read_beautiful };
        let puzzle = input.read_noted(session, reader)?;
        Ok(self.max.into_iter().fold(puzzle, Puzzle::with_max))
    }
}

fn expect_printable(puzzle: &Puzzle) -> Result<(), Failure> {
    match puzzle.height() as u64 * puzzle.width() as u64 {
        ..=MAX_PRINTED_CELLS => Ok(()),
        cells => Err(Failure::Plain(format!(
            "this grid has {cells} cells, and output cell by cell is limited to 25 million; `count` has no such limit"
        ))),
    }
}

pub fn run(verb: Verb, session: &Session) -> Result<Ending, Failure> {
    let budget = &session.budget;
    Printer::run(session, |printer| match verb {
        Verb::Count { source, modulus } => {
            let puzzle = source.read(session)?;
            let count = puzzle.count_mod(&modulus.get(), budget)?;
            if count == Count::Infinite {
                session.note(why_infinite(&puzzle, budget));
            }
            printer.count(count)
        }
        Verb::Solve(source) => printer.solution(source.read_printable(session)?.solve(budget)?.as_ref()),
        Verb::List { source, limit } => {
            let puzzle = source.read_printable(session)?;
            let solutions = puzzle.list(budget).map_err(|error| needs_max(&error, &puzzle, budget))?;
            printer.solutions(solutions, limit.get(), |grid| grid)
        }
        Verb::Sample { source, draws } => {
            let puzzle = source.read_printable(session)?;
            let solutions = puzzle.sample(draws.seed.get(session), budget);
            printer.solutions(solutions.map_err(|error| needs_max(&error, &puzzle, budget))?, draws.n, |grid| grid)
        }
        Verb::Analyze(source) => analyze(&source.read(session)?, budget, printer),
        Verb::Reduce(source) => {
            let system = source.read(session)?.reduce(budget)?;
            let system = system.map_err(|limit| {
                Failure::Plain(format!("this grid has too many connected parts to reduce: {limit}"))
            })?;
            if printer.json {
                writeln!(printer.out, "{}", serde_json::json!({ "system": system.to_string() }))?;
            } else {
                writeln!(printer.out, "{system}")?;
            }
            Ok(Ending::Answered)
        }
        Verb::Check { file, answer, reading } => {
            let (puzzle, answer) = Input::open_pair(&file, &answer)?;
            let puzzle = reading.read(puzzle, session)?;
            match answer.read_noted(session, |source| text::read_beautiful_answer(source, &puzzle))? {
                Some(grid) => printer.faults(&puzzle.check(&grid)),
                None => printer.denial(puzzle.analyze(budget)?.verdict() != Verdict::None),
            }
        }
    })
}

fn free(line: Line) -> String {
    let kind = if matches!(line, Line::Row(_)) { "row" } else { "column" };
    format!("{kind} {line} has no given, so it can grow without end")
}

fn why_infinite(puzzle: &Puzzle, budget: &Budget) -> String {
    match puzzle.analyze(budget) {
        Ok(Analysis::Infinite { line, .. }) => free(line),
        _ => "a row or column has no given".into(),
    }
}

fn needs_max(error: &Infinite, puzzle: &Puzzle, budget: &Budget) -> Failure {
    Failure::Plain(format!("{error}: {}; --max is needed to cap the cells", why_infinite(puzzle, budget)))
}

fn analyze(puzzle: &Puzzle, budget: &Budget, printer: &mut Printer) -> Answer {
    let analysis = puzzle.analyze(budget)?;
    let verdict = analysis.verdict();
    match analysis {
        Analysis::None { conflict, .. } => {
            printer.reason(verdict, &conflict.to_string(), "conflict", json::names(conflict.givens()))
        }
        Analysis::Infinite { line, .. } => printer.reason(verdict, &free(line), "free", line.to_string().into()),
        Analysis::Finite { ranges, .. } => {
            expect_printable(puzzle)?;
            let cells = (0..puzzle.height()).flat_map(|row| (0..puzzle.width()).map(move |col| Cell { row, col }));
            let mut givens = puzzle.givens().peekable();
            let blanks = cells.filter(|&cell| givens.next_if(|&(given, _)| given == cell).is_none());
            let range = |cell| ranges.get(cell).map(|range| (cell, (*range.start()).into(), (*range.end()).into()));
            printer.ranges(verdict, blanks.filter_map(range))
        }
    }
}

impl Solution for Grid<i64> {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{self}")
    }

    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        for (cell, &value) in self.cells() {
            let before = match (cell.row, cell.col) {
                (0, 0) => "[[",
                (_, 0) => "],[",
                _ => ",",
            };
            write!(out, "{before}{}", Integer(value.into()))?;
        }
        write!(out, "]]")
    }
}
