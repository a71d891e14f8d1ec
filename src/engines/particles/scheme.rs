//! What the estimator asks of a way to estimate a part.

use super::witnesses::Witnesses;
use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::{Budget, Stopped};

/// A path from a set that is easy to count to a part's solutions.
pub trait Scheme: Send + Sync {
    /// Its mean is the count, however badly the particles move. So neither its stages nor its moves may
    /// depend on the particles.
    fn run(&self, effort: Effort, rng: &mut Rng, budget: &Budget) -> Result<Run, Stopped>;

    /// A run that may adapt to its particles, and fixes what it has learnt for the later ones. That
    /// biases it, so it is only a guide.
    fn pilot(&mut self, effort: Effort, rng: &mut Rng, budget: &Budget) -> Result<Run, Stopped> {
        self.run(effort, rng, budget)
    }

    /// What it keeps between runs.
    fn bytes(&self) -> Bytes;
}

/// How often the work of a run has doubled: in turn by more particles, and by more moves.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(pub u32);

impl Effort {
    pub fn particles(self) -> usize {
        256 << self.0.div_ceil(2)
    }

    pub fn sweeps(self) -> usize {
        1 << (self.0 / 2)
    }
}

pub struct Run {
    /// The logarithm to base 2 of its estimate. It is −∞ if no particle came to a solution.
    pub bits: f64,
    /// The chance that two of its last particles have the same ancestor among the first, which is about
    /// its relative variance (Chan and Lai). It is 1 if there are none.
    pub kinship: f64,
    pub witnesses: Witnesses,
    /// In the portfolio's units.
    pub work: u64,
    pub bytes: Bytes,
}
