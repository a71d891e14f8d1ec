//! `sumgrid pinemi convert`.

use clap::{Args, ValueEnum};
use sumgrid::report::pinemi::{Notation, converted};
use sumgrid::text::PinemiEntry;

use super::boards::Source;
use crate::ending::{Ending, Failure};
use crate::printer::{Printer, print_all};
use crate::session::Session;

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    source: Source,
    /// The form to write
    #[arg(long, value_enum, ignore_case = true, value_name = "FORM")]
    to: Form,
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    /// One puzzle ID a line
    Id,
    /// Aligned rows, with . for a blank
    Grid,
    /// Rows with commas, for a spreadsheet
    Csv,
    /// A contest file
    Contest,
}

impl Convert {
    pub fn is_to_csv(&self) -> bool {
        matches!(self.to, Form::Csv)
    }

    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        let boards = self.source.open(&session.budget)?;
        let notation = match self.to {
            Form::Id => Notation::Id,
            Form::Grid => Notation::Grid,
            Form::Csv => Notation::Csv,
            Form::Contest => return as_contest(boards.noted().collect::<Result<_, _>>()?, session),
        };
        boards.answer_in_turn(session, Printer::is_done, |entry, printer| {
            printer.print(&converted(entry, notation))
        })
    }
}

/// The file starts with their number, so all are read first.
fn as_contest(entries: Vec<PinemiEntry>, session: &Session) -> Result<Ending, Failure> {
    let mut count = Some(entries.len() as u64);
    let report = |entry| converted(entry, Notation::Contest { opens: count.take() });
    print_all(session, entries.iter().map(report), u64::MAX)
}
