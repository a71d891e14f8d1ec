//! Sums the trees that hang off a part into weights on the variables that they hang from.
//!
//! A variable's weight at a value is the number of ways to set the tree below it. Given its
//! parent's value it ranges over a window, so running sums give each of the parent's factors in one
//! subtraction.

use dashu_int::UBig;

use crate::base::bytes::Bytes;
use crate::base::ring::Ring;
use crate::base::rng::Rng;
use crate::engines::graph::branches::Branch;
use crate::engines::graph::part::Part;
use crate::{Budget, Stopped};

/// A weight for each value, or `None` where all are 1.
pub type Weights<V> = Option<Vec<V>>;

pub struct Trees<V> {
    /// The variables that are left, in order. Of a part that is a tree, that is its root.
    pub core: Vec<usize>,
    /// Children before their parents, each with its running sums: entry k adds its weights below k,
    /// and a leaf has none. Kept only for sampling and marginals.
    pub branches: Vec<(Branch, Weights<V>)>,
    pub bytes: Bytes,
}

impl<V: Clone + Default> Trees<V> {
    /// Also returns the weights of the core's variables.
    pub fn fold(
        ring: impl Ring<Value = V>,
        part: &Part,
        (core, hanging): (Vec<usize>, Vec<Branch>),
        keep: bool,
        budget: &Budget,
    ) -> Result<(Self, Vec<Weights<V>>), Stopped> {
        let mut weights: Vec<Weights<V>> = vec![None; part.len()];
        let (mut branches, mut bytes) = (Vec::new(), Bytes::ZERO);
        let size = |value: &V| ring.bytes(value);
        for branch @ Branch { variable, parent, .. } in hanging {
            let mut sums = weights[variable].take();
            if let Some(sums) = &mut sums {
                bytes -= sums.iter().map(size).sum();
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
            let values = part.widths[parent] as usize + 1;
            let fresh = weights[parent].is_none();
            budget.allow(bytes + Bytes::of::<V>(if fresh { values } else { 0 }))?;
            let products = weights[parent].get_or_insert_with(|| Vec::with_capacity(values + 1));
            for value in 0..values {
                let (start, end) = window(&branch, value);
                let ways = sums.as_ref().map_or_else(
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
                branches.push((branch, sums));
            } else {
                bytes -= sums.iter().flatten().map(size).sum();
            }
        }
        let weights = core.iter().map(|&variable| weights[variable].take()).collect();
        Ok((Self { core, branches, bytes }, weights))
    }
}

impl Trees<UBig> {
    /// Draws the trees, given the values of the core.
    pub fn extend(&self, core: &[usize], rng: &mut Rng) -> Vec<i128> {
        let mut values = vec![0; self.core.len() + self.branches.len()];
        self.core.iter().zip(core).for_each(|(&variable, &value)| values[variable] = value);
        for (branch, sums) in self.branches.iter().rev() {
            let (start, end) = window(branch, values[branch.parent]);
            values[branch.variable] = match sums {
                Some(sums) => draw_between(sums, start, end, rng),
                None => start + rng.index(end - start),
            };
        }
        values.into_iter().map(|value| value as i128).collect()
    }
}

pub fn window(branch: &Branch, parent: usize) -> (usize, usize) {
    let window = branch.window(parent as i128);
    (window.start as usize, window.end as usize)
}

/// A value from `start` to below `end`, in proportion to the weights whose running sums these are.
fn draw_between(sums: &[UBig], start: usize, end: usize, rng: &mut Rng) -> usize {
    let drawn = rng.below_big(&(&sums[end] - &sums[start])) + &sums[start];
    sums.partition_point(|sum| *sum <= drawn) - 1
}
