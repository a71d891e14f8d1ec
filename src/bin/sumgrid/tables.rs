//! The options that say how a table is read.

use clap::{Args, ValueEnum};
use sumgrid::sums::{Observed, Table};
use sumgrid::text::{self, Form, GridReader};

use crate::ending::Failure;
use crate::headings::{Headings, told};
use crate::input::Input;
use crate::options::{number, within};

#[derive(Args)]
#[command(
    group(clap::ArgGroup::new("tabular").multiple(true).conflicts_with_all(["latte", "constants"])),
    mut_group("headings", |group| group.requires("tabular")),
    mut_group("totalling", |group| group.requires("observed")),
    mut_arg("dash", |dash| dash.requires("tabular")),
)]
pub struct Tables {
    /// Read a table with totals, in which a blank or a bound such as `<5` is an unknown
    #[arg(long, group = "tabular")]
    table: bool,
    /// Read a table of counts; the solutions are all tables with its totals
    #[arg(long, group = "tabular")]
    observed: bool,
    /// Every figure of the table is rounded to the nearest multiple of N
    #[arg(long, value_name = "N", requires = "table", conflicts_with = "observed", value_parser = within(1..=u32::MAX))]
    round: Option<u32>,
    /// No unknown of the table is larger than N, except the grand total
    #[arg(long, value_name = "N", requires = "tabular", value_parser = number::<u64>)]
    max: Option<u64>,
    #[command(flatten)]
    cells: Cells,
}

// What the text of a table may leave open. A doc comment would replace the help of each verb.
#[derive(Args)]
pub struct Cells {
    /// What a dash in the table stands for
    #[arg(long, value_enum)]
    dash: Option<Dash>,
    #[command(flatten)]
    headings: Headings,
    #[command(flatten)]
    totalling: Totalling,
}

#[derive(Args)]
#[group(id = "totalling")]
struct Totalling {
    /// Among counts, skip a first or last row or column that adds up, though it could be counts
    #[arg(long, conflicts_with = "no_totals")]
    totals: bool,
    /// Read every row and column as counts, though some could be totals
    #[arg(long)]
    no_totals: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Dash {
    /// Nothing was counted
    Zero,
    /// The figure is withheld
    Unknown,
}

impl Cells {
    fn reader(&self) -> GridReader {
        let dash = self.dash.map(|dash| match dash {
            Dash::Zero => text::Dash::Zero,
            Dash::Unknown => text::Dash::Unknown,
        });
        let Totalling { totals, no_totals } = self.totalling;
        self.headings.reader().with_dash(dash).with_totals(told(totals, no_totals))
    }

    pub fn read_observed(&self, input: Input) -> Result<Observed, Failure> {
        let reader = self.reader();
        input
            .expecting(&[Form::Table, Form::Beautiful, Form::Pinemi])
            .read_noted(|it| reader.read_observed(it))
    }
}

impl Tables {
    pub fn are_read(&self) -> bool {
        self.table || self.observed
    }

    pub fn read(&self, input: Input) -> Result<Table, Failure> {
        let table = if self.observed {
            self.cells.read_observed(input)?.table().map_err(Failure::plain)?
        } else {
            let reader = self.cells.reader().with_rounding(self.round.unwrap_or(1));
            input.expecting(&[Form::Table]).read_noted(|source| reader.read_table(source))?
        };
        Ok(self.max.into_iter().fold(table, Table::with_max))
    }
}
