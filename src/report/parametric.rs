//! The verbs of systems with a parameter: a sequence of counts, and their polynomial.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::ser::SerializeMap;

use super::answer::{Answer, Finding, Frame};
use super::json::{Array, Integer, Object, Text};

use super::{Refusal, Report};
use crate::linear::{Growth, Parametric, PolynomialError};
use crate::text::{ConstraintReader, Note, ReadError};
use crate::{Budget, Count, Natural, Polynomial, Stopped};

/// A report for each value of the constant `name` in some constraints, which in text make a b-file
/// of the OEIS, and the notes on reading them. The reports end with one that is stopped.
///
/// Where all constraints are differences with constants a·n + b, the values share their work. Other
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
        let count = match &mut shared {
            _ if has_stopped => return None,
            Some(counts) => Ok(counts.next()?),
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

/// The polynomial that equals the count from some value on, or that the count is infinite there.
///
/// # Errors
/// If the constants are too large.
pub fn polynomial(system: &Parametric, budget: &Budget) -> Result<impl Report + use<>, Refusal> {
    let formula = match system.polynomial(budget) {
        Ok(Ok(polynomial)) => Ok(Formula::Polynomial(polynomial)),
        Ok(Err(PolynomialError::Infinite { from })) => {
            system.unbounded_at(from, budget).map(|found| {
                let unbounded = found.expect("the count is infinite there");
                Formula::Infinite {
                    from,
                    why: format!("for {} >= {from}, {unbounded}", system.parameter),
                }
            })
        }
        Ok(Err(error @ PolynomialError::TooLarge)) => {
            return Err(Refusal::TooLarge(error.to_string()));
        }
        Err(stopped) => Err(stopped),
    };
    Ok(Answer::bare(formula).with_stats(budget))
}

enum Formula {
    Polynomial(Polynomial),
    Infinite { from: i64, why: String },
}

/// All but the polynomial is in comments, so that the whole text parses.
impl Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let polynomial = match self {
            Self::Polynomial(polynomial) => polynomial,
            Self::Infinite { why, .. } => return write!(f, "infinite\n# {why}"),
        };
        write!(f, "{polynomial}\n# for {} >= {}", polynomial.parameter(), polynomial.threshold())?;
        if !polynomial.is_threshold_least() {
            f.write_str(", and perhaps for less")?;
        }
        write!(f, "\n# normalized volume: {}", polynomial.normalized_volume())?;
        for (index, entry) in polynomial.h_star().into_iter().flatten().enumerate() {
            write!(f, "{}{entry}", if index == 0 { "\n# h*: " } else { ", " })?;
        }
        Ok(())
    }
}

impl Finding for Formula {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        match self {
            Self::Polynomial(polynomial) => {
                object.serialize_entry(
                    "coefficients",
                    &Array(|| polynomial.coefficients().iter().map(Text)),
                )?;
                object.serialize_entry("from", &Integer(polynomial.threshold().into()))?;
                object
                    .serialize_entry("normalized_volume", &Text(polynomial.normalized_volume()))?;
                polynomial.h_star().map_or(Ok(()), |entries| {
                    object.serialize_entry("h_star", &Array(|| entries.iter().map(Text)))
                })
            }
            Self::Infinite { from, why } => {
                object.serialize_entry("coefficients", &())?;
                object.serialize_entry("from", &Integer((*from).into()))?;
                object.serialize_entry("count", &Text(Count::Infinite))?;
                object.serialize_entry("why", why)
            }
        }
    }
}
