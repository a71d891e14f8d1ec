//! `count`, `estimate` and `check`, which give a line for each board.

use super::Subject;
use crate::report::Report;
use crate::report::answer::Answer;
use crate::report::estimate::Estimated;
use crate::report::findings::{Checked, Total};
use crate::{Budget, Grid, Natural};

/// The number of solutions, modulo `modulus` unless that is 0.
pub fn count<'a>(
    subject: impl Into<Subject<'a>>,
    modulus: &Natural,
    budget: &Budget,
) -> impl Report {
    let subject = subject.into();
    let count = subject.board.count_mod(modulus, budget);
    let finding = count.map(|count| Total { count, at_least: false, why: None });
    Answer { frame: subject.line(), finding }
}

/// The number of solutions, or that there are at least `limit`.
pub fn count_up_to<'a>(
    subject: impl Into<Subject<'a>>,
    limit: u64,
    budget: &Budget,
) -> impl Report {
    let subject = subject.into();
    let count = subject.board.count_up_to(limit, budget);
    let finding =
        count.map(|count| Total { count: count.into(), at_least: count == limit, why: None });
    Answer { frame: subject.line(), finding }
}

/// The number of solutions within a relative `error`.
pub fn estimate<'a>(
    subject: impl Into<Subject<'a>>,
    error: f64,
    seed: u64,
    budget: &Budget,
) -> impl Report {
    let subject = subject.into();
    let finding = Estimated::of(subject.board.estimate(error, seed, budget));
    Answer { frame: subject.line(), finding }.with_stats(budget)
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
