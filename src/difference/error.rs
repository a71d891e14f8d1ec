//! Why a system cannot be built.

use std::fmt;

/// Why a variable or a constraint cannot be added.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SystemError {
    /// The name is not well formed.
    Name,
    /// The index is no variable's.
    UnknownVariable,
    /// The system would pass the limit on variables.
    TooManyVariables,
    /// The system would pass the limit on constraints.
    TooManyConstraints,
    /// The system would pass the limit on the terms of its sums.
    TooManyTerms,
    /// A coefficient passes ±10^18.
    Coefficient,
}

impl fmt::Display for SystemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Name => "a name is a letter or `_`, then letters, digits or `_`, then subscripts such as `[3]`",
            Self::UnknownVariable => "no variable has this index",
            Self::TooManyVariables => "a system holds at most a million variables",
            Self::TooManyConstraints => {
                "a system holds at most four million constraints, of eight million inequalities in all"
            }
            Self::TooManyTerms => "the constraints of a system hold at most 20 million terms in all",
            Self::Coefficient => "a coefficient is at most 10^18 in size",
        })
    }
}

impl std::error::Error for SystemError {}
