//! The verbs of systems of sums. Each refuses a variable that lacks a bound, except where the same
//! verb of [`difference`](super::difference) would answer.

use std::ops::RangeInclusive;

use super::answer::{Answer, Finding};
use super::marginals::{self, Charts};
use super::parametric::terms;
use super::variables::{self, Analyzed, point};
use super::verbs::{self, Checked, Counted};
use super::{Refusal, Report};
use crate::sums::{Error, System};
use crate::text::{ConstraintReader, Note, ReadError};
use crate::{Budget, Natural, Solutions, Stopped};

/// The number of solutions, modulo `modulus` unless that is 0.
///
/// # Errors
/// If a variable lacks a bound.
pub fn count(
    system: &System,
    modulus: &Natural,
    budget: &Budget,
) -> Result<impl Report + use<>, Refusal> {
    let counted = |count| Counted::exactly(count, || why_infinite(system, budget));
    answer(system.count_mod(modulus, budget).map(counted))
}

/// A report for each value of the constant `name` in some constraints, which in text make a b-file
/// of the OEIS, and the notes on reading them. The reports end with one that is stopped.
///
/// # Errors
/// If the text cannot be read. A fault that only shows at a later value comes in its place, and so
/// does a variable that lacks a bound.
pub fn sequence<'a>(
    reader: &'a ConstraintReader,
    text: &'a [u8],
    (name, values): (&'a str, RangeInclusive<i64>),
    modulus: &'a Natural,
    budget: &'a Budget,
) -> Result<(impl Iterator<Item = Result<impl Report, ReadError>>, Vec<Note>), ReadError> {
    let read = move |value| reader.clone().with_constant(name, value).read_sums(text);
    let (_, notes) = read(*values.start())?;
    let count = move |value| {
        let (system, _) = read(value)?;
        match system.count_mod(modulus, budget) {
            Err(Error::Unbounded(unbounded)) => {
                let has_it = |&(variable, _): &(usize, i64)| variable == unbounded.variable();
                let first = system.constraints().find(|it| it.terms.iter().any(has_it));
                Err(ReadError::on_line(
                    first.and_then(|it| it.line).unwrap_or(1),
                    unbounded.to_string(),
                ))
            }
            other => Ok(answerable(other).expect("only a bound can be lacking")),
        }
    };
    Ok((terms(reader, text, (name, values), modulus, budget, count), notes))
}

/// One solution.
///
/// # Errors
/// If a variable lacks a bound.
pub fn solve<'a>(system: &'a System, budget: &Budget) -> Result<impl Report + use<'a>, Refusal> {
    answer(system.solve(budget).map(|values| point(system.names(), values)))
}

/// A report for each solution, or one that there is none.
///
/// # Errors
/// If a variable lacks a bound.
pub fn list<'a>(
    system: &'a System,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<'a>, Refusal> {
    each(system.list(budget), system, budget, |values| point(system.names(), values))
}

/// Reports of uniform solutions without end, or one that there is none.
///
/// # Errors
/// If a variable lacks a bound.
pub fn sample<'a>(
    system: &'a System,
    seed: u64,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<'a>, Refusal> {
    each(system.sample(seed, budget), system, budget, |values| point(system.names(), values))
}

/// A minimal set of lines that conflict, or else each variable's least and greatest value.
///
/// # Errors
/// If a variable lacks a bound.
pub fn analyze<'a>(system: &'a System, budget: &Budget) -> Result<impl Report + use<'a>, Refusal> {
    answer(system.analyze(budget).map(|analysis| Analyzed { names: system.names(), analysis }))
}

/// How many solutions give the variables with these names, or all, each value.
///
/// # Errors
/// If a variable lacks a bound, a name is no variable's, or there are over a million values.
pub fn marginals<'a>(
    system: &'a System,
    of: Option<&[String]>,
    budget: &Budget,
) -> Result<impl Report + use<'a>, Refusal> {
    let of = variables::indices(&system.names, of)?;
    let found = answerable(system.marginals(of.as_deref(), budget))?;
    let found = marginals::answerable(found, || why_infinite(system, budget))?;
    let name = |variable: usize| &system.names()[variable];
    Ok(Answer::bare(found.map(|marginals| Charts { marginals, name })))
}

/// What is wrong with some values, or with `None`, which claims that there is no solution.
///
/// # Errors
/// If that is claimed, and a variable lacks a bound.
pub fn check(
    system: &System,
    claimed: Option<&[i128]>,
    budget: &Budget,
) -> Result<impl Report + use<>, Refusal> {
    answer(
        claimed.map_or_else(
            || denial(system, budget),
            |values| Ok(system.violations(values).collect()),
        ),
    )
}

pub(super) fn denial(system: &System, budget: &Budget) -> Result<Checked, Error> {
    system.solve(budget).map(|solution| Checked::denial(solution.is_some()))
}

fn why_infinite(system: &System, budget: &Budget) -> String {
    variables::why_infinite(system.names(), system.analyze(budget))
}

/// Sorts an error into a refusal, or what an answer holds.
fn answerable<T>(found: Result<T, Error>) -> Result<Result<T, Stopped>, Refusal> {
    match found {
        Ok(found) => Ok(Ok(found)),
        Err(Error::Stopped(why)) => Ok(Err(why)),
        Err(error) => Err(Refusal::Unbounded(error.to_string())),
    }
}

pub(super) fn answer<F>(found: Result<F, Error>) -> Result<Answer<F>, Refusal> {
    answerable(found).map(Answer::bare)
}

/// A report for each solution, in the form that `show` gives it.
pub(super) fn each<F: Finding, S: Fn(Option<Vec<i128>>) -> F>(
    solutions: Result<Solutions<Vec<i128>>, Error>,
    system: &System,
    budget: &Budget,
    show: S,
) -> Result<impl Iterator<Item: Report> + use<F, S>, Refusal> {
    if let Err(Error::Infinite) = solutions {
        return Err(Refusal::Infinite(why_infinite(system, budget)));
    }
    let solutions = Solutions::prepared(answerable(solutions)?.map(Some), Ok);
    Ok(verbs::or_none(solutions).map(move |values| Answer::bare(values.map(&show))))
}
