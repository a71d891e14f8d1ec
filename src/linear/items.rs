//! A system's linear constraints and its other rules, as one list.

use super::System;
use super::source::{Item, Source};

impl System {
    /// How many constraints and rules it has.
    pub(crate) fn mark(&self) -> [u32; 2] {
        [self.constraints().len() as u32, self.rules.len() as u32]
    }

    pub(super) fn items(&self) -> impl Iterator<Item = Item> + use<> {
        let constraints = (0..self.constraints().len()).map(Item::Constraint);
        constraints.chain((0..self.rules.len()).map(Item::Rule))
    }

    pub(super) fn line(&self, item: Item) -> Option<u64> {
        match item {
            Item::Constraint(index) => self.constraint(index).line,
            Item::Rule(index) => self.rules[index].1,
        }
    }

    pub(super) fn source(&self, item: Item) -> Source {
        Source { line: self.line(item), indices: self.rounds.indices(item) }
    }

    /// In rising order.
    pub(super) fn variables_of(&self, item: Item) -> Vec<usize> {
        match item {
            Item::Constraint(index) => self.constraint(index).terms.iter().map(|it| it.0).collect(),
            Item::Rule(index) => self.rules[index].0.variables(),
        }
    }
}
