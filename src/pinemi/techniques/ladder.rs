//! The names of the techniques, and of the grades that they give.

use std::fmt;
use std::str::FromStr;

/// A way to narrow a cell's range, from the easiest to the hardest. It prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// The bounds of one rule.
    Single,
    /// One rule's open cells all lie within another's: subtract it.
    Subset,
    /// Two rules overlap in part: bound the shared cells.
    Overlap,
    /// One rule against two others whose open cells do not meet.
    Triple,
    /// Suppose a value, and follow single rules to a contradiction.
    Supposition,
}

impl Technique {
    pub(crate) const ALL: [Self; 5] =
        [Self::Single, Self::Subset, Self::Overlap, Self::Triple, Self::Supposition];

    /// The grade of a board that needs this technique and no harder one.
    pub(crate) fn grade(self) -> Grade {
        Grade::ALL[self as usize]
    }

    /// What a step of this technique adds to the effort of a board.
    pub(crate) fn effort(self) -> u32 {
        [1, 5, 10, 20, 40][self as usize]
    }
}

/// The hardest technique that a board needs. It prints in lower case, and parses in either.
///
/// ```
/// use sumgrid::pinemi::Grade;
///
/// assert_eq!("hard".parse(), Ok(Grade::Hard));
/// assert!("fiendish".parse::<Grade>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// [`Technique::Single`] is enough.
    Easy,
    /// It needs [`Technique::Subset`].
    Medium,
    /// It needs [`Technique::Overlap`].
    Hard,
    /// It needs [`Technique::Triple`].
    Expert,
    /// It needs [`Technique::Supposition`].
    Extreme,
}

impl Grade {
    /// Every grade, from the easiest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["single", "subset", "overlap", "triple", "supposition"][*self as usize])
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Grade {
    type Err = ParseGradeError;

    fn from_str(name: &str) -> Result<Self, ParseGradeError> {
        let mut grades = Self::ALL.iter().copied();
        grades.find(|grade| grade.name().eq_ignore_ascii_case(name)).ok_or(ParseGradeError)
    }
}

/// The text was not the name of a grade.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected easy, medium, hard, expert or extreme")]
#[non_exhaustive]
pub struct ParseGradeError;
