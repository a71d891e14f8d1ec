//! What every puzzle answers, so that each verb's report is written once.

use std::fmt::Display;
use std::io::Read;

use serde::Serialize;

use super::Refusal;
use super::answer::Finding;
use super::findings::Checked;
use super::marginals::Charts;
use crate::linear::System;
use crate::text::{Note, ReadError};
use crate::{
    Budget, Count, Estimate, Infinite, Marginals, MarginalsError, Natural, Solutions, Stopped,
    Unfinished,
};

/// What a verb found, unless it was stopped, or does not apply.
pub type Found<T> = Result<Result<T, Stopped>, Refusal>;

/// A puzzle of any family: a Pinemi board, a beautiful grid, a system of sums or of differences, or
/// a table. It is not meant for other types.
pub trait Puzzle: Display {
    /// A solution. That of a table has all its cells.
    type Solution: Send + 'static;
    /// What [`check`](super::check) judges.
    type Answer;
    /// A cell, or a variable's index.
    type Unknown: Copy + Display;

    /// Reads an answer in any form that `solve` prints. `None` claims that there is no solution.
    ///
    /// # Errors
    /// If the text is in none of those forms.
    fn read_answer(
        &self,
        source: impl Read,
    ) -> Result<(Option<Self::Answer>, Vec<Note>), ReadError>;

    // The verbs, as each family's type has them.

    #[doc(hidden)]
    fn count_mod(&self, modulus: &Natural, budget: &Budget) -> Result<Count, Stopped>;

    /// Without a way of its own, the exact count.
    #[doc(hidden)]
    fn estimate(&self, error: f64, seed: u64, budget: &Budget) -> Result<Estimate, Unfinished> {
        match self.as_system() {
            Some(system) => system.estimate(error, seed, budget),
            None => Ok(self.count_mod(&Natural::default(), budget)?.into()),
        }
    }

    #[doc(hidden)]
    fn solve(&self, budget: &Budget) -> Result<Option<Self::Solution>, Stopped>;

    /// Each once, or with a seed, uniform ones without end.
    #[doc(hidden)]
    fn solutions(
        &self,
        seed: Option<u64>,
        budget: &Budget,
    ) -> Result<Solutions<Self::Solution>, Infinite>;

    #[doc(hidden)]
    fn marginals(
        &self,
        of: Option<&[Self::Unknown]>,
        budget: &Budget,
    ) -> Result<Spread<Self::Unknown>, Stopped>;

    #[doc(hidden)]
    fn analysis<'a>(&'a self, budget: &Budget) -> Found<impl Finding + use<'a, Self>>;

    #[doc(hidden)]
    fn faults(&self, answer: &Self::Answer) -> Checked;

    #[doc(hidden)]
    fn is_solvable(&self, budget: &Budget) -> Result<bool, Stopped> {
        Ok(self.solve(budget)?.is_some())
    }

    /// The system whose variables are its unknowns, if it takes questions about expressions.
    #[doc(hidden)]
    fn as_system(&self) -> Option<&System> {
        None
    }

    /// The solution in which those variables have these values.
    #[doc(hidden)]
    fn solution_with(&self, _values: Vec<i128>) -> Option<Self::Solution> {
        None
    }

    // How it speaks of what they find.

    #[doc(hidden)]
    fn unknown(&self, name: &str) -> Result<Self::Unknown, Refusal>;

    /// The alternate form is for text, and may say more.
    #[doc(hidden)]
    fn name(&self, unknown: Self::Unknown) -> impl Display {
        unknown
    }

    #[doc(hidden)]
    fn shown(&self, solution: Self::Solution) -> impl Display + Serialize;

    /// `_of_all` says that no unknowns were picked.
    #[doc(hidden)]
    fn charts(&self, marginals: Marginals<Self::Unknown>, _of_all: bool) -> impl Finding {
        Charts::new(marginals, |unknown| self.name(unknown))
    }

    /// Which unknown lacks a bound, if the budget is enough to tell.
    #[doc(hidden)]
    fn why_unbounded(&self, budget: &Budget) -> Option<String>;

    /// Refuses a puzzle whose solutions are too large to print.
    #[doc(hidden)]
    fn expect_printable(&self) -> Result<(), Refusal> {
        Ok(())
    }
}

pub type Spread<K> = Result<Marginals<K>, MarginalsError<K>>;

/// The cell with this name, for the families whose unknowns are cells.
pub fn cell(name: &str) -> Result<crate::Cell, Refusal> {
    name.parse().map_err(|why| Refusal::NoUnknown(format!("`{}`: {why}", name.escape_debug())))
}
