//! `sumgrid sums`: the verbs of linear systems, for any constraints or a table.

use clap::Args;

use crate::constraints::Constraints;
use crate::ending::{Ending, Failure};
use crate::input::Input;
use crate::linear::{self, Linear};
use crate::session::Session;
use crate::tables::Tables;
use crate::verbs::{Family, Source};

pub type Verb = linear::Verb<Reading>;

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

pub fn run(verb: &Verb, session: &Session) -> Result<Ending, Failure> {
    match verb {
        Verb::Shared(shared) if shared.reading().tables.are_read() => {
            let (input, answer) = shared.open()?;
            shared.answer(shared.reading().tables.read(input)?, answer, session)
        }
        Verb::Estimate { source: Source { file, reading }, estimating }
            if reading.tables.are_read() =>
        {
            let table = reading.tables.read(Input::open(file.as_deref())?)?;
            linear::estimate(&table, reading, estimating, session)
        }
        _ => verb.run(session),
    }
}
