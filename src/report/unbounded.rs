//! Why a difference system has infinitely many solutions, in words.

use crate::Budget;
use crate::difference::{Analysis, System};

pub fn unbounded(name: &str, low: Option<i128>, high: Option<i128>) -> String {
    let lacking = match (low, high) {
        (Some(_), _) => "upper",
        (_, Some(_)) => "lower",
        _ => "lower or upper",
    };
    format!("{name} has no {lacking} bound")
}

pub fn why_infinite(system: &System, budget: &Budget) -> String {
    match system.analyze(budget) {
        Ok(Analysis::Infinite { variable, low, high, .. }) => {
            unbounded(&system.names()[variable], low, high)
        }
        _ => "a variable is unbounded".into(),
    }
}
