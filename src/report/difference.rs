//! The verbs that no difference system refuses, and so need no `Result`.

use super::Report;
use crate::Budget;
use crate::difference::System;

/// One solution.
pub fn solve<'a>(system: &'a System, budget: &Budget) -> impl Report + use<'a> {
    super::solve(system, budget).expect("a difference system has values of any size")
}

/// The constraints that conflict, or else each variable's range.
pub fn analyze<'a>(system: &'a System, budget: &Budget) -> impl Report + use<'a> {
    super::analyze(system, budget).expect("a difference system has values of any size")
}
