//! The options that say how constraints are read.

use std::ops::RangeInclusive;
use std::path::Path;

use clap::Args;
use sumgrid::text::{self, ConstraintReader, List};

use crate::ending::Failure;
use crate::input::Input;

#[derive(Args)]
pub struct Constraints {
    /// Read LattE's format, or cdd's H-representation
    #[arg(long)]
    latte: bool,
    /// Give a name a value, as in `--let n=5` or `--let a=[3,5,4]`; repeatable. `count` takes one range, `n=1..20`
    #[arg(long = "let", value_name = "NAME=VALUE", value_parser = assignment)]
    constants: Vec<(String, Value)>,
}

#[derive(Clone)]
enum Value {
    One(i64),
    List(List),
    Range(RangeInclusive<i64>),
}

impl Constraints {
    /// The first name that is given a range.
    pub fn range(&self) -> Option<(&str, RangeInclusive<i64>)> {
        self.constants.iter().find_map(|(name, value)| match value {
            Value::Range(values) => Some((&name[..], values.clone())),
            _ => None,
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
                (Value::One(_) | Value::List(_), true) => {
                    "a value, but it is the polynomial's variable"
                }
                (Value::Range(_), false) => "a range, which only `count` takes, and for one name",
                (Value::Range(_), true) => continue,
                (Value::List(list), false) => {
                    reader = reader.with_list(name, list.clone());
                    continue;
                }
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

fn assignment(text: &str) -> Result<(String, Value), String> {
    let (name, value) = text.split_once('=').ok_or("expected a name and its value, such as n=5")?;
    let number = |text| text::read_constant(text).map_err(|error| error.message().to_owned());
    let value = match value.split_once("..") {
        _ if value.trim_start().starts_with('[') => {
            Value::List(text::read_list(value).map_err(|error| error.message().to_owned())?)
        }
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
