//! `sumgrid difference`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use sumgrid::difference::System;
use sumgrid::report::difference as report;
use sumgrid::text;

use crate::constraints::{Reading, print_terms, refused};
use crate::ending::{Ending, Failure};
use crate::input::Input;
use crate::options::{Draws, Limit, Modulus, Unknowns, example};
use crate::printer::{print, print_all};
use crate::session::Session;

#[derive(Args)]
pub struct Source {
    /// Constraints such as `0 <= x <= y + 3` [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

impl Source {
    fn open(&self) -> Result<Input, Failure> {
        Input::open(self.file.as_deref())
    }

    fn read(&self) -> Result<System, Failure> {
        read(self.open()?, &self.reading)
    }
}

fn read(input: Input, reading: &Reading) -> Result<System, Failure> {
    let reader = reading.reader(&input, None)?;
    input.expecting(&[text::Form::Difference]).read_noted(|source| reader.read_difference(source))
}

#[derive(Subcommand)]
#[command(defer = true)]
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
    /// Show the constraints that conflict, or else each variable's range
    #[command(after_help = example("difference analyze examples/schedule.txt"))]
    Analyze(Source),
    /// Show how many solutions give each variable each value
    #[command(after_help = example("difference marginals examples/schedule.txt --of bake"))]
    Marginals {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        unknowns: Unknowns<String>,
    },
    /// Give the count as a polynomial in one constant, with the value from which it holds
    #[command(after_help = example("difference polynomial examples/poset.txt --in n"))]
    Polynomial {
        #[command(flatten)]
        source: Source,
        /// The name of the constant, which may stand in any `a*n + b`
        #[arg(long = "in", value_name = "NAME")]
        parameter: String,
    },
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

pub fn run(verb: Verb, session: &Session) -> Result<Ending, Failure> {
    let budget = &session.budget.clone().with_threads(session.threads());
    match verb {
        Verb::Count { source, modulus } => match source.reading.range() {
            Some(range) => {
                let input = source.open()?;
                let (reader, modulus) =
                    (source.reading.reader(&input, Some(range.0))?, modulus.get());
                let (name, text) = input.read_whole()?;
                print_terms(
                    session,
                    &name,
                    report::sequence(&reader, &text, range, &modulus, budget),
                )
            }
            None => print(session, &report::count(&source.read()?, &modulus.get(), budget)),
        },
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
        Verb::Marginals { source, unknowns } => {
            let system = source.read()?;
            let marginals = report::marginals(&system, unknowns.get(), budget);
            print(session, &marginals.map_err(|refusal| unknowns.refused(refusal, refused))?)
        }
        Verb::Polynomial { source, parameter } => {
            let input = source.open()?;
            if let Some((name, _)) = source.reading.range() {
                return Err(Failure::Plain(format!(
                    "--let gives `{name}` a range, which only `count` takes"
                )));
            }
            let reader = source.reading.reader(&input, Some(&parameter))?;
            let system = input
                .expecting(&[text::Form::Difference, text::Form::Sums])
                .read_noted(|source| reader.read_parametric(source, &parameter))?;
            print(session, &report::polynomial(&system, budget).map_err(refused)?)
        }
        Verb::Check { file, answer, reading } => {
            let (system, answer) = Input::open_pair(&file, &answer)?;
            let system = read(system, &reading)?;
            let answer = answer.read(|source| text::read_difference_answer(source, &system))?;
            print(session, &report::check(&system, answer.as_deref(), budget))
        }
    }
}
