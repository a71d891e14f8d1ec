//! The lattice of an order's ideals, built without hashing or storing a set.
//!
//! Elements are added along a linear extension. The new ideals are the old ones that hold all below
//! the element, with the element put in. What can be taken out of a new ideal is the element
//! itself, or what could be taken out of the old one and is not below the element.

use super::order::Order;
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// Taking a maximal `element` out of an ideal leaves the ideal `rest`, which has a lower number.
#[derive(Clone, Copy)]
pub struct Cover {
    pub element: u32,
    pub rest: u32,
}

const NONE: u32 = u32::MAX;

/// The empty ideal is the first, and once all elements are added the whole order is the last.
pub struct Lattice {
    /// The covers of ideal i are `covers[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    covers: Vec<Cover>,
    /// For each element that a later one lies above, whether each ideal holds it.
    members: Vec<(usize, Vec<bool>)>,
    /// For each element, how many above it are still to be added.
    awaited: Vec<usize>,
    added: usize,
}

impl Lattice {
    /// No element may double the covers beyond their numbers.
    pub const MAX_COVERS: usize = 1 << 30;

    pub fn new(order: &Order) -> Self {
        let mut awaited = vec![0; order.below.len()];
        order.below.iter().flatten().for_each(|&lesser| awaited[lesser] += 1);
        Self { starts: vec![0, 0], covers: Vec::new(), members: Vec::new(), awaited, added: 0 }
    }

    pub fn ideals(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn total_covers(&self) -> usize {
        self.covers.len()
    }

    pub fn covers(&self, ideal: usize) -> &[Cover] {
        &self.covers[self.starts[ideal] as usize..self.starts[ideal + 1] as usize]
    }

    /// The ideal that one was built from, and the element that was put in.
    pub fn origin(&self, ideal: usize) -> Cover {
        *self.covers(ideal).last().expect("only the empty ideal has no cover")
    }

    pub fn is_whole(&self) -> bool {
        self.added == self.awaited.len()
    }

    pub fn bytes(&self) -> Bytes {
        let members = self.members.iter().map(|(_, holds)| Bytes::held(holds)).sum();
        Bytes::held(&self.starts) + Bytes::held(&self.covers) + Bytes::held(&self.awaited) + members
    }

    pub fn add_next(&mut self, order: &Order, budget: &Budget) -> Result<(), Stopped> {
        let (element, old) = (order.upwards[self.added], self.ideals());
        budget.step()?;
        // The ideals can double, and then a vector doubles once more.
        budget.allow(self.bytes() * 4)?;
        let mut grows = vec![true; old];
        for (_, holds) in
            self.members.iter().filter(|(member, _)| order.below[element].contains(member))
        {
            grows.iter_mut().zip(holds).for_each(|(grows, holds)| *grows &= holds);
        }
        let sources: Vec<_> = (0..old as u32).filter(|&ideal| grows[ideal as usize]).collect();
        let mut grown = vec![NONE; old];
        for (&source, number) in sources.iter().zip(old as u32..) {
            grown[source as usize] = number;
            for index in self.starts[source as usize]..self.starts[source as usize + 1] {
                let cover = self.covers[index as usize];
                let rest = grown[cover.rest as usize];
                if rest != NONE {
                    self.covers.push(Cover { rest, ..cover });
                }
            }
            self.covers.push(Cover { element: element as u32, rest: source });
            self.starts.push(self.covers.len() as u32);
        }

        order.below[element].iter().for_each(|&lesser| self.awaited[lesser] -= 1);
        self.members.retain(|&(member, _)| self.awaited[member] > 0);
        for (_, holds) in &mut self.members {
            holds.reserve(sources.len());
            sources.iter().for_each(|&source| holds.push(holds[source as usize]));
        }
        if self.awaited[element] > 0 {
            let mut holds = vec![false; old];
            holds.resize(self.ideals(), true);
            self.members.push((element, holds));
        }
        self.added += 1;
        Ok(())
    }

    /// For each element, every pair of an ideal without it and that ideal with it.
    pub fn by_element(&self) -> Vec<Vec<[u32; 2]>> {
        let mut sizes = vec![0; self.awaited.len()];
        self.covers.iter().for_each(|cover| sizes[cover.element as usize] += 1);
        let mut pairs: Vec<_> = sizes.into_iter().map(Vec::with_capacity).collect();
        for ideal in 0..self.ideals() {
            for cover in self.covers(ideal) {
                pairs[cover.element as usize].push([cover.rest, ideal as u32]);
            }
        }
        pairs
    }
}
