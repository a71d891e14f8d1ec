//! `estimate`: a count with an interval, also from work that was stopped.

use std::fmt::{self, Display};

use serde::ser::SerializeMap;

use super::answer::{Answer, Finding, Frame};
use super::json::Text;
use super::verbs::{answerable, why_unbounded};
use super::{Puzzle, Refusal, Report};
use crate::{Budget, Count, Estimate, Stopped, Unfinished};

/// The number of solutions within a relative `error`. If it is stopped, it still has any interval that
/// can be trusted.
///
/// # Errors
/// As for [`count`](super::count).
pub fn estimate<P: Puzzle>(
    puzzle: &P,
    error: f64,
    seed: u64,
    budget: &Budget,
) -> Result<impl Report + use<P>, Refusal> {
    let found = answerable(puzzle, Estimated::of(puzzle.estimate(error, seed, budget)), budget)?;
    let finding = found.map(|found| {
        let is_infinite = found.estimate == Count::Infinite.into();
        Estimated { why: is_infinite.then(|| why_unbounded(puzzle, budget)), ..found }
    });
    Ok(Answer { frame: Frame::default(), finding }.with_stats(budget))
}

/// The report of one that is in hand.
#[cfg(feature = "python")]
pub fn estimated(estimate: Estimate) -> impl Report {
    Answer::bare(Estimated::of(Ok(estimate)))
}

pub struct Estimated {
    estimate: Estimate,
    stopped: Option<Stopped>,
    /// Why it is infinite.
    why: Option<String>,
}

impl Estimated {
    pub fn of(result: Result<Estimate, Unfinished>) -> Result<Self, Stopped> {
        let (estimate, stopped) = match result {
            Ok(estimate) => (estimate, None),
            Err(Unfinished { why, so_far }) => (so_far.ok_or(why)?, Some(why)),
        };
        Ok(Self { estimate, stopped, why: None })
    }
}

impl Display for Estimated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.estimate.fmt(f)
    }
}

impl Finding for Estimated {
    fn members<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let Self { estimate, .. } = self;
        object.serialize_entry("estimate", &Text(estimate.count()))?;
        object.serialize_entry("low", &Text(estimate.low()))?;
        object.serialize_entry("high", &Text(estimate.high()))?;
        object.serialize_entry("confidence", &estimate.confidence())
    }

    fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    fn note(&self) -> Option<&str> {
        self.why.as_deref()
    }
}
