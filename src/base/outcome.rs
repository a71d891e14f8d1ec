//! The outcomes that all families share.

use std::fmt;

use crate::Stopped;

/// How many solutions there are, roughly. It prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// No solution.
    None,
    /// Exactly one.
    Unique,
    /// More than one, but finitely many.
    Several,
    /// Infinitely many.
    Infinite,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Unique => "unique",
            Self::Several => "several",
            Self::Infinite => "infinite",
        })
    }
}

/// There are infinitely many solutions, so they can be neither listed nor drawn uniformly.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Infinite;

impl fmt::Display for Infinite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("there are infinitely many solutions")
    }
}

impl std::error::Error for Infinite {}

/// A stream of solutions, from `list` or `sample`. If the budget runs out, the error is its last
/// item.
pub struct Solutions<T>(Option<Source<T>>);

type Source<T> = Box<dyn FnMut() -> Result<Option<T>, Stopped> + Send>;

impl<T> Solutions<T> {
    pub(crate) fn new(next: impl FnMut() -> Result<Option<T>, Stopped> + Send + 'static) -> Self {
        Self(Some(Box::new(next)))
    }

    /// The stream that `start` makes, unless the preparation was stopped or found no solution.
    pub(crate) fn prepared<P>(
        preparation: Result<Option<P>, Stopped>,
        start: impl FnOnce(P) -> Result<Self, Stopped>,
    ) -> Self {
        match preparation.and_then(|prepared| prepared.map(start).transpose()) {
            Ok(solutions) => solutions.unwrap_or(Self(None)),
            Err(stopped) => Self::new(move || Err(stopped)),
        }
    }
}

impl<T> Iterator for Solutions<T> {
    type Item = Result<T, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.0.as_mut()?().transpose();
        if !matches!(item, Some(Ok(_))) {
            self.0 = None;
        }
        item
    }
}

impl<T> fmt::Debug for Solutions<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
