//! What an analysis finds.

use std::fmt;
use std::ops::RangeInclusive;

use super::plan::Gap;
use super::source::{Item, Source};
use crate::Verdict;

/// What [`System::analyze`](super::System::analyze) finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Analysis {
    /// There is no solution.
    #[non_exhaustive]
    None {
        /// Why.
        conflict: Conflict,
    },
    /// There are finitely many.
    #[non_exhaustive]
    Finite {
        /// For each variable, its least and its greatest value. In a difference system it takes
        /// every value between them.
        ranges: Vec<RangeInclusive<i128>>,
    },
    /// There are infinitely many, as a variable lacks a bound.
    #[non_exhaustive]
    Infinite {
        /// The variable's index.
        variable: usize,
        /// Its least value, if it has one.
        low: Option<i128>,
        /// Its greatest value, if it has one.
        high: Option<i128>,
        /// For each variable, its least and its greatest value, where it has them.
        ranges: Vec<(Option<i128>, Option<i128>)>,
    },
}

impl Analysis {
    /// The finding in a word.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::None { .. } => Verdict::None,
            Self::Finite { ranges, .. }
                if ranges.iter().all(|range| range.start() == range.end()) =>
            {
                Verdict::Unique
            }
            Self::Finite { .. } => Verdict::Several,
            Self::Infinite { .. } => Verdict::Infinite,
        }
    }
}

/// Constraints that cannot all hold, though any fewer can. In a difference system they are a cycle
/// that adds up to something false. It prints them, one a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// Each constraint's text, and where it comes from.
    pub(super) constraints: Vec<(Source, String)>,
    pub(super) items: Vec<Item>,
    /// What they add up to, if they are a cycle.
    pub(super) weight: Option<i128>,
}

impl Conflict {
    /// The lines of the constraints, if the system was read from text. Each comes once: those of a
    /// cycle in its order, and others in rising order.
    pub fn lines(&self) -> impl Iterator<Item = u64> {
        let mut seen = foldhash::HashSet::default();
        self.constraints.iter().filter_map(|it| it.0.line).filter(move |&line| seen.insert(line))
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.weight, self.constraints.len()) {
            (Some(weight), _) => write!(f, "these constraints add up to 0 <= {weight}:"),
            (None, 1) => f.write_str("no integers meet this constraint:"),
            (None, _) => f.write_str("no integers meet all of these constraints:"),
        }?;
        self.constraints.iter().try_for_each(|(source, text)| write!(f, "\n  {source}{text}"))
    }
}

/// A variable that the constraints do not bound, alone or together. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unbounded {
    gap: Gap,
    name: String,
}

impl Unbounded {
    pub(super) fn new(gap: Gap, names: &[String]) -> Self {
        Self { gap, name: names[gap.variable].clone() }
    }

    /// That which an analysis names.
    pub(crate) fn of(analysis: &Analysis, names: &[String]) -> Option<Self> {
        let Analysis::Infinite { variable, low, high, .. } = *analysis else { return None };
        Some(Self::new(Gap { variable, lacks: [low.is_none(), high.is_none()] }, names))
    }

    pub(crate) fn renamed(self, name: impl FnOnce(usize) -> String) -> Self {
        Self { name: name(self.gap.variable), ..self }
    }

    /// The variable's index.
    pub fn variable(&self) -> usize {
        self.gap.variable
    }
}

impl fmt::Display for Unbounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lack = match self.gap.lacks {
            [true, true] => "lower or upper bound",
            [true, false] => "lower bound",
            [false, true] => "upper bound",
            [false, false] => "bounds within ±4 × 10^18",
        };
        write!(f, "{} has no {lack}", self.name)
    }
}
