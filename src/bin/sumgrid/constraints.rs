//! What the families of constraints share: the options that say how they are read, and sequences.

use std::ops::RangeInclusive;
use std::path::Path;

use clap::{ArgMatches, Args};
use sumgrid::report::{Refusal, Report};
use sumgrid::text::{self, ConstraintReader, Note, ReadError};

use crate::ending::{Ending, Failure};
use crate::input::{Input, Name};
use crate::printer::Printer;
use crate::session::Session;

#[derive(Args)]
pub struct Reading {
    /// Read LattE's format, or cdd's H-representation
    #[arg(long)]
    latte: bool,
    /// Make a name a constant, as in `--let n=5`; repeatable. `count` takes one range, `n=1..20`
    #[arg(long = "let", value_name = "NAME=VALUE", value_parser = assignment)]
    constants: Vec<(String, Value)>,
}

#[derive(Clone)]
enum Value {
    One(i64),
    Range(RangeInclusive<i64>),
}

impl Reading {
    /// The first name that is given a range.
    pub fn range(&self) -> Option<(&str, RangeInclusive<i64>)> {
        self.constants.iter().find_map(|(name, value)| match value {
            Value::Range(values) => Some((&name[..], values.clone())),
            Value::One(_) => None,
        })
    }

    /// A reader with every constant but `varying`, which may have a range but no single value.
    pub fn reader(
        &self,
        input: &Input,
        varying: Option<&str>,
    ) -> Result<ConstraintReader, Failure> {
        let mut reader = ConstraintReader::default();
        for (index, (name, value)) in self.constants.iter().enumerate() {
            let is_repeated = self.constants[..index].iter().any(|(other, _)| other == name);
            let fault = match (value, varying == Some(name)) {
                _ if is_repeated => "a value twice",
                (Value::One(_), true) => "a value, but it is the polynomial's variable",
                (Value::Range(_), false) => "a range, which only `count` takes, and for one name",
                (Value::Range(_), true) => continue,
                (&Value::One(value), false) => {
                    reader = reader.with_constant(name, value);
                    continue;
                }
            };
            return Err(Failure::Plain(format!("--let gives `{name}` {fault}")));
        }
        let file_name = Path::new(&input.name.text).file_name().and_then(|name| name.to_str());
        Ok(if self.latte { reader.with_latte(file_name) } else { reader })
    }
}

/// Whether the verb, of any family, is given a range. The clock must know before the input is read.
pub fn asks_for_sequence(matches: &ArgMatches) -> bool {
    if let Some((_, verb)) = matches.subcommand() {
        return asks_for_sequence(verb);
    }
    let constants = matches.try_get_many::<(String, Value)>("constants").ok().flatten();
    constants.into_iter().flatten().any(|(_, value)| matches!(value, Value::Range(_)))
}

pub fn print_terms(
    session: &Session,
    name: &Name,
    sequence: Result<(impl Iterator<Item = Result<impl Report, ReadError>>, Vec<Note>), ReadError>,
) -> Result<Ending, Failure> {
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

pub fn refused(refusal: Refusal) -> Failure {
    match refusal {
        Refusal::Infinite(_) | Refusal::Unbounded(_) => {
            Failure::Plain(format!("{refusal}; add a constraint that gives it one"))
        }
        _ => Failure::plain(refusal),
    }
}

fn assignment(text: &str) -> Result<(String, Value), String> {
    let (name, value) = text.split_once('=').ok_or("expected a name and its value, such as n=5")?;
    let number = |text| text::read_constant(text).map_err(|error| error.message().to_owned());
    let value = match value.split_once("..") {
        Some((first, last)) => Some(number(first)?..=number(last)?)
            .filter(|values| !values.is_empty())
            .map(Value::Range)
            .ok_or("expected a range that rises, such as 1..20")?,
        None => match value
            .split_once(['-', ':'])
            .map(|ends| <[_; 2]>::from(ends).map(str::parse::<u64>))
        {
            Some([Ok(first), Ok(last)]) if first < last => {
                return Err(format!("write a range as {first}..{last}"));
            }
            _ => Value::One(number(value)?),
        },
    };
    Ok((name.replace(' ', ""), value))
}
