//! What fixing one variable does to a state.
//!
//! A state says how far the fixed variables have pushed the others. It has a *lane* for each rise
//! or fall that they push directly; all that is left to count depends on those lanes alone. Pushes
//! along chains are applied too. They change no count, but they make equal remainders look equal.
//!
//! With a fixed at 3 and d at 5, under a <= b, b <= c and c <= d, and all from 0 to 9:
//!
//! ```text
//! lanes   (b, RISE)   (c, FALL)
//! state       3           4        so b >= 0 + 3, and c <= 9 - 4
//! ```

use super::order::PseudoTree;
use crate::base::bytes::Bytes;
use crate::engines::graph::implied::PathSearch;
use crate::engines::graph::part::{FALL, Part, RISE};
use std::sync::Arc;

/// A variable and a side.
pub type Lane = (usize, usize);

/// The slack of a push that does not exist: more than any amount.
const NO_PUSH: i32 = i32::MAX;

/// The pushes of each variable along chains, found when first needed.
pub struct Reach {
    pub part: Arc<Part>,
    chains: PathSearch,
    /// By side and variable, sorted by whom they push.
    known: [Vec<Vec<(u32, i32)>>; 2],
    pub bytes: Bytes,
}

impl Reach {
    pub fn new(part: Part) -> Self {
        let (chains, known) =
            (PathSearch::new(part.len()), [0, 1].map(|_| vec![Vec::new(); part.len()]));
        Self { part: Arc::new(part), chains, known, bytes: Bytes::ZERO }
    }

    fn slack(&mut self, (from, side): Lane, (to, pushed_side): Lane) -> i32 {
        /// How many pushes are followed in all. Those that are missed only cost some states.
        const TOTAL_EFFORT: usize = 2_000_000;
        if side != pushed_side {
            return NO_PUSH;
        }
        let known = &mut self.known[side][from];
        if known.is_empty() {
            self.chains.follow(
                &self.part.pushes[side],
                from,
                self.part.widths[from],
                TOTAL_EFFORT / self.part.len(),
            );
            known.extend(self.chains.found().map(|push| (push.to as u32, push.slack as i32)));
            known.sort_unstable();
            self.bytes += Bytes::held(known);
        }
        known
            .binary_search_by_key(&(to as u32), |&(to, _)| to)
            .map_or(NO_PUSH, |index| known[index].1)
    }
}

/// How an amount follows from a state: the greatest of some lanes, each less a slack, and 0.
struct Source(Vec<(usize, i32)>);

impl Source {
    fn of(wanted: Lane, lanes: &[Lane], reach: &mut Reach) -> Self {
        if let Ok(index) = lanes.binary_search(&wanted) {
            return Self(vec![(index, 0)]);
        }
        let slacks = lanes.iter().map(|&lane| reach.slack(lane, wanted)).enumerate();
        Self(slacks.filter(|&(_, slack)| slack != NO_PUSH).collect())
    }

    fn amount(&self, state: &[i32]) -> i32 {
        self.0.iter().fold(0, |most, &(lane, slack)| most.max(state[lane] - slack))
    }
}

/// How the variable pushes each of some lanes.
pub struct Pushes([Vec<i32>; 2]);

impl Pushes {
    fn of(variable: usize, lanes: &[Lane], reach: &mut Reach) -> Self {
        Self(
            [RISE, FALL].map(|side| {
                lanes.iter().map(|&lane| reach.slack((variable, side), lane)).collect()
            }),
        )
    }

    /// `state` after the variable's rise and fall have reached these amounts.
    pub fn apply(&self, state: &[i32], [rise, fall]: [i32; 2], pushed: &mut Vec<i32>) {
        let lanes = state.iter().zip(&self.0[RISE]).zip(&self.0[FALL]);
        pushed.clear();
        pushed.extend(
            lanes.map(|((&amount, by_rise), by_fall)| {
                amount.max(rise - by_rise).max(fall - by_fall)
            }),
        );
    }
}

/// The way from a variable's states to those of one of its children.
pub struct Descent {
    pub lanes: Vec<Lane>,
    sources: Vec<Source>,
    pub pushes: Pushes,
}

impl Descent {
    /// The child's lanes before the variable pushes them.
    pub fn inherit(&self, state: &[i32], inherited: &mut Vec<i32>) {
        inherited.clear();
        inherited.extend(self.sources.iter().map(|source| source.amount(state)));
    }
}

pub struct Step {
    pub width: i32,
    own: [Source; 2],
    /// Whether the states have a lane for the variable's own rise, and for its fall.
    pub has_lane: [bool; 2],
    /// On the states' own lanes.
    pub pushes: Pushes,
    pub descents: Vec<Descent>,
}

impl Step {
    /// `lanes` are sorted.
    pub fn new(variable: usize, lanes: &[Lane], plan: &PseudoTree, reach: &mut Reach) -> Self {
        let part = reach.part.clone();
        let pushed = [RISE, FALL]
            .into_iter()
            .flat_map(|side| part.pushes[side][variable].iter().map(move |push| (push.to, side)));
        let mut below = vec![Vec::new(); plan.children[variable].len()];
        for lane in lanes.iter().copied().chain(pushed) {
            if let Some(child) = plan.child_holding(variable, lane.0) {
                below[child].push(lane);
            }
        }
        let descend = |mut theirs: Vec<Lane>| {
            theirs.sort_unstable();
            theirs.dedup();
            let sources = theirs.iter().map(|&lane| Source::of(lane, lanes, reach)).collect();
            Descent { sources, pushes: Pushes::of(variable, &theirs, reach), lanes: theirs }
        };
        Self {
            descents: below.into_iter().map(descend).collect(),
            width: part.widths[variable] as i32,
            own: [RISE, FALL].map(|side| Source::of((variable, side), lanes, reach)),
            has_lane: [RISE, FALL].map(|side| lanes.binary_search(&(variable, side)).is_ok()),
            pushes: Pushes::of(variable, lanes, reach),
        }
    }

    pub fn bytes(&self) -> Bytes {
        let sources = self.descents.iter().flat_map(|descent| &descent.sources);
        sources.map(|source| Bytes::of::<(Source, Lane)>(1) + Bytes::held(&source.0)).sum()
    }

    /// The variable's lowest and highest value in a state.
    pub fn range(&self, state: &[i32]) -> (i32, i32) {
        (self.own[RISE].amount(state), self.width - self.own[FALL].amount(state))
    }
}
