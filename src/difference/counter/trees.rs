//! Sums the trees that hang off a part into weights on the variables that they hang from.
//!
//! A variable's weight at a value is the number of ways to set the tree below it. Given its parent's
//! value it ranges over a window, so running sums give each of the parent's factors in one subtraction.

use dashu_int::UBig;

use super::super::part::{FALL, Part, RISE};
use crate::ring::Ring;
use crate::rng::Rng;
use crate::{Budget, Stopped};

/// A weight for each value, or `None` where all are 1.
pub type Weights<V> = Option<Vec<V>>;

struct Branch<V> {
    variable: usize,
    parent: usize,
    /// How far the variable may lie below and above its parent, and its width.
    reach: [i128; 2],
    width: i128,
    /// `sums[k]` adds its weights below k. A leaf has none.
    sums: Weights<V>,
}

impl<V> Branch<V> {
    /// The variable's values when the parent has this one, without the end.
    fn window(&self, parent: usize) -> (usize, usize) {
        let parent = parent as i128;
        ((parent - self.reach[0]).max(0) as usize, (parent + self.reach[1]).min(self.width) as usize + 1)
    }
}

pub struct Trees<V> {
    /// The variables that are left, in order. Of a part that is a tree, that is its root.
    core: Vec<usize>,
    /// Children before their parents. Kept only for sampling.
    branches: Vec<Branch<V>>,
    pub bytes: usize,
}

impl<V: Clone + Default> Trees<V> {
    /// Also returns the weights of the core's variables.
    pub fn fold(
        ring: impl Ring<Value = V>,
        part: &Part,
        keep: bool,
        budget: &Budget,
    ) -> Result<(Self, Vec<Weights<V>>), Stopped> {
        let (core, hanging) = peel(part);
        let mut weights: Vec<Weights<V>> = vec![None; part.len()];
        let (mut branches, mut bytes) = (Vec::new(), 0);
        let size = |value: &V| size_of::<V>() + ring.heap_bytes(value);
        for (variable, parent) in hanging {
            let mut sums = weights[variable].take();
            if let Some(sums) = &mut sums {
                bytes -= sums.iter().map(size).sum::<usize>();
                let mut total = V::default();
                for sum in sums.iter_mut() {
                    std::mem::swap(sum, &mut total);
                    ring.add(&mut total, sum);
                    bytes += size(sum);
                    budget.allow(bytes)?;
                }
                bytes += size(&total);
                sums.reserve_exact(1);
                sums.push(total);
            }
            let slack = |from: usize, to: usize, side: usize| {
                part.pushes[side][from].iter().find(|push| push.to == to).map(|push| push.slack)
            };
            let (width, parent_width) = (part.widths[variable], part.widths[parent]);
            // Both are looked up among the child's pushes, as the parent may have thousands.
            let below = slack(variable, parent, FALL).map_or(parent_width, |slack| slack + parent_width - width);
            let branch = Branch {
                variable,
                parent,
                reach: [below, slack(variable, parent, RISE).unwrap_or(width)],
                width,
                sums,
            };

            let values = parent_width as usize + 1;
            let fresh = weights[parent].is_none();
            budget.allow(bytes + if fresh { values * size_of::<V>() } else { 0 })?;
            let products = weights[parent].get_or_insert_with(|| Vec::with_capacity(values + 1));
            for value in 0..values {
                let (start, end) = branch.window(value);
                let ways = branch.sums.as_ref().map_or_else(
                    || ring.of((end - start) as u128),
                    |sums| {
                        let mut ways = sums[end].clone();
                        ring.subtract(&mut ways, &sums[start]);
                        ways
                    },
                );
                if fresh {
                    products.push(ways);
                } else {
                    bytes -= size(&products[value]);
                    products[value] = ring.multiply(&products[value], &ways);
                }
                bytes += size(&products[value]);
                budget.allow(bytes).and_then(|()| budget.step())?;
            }
            if keep {
                branches.push(branch);
            } else {
                bytes -= branch.sums.iter().flatten().map(size).sum::<usize>();
            }
        }
        let weights = core.iter().map(|&variable| weights[variable].take()).collect();
        Ok((Self { core, branches, bytes }, weights))
    }

    pub fn core(&self, part: &Part) -> Part {
        part.restricted(&self.core, |variable| self.core.binary_search(&variable).ok())
    }
}

impl Trees<UBig> {
    /// Draws the trees, given the values of the core.
    pub fn extend(&self, core: &[usize], rng: &mut Rng) -> Vec<i128> {
        let mut values = vec![0; self.core.len() + self.branches.len()];
        self.core.iter().zip(core).for_each(|(&variable, &value)| values[variable] = value);
        for branch in self.branches.iter().rev() {
            let (start, end) = branch.window(values[branch.parent]);
            values[branch.variable] = match &branch.sums {
                Some(sums) => draw_between(sums, start, end, rng),
                None => start + rng.index(end - start),
            };
        }
        values.into_iter().map(|value| value as i128).collect()
    }
}

/// A value from `start` to below `end`, in proportion to the weights whose running sums these are.
fn draw_between(sums: &[UBig], start: usize, end: usize, rng: &mut Rng) -> usize {
    let drawn = rng.below_big(&(&sums[end] - &sums[start])) + &sums[start];
    sums.partition_point(|sum| *sum <= drawn) - 1
}

/// The core, and every other variable with its parent. Children come before parents and large trees
/// before small ones, so that few tables are open at a time.
fn peel(part: &Part) -> (Vec<usize>, Vec<(usize, usize)>) {
    let neighbours = part.neighbours();
    let mut degrees: Vec<_> = neighbours.iter().map(Vec::len).collect();
    let (mut sizes, mut children) = (vec![1; part.len()], vec![Vec::new(); part.len()]);
    let mut peeled = vec![false; part.len()];
    let mut leaves: Vec<_> = (0..part.len()).filter(|&variable| degrees[variable] == 1).collect();
    while let Some(leaf) = leaves.pop() {
        let Some(&parent) = neighbours[leaf].iter().find(|&&other| !peeled[other]) else { continue };
        peeled[leaf] = true;
        sizes[parent] += sizes[leaf];
        children[parent].push(leaf);
        degrees[parent] -= 1;
        leaves.extend((degrees[parent] == 1).then_some(parent));
    }
    let core: Vec<_> = (0..part.len()).filter(|&variable| !peeled[variable]).collect();
    let (mut hanging, mut stack) = (Vec::new(), core.iter().map(|&root| (root, None)).collect::<Vec<_>>());
    while let Some((variable, parent)) = stack.pop() {
        hanging.extend(parent.map(|parent| (variable, parent)));
        children[variable].sort_by_key(|&child| std::cmp::Reverse(sizes[child]));
        stack.extend(children[variable].iter().map(|&child| (child, Some(variable))));
    }
    hanging.reverse();
    (core, hanging)
}
