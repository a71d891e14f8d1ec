//! Applies the techniques: one step at a time for people, or all at once for a grade.

use super::combination::Combination;
use super::supposition::{self, Supposition};
use super::{Grade, Technique, patterns};
use crate::cells::{Range, State};
use crate::{Budget, Stopped};

/// A place where a technique applies.
#[derive(Clone, Copy, Debug)]
pub enum Finding {
    Combination(Combination),
    Supposition(Supposition),
}

/// A finding, worked out on the ranges of one moment.
pub struct Deduction {
    pub technique: Technique,
    pub finding: Finding,
    /// The sums that it follows from.
    pub because: Vec<usize>,
    pub narrows: Vec<(usize, Range)>,
    /// How many open cells those sums have.
    pub size: usize,
}

/// Every place where a technique narrows something. The easier ones must have nothing left to find.
fn findings(technique: Technique, state: &mut State) -> Vec<Finding> {
    let combinations = match technique {
        Technique::Single => patterns::singles(state),
        Technique::Subset => patterns::subsets(state),
        Technique::Overlap => patterns::overlaps(state),
        Technique::Triple => patterns::triples(state),
        Technique::Supposition => {
            return supposition::find(state).into_iter().map(Finding::Supposition).collect();
        }
    };
    combinations.into_iter().map(Finding::Combination).collect()
}

impl Finding {
    fn narrows(self, state: &State) -> Vec<(usize, Range)> {
        match self {
            Self::Combination(combination) => combination.narrows(state).collect(),
            Self::Supposition(supposition) => Vec::from_iter(supposition.narrows(state)),
        }
    }
}

impl Deduction {
    /// `None` if the finding narrows nothing in this state.
    pub fn of(technique: Technique, finding: Finding, state: &mut State) -> Option<Self> {
        let because: Vec<_> = match finding {
            Finding::Combination(combination) => combination.sums().collect(),
            Finding::Supposition(supposition) => supposition.refute(state)?.sums(),
        };
        let narrows = finding.narrows(state);
        let cells = because.iter().flat_map(|&sum| &state.system().sums[sum].cells);
        let mut open: Vec<_> = cells.filter(|&&cell| state.ranges()[cell].is_open()).collect();
        open.sort_unstable();
        open.dedup();
        let size = open.len();
        (!narrows.is_empty()).then_some(Self { technique, finding, because, narrows, size })
    }

    /// Of the easiest technique that has any, the first deduction of the lowest rank. The board
    /// must have a solution.
    pub fn easiest<K: Ord>(
        state: &mut State,
        rank: impl Fn(&Self) -> K,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let mut best = None;
        for technique in Technique::ALL {
            budget.step()?;
            for finding in findings(technique, state) {
                budget.check()?;
                let rival = Self::of(technique, finding, state);
                best = best.into_iter().chain(rival).min_by_key(&rank);
            }
            if best.is_some() {
                break;
            }
        }
        Ok(best)
    }

    pub fn apply(&self, state: &mut State) {
        self.narrows.iter().for_each(|&(cell, range)| state.set(cell, range));
    }
}

/// Applies the techniques up to `ceiling` until nothing changes, without wording any step, and
/// returns the hardest grade that was needed. The board must have a solution.
pub fn exhaust(state: &mut State, ceiling: Grade, budget: &Budget) -> Result<Grade, Stopped> {
    // `State` applies single rules by itself.
    let allowed = &Technique::ALL[1..=ceiling as usize];
    let mut needed = Grade::Easy;
    loop {
        budget.step()?;
        let mut tried = allowed.iter().map(|&technique| (technique, findings(technique, state)));
        let Some((technique, found)) = tried.find(|(_, found)| !found.is_empty()) else {
            return Ok(needed);
        };
        needed = needed.max(technique.grade());
        for finding in found {
            for (cell, range) in finding.narrows(state) {
                let possible = state.restrict(cell, range);
                assert!(possible, "a technique keeps every solution");
            }
        }
    }
}
