//! `sumgrid difference`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use sumgrid::difference::System;
use sumgrid::report::{Refusal, difference as report};
use sumgrid::text::{self, ConstraintReader};

use crate::ending::{Ending, Failure};
use crate::input::Input;
use crate::options::{Draws, Limit, Modulus, example};
use crate::printer::{print, print_all};
use crate::session::Session;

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
    /// Constraints such as `0 <= x <= y + 3` [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
pub struct Reading {
    /// Read LattE's format, or cdd's H-representation
    #[arg(long)]
    latte: bool,
    /// Make a name a constant, as in `--let n=5`; repeatable
    #[arg(long = "let", value_name = "NAME=VALUE", value_parser = assignment)]
    constants: Vec<(String, i64)>,
}

impl Source {
    fn read(&self) -> Result<System, Failure> {
        self.reading.read(Input::open(self.file.as_deref())?)
    }
}

impl Reading {
    fn read(&self, input: Input) -> Result<System, Failure> {
        let mut reader = ConstraintReader::default();
        for (index, (name, value)) in self.constants.iter().enumerate() {
            if self.constants[..index].iter().any(|(other, _)| other == name) {
                return Err(Failure::Plain(format!("--let gives `{name}` a value twice")));
            }
            reader = reader.with_constant(name, *value);
        }
        if self.latte {
            reader = reader
                .with_latte(Path::new(&input.name.0).file_name().and_then(|name| name.to_str()));
        }
        input.read_noted(|source| reader.read_difference(source))
    }
}

fn assignment(text: &str) -> Result<(String, i64), String> {
    let (name, value) = text.split_once('=').ok_or("expected a name and its value, such as n=5")?;
    let value = text::read_constant(value).map_err(|error| error.message().to_owned())?;
    Ok((name.replace(' ', ""), value))
}

pub fn run(verb: Verb, session: &Session) -> Result<Ending, Failure> {
    let budget = &session.budget.clone().with_threads(session.threads());
    match verb {
        Verb::Count { source, modulus } => {
            print(session, &report::count(&source.read()?, &modulus.get(), budget))
        }
        Verb::Solve(source) => print(session, &report::solve(&source.read()?, budget)),
        Verb::List { source, limit } => {
            let system = source.read()?;
            print_all(session, report::list(&system, budget).map_err(refused)?, limit.get())
        }
        Verb::Sample { source, draws } => {
            let system = source.read()?;
            let points = report::sample(&system, draws.seed.get(), budget).map_err(refused)?;
            print_all(session, points, draws.n)
        }
        Verb::Analyze(source) => print(session, &report::analyze(&source.read()?, budget)),
        Verb::Check { file, answer, reading } => {
            let (system, answer) = Input::open_pair(&file, &answer)?;
            let system = reading.read(system)?;
            let answer = answer.read(|source| text::read_difference_answer(source, &system))?;
            print(session, &report::check(&system, answer.as_deref(), budget))
        }
    }
}

fn refused(refusal: Refusal) -> Failure {
    match refusal {
        Refusal::Infinite(_) => {
            Failure::Plain(format!("{refusal}; add a constraint that gives it one"))
        }
        _ => Failure::plain(refusal),
    }
}
