//! Why a system cannot be built.

/// Why a variable or a constraint cannot be added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SystemError {
    /// The name is not well formed.
    #[error(
        "a name is a letter or `_`, then letters, digits or `_`, then subscripts such as `[3]`"
    )]
    Name,
    /// The index is no variable's.
    #[error("no variable has this index")]
    UnknownVariable,
    /// The system would pass the limit on variables.
    #[error("a system holds at most a million variables")]
    TooManyVariables,
    /// The system would pass the limit on constraints.
    #[error(
        "a system holds at most four million constraints, of eight million inequalities in all"
    )]
    TooManyConstraints,
    /// The system would pass the limit on constraints that are not linear.
    #[error("a system holds at most a million choices, such as `x != y`")]
    TooManyChoices,
    /// The system would pass the limit on the terms of its sums.
    #[error("the constraints of a system hold at most 20 million terms in all")]
    TooManyTerms,
    /// A coefficient passes ±10^18.
    #[error("a coefficient is at most 10^18 in size")]
    Coefficient,
}
