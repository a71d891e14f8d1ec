//! `sumgrid sums`: the verbs of linear systems, for any constraints or a table.

use clap::{Args, ValueEnum};
use sumgrid::sums::Table;
use sumgrid::text;

use crate::constraints::Constraints;
use crate::ending::{Ending, Failure};
use crate::headings::Headings;
use crate::input::Input;
use crate::linear::{self, Linear};
use crate::session::Session;
use crate::verbs::{Family, Source};

pub type Verb = linear::Verb<Reading>;

#[derive(Args)]
#[command(mut_group("headings", |group| group.requires("table")))]
pub struct Reading {
    /// Read a grid whose last column and last row hold the totals; a blank is an unknown from 0 up
    #[arg(long, conflicts_with_all = ["latte", "constants"])]
    table: bool,
    /// What a dash in the table stands for
    #[arg(long, value_enum, requires = "table")]
    dash: Option<Dash>,
    #[command(flatten)]
    headings: Headings,
    #[command(flatten)]
    constraints: Constraints,
}

#[derive(Clone, Copy, ValueEnum)]
enum Dash {
    /// Nothing was counted
    Zero,
    /// The figure is withheld
    Unknown,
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
        match self.table {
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

impl Reading {
    fn read_table(&self, input: Input) -> Result<Table, Failure> {
        let reader = self.headings.reader().with_dash(self.dash.map(|dash| match dash {
            Dash::Zero => text::Dash::Zero,
            Dash::Unknown => text::Dash::Unknown,
        }));
        input.expecting(&[text::Form::Table]).read_noted(|source| reader.read_table(source))
    }
}

pub fn run(verb: &Verb, session: &Session) -> Result<Ending, Failure> {
    match verb {
        Verb::Shared(shared) if shared.reading().table => {
            let (input, answer) = shared.open()?;
            shared.answer(shared.reading().read_table(input)?, answer, session)
        }
        Verb::Estimate { source: Source { file, reading }, estimating } if reading.table => {
            let table = reading.read_table(Input::open(file.as_deref())?)?;
            linear::estimate(&table, reading, estimating, session)
        }
        _ => verb.run(session),
    }
}
