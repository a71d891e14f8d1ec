//! What a family tells the constraint reader.

use std::fmt::Display;

use super::sum::Term;

/// The terms add up to at most `bound`, plus `slope` times the parameter if there is one. Each
/// variable occurs once, and no coefficient is 0.
#[derive(Clone, Copy, Debug)]
pub struct Inequality<'a> {
    pub terms: &'a [Term],
    pub bound: i128,
    pub slope: i64,
    pub line: u64,
}

/// Why a family does not take an inequality.
#[derive(Clone, Debug)]
pub enum Unfit {
    /// It is linear, but not of the family's kind. The text ends a sentence about it.
    Kind(&'static str),
    /// The same for a constant or a system that is too large.
    Limit(String),
}

impl Unfit {
    /// For a constant beyond 64 bits.
    pub fn too_large() -> Self {
        Self::Limit("has constants that add up to more than 9 × 10^18".into())
    }

    pub fn too_many(limit: impl Display) -> Self {
        Self::Limit(format!("is one too many, as {limit}"))
    }
}

/// A system that is being read. Its variables are numbered from 0 as they appear.
pub trait Sink {
    fn find(&self, name: &str) -> Option<u32>;

    /// The error is a sentence.
    fn add_variable(&mut self, name: &str) -> Result<u32, String>;

    fn add(&mut self, inequality: Inequality) -> Result<(), Unfit>;
}

/// Takes no name, so that only numbers can be read.
pub struct NoVariables;

impl Sink for NoVariables {
    fn find(&self, _: &str) -> Option<u32> {
        None
    }

    fn add_variable(&mut self, _: &str) -> Result<u32, String> {
        Err("expected a whole number, found a name".into())
    }

    fn add(&mut self, _: Inequality) -> Result<(), Unfit> {
        Err(Unfit::Kind("is no number"))
    }
}
