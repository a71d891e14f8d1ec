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
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there are infinitely many solutions")]
#[non_exhaustive]
pub struct Infinite;

/// A stream of solutions, from `list` or `sample`. If the budget runs out, the error is its last
/// item.
pub struct Solutions<T>(Result<Option<Source<T>>, Stopped>);

type Source<T> = Box<dyn FnMut() -> Result<Option<T>, Stopped> + Send>;

impl<T> Solutions<T> {
    pub(crate) fn new(next: impl FnMut() -> Result<Option<T>, Stopped> + Send + 'static) -> Self {
        Self(Ok(Some(Box::new(next))))
    }

    /// The stream that `start` makes, unless the preparation was stopped or found no solution.
    pub(crate) fn prepared<P>(
        preparation: Result<Option<P>, Stopped>,
        start: impl FnOnce(P) -> Result<Self, Stopped>,
    ) -> Self {
        match preparation.and_then(|prepared| prepared.map(start).transpose()) {
            Ok(solutions) => solutions.unwrap_or(Self(Ok(None))),
            Err(why) => Self(Err(why)),
        }
    }

    /// Why the preparation was stopped, if it was.
    pub(crate) fn stopped(&self) -> Option<Stopped> {
        self.0.as_ref().err().copied()
    }

    pub(crate) fn converted<U>(mut self, convert: impl Fn(T) -> U + Send + 'static) -> Solutions<U>
    where
        T: 'static,
    {
        match self.stopped() {
            Some(why) => Solutions(Err(why)),
            None => Solutions::new(move || Ok(self.next().transpose()?.map(&convert))),
        }
    }
}

impl<T> Iterator for Solutions<T> {
    type Item = Result<T, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match &mut self.0 {
            Ok(source) => source.as_mut()?().transpose(),
            Err(why) => Some(Err(*why)),
        };
        if !matches!(item, Some(Ok(_))) {
            self.0 = Ok(None);
        }
        item
    }
}

impl<T> fmt::Debug for Solutions<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
