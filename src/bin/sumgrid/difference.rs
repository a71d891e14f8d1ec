//! `sumgrid difference`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, Subcommand};
use sumgrid::difference::{Analysis, System};
use sumgrid::{Budget, Count, Infinite, text};

use crate::args::{Modulus, example};
use crate::failure::Failure;
use crate::input::Input;
use crate::json::{self, Integer};
use crate::session::{Ending, Session};
use crate::verbs::{Answer, Draws, Limit, Printer, Solution};

#[derive(Subcommand)]
pub enum Verb {
    /// Count the integer solutions: an exact number, 0 or `infinite`
    #[command(after_help = example("difference count examples/schedule.txt"))]
    Count {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        modulus: Modulus,
    },
    /// Print one solution
    #[command(after_help = example("difference solve examples/schedule.txt"))]
    Solve(Source),
    /// Print every solution once
    #[command(after_help = example("difference list examples/schedule.txt --limit 3"))]
    List {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        limit: Limit,
    },
    /// Draw solutions, exactly uniformly
    #[command(after_help = example("difference sample examples/schedule.txt -n 2 --seed 1"))]
    Sample {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        draws: Draws,
    },
    /// Show the constraints that conflict, or an unbounded variable, or else each variable's range
    #[command(after_help = example("difference analyze examples/schedule.txt"))]
    Analyze(Source),
    /// Check a solution, and name each constraint that it breaks
    #[command(after_help = example("difference check examples/schedule.txt examples/schedule.ans"))]
    Check {
        /// The constraints; `-` is standard input
        file: PathBuf,
        /// The solution, in any form that `solve` prints; `-` is standard input
        answer: PathBuf,
        #[command(flatten)]
        reading: Reading,
    },
}

#[derive(Args)]
pub struct Source {
    /// Constraints such as `0 <= x <= y + 3`, one a line [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
pub struct Reading {
    /// Read LattE's format
    #[arg(long)]
    latte: bool,
}

impl Source {
    fn read(&self, session: &Session) -> Result<System, Failure> {
        self.reading.read(Input::open(self.file.as_deref())?, session)
    }
}

impl Reading {
    fn read(&self, input: Input, session: &Session) -> Result<System, Failure> {
        input.read(session, if self.latte { text::read_difference_latte } else { text::read_difference })
    }
}

pub fn run(verb: Verb, session: &Session) -> Result<Ending, Failure> {
    let budget = &session.budget;
    Printer::run(session, |printer| match verb {
        Verb::Count { source, modulus } => {
            let system = source.read(session)?;
            let count = system.count_mod(&modulus.get(), budget)?;
            if count == Count::Infinite {
                session.note(why_infinite(&system, budget));
            }
            printer.count(count)
        }
        Verb::Solve(source) => {
            let system = source.read(session)?;
            printer.solution(system.solve(budget)?.map(|values| Point(&system, values)).as_ref())
        }
        Verb::List { source, limit } => {
            let system = source.read(session)?;
            let solutions = system.list(budget).map_err(|error| needs_bound(&error, &system, budget))?;
            printer.solutions(solutions, limit.get(), |values| Point(&system, values))
        }
        Verb::Sample { source, draws } => {
            let system = source.read(session)?;
            let solutions = system.sample(draws.seed.get(session), budget);
            let solutions = solutions.map_err(|error| needs_bound(&error, &system, budget))?;
            printer.solutions(solutions, draws.n, |values| Point(&system, values))
        }
        Verb::Analyze(source) => analyze(&source.read(session)?, budget, printer),
        Verb::Check { file, answer, reading } => {
            let (system, answer) = Input::open_pair(&file, &answer)?;
            let system = reading.read(system, session)?;
            match answer.read(session, |source| text::read_difference_answer(source, &system))? {
                Some(values) => printer.faults(&system.check(&values)),
                None => printer.denial(system.solve(budget)?.is_some()),
            }
        }
    })
}

fn unbounded(name: &str, low: Option<i128>, high: Option<i128>) -> String {
    let lacking = match (low, high) {
        (Some(_), _) => "upper",
        (_, Some(_)) => "lower",
        _ => "lower or upper",
    };
    format!("{name} has no {lacking} bound")
}

fn why_infinite(system: &System, budget: &Budget) -> String {
    match system.analyze(budget) {
        Ok(Analysis::Infinite { variable, low, high, .. }) => unbounded(&system.names()[variable], low, high),
        _ => "a variable is unbounded".into(),
    }
}

fn needs_bound(error: &Infinite, system: &System, budget: &Budget) -> Failure {
    Failure::Plain(format!("{error}: {}; add a constraint that gives it one", why_infinite(system, budget)))
}

fn analyze(system: &System, budget: &Budget, printer: &mut Printer) -> Answer {
    let analysis = system.analyze(budget)?;
    let (verdict, names) = (analysis.verdict(), system.names());
    match analysis {
        Analysis::None { conflict, .. } => {
            printer.reason(verdict, &conflict.to_string(), "conflict", conflict.lines().map(json::integer).collect())
        }
        Analysis::Infinite { variable, low, high, .. } => {
            printer.reason(verdict, &unbounded(&names[variable], low, high), "free", names[variable].as_str().into())
        }
        Analysis::Finite { ranges, .. } => {
            printer.ranges(verdict, names.iter().zip(ranges).map(|(name, range)| (name, *range.start(), *range.end())))
        }
    }
}

struct Point<'a>(&'a System, Vec<i128>);

impl Solution for Point<'_> {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        self.0.names().iter().zip(&self.1).try_for_each(|(name, value)| writeln!(out, "{name} = {value}"))
    }

    /// No name holds a character that JSON must escape.
    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        for (index, (name, &value)) in self.0.names().iter().zip(&self.1).enumerate() {
            write!(out, "{}\"{name}\":{}", if index == 0 { "{" } else { "," }, Integer(value))?;
        }
        write!(out, "}}")
    }
}
