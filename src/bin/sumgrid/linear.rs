//! What `sumgrid difference` and `sumgrid sums` share, which is all but what they read.

use std::ops::RangeInclusive;

use clap::{Args, Subcommand};
use sumgrid::report;
use sumgrid::sums::Parametric;
use sumgrid::text::{ConstraintReader, Form};
use sumgrid::{Budget, Natural};

use crate::asking::Counting;
use crate::constraints::Constraints;
use crate::ending::{Ending, Failure};
use crate::input::Input;
use crate::printer::{Printer, print};
use crate::session::Session;
use crate::verbs::{self, Family, help};

/// A family that reads constraints.
pub trait Linear: Family {
    const TAKES_ONLY_DIFFERENCES: bool;

    fn constraints(&self) -> &Constraints;
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb<F: Linear> {
    #[command(flatten)]
    Shared(verbs::Verb<F>),
    /// Give the count as a formula in one constant, with the value from which it holds
    #[command(after_help = help::<F>("polynomial"))]
    Polynomial(InParameter),
    /// Give only the leading term of that formula, such as the linear extensions of a poset
    #[command(after_help = help::<F>("volume"))]
    Volume(InParameter),
}

#[derive(Args)]
pub struct InParameter {
    /// Constraints such as `0 <= x <= y + 2*n` [default: standard input]
    file: Option<std::path::PathBuf>,
    #[command(flatten)]
    constraints: Constraints,
    /// The name of the constant, which may stand in any `a*n + b`
    #[arg(long = "in", value_name = "NAME")]
    parameter: String,
    #[command(flatten)]
    counting: Counting,
}

impl InParameter {
    fn read<F: Linear>(&self) -> Result<Parametric, Failure> {
        let input = Input::open(self.file.as_deref())?;
        if let Some((name, _)) = self.constraints.range() {
            return Err(Failure::Plain(format!(
                "--let gives `{name}` a range, which only `count` takes"
            )));
        }
        let (reader, forms) =
            entrance::<F>(self.constraints.reader(&input, Some(&self.parameter))?);
        input.expecting(forms).read_noted(|source| reader.read_parametric(source, &self.parameter))
    }
}

/// The reader for a family, and the forms of text that it takes.
fn entrance<F: Linear>(reader: ConstraintReader) -> (ConstraintReader, &'static [Form]) {
    match F::TAKES_ONLY_DIFFERENCES {
        true => (reader.with_only_differences(), &[Form::Difference]),
        false => (reader, &[Form::Difference, Form::Sums]),
    }
}

/// A name, and the values that it runs through.
type Range<'a> = (&'a str, RangeInclusive<i64>);

impl<F: Linear> Verb<F> {
    /// The clock must know this before the input is read.
    pub fn sequence(&self) -> Option<(Range<'_>, Natural)> {
        let Self::Shared(verbs::Verb::Count { source, modulus, .. }) = self else { return None };
        Some((source.reading.constraints().range()?, modulus.get()))
    }

    /// The budget with `--stats` and `--method`.
    pub fn budget(&self, budget: Budget) -> Budget {
        let counting = match self {
            Self::Shared(verb) => verb.counting(),
            Self::Polynomial(it) | Self::Volume(it) => Some(&it.counting),
        };
        let Some(&Counting { stats, method }) = counting else { return budget };
        let budget = method.into_iter().fold(budget, Budget::with_method);
        if stats { budget.with_stats() } else { budget }
    }

    pub fn run(&self, session: &Session) -> Result<Ending, Failure> {
        let budget = &session.whole_budget();
        let verb = match self {
            Self::Shared(verb) => verb,
            Self::Polynomial(it) => {
                return print(
                    session,
                    &report::polynomial(&it.read::<F>()?, budget).map_err(Failure::plain)?,
                );
            }
            Self::Volume(it) => {
                return print(
                    session,
                    &report::volume(&it.read::<F>()?, budget).map_err(Failure::plain)?,
                );
            }
        };
        let ((input, answer), sequence) = (verb.open()?, self.sequence());
        let varying = sequence.as_ref().map(|((name, _), _)| *name);
        let reader = verb.reading().constraints().reader(&input, varying)?;
        let reader = verb.questions().fold(reader, |reader, it| reader.with_question(it));
        let (reader, forms) = entrance::<F>(reader);
        match sequence {
            Some((range, modulus)) => {
                print_sequence(&reader, input, range, &modulus, budget, session)
            }
            None => {
                let system =
                    input.expecting(forms).read_noted(|source| reader.read_sums(source))?;
                verb.answer(system, answer, session)
            }
        }
    }
}

fn print_sequence(
    reader: &ConstraintReader,
    input: Input,
    range: Range,
    modulus: &Natural,
    budget: &Budget,
    session: &Session,
) -> Result<Ending, Failure> {
    let (name, text) = input.read_whole()?;
    let sequence = report::sequence(reader, &text, range, modulus, budget);
    let (terms, notes) = sequence.map_err(|error| name.blame(error))?;
    name.note(&notes);
    Printer::run(session, |printer| {
        for term in terms {
            // The next term may take much longer than all so far.
            printer.print(&term.map_err(|error| name.blame(error))?)?;
            printer.flush()?;
            if printer.is_done() {
                break;
            }
        }
        Ok(())
    })
}
