//! A minimal set of sums that cannot all be met.

use super::search::{self, Outcome};
use super::{State, System};
use crate::{Budget, Stopped};

/// The indices of such a set, in order, for a system without a solution. It prefers early sums to late ones.
pub fn minimal_conflict(system: &System, budget: &Budget) -> Result<Vec<usize>, Stopped> {
    let mut kept: Vec<_> = (0..system.sums.len()).collect();
    // Cheap refutations go first. They find the small conflicts that a person can follow, and leave few
    // sums for the exact test.
    for rounds in [None, Some(0), Some(u64::MAX)] {
        let conflicts = |sums: &[usize]| {
            budget.step()?;
            let part = System::new(system.ranges.clone(), sums.iter().map(|&sum| system.sums[sum].clone()).collect());
            Ok(match (State::new(&part), rounds) {
                (None, _) => true,
                (Some(_), None) => false,
                (Some(state), Some(rounds)) => matches!(search::attempt(&state, rounds, budget)?, Outcome::Impossible),
            })
        };
        if conflicts(&kept)? {
            shrink(&mut kept, conflicts)?;
        }
    }
    Ok(kept)
}

/// Drops sums from the back while the rest still conflict, in runs that grow on success and shrink on failure.
fn shrink(kept: &mut Vec<usize>, conflicts: impl Fn(&[usize]) -> Result<bool, Stopped>) -> Result<(), Stopped> {
    let (mut untested, mut run) = (kept.len(), 1);
    while untested > 0 {
        let start = untested.saturating_sub(run);
        let without = [&kept[..start], &kept[untested..]].concat();
        if conflicts(&without)? {
            (*kept, untested, run) = (without, start, 2 * (untested - start));
        } else if untested - start > 1 {
            run = (untested - start) / 2;
        } else {
            untested = start;
        }
    }
    Ok(())
}
