//! `sumgrid beautiful`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use sumgrid::beautiful::Puzzle;
use sumgrid::report::{Refusal, beautiful as report};
use sumgrid::{Cell, text};

use crate::ending::{Ending, Failure};
use crate::input::Input;
use crate::options::{Draws, Limit, Modulus, Unknowns, example};
use crate::printer::{print, print_all};
use crate::session::Session;

#[derive(Subcommand)]
#[command(defer = true)]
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
    /// Show how many completions give each blank each value
    #[command(after_help = example("beautiful marginals examples/diagonal.txt --of r4c3"))]
    Marginals {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        unknowns: Unknowns<Cell>,
    },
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
    fn read(&self) -> Result<Puzzle, Failure> {
        self.reading.read(Input::open(self.file.as_deref())?)
    }
}

impl Reading {
    fn read(&self, input: Input) -> Result<Puzzle, Failure> {
        let reader = if self.sparse { text::read_beautiful_sparse } else { text::read_beautiful };
        Ok(self.max.into_iter().fold(input.read_noted(reader)?, Puzzle::with_max))
    }
}

pub fn run(verb: Verb, session: &Session) -> Result<Ending, Failure> {
    let budget = &session.budget;
    match verb {
        Verb::Count { source, modulus } => {
            print(session, &report::count(&source.read()?, &modulus.get(), budget))
        }
        Verb::Solve(source) => {
            print(session, &report::solve(&source.read()?, budget).map_err(refused)?)
        }
        Verb::List { source, limit } => {
            let grids = report::list(&source.read()?, budget).map_err(refused)?;
            print_all(session, grids, limit.get())
        }
        Verb::Sample { source, draws } => {
            let grids =
                report::sample(&source.read()?, draws.seed.get(), budget).map_err(refused)?;
            print_all(session, grids, draws.n)
        }
        Verb::Analyze(source) => {
            print(session, &report::analyze(&source.read()?, budget).map_err(refused)?)
        }
        Verb::Marginals { source, unknowns } => {
            let marginals = report::marginals(&source.read()?, unknowns.get(), budget);
            print(session, &marginals.map_err(|refusal| unknowns.refused(refusal, refused))?)
        }
        Verb::Reduce(source) => {
            print(session, &report::reduce(&source.read()?, budget).map_err(refused)?)
        }
        Verb::Check { file, answer, reading } => {
            let (puzzle, answer) = Input::open_pair(&file, &answer)?;
            let puzzle = reading.read(puzzle)?;
            let answer =
                answer.read_noted(|source| text::read_beautiful_answer(source, &puzzle))?;
            print(session, &report::check(&puzzle, answer.as_ref(), budget))
        }
    }
}

fn refused(refusal: Refusal) -> Failure {
    match refusal {
        Refusal::Infinite(_) => {
            Failure::Plain(format!("{refusal}; --max is needed to cap the cells"))
        }
        _ => Failure::plain(refusal),
    }
}
