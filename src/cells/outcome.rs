//! How a search with an allowance ends.

#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A value for each cell.
    Solved(Vec<u32>),
    Impossible,
    /// The search used up its allowance.
    GaveUp,
}
