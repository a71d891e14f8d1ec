//! Why a system of sums gives no answer.

use std::fmt;

use crate::{Infinite, Stopped};

/// Why a call on a [`System`](super::System) ended without an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The budget ran out, or a part suits no counter.
    Stopped(Stopped),
    /// A variable lacks a bound, and the system is no difference system.
    Unbounded(Unbounded),
    /// A difference system has infinitely many solutions, so they can be neither listed nor drawn.
    Infinite,
}

/// A variable that the constraints do not bound, alone or together. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unbounded {
    pub(super) gap: Gap,
    pub(super) name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Gap {
    pub variable: usize,
    /// Whether it lacks the lower bound, and the upper. If neither, they lie too far out.
    pub lacks: [bool; 2],
}

impl Unbounded {
    /// The variable's index.
    pub fn variable(&self) -> usize {
        self.gap.variable
    }
}

impl fmt::Display for Unbounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lack = match self.gap.lacks {
            [true, true] => "lower or upper bound",
            [true, false] => "lower bound",
            [false, true] => "upper bound",
            [false, false] => "bounds within ±4 × 10^18",
        };
        write!(f, "{} has no {lack}", self.name)
    }
}

impl From<Stopped> for Error {
    fn from(why: Stopped) -> Self {
        Self::Stopped(why)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(why) => why.fmt(f),
            Self::Unbounded(variable) => variable.fmt(f),
            Self::Infinite => Infinite.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
