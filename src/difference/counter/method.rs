//! What the race asks of a method.

use dashu_int::UBig;

use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
pub use crate::work::{Progress, Work};
use crate::{Budget, Stopped};

/// More than this, about a day, is as good as for ever.
pub const ENDLESS: Work = 10_000_000_000_000;
/// A method that knows its cost starts once that is within this many allowances. Its rivals, which
/// cannot know theirs, have by then wasted only a fraction of it.
pub const HEAD_START: Work = 16;

/// A method at work on one part.
pub trait Method<V> {
    /// Goes on until it has done about `allowance` in all.
    fn advance(&mut self, allowance: Work, budget: &Budget) -> Result<Progress<V>, Stopped>;

    /// What it holds between turns.
    fn bytes(&self) -> Bytes;

    /// Whether it is worth waiting for, once no rival is.
    fn is_promising(&self) -> bool {
        true
    }

    /// What it knows of narrower ranges, once it has counted.
    fn headroom(&mut self) -> Option<Headroom> {
        None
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
    /// That of a variable without links.
    pub fn of_range(width: i128) -> Self {
        Self { levels: width + 1, ways: vec![UBig::ZERO, UBig::ONE] }
    }

    /// The count without so many levels, unless there are fewer.
    pub fn count_less(&self, lost: i128) -> Option<UBig> {
        let term = |(binomial, ways): (UBig, &UBig)| binomial * ways;
        (lost <= self.levels).then(|| binomials(self.levels - lost).zip(&self.ways).map(term).sum())
    }
}

/// C(n, 0), C(n, 1), and so on up to C(n, n).
pub fn binomials(n: i128) -> impl Iterator<Item = UBig> {
    let next = move |(k, binomial): &(u128, UBig)| {
        (*k < n as u128).then(|| (k + 1, binomial * (n as u128 - k) / (k + 1)))
    };
    std::iter::successors(Some((0, UBig::ONE)), next).map(|(_, binomial)| binomial)
}

/// For each variable of a part, how many solutions give it each rise. It is empty for one that is
/// not wanted.
pub type Tallies = Vec<Vec<UBig>>;

/// A method that has counted exactly, and kept its tables.
pub trait Sampler: Method<UBig> + Send {
    /// The rises of a uniformly drawn solution.
    fn draw(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Vec<i128>, Stopped>;
}
