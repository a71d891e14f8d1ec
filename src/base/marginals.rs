//! How the solutions are spread over each unknown's values.

use dashu_int::{IBig, UBig};

use super::bytes::Bytes;
use super::ring::{Exact, Ring};
use crate::{Fraction, Infinite, Natural};

/// The most values that the unknowns of one call may have in all.
pub(crate) const MAX_VALUES: u128 = 1_000_000;

/// For some unknowns, how many solutions give them each value. `K` names an unknown.
///
/// ```
/// use sumgrid::{Budget, difference::System};
///
/// let system: System = "0 <= a < b <= 2".parse()?;
/// let marginals = system.marginals(None, &Budget::default())??;
/// let (_, of_a) = marginals.iter().next().unwrap();
/// assert_eq!(marginals.count().to_u64(), Some(3));
/// assert!(of_a.iter().map(|(value, count)| (value, count.to_u64().unwrap())).eq([(0, 2), (1, 1)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marginals<K> {
    pub(crate) count: Natural,
    pub(crate) unknowns: Vec<(K, Distribution)>,
}

impl<K: Copy> Marginals<K> {
    pub(crate) fn of_no_solution() -> Self {
        Self { count: Natural::default(), unknowns: Vec::new() }
    }

    /// The number of solutions, which is what each unknown's counts add up to.
    pub fn count(&self) -> &Natural {
        &self.count
    }

    /// The unknowns in the order in which they were asked for. Without a solution there are none.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (K, &Distribution)> {
        self.unknowns.iter().map(|(unknown, distribution)| (*unknown, distribution))
    }
}

/// The marginals of one unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    low: i128,
    /// From one value to the next.
    step: i128,
    counts: Vec<Natural>,
}

impl Distribution {
    /// From the counts of `low`, `low + 1`, and so on.
    pub(crate) fn new(low: i128, counts: impl IntoIterator<Item = UBig>) -> Self {
        Self { low, step: 1, counts: counts.into_iter().map(Natural).collect() }
    }

    /// That of `offset` plus the unknown.
    pub(crate) fn shifted(self, offset: i128) -> Self {
        Self { low: self.low + offset, ..self }
    }

    /// Makes it that of `offset` plus so many times the unknown. It is changed no further.
    pub(crate) fn stretch(&mut self, times: i128, offset: i128) {
        (self.low, self.step) = (self.low * times + offset, times);
    }

    /// That of minus the unknown.
    pub(crate) fn negated(mut self) -> Self {
        self.counts.reverse();
        Self { low: 1 - self.low - self.counts.len() as i128, ..self }
    }

    /// That of the unknown beside independent others, which have so many solutions.
    pub(crate) fn times(&self, others: &UBig) -> Self {
        Self::new(self.low, self.counts.iter().map(|count| &count.0 * others))
    }

    /// The least and the greatest value that some solution gives the unknown.
    pub(crate) fn ends(&self) -> Option<[i128; 2]> {
        Some([self.iter().next()?.0, self.iter().last()?.0])
    }

    pub(crate) fn bytes(&self) -> Bytes {
        Bytes::of::<Self>(1) + self.counts.iter().map(|count| Exact.bytes(&count.0)).sum()
    }

    /// Each value that some solution gives the unknown, from the least, and how many do.
    pub fn iter(&self) -> impl Iterator<Item = (i128, &Natural)> + Clone {
        let values = (0..).map(|steps| self.low + steps * self.step);
        values.zip(&self.counts).filter(|(_, count)| !count.0.is_zero())
    }

    /// The mean of the values, over all solutions.
    pub fn mean(&self) -> Fraction {
        let total = self.iter().map(|(value, count)| IBig::from(value) * &count.0).sum();
        Fraction::new(total, self.counts.iter().map(|count| &count.0).sum())
    }
}

/// Why there are no marginals. `K` names an unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MarginalsError<K> {
    /// There are infinitely many solutions.
    #[error("{Infinite}")]
    Infinite,
    /// The unknowns have more than a million values in all.
    #[error("the unknowns have more than a million values in all")]
    TooManyValues,
    /// This was asked for, but is no unknown of the puzzle.
    #[error("{0} is no unknown of this puzzle")]
    NoUnknown(K),
}

/// What was asked for, each once and in its order.
pub(crate) fn without_repeats<K: Copy + Ord>(asked: &[K]) -> Vec<K> {
    let mut seen = std::collections::BTreeSet::new();
    asked.iter().copied().filter(|&unknown| seen.insert(unknown)).collect()
}
