//! The verbs that ask about some unknowns, or in a system or a table about expressions in them.

use std::fmt::{self, Display};

use serde::ser::{Serialize, SerializeMap};

use super::answer::{Answer, Either, Finding};
use super::findings::{self, Name, Solved, Span};
use super::json::{Number, Text};
use super::marginals::Charts;
use super::puzzle::{Found, Spread};
use super::verbs::{answerable, why_unbounded};
use super::{Puzzle, Refusal, Report};
use crate::linear::{Expression, Optimum, System, Unbounded};
use crate::{Budget, Fraction, Marginals, MarginalsError, Stopped, Verdict};

/// The puzzle's system, and each of some texts once, as it is to be shown and as an expression.
fn read<'a, P: Puzzle>(
    puzzle: &'a P,
    texts: &[impl AsRef<str>],
) -> Result<(&'a System, Vec<Name>, Vec<Expression>), Refusal> {
    let lacking = || Refusal::NoUnknown("only systems and tables take expressions".into());
    let (system, mut names, mut all) =
        (puzzle.as_system().ok_or_else(lacking)?, Vec::new(), Vec::new());
    for text in texts.iter().map(AsRef::as_ref) {
        // It is shown in a line of its own.
        if text.contains(char::is_control) {
            return Err(Refusal::NoUnknown(format!(
                "`{}` is no single line of text",
                text.escape_debug()
            )));
        }
        let name = puzzle.unknown(text).map_or(Name::of(text), |it| Name::of(puzzle.name(it)));
        let expression = system.expression(text).map_err(|error| {
            let quoted = format!("`{}`", text.escape_debug());
            Refusal::NoUnknown(match error.message() {
                message if message.starts_with(&quoted) => message.into(),
                message => format!("in {quoted}: {message}"),
            })
        })?;
        if !names.iter().any(|other: &Name| other.0 == name.0) {
            names.push(name);
            all.push(expression);
        }
    }
    Ok((system, names, all))
}

/// How many solutions give the unknowns with these names, or all, each value. A system or a table
/// takes [expressions](crate::sums::System::expression) too.
///
/// # Errors
/// If there are infinitely many, a name is no unknown's, or there are over a million values.
pub fn marginals<'a, P: Puzzle>(
    puzzle: &'a P,
    of: Option<&[String]>,
    budget: &Budget,
) -> Result<impl Report + use<'a, P>, Refusal> {
    let unknowns = of.map(|of| of.iter().map(|name| puzzle.unknown(name)).collect());
    let found = match (unknowns.transpose(), of.filter(|_| puzzle.as_system().is_some())) {
        (Err(_), Some(of)) => charts(puzzle, of, budget)?.map(Either::Right),
        (unknowns, _) => {
            let unknowns: Option<Vec<_>> = unknowns?;
            let found = spread(puzzle, puzzle.marginals(unknowns.as_deref(), budget), budget)?;
            found.map(|marginals| Either::Left(puzzle.charts(marginals, of.is_none())))
        }
    };
    Ok(Answer::bare(found).with_stats(budget))
}

/// Marginals, unless there are none to give.
fn spread<K: Display>(
    puzzle: &impl Puzzle,
    found: Result<Spread<K>, Stopped>,
    budget: &Budget,
) -> Found<Marginals<K>> {
    match answerable(puzzle, found, budget)? {
        Ok(Ok(marginals)) => Ok(Ok(marginals)),
        Ok(Err(MarginalsError::Infinite)) => Err(Refusal::Infinite(why_unbounded(puzzle, budget))),
        Ok(Err(error @ MarginalsError::TooManyValues)) => Err(Refusal::TooLarge(error.to_string())),
        Ok(Err(error @ MarginalsError::NoUnknown(_))) => Err(Refusal::NoUnknown(error.to_string())),
        Err(why) => Ok(Err(why)),
    }
}

fn charts<P: Puzzle>(puzzle: &P, of: &[String], budget: &Budget) -> Found<impl Finding + use<P>> {
    let (system, names, expressions) = read(puzzle, of)?;
    let denominator = |it: &Expression| it.as_variable().is_none().then(|| it.denominator());
    let denominators = expressions.iter().map(denominator).collect();
    let found = spread(puzzle, system.distributions(&expressions, budget), budget)?;
    let name = move |place: usize| names[place].clone();
    Ok(found.map(|marginals| Charts { marginals, name, denominators }))
}

/// A solution that makes an [expression](System::expression) greatest, and its value there.
///
/// # Errors
/// If the text is no expression in the puzzle's unknowns, or it has no greatest value.
pub fn maximize<'a, P: Puzzle>(
    puzzle: &'a P,
    expression: &str,
    budget: &Budget,
) -> Result<impl Report + use<'a, P>, Refusal> {
    report(puzzle, expression, true, budget)
}

