//! What the portfolio asks of a method.

use std::sync::Arc;

use dashu_int::UBig;

use crate::base::bytes::Bytes;
use crate::base::numbers::binomials;
use crate::base::ring::Modular;
use crate::base::rng::Rng;
use crate::{Budget, Distribution, MethodStatus, Stopped};

/// An amount of work, in units of about ten nanoseconds. It is counted and never timed, so the
/// same method wins on every machine.
pub type Work = u64;

/// What a count is for, which also says in which ring it is.
#[derive(Clone)]
pub enum Goal {
    Count,
    /// Any number with the count's remainder will do.
    Remainder(Modular),
    /// Unless it needs the count, any number above 0 will do beside draws.
    Draws {
        needs_count: bool,
    },
    /// For each variable, whether it is wanted. Some are.
    Marginals(Arc<[bool]>),
    /// The same, for just the least and the greatest value. Only methods with tables take part,
    /// and marginals will do.
    Ranges(Arc<[bool]>),
    /// Draws of one solution that makes the sum with these weights greatest, beside any count above
    /// 0. Only the sweep takes part.
    Best(Arc<[i64]>),
}

/// How much a method may have done by the end of its turn, the earlier turns included.
#[derive(Clone, Copy)]
pub struct Turn {
    pub allowance: Work,
    /// The larger amount for a method that expects to finish within it. Its rivals, which cannot
    /// know their cost, have then wasted only a fraction of that.
    pub to_finish: Work,
}

impl Goal {
    /// For marginals and ranges, whether each variable is wanted.
    pub fn wanted(&self) -> Option<&[bool]> {
        if let Self::Marginals(wanted) | Self::Ranges(wanted) = self { Some(wanted) } else { None }
    }
}

impl Turn {
    /// Without a head start.
    pub fn of(allowance: Work) -> Self {
        Self { allowance, to_finish: allowance }
    }

    /// What a method may do that expects to take this much in all.
    pub fn expecting(self, cost: Work) -> Work {
        if cost <= self.to_finish { self.to_finish } else { self.allowance }
    }
}

/// A method at work on one part.
pub trait Method: Send {
    /// Goes on until it has counted, or has used up its turn. [`Stopped::OutOfReach`] means that it
    /// does not suit the part.
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped>;

    /// What it has done so far.
    fn work(&self) -> Work;

    /// What its tables hold between turns. Copies of the part are reserved by the portfolio.
    fn bytes(&self) -> Bytes;

    fn outlook(&self) -> Outlook {
        Outlook::Good
    }
}

/// Whether a method is worth waiting for, once no rival is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    Hopeless,
    /// Not if a rival has run out of memory, which the user can mend.
    Poor,
    Good,
}

/// Where a method stands after its turn.
pub enum Progress<V> {
    Counted(V),
    Paused,
    /// The part is not of its kind.
    Unsuited,
}

impl MethodStatus {
    /// After a turn that ended so.
    pub(crate) fn of<V>(turn: &Result<Progress<V>, Stopped>) -> Self {
        match turn {
            Ok(Progress::Counted(_)) => Self::Won,
            Ok(Progress::Unsuited) => Self::Unsuited,
            Err(Stopped::Memory) => Self::OutOfMemory,
            _ => Self::Unfinished,
        }
    }
}

impl<V> Progress<V> {
    /// A method that passes a fixed limit does not suit its part.
    pub fn unsuited(why: Stopped) -> Result<Self, Stopped> {
        if why == Stopped::OutOfReach { Ok(Self::Unsuited) } else { Err(why) }
    }

    /// Goes on from a result.
    pub fn then<W>(
        self,
        go_on: impl FnOnce(V) -> Result<W, Stopped>,
    ) -> Result<Progress<W>, Stopped> {
        Ok(match self {
            Self::Counted(result) => Progress::Counted(go_on(result)?),
            Self::Paused => Progress::Paused,
            Self::Unsuited => Progress::Unsuited,
        })
    }
}

impl<V> From<Option<V>> for Progress<V> {
    fn from(result: Option<V>) -> Self {
        result.map_or(Self::Paused, Self::Counted)
    }
}

/// Gives the values of a uniformly drawn solution.
pub type Draw = Box<dyn FnMut(&mut Rng, &Budget) -> Result<Vec<i128>, Stopped> + Send>;

/// For each variable, how many solutions give it each value. It is empty for one that is not wanted.
pub type Histograms = Vec<Vec<UBig>>;

/// A part's count, and what else the method can give for the goal. The rest is left to a fallback.
#[derive(Default)]
pub struct Counted {
    pub count: UBig,
    /// With the bytes of the tables that it draws from.
    pub draw: Option<(Draw, Bytes)>,
    /// What each draw takes, where that is far more than reading the part.
    pub draw_work: Work,
    /// It draws without tables, so a count may still pay.
    pub is_stopgap: bool,
    /// By variable. Those that are not wanted mean nothing.
    pub marginals: Option<Vec<Distribution>>,
    /// The same for the least and the greatest values. With them, the count is left out.
    pub ranges: Option<Vec<[i128; 2]>>,
    pub headroom: Option<Headroom>,
}

impl Counted {
    pub fn of(count: UBig) -> Self {
        Self { count, ..Self::default() }
    }

    pub fn with_draws(
        count: UBig,
        tables: Bytes,
        draw: impl FnMut(&mut Rng, &Budget) -> Result<Vec<i128>, Stopped> + Send + 'static,
    ) -> Self {
        Self { draw: Some((Box::new(draw), tables)), ..Self::of(count) }
    }

    pub fn with_marginals(count: UBig, marginals: Vec<Distribution>) -> Self {
        Self { marginals: Some(marginals), ..Self::of(count) }
    }

    pub fn of_ranges(ranges: Vec<[i128; 2]>) -> Self {
        Self { ranges: Some(ranges), ..Self::default() }
    }

    pub fn of_histograms(histograms: Histograms) -> Self {
        let wanted = histograms.iter().find(|counts| !counts.is_empty());
        let count = wanted.expect("a variable is wanted").iter().sum();
        let distribution = |counts| Distribution::new(0, counts);
        Self::with_marginals(count, histograms.into_iter().map(distribution).collect())
    }
}

/// The count of a part as its variables all lose the same number of their highest values.
#[derive(Clone, Debug)]
pub struct Headroom {
    /// How many levels at the top are open to all variables.
    pub levels: i128,
    /// By k, the solutions that use k given ones of those levels and no other.
    pub ways: Vec<UBig>,
}

impl Headroom {
    /// The count without so many levels, unless there are fewer.
    pub fn count_less(&self, lost: i128) -> Option<UBig> {
        let term = |(binomial, ways): (UBig, &UBig)| binomial * ways;
        (lost <= self.levels).then(|| binomials(self.levels - lost).zip(&self.ways).map(term).sum())
    }
}
