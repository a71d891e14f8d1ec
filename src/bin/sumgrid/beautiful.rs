//! `sumgrid beautiful`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use sumgrid::Cell;
use sumgrid::beautiful::Puzzle;
use sumgrid::report::{Refusal, beautiful as report};
use sumgrid::text::{self, Form};

use crate::ending::{Ending, Failure};
use crate::headings::Headings;
use crate::input::Input;
use crate::options::{Draws, Limit, Modulus, Unknowns, example, within};
use crate::printer::{Printer, print};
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
        /// The partly filled grids; `-` is standard input
        file: PathBuf,
        /// A completion of each, in any form that `solve` prints; `-` is standard input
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
    /// Partly filled grids, with ? for a blank and empty lines between them [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
pub struct Reading {
    /// Read `ROWS COLS`, the number of givens, then `ROW COL VALUE` for each
    #[arg(long, conflicts_with = "headings")]
    sparse: bool,
    /// Allow no cell above U, which makes the count finite
    #[arg(long, value_name = "U", value_parser = within(0..=10_000_000u32))]
    max: Option<u32>,
    #[command(flatten)]
    headings: Headings,
}

impl Source {
    fn answer_each(
        &self,
        session: &Session,
        mut answer: impl FnMut(&Puzzle, &mut Printer) -> Result<(), Failure>,
    ) -> Result<Ending, Failure> {
        let puzzles = self.reading.read(Input::open(self.file.as_deref())?)?;
        Printer::run(session, |printer| {
            for puzzle in &puzzles {
                answer(puzzle, printer)?;
                if printer.is_done() {
                    break;
                }
            }
            Ok(())
        })
    }
}

impl Reading {
    fn read(&self, input: Input) -> Result<Vec<Puzzle>, Failure> {
        let input = input.expecting(&[Form::Beautiful]);
        let name = input.name.clone();
        let grids = match self.sparse {
            true => vec![input.read(text::read_beautiful_sparse)?],
            false => input.read(|source| self.headings.reader().read_beautiful_all(source))?,
        };
        grids.iter().for_each(|(_, notes)| name.note(notes));
        Ok(grids
            .into_iter()
            .map(|(grid, _)| self.max.into_iter().fold(grid, Puzzle::with_max))
            .collect())
    }
}

pub fn run(verb: Verb, session: &Session) -> Result<Ending, Failure> {
    let budget = &session.budget;
    match verb {
        Verb::Count { source, modulus } => source.answer_each(session, |puzzle, printer| {
            printer.print(&report::count(puzzle, &modulus.get(), budget))
        }),
        Verb::Solve(source) => source.answer_each(session, |puzzle, printer| {
            printer.print(&report::solve(puzzle, budget).map_err(refused)?)
        }),
        Verb::List { source, limit } => source.answer_each(session, |puzzle, printer| {
            printer.print_all(report::list(puzzle, budget).map_err(refused)?, limit.get())
        }),
        Verb::Sample { source, draws } => {
            let mut seeds = draws.seed.for_each_puzzle();
            source.answer_each(session, |puzzle, printer| {
                let grids = report::sample(puzzle, seeds(), budget).map_err(refused)?;
                printer.print_all(grids, draws.n)
            })
        }
        Verb::Analyze(source) => source.answer_each(session, |puzzle, printer| {
            printer.print(&report::analyze(puzzle, budget).map_err(refused)?)
        }),
        Verb::Marginals { source, unknowns } => source.answer_each(session, |puzzle, printer| {
            let marginals = report::marginals(puzzle, unknowns.get(), budget);
            printer.print(&marginals.map_err(|refusal| unknowns.refused(refusal, refused))?)
        }),
        Verb::Reduce(Source { file, reading }) => {
            match &reading.read(Input::open(file.as_deref())?)?[..] {
                [puzzle] => print(session, &report::reduce(puzzle, budget).map_err(refused)?),
                // Their variables would have the same names.
                _ => Err(Failure::plain(
                    "several systems would read as one, so reduce one grid at a time",
                )),
            }
        }
        Verb::Check { file, answer, reading } => {
            let (puzzles, answers) = Input::open_pair(&file, &answer)?;
            let (puzzles, name) = (reading.read(puzzles)?, answers.name.clone());
            let answers = answers.read(|source| text::read_beautiful_answers(source, &puzzles))?;
            Printer::run(session, |printer| {
                puzzles.iter().zip(&answers).try_for_each(|(puzzle, (answer, notes))| {
                    name.note(notes);
                    printer.print(&report::check(puzzle, answer.as_ref(), budget))
                })
            })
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
