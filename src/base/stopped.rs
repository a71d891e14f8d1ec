//! Why work ends without an answer.

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
// As one byte, it splits the copy of each `Result` at an odd offset, which stalls the processor.
#[repr(usize)]
pub enum Stopped {
    /// [`cancel`](crate::Budget::cancel) was called, or the budget's interrupt returned true.
    #[error("the work was cancelled")]
    Cancelled,
    /// [`time_out`](crate::Budget::time_out) was called.
    #[error("the work ran out of time")]
    Timeout,
    /// Going on would pass the budget's memory limit.
    #[error("the work needs more memory than its budget allows")]
    Memory,
    /// The work took more steps than the budget allows.
    #[error("the work needs more steps than its budget allows")]
    Steps,
    /// The puzzle passes a fixed limit of the counter, so no larger budget would help.
    #[error(
        "the count passes a fixed limit: the ranges of a part are too wide to try each value, and \
         its polytope has too large coefficients or too many corners"
    )]
    OutOfReach,
    /// The random runs of an estimate do not reach the solutions, or disagree too much for an interval.
    #[error(
        "no interval can be trusted: the random runs find too few solutions, or disagree too much"
    )]
    Unreliable,
    /// The budget names a method, which does not suit a part.
    #[error("the chosen method does not suit a part of the system")]
    Unsuited,
    /// A variable has a bound beyond ±4 × 10^18, or only such values, and the system is no
    /// difference system. [`System::unbounded`](crate::sums::System::unbounded) names it. A function, a
    /// choice or a best solution can need such values too.
    #[error("a value passes the limit for sums")]
    Unbounded,
}
