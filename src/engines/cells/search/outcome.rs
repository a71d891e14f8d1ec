//! How a search with an allowance ends.

#[derive(Debug, PartialEq, Eq)]
pub enum Outcome<T = Vec<u32>> {
    /// Usually with a value for each cell.
    Solved(T),
    Impossible,
    /// The search used up its allowance.
    GaveUp,
}

impl<T> Outcome<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Solved(found) => Outcome::Solved(change(found)),
            Self::Impossible => Outcome::Impossible,
            Self::GaveUp => Outcome::GaveUp,
        }
    }
}
