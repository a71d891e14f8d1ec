//! A part in which zero is a node like any other. All constraints are then differences, so a
//! solution can be shifted as a whole, and any node can serve as the one that is fixed.

use super::part::{FALL, Part, RISE};

/// `x[from] <= x[to] + slack`.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub slack: i128,
}

#[derive(Clone, Debug)]
pub struct Graph {
    /// The variables' widths, and then zero's.
    pub widths: Vec<i128>,
    /// Bounds that other links imply are left out, so zero has few neighbours where it can.
    pub links: Vec<Link>,
}

impl Graph {
    pub fn of(part: &Part) -> Self {
        let (zero, mut links) = (part.len(), Vec::new());
        for (from, pushes) in part.pushes[RISE].iter().enumerate() {
            links.extend(pushes.iter().map(|push| Link { from, to: push.to, slack: push.slack }));
            if part.has_own_bound(RISE, from) {
                links.push(Link { from: zero, to: from, slack: 0 });
            }
            if part.has_own_bound(FALL, from) {
                links.push(Link { from, to: zero, slack: part.widths[from] });
            }
        }
        Self { widths: [&part.widths[..], &[0]].concat(), links }
    }

    pub fn nodes(&self) -> usize {
        self.widths.len()
    }

    pub fn zero(&self) -> usize {
        self.nodes() - 1
    }
}

/// The variables' rises, given a value for each node.
pub fn rises(mut values: Vec<i128>) -> Vec<i128> {
    let zero = values.pop().expect("zero is the last node");
    values.into_iter().map(|value| value - zero).collect()
}
