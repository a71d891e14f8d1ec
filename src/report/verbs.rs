//! The verbs that every family has.

use super::answer::{Answer, Frame};
use super::findings::{self, Checked, Solved, Total};
use super::puzzle::Found;
use super::{Puzzle, Refusal, Report};
use crate::{Budget, Count, Infinite, Natural, Solutions, Stopped};

pub(super) fn why_unbounded(puzzle: &impl Puzzle, budget: &Budget) -> String {
    puzzle.why_unbounded(budget).unwrap_or_else(|| "an unknown lacks a bound".into())
}

/// A value that lies too far out is a fault of the input, and no lack of budget.
pub fn answerable<T>(puzzle: &impl Puzzle, found: Result<T, Stopped>, budget: &Budget) -> Found<T> {
    match found {
        Err(why @ Stopped::Unbounded) => {
            let which = puzzle.why_unbounded(budget);
            let which =
                which.as_deref().unwrap_or("it is that of a function, a choice or a best solution");
            Err(Refusal::Unbounded(format!("{why}: {which}")))
        }
        found => Ok(found),
    }
}

/// The number of solutions, modulo `modulus` unless that is 0.
///
/// # Errors
/// If a value of some sums lies too far out. That holds for each verb.
pub fn count<P: Puzzle>(
    puzzle: &P,
    modulus: &Natural,
    budget: &Budget,
) -> Result<impl Report + use<P>, Refusal> {
    let finding = answerable(puzzle, puzzle.count_mod(modulus, budget), budget)?.map(|count| {
        let why = (count == Count::Infinite).then(|| why_unbounded(puzzle, budget));
        Total { count, at_least: false, why }
    });
    // The counts of several puzzles take a line each, with no empty line between them.
    Ok(Answer { frame: Frame::default(), finding }.with_stats(budget))
}

/// One solution.
///
/// # Errors
/// If a beautiful grid has more than 25 million cells.
pub fn solve<'a, P: Puzzle>(
    puzzle: &'a P,
    budget: &Budget,
) -> Result<impl Report + use<'a, P>, Refusal> {
    puzzle.expect_printable()?;
    let solution = answerable(puzzle, puzzle.solve(budget), budget)?;
    Ok(Answer::bare(solution.map(|found| Solved(found.map(|it| puzzle.shown(it))))))
}

/// A report for each solution, or one that there is none.
///
/// # Errors
/// If there are infinitely many, or as for [`solve`].
pub fn list<'a, P: Puzzle>(
    puzzle: &'a P,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<'a, P>, Refusal> {
    each(puzzle, None, budget)
}

/// Reports of uniform solutions without end, or one that there is none. The first has the stats.
///
/// # Errors
/// As for [`list`].
pub fn sample<'a, P: Puzzle>(
    puzzle: &'a P,
    seed: u64,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<'a, P>, Refusal> {
    each(puzzle, Some(seed), budget)
}

fn each<'a, P: Puzzle>(
    puzzle: &'a P,
    seed: Option<u64>,
    budget: &Budget,
) -> Result<impl Iterator<Item: Report> + use<'a, P>, Refusal> {
    let (solutions, budget) = (solutions(puzzle, seed, budget)?, budget.clone());
    let solved = |found: Option<_>| Solved(found.map(|it| puzzle.shown(it)));
    Ok(findings::or_none(solutions)
        .map(move |found| Answer::bare(found.map(solved)).with_stats(&budget)))
}

/// Every solution, or with a seed, uniform ones without end. Python takes them from here, as their
/// reports would take longer than finding them.
pub fn solutions<P: Puzzle>(
    puzzle: &P,
    seed: Option<u64>,
    budget: &Budget,
) -> Result<Solutions<P::Solution>, Refusal> {
    puzzle.expect_printable()?;
    let solutions = puzzle.solutions(seed, budget);
    let solutions =
        solutions.map_err(|Infinite| Refusal::Infinite(why_unbounded(puzzle, budget)))?;
    answerable(puzzle, solutions.stopped().map_or(Ok(()), Err), budget).map(|_| solutions)
}

/// Why there is no solution, or else the values that each unknown can take.
///
/// # Errors
/// If it comes to the ranges, and a beautiful grid has more than 25 million cells.
pub fn analyze<'a, P: Puzzle>(
    puzzle: &'a P,
    budget: &Budget,
) -> Result<impl Report + use<'a, P>, Refusal> {
    answerable(puzzle, puzzle.analysis(budget)?, budget).map(Answer::bare)
}

/// What is wrong with an answer, or with `None`, which claims that there is no solution.
///
/// # Errors
/// If that is claimed, and a value of some sums lies too far out.
pub fn check<P: Puzzle>(
    puzzle: &P,
    answer: Option<&P::Answer>,
    budget: &Budget,
) -> Result<impl Report + use<P>, Refusal> {
    let checked = match answer {
        Some(answer) => Ok(puzzle.faults(answer)),
        None => puzzle.is_solvable(budget).map(Checked::denial),
    };
    answerable(puzzle, checked, budget).map(Answer::bare)
}
