//! `count` and `check`, which give a line for each board.

use super::Subject;
use crate::pinemi::Board;
use crate::report::Report;
use crate::report::answer::Answer;
use crate::report::verbs::{Checked, Counted};
use crate::{Budget, Count, Grid, Natural, Stopped};

/// The number of solutions, modulo `modulus` unless that is 0.
pub fn count<'a>(
    subject: impl Into<Subject<'a>>,
    modulus: &Natural,
    budget: &Budget,
) -> impl Report {
    let subject = subject.into();
    counted(subject, subject.board.count_mod(modulus, budget))
}

/// The report of [`count`] for each board. It saves time as [`solve_each`](super::solve_each) does.
pub fn count_each<'a, S>(
    subjects: &'a [S],
    modulus: &Natural,
    budget: &Budget,
) -> impl Iterator<Item: Report>
where
    &'a S: Into<Subject<'a>>,
{
    let subjects = subjects.iter().map(Into::into);
    let counts = Board::count_each(subjects.clone().map(|subject| subject.board), budget);
    subjects
        .zip(counts)
        .map(|(subject, count)| counted(subject, count.map(|it| it.reduced(modulus))))
}

fn counted(subject: Subject, count: Result<Count, Stopped>) -> impl Report {
    let finding = count.map(|count| Counted { count, at_least: false, why: None });
    Answer { frame: subject.line(), finding }
}

/// The number of solutions, or that there are at least `limit`.
pub fn count_up_to<'a>(
    subject: impl Into<Subject<'a>>,
    limit: u64,
    budget: &Budget,
) -> impl Report {
    let subject = subject.into();
    capped(subject, subject.board.count_up_to(limit, budget), limit)
}

/// The report of [`count_up_to`] for each board. It saves time as [`solve_each`](super::solve_each)
/// does.
pub fn count_each_up_to<'a, S>(
    subjects: &'a [S],
    limit: u64,
    budget: &Budget,
) -> impl Iterator<Item: Report>
where
    &'a S: Into<Subject<'a>>,
{
    let subjects = subjects.iter().map(Into::into);
    let counts =
        Board::count_each_up_to(subjects.clone().map(|subject| subject.board), limit, budget);
    subjects.zip(counts).map(move |(subject, count)| capped(subject, count, limit))
}

fn capped(subject: Subject, count: Result<u64, Stopped>, limit: u64) -> impl Report {
    let finding =
        count.map(|count| Counted { count: count.into(), at_least: count == limit, why: None });
    Answer { frame: subject.line(), finding }
}

/// What is wrong with a filled board, or with `None`, which claims that there is no solution.
pub fn check<'a>(
    subject: impl Into<Subject<'a>>,
    answer: Option<&Grid<u32>>,
    budget: &Budget,
) -> impl Report {
    let subject = subject.into();
    let checked = match answer {
        Some(answer) => budget.check().map(|()| Checked::all(subject.board.check(answer))),
        None => subject.board.solve(budget).map(|solution| Checked::denial(solution.is_some())),
    };
    Answer {
        frame: subject.line(),
        finding: checked.map(|checked| checked.of_board(subject.label)),
    }
}
