//! Follows pushes along chains: to drop the constraints that others imply, and to tighten ranges at
//! a distance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::part::Push;
use crate::{Budget, Stopped};

const UNREACHED: i128 = i128::MAX;

/// Dijkstra's method with a bound on its effort. What it reports is always implied; when the effort
/// runs out it only reports less.
pub struct PathSearch {
    /// The least slack over chains of two or more pushes, and over all.
    indirect: Vec<i128>,
    best: Vec<i128>,
    reached: Vec<usize>,
}

impl PathSearch {
    pub fn new(variables: usize) -> Self {
        Self {
            indirect: vec![UNREACHED; variables],
            best: vec![UNREACHED; variables],
            reached: Vec::new(),
        }
    }

    /// Follows chains from `source` whose slack stays below `horizon`, over about `effort` pushes.
    /// It returns the effort that is left.
    pub fn follow(
        &mut self,
        pushes: &[Vec<Push>],
        source: usize,
        horizon: i128,
        mut effort: usize,
    ) -> usize {
        for variable in self.reached.drain(..) {
            (self.indirect[variable], self.best[variable]) = (UNREACHED, UNREACHED);
        }
        self.best[source] = 0;
        self.reached.push(source);
        // Among equal slacks, the variable reached first goes first, so the effort is spent nearby.
        let mut heap = BinaryHeap::from([Reverse((0, 0, source))]);
        while let Some(Reverse((slack, _, from))) = heap.pop().filter(|_| effort > 0) {
            if slack > self.best[from] {
                continue;
            }
            // The centre of a star could otherwise take more than all the effort, from each leaf.
            let followed = &pushes[from][..if from == source {
                pushes[from].len()
            } else {
                effort.min(pushes[from].len())
            }];
            effort = effort.saturating_sub(followed.len());
            for push in followed.iter().filter(|push| slack + push.slack < horizon) {
                let (to, slack) = (push.to, slack + push.slack);
                if from != source {
                    self.indirect[to] = self.indirect[to].min(slack);
                }
                if slack < self.best[to] {
                    if std::mem::replace(&mut self.best[to], slack) == UNREACHED {
                        self.reached.push(to);
                    }
                    heap.push(Reverse((slack, self.reached.len(), to)));
                }
            }
        }
        effort
    }

    /// What the last source pushes, directly or not, itself included.
    pub fn found(&self) -> impl Iterator<Item = Push> {
        self.reached.iter().map(|&to| Push { to, slack: self.best[to] })
    }
}

/// Transitive reduction: drops each push that a chain of others implies. No cycle may have zero
/// slack, or all of it could go.
pub fn drop_implied(pushes: &mut [Vec<Push>], budget: &Budget) -> Result<(), Stopped> {
    /// How many pushes are followed in all: about a second's worth.
    const TOTAL_EFFORT: usize = 40_000_000;
    /// However large the system, a source may follow this many pushes for each of its own.
    const EFFORT_PER_PUSH: usize = 8;
    /// How many more may be followed in vain, in all. In a grid every long search is.
    const PATIENCE: usize = 30_000;
    let (fair_share, mut patience) = (TOTAL_EFFORT / pushes.len(), PATIENCE);
    let mut pushers = vec![0; pushes.len()];
    pushes.iter().flatten().for_each(|push| pushers[push.to] += 1);
    // In a transitive closure this starts at the far end, so later searches run over thinned lists.
    let mut sources: Vec<_> =
        (0..pushes.len()).filter(|&source| pushes[source].len() > 1).collect();
    sources.sort_by_key(|&source| pushes[source].len());
    let mut chains = PathSearch::new(pushes.len());
    for source in sources {
        budget.step()?;
        let doubtful = pushes[source].iter().filter(|push| pushers[push.to] > 1);
        if let Some(loosest) = doubtful.map(|push| push.slack).max() {
            let own = pushes[source].len();
            let extra = fair_share.min(own.saturating_mul(own).saturating_add(patience));
            let left = chains.follow(pushes, source, loosest + 1, EFFORT_PER_PUSH * own + extra);
            pushes[source].retain(|push| push.slack < chains.indirect[push.to]);
            if pushes[source].len() == own {
                patience = patience.saturating_sub(extra.saturating_sub(left));
            }
        }
    }
    Ok(())
}
