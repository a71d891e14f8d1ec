//! Where a constraint comes from: its line, and the values of the indices for which it was made.

use std::fmt;
use std::ops::Range;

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

    /// The coming rounds give values to these.
    pub fn begin(&mut self, indices: Vec<String>) {
        self.names.push(indices);
    }

    /// Records the values for what a system has gained between two marks.
    pub fn add(&mut self, [start, end]: [[u32; 2]; 2], values: impl Iterator<Item = i64>) {
        if start != end {
            let (names, first_value) = (self.names.len() as u32 - 1, self.values.len() as u32);
            self.rounds.push(Round {
                items: [0, 1].map(|it| start[it]..end[it]),
                names,
                first_value,
            });
            self.values.extend(values);
        }
    }

    pub fn indices(&self, item: Item) -> Vec<(String, i64)> {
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
