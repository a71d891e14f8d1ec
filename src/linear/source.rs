//! Where a constraint comes from: its line, and the values of the indices for which it was made.

use std::fmt;
use std::ops::Range;

use super::System;
use crate::base::bytes::Bytes;

/// One of a system's linear constraints or of its other rules, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Constraint(usize),
    Rule(usize),
}

/// It prints as the start of a sentence, such as `line 2 (i = 1, j = 3): `, or as nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub line: Option<u64>,
    pub indices: Vec<(String, i64)>,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(line) = self.line else { return Ok(()) };
        match &self.indices[..] {
            [] => write!(f, "line {line}: "),
            indices => write!(f, "line {line} ({}): ", assignments(indices)),
        }
    }
}

/// Such as `i = 1, j = 3`.
pub fn assignments(values: &[(impl fmt::Display, impl fmt::Display)]) -> String {
    Vec::from_iter(values.iter().map(|(name, value)| format!("{name} = {value}"))).join(", ")
}

/// What one set of values of the indices has added.
#[derive(Clone, Debug)]
struct Round {
    /// The constraints, and the rules.
    items: [Range<u32>; 2],
    names: u32,
    first_value: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Rounds {
    rounds: Vec<Round>,
    /// Those of the indices of each statement that has some.
    names: Vec<Vec<String>>,
    values: Vec<i64>,
}

impl Rounds {
    pub fn bytes(&self) -> Bytes {
        Bytes::held(&self.rounds) + Bytes::held(&self.values) + Bytes(256) * self.names.len()
    }

    fn indices(&self, item: Item) -> Vec<(String, i64)> {
        let (kind, index) = match item {
            Item::Constraint(index) => (0, index as u32),
            Item::Rule(index) => (1, index as u32),
        };
        let round = self.rounds.get(self.rounds.partition_point(|it| it.items[kind].end <= index));
        round.filter(|round| round.items[kind].contains(&index)).map_or(Vec::new(), |round| {
            let values = self.values[round.first_value as usize..].iter().copied();
            self.names[round.names as usize].iter().cloned().zip(values).collect()
        })
    }
}

impl System {
    /// How many constraints and rules it has.
    pub(crate) fn mark(&self) -> [u32; 2] {
        [self.constraints().len() as u32, self.rules.len() as u32]
    }

    /// The coming rounds give values to these.
    pub(crate) fn begin_rounds(&mut self, indices: Vec<String>) {
        self.rounds.names.push(indices);
    }

    /// Records the values for what has been added since a mark.
    pub(crate) fn end_round(&mut self, start: [u32; 2], values: impl Iterator<Item = i64>) {
        let (end, Rounds { rounds, names, values: all }) = (self.mark(), &mut self.rounds);
        if start != end {
            let items = [start[0]..end[0], start[1]..end[1]];
            rounds.push(Round {
                items,
                names: names.len() as u32 - 1,
                first_value: all.len() as u32,
            });
            all.extend(values);
        }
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
