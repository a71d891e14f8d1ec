//! Peels a part into a core, and the trees that hang off it.

use std::ops::Range;

use super::part::{FALL, Part, RISE};

/// A variable that is tied to the core only through its parent.
#[derive(Clone, Copy)]
pub struct Branch {
    pub variable: usize,
    pub parent: usize,
    /// How far the variable may lie below and above its parent.
    pub below: i128,
    pub above: i128,
    width: i128,
}

impl Branch {
    fn new(part: &Part, variable: usize, parent: usize) -> Self {
        // Both sides are looked up among the child's pushes, as the parent may have thousands.
        let slack = |side: usize| {
            part.pushes[side][variable].iter().find(|push| push.to == parent).map(|push| push.slack)
        };
        let (width, parent_width) = (part.widths[variable], part.widths[parent]);
        let below = slack(FALL).map_or(parent_width, |slack| slack + parent_width - width);
        Self { variable, parent, below, above: slack(RISE).unwrap_or(width), width }
    }

    /// The variable's values when the parent has this one.
    pub fn window(&self, parent: i128) -> Range<i128> {
        (parent - self.below).max(0)..(parent + self.above).min(self.width) + 1
    }
}

/// The core, and a branch for every other variable. Children come before parents and large trees
/// before small ones, so that few tables are open at a time.
pub fn peel(part: &Part) -> (Vec<usize>, Vec<Branch>) {
    let neighbours = part.neighbours();
    let mut degrees: Vec<_> = neighbours.iter().map(Vec::len).collect();
    let (mut sizes, mut children) = (vec![1; part.len()], vec![Vec::new(); part.len()]);
    let mut peeled = vec![false; part.len()];
    let mut leaves: Vec<_> = (0..part.len()).filter(|&variable| degrees[variable] == 1).collect();
    while let Some(leaf) = leaves.pop() {
        let Some(&parent) = neighbours[leaf].iter().find(|&&other| !peeled[other]) else {
            continue;
        };
        peeled[leaf] = true;
        sizes[parent] += sizes[leaf];
        children[parent].push(leaf);
        degrees[parent] -= 1;
        leaves.extend((degrees[parent] == 1).then_some(parent));
    }
    let core: Vec<_> = (0..part.len()).filter(|&variable| !peeled[variable]).collect();
    let (mut hanging, mut stack) =
        (Vec::new(), core.iter().map(|&root| (root, None)).collect::<Vec<_>>());
    while let Some((variable, parent)) = stack.pop() {
        hanging.extend(parent.map(|parent| Branch::new(part, variable, parent)));
        children[variable].sort_by_key(|&child| std::cmp::Reverse(sizes[child]));
        stack.extend(children[variable].iter().map(|&child| (child, Some(variable))));
    }
    hanging.reverse();
    (core, hanging)
}
