//! The counts of some constraints for a run of values of one constant.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::ser::SerializeMap;

use super::Report;
use super::answer::{Answer, Finding, Frame};
use super::json::{Integer, Object, Text};
use crate::linear::Growth;
use crate::text::{ConstraintReader, Note, ReadError};
use crate::{Budget, Count, Natural, Stopped};

/// A report for each value of the constant `name` in some constraints, which in text make a b-file
/// of the OEIS, and the notes on reading them. The reports end with one that is stopped.
///
/// Where all constants are a·n + b, the terms come from a formula as soon as that is cheaper. Other
/// text is read for each, and the values share a count where each only extends the system before.
///
/// # Errors
/// If the text cannot be read. A fault that only shows at a later value comes in its place, and so
/// does a variable whose bounds lie too far out.
pub fn sequence<'a>(
    reader: &'a ConstraintReader,
    text: &'a [u8],
    (name, values): (&'a str, RangeInclusive<i64>),
    modulus: &'a Natural,
    budget: &'a Budget,
) -> Result<(impl Iterator<Item = Result<impl Report, ReadError>>, Vec<Note>), ReadError> {
    let at = move |value| reader.clone().with_constant(name, value);
    let (_, notes) = at(*values.start()).read_sums(text)?;
    let parametric = reader.read_parametric(text, name).ok();
    let mut shared =
        parametric.and_then(|(system, _)| system.counts(values.clone(), modulus, budget));
    let (mut has_stopped, mut growth, last) = (false, Growth::default(), *values.end());
    let terms = values.map_while(move |value| {
        if has_stopped {
            return None;
        }
        // Reading the text again names the variable that lies too far out.
        let count = match shared
            .as_mut()
            .and_then(Iterator::next)
            .filter(|it| *it != Err(Stopped::Unbounded))
        {
            Some(count) => Ok(count),
            None => {
                let coming = (value..=last).map_while(|it| Some(at(it).read_sums(text).ok()?.0));
                match growth.next(coming, modulus, budget).transpose() {
                    Some(count) => Ok(count),
                    None => read_and_count((&at(value), text), &mut growth, modulus, budget)
                        .map_err(|error| error.adding(format_args!("{name} is {value} here"))),
                }
            }
        };
        has_stopped = !matches!(count, Ok(Ok(_)));
        let term = |count| Term { name, value, count };
        Some(count.map(|count| {
            Answer { frame: Frame::default(), finding: count.map(term) }.with_stats(budget)
        }))
    });
    Ok((terms, notes))
}

/// A bound that lies too far out is a fault of the first line that has it.
fn read_and_count(
    (reader, text): (&ConstraintReader, &[u8]),
    growth: &mut Growth,
    modulus: &Natural,
    budget: &Budget,
) -> Result<Result<Count, Stopped>, ReadError> {
    let (system, _) = reader.read_sums(text)?;
    let count = growth.count(&system, modulus, budget);
    if count == Err(Stopped::Unbounded)
        && let Ok(Some(unbounded)) = system.unbounded(budget)
    {
        let has_it = |&(variable, _): &(usize, i64)| variable == unbounded.variable();
        let first = system.constraints().find(|it| it.terms.iter().any(has_it));
        return Err(ReadError::on_line(
            first.and_then(|it| it.line).unwrap_or(1),
            unbounded.to_string(),
        ));
    }
    Ok(count)
}

/// Like [`stopped`](super::stopped), for a sequence. In text it is a comment of the b-file.
pub fn stopped_sequence(why: Stopped, budget: &Budget) -> impl Report + use<> {
    Answer::<Term> { frame: Frame::default(), finding: Err(why) }.with_stats(budget)
}

/// A line of a b-file, which holds only pairs of integers and comments.
struct Term<'a> {
    name: &'a str,
    value: i64,
    count: Count,
}

impl Display for Term<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if self.count == Count::Infinite { "# " } else { "" };
        write!(f, "{mark}{} {}", self.value, self.count)
    }
}

impl Finding for Term<'_> {
    const STOPPED: &'static str = "# stopped";

    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("let", &Object(|| [(self.name, Integer(self.value.into()))]))?;
        object.serialize_entry("count", &Text(&self.count))
    }
}
