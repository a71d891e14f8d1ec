//! How counting methods take turns.

use crate::Stopped;

/// An amount of work, in units of about ten nanoseconds. It is counted and never timed, so the
/// same method wins on every machine.
pub type Work = u64;

/// Where a method stands after its turn.
pub enum Progress<V> {
    Counted(V),
    Paused,
    /// The part is not of its kind.
    Unsuited,
}

impl<V> Progress<V> {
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
