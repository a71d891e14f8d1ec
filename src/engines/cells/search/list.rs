//! Steps through the solutions by binary partition. It enters a branch only with a solution of it
//! in hand, so it never gets lost among dead ends.

use super::relaxation;
use crate::engines::cells::{Range, State, System, search};
use crate::{Budget, Stopped};

pub struct Lister {
    state: Option<State>,
    /// The branches not yet entered: the trail's length there, the cell, and a range for it.
    untried: Vec<(usize, usize, Range)>,
    started: bool,
    /// A solution that is known already, and comes first.
    first: Option<Vec<u32>>,
}

impl Lister {
    pub fn new(system: &System) -> Self {
        Self { state: State::new(system), untried: Vec::new(), started: false, first: None }
    }

    pub fn starting_with(system: &System, solution: Vec<u32>) -> Self {
        Self { first: Some(solution), ..Self::new(system) }
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Vec<u32>>, Stopped> {
        let Some(state) = &mut self.state else { return Ok(None) };
        // On a large system, one relaxation here saves one in many of the branches.
        let is_first = !std::mem::replace(&mut self.started, true);
        let mut possible = is_first && relaxation::tighten_if_large(state, budget)?;
        let solution = loop {
            budget.step()?;
            if let Some(solution) = self.first.take() {
                break solution;
            }
            if possible && let Some(solution) = search::complete(state, budget)? {
                break solution;
            }
            let Some((mark, cell, range)) = self.untried.pop() else {
                self.state = None;
                return Ok(None);
            };
            state.undo(mark);
            possible = state.restrict(cell, range);
        };
        for (cell, &value) in solution.iter().enumerate() {
            let Range { low, high } = state.ranges()[cell];
            if value < high {
                self.untried.push((state.mark(), cell, Range { low: value + 1, high }));
            }
            if value > low {
                self.untried.push((state.mark(), cell, Range { low, high: value - 1 }));
            }
            let possible = state.restrict(cell, Range::only(value));
            assert!(possible, "propagation keeps every solution");
        }
        Ok(Some(solution))
    }
}
