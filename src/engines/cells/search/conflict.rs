//! A minimal unsatisfiable subset: sums that cannot all be met, though any fewer can.

use super::outcome::Outcome;
use crate::base::deletion_filter::shrink;
use crate::engines::cells::{State, System, search};
use crate::{Budget, Stopped};

/// How hard to try to refute some sums. Only the last is sure to, if they conflict.
#[derive(Clone, Copy)]
enum Effort {
    Propagation,
    Relaxation,
    Search,
}

impl Effort {
    fn refutes(self, system: &System, budget: &Budget) -> Result<bool, Stopped> {
        budget.step()?;
        let Some(state) = State::new(system) else { return Ok(true) };
        Ok(match self {
            Self::Propagation => false,
            Self::Relaxation => search::attempt(&state, 0, budget)? == Outcome::Impossible,
            Self::Search => search::complete(&state, budget)?.is_none(),
        })
    }
}

/// The indices of such a set, in order, for a system without a solution. It prefers early sums to
/// late ones.
pub fn minimal_conflict(system: &System, budget: &Budget) -> Result<Vec<usize>, Stopped> {
    let mut kept: Vec<_> = (0..system.sums.len()).collect();
    // Cheap refutations go first. They find the small conflicts that a person can follow, and leave
    // few sums for the exact test.
    for effort in [Effort::Propagation, Effort::Relaxation, Effort::Search] {
        let conflicts = |chosen: &[usize]| {
            let sums = chosen.iter().map(|&sum| system.sums[sum].clone()).collect();
            effort.refutes(&System::new(system.ranges.clone(), sums), budget)
        };
        if conflicts(&kept)? {
            shrink(&mut kept, conflicts)?;
        }
    }
    Ok(kept)
}
