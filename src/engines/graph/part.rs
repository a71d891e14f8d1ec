//! A connected part of a simplified system, in the form that the counters and the lister share.
//!
//! Each variable runs from 0 to its width, and takes every value in some solution. Its *rise* is
//! its distance from 0 and its *fall* is its distance from the width. A constraint then has the
//! same shape from both sides: it pushes one variable's rise, or the other's fall, after its
//! partner's.

/// Indexes what comes in pairs.
pub const RISE: usize = 0;
pub const FALL: usize = 1;

/// The rise (or fall) of `to` is at least that of the variable that pushes, minus `slack`.
#[derive(Clone, Copy, Debug)]
pub struct Push {
    pub to: usize,
    pub slack: i128,
}

#[derive(Clone, Debug, Default)]
pub struct Part {
    pub widths: Vec<i128>,
    /// What each rise is counted from. No count depends on it, but it can show a simpler form.
    pub lows: Vec<i128>,
    /// For each side and variable, whom it pushes. No slack is negative, and no pair occurs twice.
    pub pushes: [Vec<Vec<Push>>; 2],
}

impl Part {
    /// `rises[i]` lists each `j` with `x[i] <= x[j] + slack`.
    pub fn new(lows: Vec<i128>, widths: Vec<i128>, rises: Vec<Vec<Push>>) -> Self {
        let mut pushers = vec![0; widths.len()];
        rises.iter().flatten().for_each(|push| pushers[push.to] += 1);
        let mut falls: Vec<_> = pushers.into_iter().map(Vec::with_capacity).collect();
        for (from, pushes) in rises.iter().enumerate() {
            for push in pushes {
                let slack = push.slack + widths[push.to] - widths[from];
                debug_assert!(push.slack >= 0 && slack >= 0, "the ranges are tight");
                falls[push.to].push(Push { to: from, slack });
            }
        }
        Self { widths, lows, pushes: [rises, falls] }
    }

    pub fn len(&self) -> usize {
        self.widths.len()
    }

    pub fn widest(&self) -> i128 {
        self.widths.iter().copied().fold(0, i128::max)
    }

    /// How many constraints there are between variables.
    pub fn links(&self) -> usize {
        self.pushes[RISE].iter().map(Vec::len).sum()
    }

    /// Whether the links are few enough for a tree, in which a pair has at most two.
    pub fn may_be_tree(&self) -> bool {
        self.links() < 2 * self.len()
    }

    /// Whether a variable's rise, or fall, is held at 0 by a bound and not by another variable.
    pub fn has_own_bound(&self, side: usize, variable: usize) -> bool {
        let is_tight = |push: &Push| push.slack + self.widths[push.to] == self.widths[variable];
        !self.pushes[1 - side][variable].iter().any(is_tight)
    }

    /// For each variable, those that share a constraint with it, in order.
    pub fn neighbours(&self) -> Vec<Vec<usize>> {
        let of = |variable: usize| {
            let mut linked: Vec<_> =
                self.pushes.iter().flat_map(|side| &side[variable]).map(|push| push.to).collect();
            linked.sort_unstable();
            linked.dedup();
            linked
        };
        (0..self.len()).map(of).collect()
    }

    /// The part on these variables alone. `index_among` gives a variable's index among them.
    pub fn restricted(
        &self,
        variables: &[usize],
        index_among: impl Fn(usize) -> Option<usize>,
    ) -> Self {
        let kept = |push: &Push| index_among(push.to).map(|to| Push { to, ..*push });
        let rises = variables
            .iter()
            .map(|&variable| self.pushes[RISE][variable].iter().filter_map(kept).collect());
        let of = |values: &[i128]| variables.iter().map(|&variable| values[variable]).collect();
        Self::new(of(&self.lows), of(&self.widths), rises.collect())
    }
}