/// A solution that makes an expression least, and its value there.
///
/// # Errors
/// As for [`maximize`].
pub fn minimize<'a, P: Puzzle>(
    puzzle: &'a P,
    expression: &str,
    budget: &Budget,
) -> Result<impl Report + use<'a, P>, Refusal> {
    report(puzzle, expression, false, budget)
}

fn report<'a, P: Puzzle>(
    puzzle: &'a P,
    text: &str,
    is_greatest: bool,
    budget: &Budget,
) -> Result<impl Report + use<'a, P>, Refusal> {
    Ok(Answer::bare(best(puzzle, text, is_greatest, budget)?.map(|found| {
        let (value, solution) = found.unzip();
        Best {
            name: text.trim().into(),
            value,
            solved: Solved(solution.map(|it| puzzle.shown(it))),
        }
    })))
}

/// The best value of an expression and a solution that has it, if there is any.
pub fn best<P: Puzzle>(
    puzzle: &P,
    text: &str,
    is_greatest: bool,
    budget: &Budget,
) -> Found<Option<(Fraction, P::Solution)>> {
    let (system, _, expressions) = read(puzzle, &[text])?;
    let optimize = if is_greatest { System::maximize } else { System::minimize };
    Ok(match answerable(puzzle, optimize(system, &expressions[0], budget), budget)? {
        Ok(Optimum::Unbounded) => {
            let side = if is_greatest { "upper" } else { "lower" };
            return Err(Refusal::Unbounded(format!(
                "`{}` has no {side} bound",
                text.escape_debug()
            )));
        }
        Ok(Optimum::Found { value, solution }) => {
            Ok(Some(value).zip(puzzle.solution_with(solution)))
        }
        other => other.map(|_| None),
    })
}

struct Best<S> {
    name: String,
    value: Option<Fraction>,
    solved: Solved<S>,
}

/// The value is a comment, so that `check` reads the whole.
impl<S: Display> Display for Best<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(value) = &self.value {
            writeln!(f, "# {} = {}", self.name, value.with_decimals())?;
        }
        self.solved.fmt(f)
    }
}

impl<S: Display + Serialize> Finding for Best<S> {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        self.solved.members(object)?;
        object.serialize_entry("value", &self.value.as_ref().map(Number::json))
    }

    fn is_no(&self) -> bool {
        self.solved.is_no()
    }
}

/// Like [`analyze`](super::analyze), with the least and the greatest value of these expressions in
/// place of those of the unknowns.
///
/// # Errors
/// If a text is no expression in the puzzle's unknowns.
pub fn analyze_of<'a, P: Puzzle>(
    puzzle: &'a P,
    of: &[String],
    budget: &Budget,
) -> Result<impl Report + use<'a, P>, Refusal> {
    let (system, names, expressions) = read(puzzle, of)?;
    let found = match Ranges::of(system, names, &expressions, budget).transpose() {
        Some(ranges) => ranges.map(Either::Left),
        None => puzzle.analysis(budget)?.map(Either::Right),
    };
    answerable(puzzle, found, budget).map(Answer::bare)
}

struct Ranges {
    verdict: Verdict,
    /// With its name.
    unbounded: Option<(Unbounded, String)>,
    ends: Vec<(Name, [Option<Fraction>; 2])>,
}

impl Ranges {
    /// `None` if there is no solution.
    fn of(
        system: &System,
        names: Vec<Name>,
        all: &[Expression],
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let mut ends = Vec::new();
        for (name, expression) in names.into_iter().zip(all) {
            let Some(range) = system.range(expression, budget)? else { return Ok(None) };
            ends.push((name, range));
        }
        let unbounded =
            system.unbounded(budget)?.map(|it| (it.clone(), system.names()[it.variable()].clone()));
        let verdict = match unbounded {
            Some(_) => Verdict::Infinite,
            None if ends.iter().any(|(_, [low, high])| low != high) => Verdict::Several,
            None => match system
                .list(budget)
                .into_iter()
                .flatten()
                .take(2)
                .collect::<Result<Vec<_>, _>>()?
                .len()
            {
                0 => return Ok(None),
                1 => Verdict::Unique,
                _ => Verdict::Several,
            },
        };
        Ok(Some(Self { verdict, unbounded, ends }))
    }

    fn spans(&self) -> impl Iterator<Item = Span<&Name, Fraction>> {
        self.ends.iter().map(|(name, [low, high])| Span(name, low.clone(), high.clone()))
    }
}

impl Display for Ranges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = self.unbounded.as_ref().map_or(String::new(), |it| format!("\n{}", it.0));
        findings::write_ranges(f, format_args!("{}{why}", self.verdict), self.spans())
    }
}

impl Finding for Ranges {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("verdict", &Text(self.verdict))?;
        if let Some((why, name)) = &self.unbounded {
            object.serialize_entry("why", &Text(why))?;
            object.serialize_entry("free", name)?;
        }
        object.serialize_entry("ranges", &findings::ranges(|| self.spans()))
    }
}
