//! What the race asks of a method.

use dashu_int::UBig;

use crate::bytes::Bytes;
use crate::rng::Rng;
use crate::{Budget, Stopped};

/// An amount of work, in units of about ten nanoseconds. It is counted and never timed, so the
/// same method wins on every machine.
pub type Work = u64;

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
}

pub enum Progress<V> {
    Counted(V),
    Paused,
    /// The part is not of its kind.
    Unsuited,
}

/// A method that has counted exactly, and kept its tables.
pub trait Sampler: Method<UBig> + Send {
    /// The rises of a uniformly drawn solution.
    fn draw(&mut self, rng: &mut Rng, budget: &Budget) -> Result<Vec<i128>, Stopped>;
}
