//! The verbs of difference systems.

use std::ops::RangeInclusive;

use super::answer::Answer;
use super::marginals::{Charts, answerable};
pub use super::parametric::polynomial;
use super::parametric::terms;
use super::variables::{self, Analyzed, point};
use super::verbs::{self, Checked, Counted};
use super::{Refusal, Report};
use crate::difference::System;
use crate::text::{ConstraintReader, Note, ReadError};
use crate::{Budget, Infinite, Natural, Solutions};

/// The number of solutions, modulo `modulus` unless that is 0.
pub fn count(system: &System, modulus: &Natural, budget: &Budget) -> impl Report + use<> {
    let count = system.count_mod(modulus, budget);
    Answer::bare(count.map(|count| Counted::exactly(count, || why_infinite(system, budget))))
}

/// A report for each value of the constant `name` in some constraints, which in text make a b-file
/// of the OEIS, and the notes on reading them. The reports end with one that is stopped.
///
/// Where all constants are a·n + b, the values share their work. Other text is read for each.
///
/// # Errors
/// If the text cannot be read. A fault that only shows at a later value comes in its place.
pub fn sequence<'a>(
    reader: &'a ConstraintReader,
    text: &'a [u8],
    (name, values): (&'a str, RangeInclusive<i64>),
    modulus: &'a Natural,
    budget: &'a Budget,
) -> Result<(impl Iterator<Item = Result<impl Report, ReadError>>, Vec<Note>), ReadError> {
    let read = move |value| reader.clone().with_constant(name, value).read_difference(text);
    let (_, notes) = read(*values.start())?;
    let count = move |value| Ok(read(value)?.0.count_mod(modulus, budget));
    Ok((terms(reader, text, (name, values), modulus, budget, count), notes))
}

/// One solution.
pub fn solve<'a>(system: &'a System, budget: &Budget) -> impl Report + use<'a> {
    Answer::bare(system.solve(budget).map(|values| point(system.names(), values)))
}

/// A report for each solution, or one that there is none.
///
/// # Errors
/// If there are infinitely many.
pub fn list<'a>(
    system: &'a System,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<'a>, Refusal> {
    points(system.list(budget), system, budget)
}

/// Reports of uniform solutions without end, or one that there is none.
///
/// # Errors
/// If there are infinitely many.
pub fn sample<'a>(
    system: &'a System,
    seed: u64,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<'a>, Refusal> {
    points(system.sample(seed, budget), system, budget)
}

/// The constraints that conflict, or else each variable's range.
pub fn analyze<'a>(system: &'a System, budget: &Budget) -> impl Report + use<'a> {
    Answer::bare(
        system.analyze(budget).map(|analysis| Analyzed { names: system.names(), analysis }),
    )
}

/// How many solutions give the variables with these names, or all, each value.
///
/// # Errors
/// If there are infinitely many, a name is no variable's, or there are over a million values.
pub fn marginals<'a>(
    system: &'a System,
    of: Option<&[String]>,
    budget: &Budget,
) -> Result<impl Report + use<'a>, Refusal> {
    let of = variables::indices(&system.names, of)?;
    let found =
        answerable(system.marginals(of.as_deref(), budget), || why_infinite(system, budget))?;
    let name = |variable: usize| &system.names()[variable];
    Ok(Answer::bare(found.map(|marginals| Charts { marginals, name })))
}

/// What is wrong with some values, or with `None`, which claims that there is no solution.
pub fn check(system: &System, answer: Option<&[i128]>, budget: &Budget) -> impl Report + use<> {
    let Some(answer) = answer else {
        return Answer::bare(
            system.solve(budget).map(|solution| Checked::denial(solution.is_some())),
        );
    };
    Answer::bare(Ok(system.violations(answer).collect()))
}

fn why_infinite(system: &System, budget: &Budget) -> String {
    variables::why_infinite(system.names(), system.analyze(budget))
}

fn points<'a>(
    solutions: Result<Solutions<Vec<i128>>, Infinite>,
    system: &'a System,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<'a>, Refusal> {
    let solutions =
        solutions.map_err(|Infinite| Refusal::Infinite(why_infinite(system, budget)))?;
    Ok(verbs::or_none(solutions)
        .map(|values| Answer::bare(values.map(|values| point(system.names(), values)))))
}
