//! What `sumgrid difference` and `sumgrid sums` share, which is all but what they read.

use std::ops::RangeInclusive;

use clap::{Args, Subcommand};
use sumgrid::report::{self, Puzzle};
use sumgrid::sums::Parametric;
use sumgrid::text::{ConstraintReader, Form};
use sumgrid::{Budget, Natural};

use crate::asking::{Counting, Estimating};
use crate::constraints::Constraints;
use crate::ending::{Ending, Failure, Task};
use crate::input::Input;
use crate::printer::{Printer, print};
use crate::session::Session;
use crate::verbs::{self, Family, Source, help};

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
    /// Estimate the count, with a 99% interval, where it is out of exact reach
    #[command(after_help = help::<F>("estimate"))]
    Estimate {
        #[command(flatten)]
        source: Source<F>,
        #[command(flatten)]
        estimating: Estimating,
    },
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
    fn sequence(&self) -> Option<(Range<'_>, Natural)> {
        let Self::Shared(verbs::Verb::Count { source, modulus, .. }) = self else { return None };
        Some((source.reading.constraints().range()?, modulus.get()))
    }

    /// The budget with `--stats` and `--method`.
    pub fn budget(&self, budget: Budget) -> Budget {
        let counting = match self {
            Self::Shared(verb) => verb.counting(),
            Self::Estimate { estimating, .. } => Some(&estimating.counting),
            Self::Polynomial(it) | Self::Volume(it) => Some(&it.counting),
        };
        counting.into_iter().fold(budget, |budget, it| it.applied_to(budget))
    }

    /// The clock must know this before the input is read.
    pub fn task(&self) -> Task {
        match self {
            _ if self.sequence().is_some() => Task::Sequence,
            Self::Shared(verbs::Verb::Count { .. }) => Task::Count,
            _ => Task::Other,
        }
    }

    pub fn run(&self, session: &Session) -> Result<Ending, Failure> {
        let budget = &session.whole_budget();
        let verb = match self {
            Self::Shared(verb) => verb,
            Self::Estimate { source, estimating } => {
                let input = Input::open(source.file.as_deref())?;
                let reader = source.reading.constraints().reader(&input, None)?;
                let (reader, forms) = entrance::<F>(reader);
                let system = input.expecting(forms).read_noted(|it| reader.read_sums(it))?;
                return estimate(&system, &source.reading, estimating, session);
            }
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

pub fn estimate(
    puzzle: &impl Puzzle,
    reading: &impl Family,
    Estimating { error, seed, .. }: &Estimating,
    session: &Session,
) -> Result<Ending, Failure> {
    let report = report::estimate(puzzle, *error, seed.get(), &session.whole_budget());
    print(session, &report.map_err(|refusal| reading.refused(refusal))?)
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
