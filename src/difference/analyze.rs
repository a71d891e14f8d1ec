//! Why a system has the solutions that it has.

use std::fmt;
use std::ops::RangeInclusive;

use super::System;
use super::paths::{Bounds, Unbounded};
use crate::{Budget, Stopped, Verdict};

/// What [`System::analyze`] finds.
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
    /// Each constraint's line, or 0, and its text.
    pub(crate) constraints: Vec<(u64, String)>,
    /// What they add up to, if they are a cycle.
    pub(crate) weight: Option<i128>,
}

impl Conflict {
    /// The lines of the constraints, if the system was read from text. Those of a cycle come in its
    /// order, and others in rising order and once each.
    pub fn lines(&self) -> impl Iterator<Item = u64> {
        let runs = self.constraints.chunk_by(|a, b| self.weight.is_none() && a.0 == b.0);
        runs.map(|run| run[0].0).filter(|&line| line > 0)
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.weight, self.constraints.len()) {
            (Some(weight), _) => write!(f, "these constraints add up to 0 <= {weight}:"),
            (None, 1) => f.write_str("no integers meet this constraint:"),
            (None, _) => f.write_str("no integers meet all of these constraints:"),
        }?;
        self.constraints.iter().try_for_each(|(line, text)| match line {
            0 => write!(f, "\n  {text}"),
            _ => write!(f, "\n  line {line}: {text}"),
        })
    }
}

impl System {
    /// A negative cycle, or else each variable's range and one that is unbounded, if any is. It
    /// counts nothing, and takes as long as [`System::solve`].
    ///
    /// ```
    /// use sumgrid::{Budget, difference::{Analysis, System}};
    ///
    /// let system: System = "0 <= a < b <= 5".parse()?;
    /// let Analysis::Finite { ranges, .. } = system.analyze(&Budget::default())? else { unreachable!() };
    /// assert_eq!(ranges, [0..=4, 1..=5]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn analyze(&self, budget: &Budget) -> Result<Analysis, Stopped> {
        let bounds = match Bounds::of(self, budget)? {
            Ok(bounds) => bounds,
            Err(mut cycle) => {
                let first = (0..cycle.len()).min_by_key(|&index| cycle[index].line);
                cycle.rotate_left(first.expect("a cycle has an edge"));
                let weight = Some(cycle.iter().map(|rule| i128::from(rule.weight)).sum());
                let constraints =
                    cycle.into_iter().map(|rule| (rule.line, self.spell(rule))).collect();
                return Ok(Analysis::None { conflict: Conflict { constraints, weight } });
            }
        };
        let open_ranges = || bounds.lows.iter().copied().zip(bounds.highs.iter().copied()).skip(1);
        Ok(match bounds.ranges() {
            Ok(ranges) => Analysis::Finite {
                ranges: ranges[1..].iter().map(|&(low, high)| low..=high).collect(),
            },
            Err(Unbounded { variable, low, high }) => {
                Analysis::Infinite { variable, low, high, ranges: open_ranges().collect() }
            }
        })
    }
}
