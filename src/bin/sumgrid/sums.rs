//! `sumgrid sums`: the verbs of linear systems, for any constraints or a table, and Fisher's test.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use sumgrid::fisher::Counts;
use sumgrid::{Budget, report};

use crate::constraints::Constraints;
use crate::ending::{Ending, Failure, Task};
use crate::input::Input;
use crate::linear::{self, Linear};
use crate::options::{Seed, example};
use crate::printer::print;
use crate::session::Session;
use crate::tables::{Cells, Tables};
use crate::verbs::{Family, Source};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb {
    #[command(flatten)]
    Linear(linear::Verb<Reading>),
    /// Give the two-sided p-value of Fisher's exact test, for a table of counts of any shape
    #[command(after_help = example("sums fisher examples/trial.csv"))]
    Fisher(Fisher),
}

#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.requires("estimate")))]
pub struct Fisher {
    /// A table of counts, with or without its totals [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    cells: Cells,
    /// Estimate it from random tables, with a 99% interval
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    seed: Seed,
    /// It is implied.
    #[arg(long, hide = true)]
    observed: bool,
}

#[derive(Args)]
pub struct Reading {
    #[command(flatten)]
    tables: Tables,
    #[command(flatten)]
    constraints: Constraints,
}

impl Family for Reading {
    const NAME: &str = "sums";
    const FILE: &str = "Constraints such as `x + 2y <= 10`, or a table";
    type OfSystems<A: Args> = A;

    fn given<A: Args>(options: &A) -> Option<&A> {
        Some(options)
    }

    fn example(verb: &str) -> &'static str {
        match verb {
            "count" => "--table examples/totals.csv",
            "estimate" => "--table examples/survey.csv --error 5% --seed 1",
            "list" => "--table examples/suppressed.csv --limit 3",
            "sample" => "--table examples/totals.csv -n 2 --seed 1",
            "analyze" => "--table examples/suppressed.csv",
            "marginals" => "examples/minesweeper.txt --of c1",
            "polynomial" | "volume" => "examples/magic.txt --in n",
            "check" => "--table examples/suppressed.csv examples/suppressed.ans",
            _ => "examples/minesweeper.txt",
        }
    }

    fn advice(&self) -> &'static str {
        match self.tables.are_read() {
            true => "give the total of its row, of its column or of the whole table",
            false => self.constraints.advice(),
        }
    }
}

impl Linear for Reading {
    const TAKES_ONLY_DIFFERENCES: bool = false;

    fn constraints(&self) -> &Constraints {
        &self.constraints
    }
}

impl Verb {
    pub fn budget(&self, budget: Budget) -> Budget {
        if let Self::Linear(verb) = self { verb.budget(budget) } else { budget }
    }

    pub fn task(&self) -> Task {
        match self {
            Self::Linear(verb) => verb.task(),
            Self::Fisher(Fisher { estimate: false, .. }) => Task::Fisher,
            Self::Fisher(_) => Task::Other,
        }
    }

    pub fn run(&self, session: &Session) -> Result<Ending, Failure> {
        match self {
            Self::Linear(linear::Verb::Shared(shared)) if shared.reading().tables.are_read() => {
                let (input, answer) = shared.open()?;
                shared.answer(shared.reading().tables.read(input)?, answer, session)
            }
            Self::Linear(linear::Verb::Estimate {
                source: Source { file, reading },
                estimating,
            }) if reading.tables.are_read() => {
                let table = reading.tables.read(Input::open(file.as_deref())?)?;
                linear::estimate(&table, reading, estimating, session)
            }
            Self::Linear(verb) => verb.run(session),
            Self::Fisher(fisher) => fisher.run(session),
        }
    }
}

impl Fisher {
    fn run(&self, session: &Session) -> Result<Ending, Failure> {
        let observed = self.cells.read_observed(Input::open(self.file.as_deref())?)?;
        let counts = Counts::new(observed.counts().clone()).map_err(Failure::plain)?;
        let budget = &session.whole_budget();
        match self.estimate {
            true => print(session, &report::estimate_fisher(&counts, self.seed.get(), budget)),
            false => print(session, &report::fisher(&counts, budget)),
        }
    }
}
