//! Which sums share open cells, in a table that three techniques read.

use super::combination::WIDEST;
use crate::engines::cells::{Slack, State};

/// The open cells that another sum shares with the one in hand.
#[derive(Clone, Copy)]
pub struct Overlap {
    pub sum: usize,
    /// Their ranges' widths, added up.
    pub width: i64,
    /// A bit for each, by its place among the at most 100 cells of the sum in hand.
    pub members: u128,
    /// What the other sum adds to the slack of a combination: its own, less the shared width.
    pub added: Slack,
}

pub struct Overlaps {
    /// Each unfinished sum, and where its overlaps end.
    sums: Vec<(usize, usize)>,
    overlaps: Vec<Overlap>,
}

impl Overlaps {
    /// It leaves out overlaps that add too much slack to narrow anything.
    pub fn of(state: &State) -> Self {
        let (system, count) = (state.system(), state.system().sums.len());
        let (mut sums, mut overlaps) = (Vec::with_capacity(count), Vec::with_capacity(4 * count));
        let (mut met, mut shared) = (vec![0; count + 1], vec![(0, 0); count]);
        // What is met and kept is hard to predict, so both lists grow without a branch.
        for sum in (0..count).filter(|&sum| state.slack(sum).width() > 0) {
            let mut others = 0;
            for (member, &cell) in system.sums[sum].cells.iter().enumerate() {
                let width = i64::from(state.ranges()[cell].width());
                for &other in if width > 0 { system.sums_of(cell) } else { &[] } {
                    let (total, members) = &mut shared[other];
                    met[others] = other;
                    others += usize::from(*total == 0);
                    (*total, *members) = (*total + width, *members | 1 << member);
                }
            }
            for &other in &met[..others] {
                let (width, members) = std::mem::take(&mut shared[other]);
                let Slack { spare, excess } = state.slack(other);
                let added = Slack { spare: spare - width, excess: excess - width };
                let kept = overlaps.len() + usize::from((other != sum) & (added.least() < WIDEST));
                overlaps.push(Overlap { sum: other, width, members, added });
                overlaps.truncate(kept);
            }
            sums.push((sum, overlaps.len()));
        }
        Self { sums, overlaps }
    }

    pub fn by_sum(&self) -> impl Iterator<Item = (usize, &[Overlap])> {
        let mut start = 0;
        self.sums
            .iter()
            .map(move |&(sum, end)| (sum, &self.overlaps[std::mem::replace(&mut start, end)..end]))
    }
}
