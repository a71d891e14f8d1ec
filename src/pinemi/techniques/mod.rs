//! The ladder of techniques by which people solve a board.
//!
//! Each technique only narrows ranges, and what it finds it still finds after others have narrowed
//! them further. So the ranges that a level reaches, and with them the grade, do not depend on the
//! order of the steps or on how the board is turned.

mod combination;
mod overlap;
mod sentences;
mod single;
mod subset;
mod supposition;
mod triple;

use std::fmt;

use crate::sums::{Range, State};
use combination::Combination;
pub(super) use sentences::describe;
use supposition::Supposition;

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

/// The hardest technique that a board needs. It prints in lower case.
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

pub(super) const LADDER: [(Technique, Grade); 5] = [
    (Technique::Single, Grade::Easy),
    (Technique::Subset, Grade::Medium),
    (Technique::Overlap, Grade::Hard),
    (Technique::Triple, Grade::Expert),
    (Technique::Supposition, Grade::Extreme),
];

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["single", "subset", "overlap", "triple", "supposition"][*self as usize])
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "expert", "extreme"][*self as usize])
    }
}

/// A place where a technique applies.
#[derive(Clone, Copy, Debug)]
pub(super) enum Finding {
    Combination(Combination),
    Supposition(Supposition),
}

/// A finding, worked out on the ranges of one moment.
pub(super) struct Deduction {
    pub technique: Technique,
    pub finding: Finding,
    /// The sums that it follows from.
    pub because: Vec<usize>,
    pub narrows: Vec<(usize, Range)>,
    /// How many open cells those sums have.
    pub size: usize,
}

impl Technique {
    /// Every place where it narrows something. The easier techniques must have nothing left to find.
    pub(super) fn findings(self, state: &mut State) -> Vec<Finding> {
        let combinations = match self {
            Self::Single => single::find(state),
            Self::Subset => subset::find(state),
            Self::Overlap => overlap::find(state),
            Self::Triple => triple::find(state),
            Self::Supposition => return supposition::find(state).into_iter().map(Finding::Supposition).collect(),
        };
        combinations.into_iter().map(Finding::Combination).collect()
    }
}

impl Deduction {
    /// `None` if the finding narrows nothing in this state.
    pub fn of(technique: Technique, finding: Finding, state: &mut State) -> Option<Self> {
        let (because, narrows): (Vec<_>, Vec<_>) = match finding {
            Finding::Combination(combination) => (combination.sums().collect(), combination.narrows(state).collect()),
            Finding::Supposition(supposition) => (supposition.refute(state)?.sums(), vec![supposition.narrows(state)?]),
        };
        let cells = because.iter().flat_map(|&sum| &state.system().sums[sum].cells);
        let mut open: Vec<_> = cells.filter(|&&cell| state.ranges()[cell].is_open()).collect();
        open.sort_unstable();
        open.dedup();
        (!narrows.is_empty()).then_some(Self { technique, finding, because, narrows, size: open.len() })
    }

    /// Every deduction of the easiest technique that has any. The board must have a solution.
    pub fn easiest(state: &mut State) -> Vec<Self> {
        let of = |(technique, _): (Technique, Grade)| {
            let findings = technique.findings(state).into_iter();
            findings.filter_map(|finding| Self::of(technique, finding, state)).collect::<Vec<_>>()
        };
        LADDER.into_iter().map(of).find(|deductions| !deductions.is_empty()).unwrap_or_default()
    }

    pub fn apply(&self, state: &mut State) {
        self.narrows.iter().for_each(|&(cell, range)| state.set(cell, range));
    }
}

/// Applies the techniques up to `ceiling` until nothing changes, without wording any step, and
/// returns the hardest grade that was needed. The board must have a solution.
pub(super) fn exhaust(state: &mut State, ceiling: Grade) -> Grade {
    let mut needed = Grade::Easy;
    // `State` applies single rules by itself.
    while let Some((findings, grade)) = LADDER[1..=ceiling as usize]
        .iter()
        .map(|&(technique, grade)| (technique.findings(state), grade))
        .find(|(findings, _)| !findings.is_empty())
    {
        needed = needed.max(grade);
        for finding in findings {
            let narrows = match finding {
                Finding::Combination(combination) => combination.narrows(state).collect(),
                Finding::Supposition(supposition) => Vec::from_iter(supposition.narrows(state)),
            };
            for (cell, range) in narrows {
                state.restrict(cell, range);
            }
        }
    }
    needed
}
