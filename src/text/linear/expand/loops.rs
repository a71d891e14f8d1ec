//! Runs indices through their domains.

use std::ops::{Range, RangeInclusive};

use super::Expander;
use crate::linear::{ITEM_SIZE, MAX_LINES, SystemError, assignments};
use crate::text::ReadError;
use crate::text::linear::syntax::{Clause, Joint, Kind, Loop, Node, Operand};

/// The most values that the indices of one text take in all, those that a filter drops included.
const MAX_TRIES: u64 = 50_000_000;

type Visit<'v, E> = &'v mut dyn FnMut(&mut E) -> Result<(), ReadError>;

pub enum Domain {
    Range(RangeInclusive<i64>),
    Listed(Vec<i64>),
    /// End to end, each with a value for every index.
    Rows(Vec<i64>),
}

impl Domain {
    /// How many sets of values it gives so many indices.
    fn rounds(&self, indices: usize) -> u64 {
        let each = match self {
            Self::Range(range) => (range.end() + 1 - range.start()).max(0) as u64,
            Self::Listed(values) => values.len() as u64,
            Self::Rows(values) => return (values.len() / indices) as u64,
        };
        each.saturating_pow(indices as u32)
    }

    /// That of one of so many indices in a round. The last runs fastest.
    fn value(&self, round: u64, place: usize, indices: usize) -> i64 {
        let step = || round / self.rounds(indices - 1 - place) % self.rounds(1);
        match self {
            Self::Range(range) => range.start() + step() as i64,
            Self::Listed(values) => values[step() as usize],
            Self::Rows(values) => values[round as usize * indices + place],
        }
    }
}

impl<'a> Expander<'a, '_, '_> {
    /// For so many indices at once.
    pub fn domain(&mut self, node: &Node<'a>, indices: usize) -> Result<Domain, ReadError> {
        let mut has_rows = false;
        let values = match &node.kind {
            Kind::Range(ends) => {
                let (low, high) = (self.constant(&ends[0])?, self.constant(&ends[1])?);
                return Ok(Domain::Range(-(-low.0).div_euclid(low.1)..=high.0.div_euclid(high.1)));
            }
            Kind::Set(items) => self.with_values(|this| this.all(items))?,
            _ => {
                let list = self.list(node)?;
                has_rows = !list.inner().is_empty();
                if has_rows && list.inner() != [indices] {
                    let what = "a list of numbers, or one of rows with an entry for each index, as in `for u, v in edges`";
                    return Err(self.line.expected(node.span.clone(), what));
                }
                self.spend_items(list.entries().count(), &node.span)?;
                list.entries().collect()
            }
        };
        let whole = |value| match self.fraction(value, &node.span)? {
            (value, 1) => Ok(value),
            _ => Err(self.line.expected(node.span.clone(), "whole numbers")),
        };
        let mut values: Vec<_> = values.iter().map(whole).collect::<Result<_, _>>()?;
        if let Kind::Set(_) = node.kind {
            let mut seen = foldhash::HashSet::default();
            values.retain(|&value| seen.insert(value));
        }
        Ok(if has_rows { Domain::Rows(values) } else { Domain::Listed(values) })
    }

    /// Makes the constraints of a statement for each set of values of its indices.
    pub fn repeat(&mut self, repeat: &Loop<'a>, add: Visit<Self>) -> Result<(), ReadError> {
        let is_filtered = repeat.clauses.iter().any(|it| matches!(it, Clause::If(_)));
        if self.forecast(repeat)? > MAX_LINES as u64 && !is_filtered {
            return Err(self
                .line
                .error(repeat.span.clone(), SystemError::TooManyConstraints.to_string()));
        }
        self.scope.system.rounds.begin(repeat.indices().map(String::from).collect());
        self.run(&repeat.clauses, &mut |this| {
            let start = this.scope.system.mark();
            this.size = 0;
            add(this)?;
            let marks = [start, this.scope.system.mark()];
            this.scope.system.rounds.add(marks, this.indices.iter().map(|it| it.1));
            Ok(())
        })
    }

    /// Visits each set of values of the indices of a sum, or of other items.
    pub(super) fn rounds(
        &mut self,
        repeat: &Loop<'a>,
        visit: Visit<Self>,
    ) -> Result<(), ReadError> {
        if !self.in_loop {
            self.forecast(repeat)?;
        }
        self.run(&repeat.clauses, visit)
    }

    /// Refuses a loop that would try too many values, before it makes anything. Otherwise it gives
    /// a bound on its rounds.
    fn forecast(&mut self, repeat: &Loop<'a>) -> Result<u64, ReadError> {
        let before = (self.scope.tries, self.size);
        let rounds = self.rehearse(repeat)?;
        (self.scope.tries, self.size) = before;
        Ok(rounds)
    }

    /// The innermost indices need not run for their values to be counted.
    fn rehearse(&mut self, Loop { clauses, inner, .. }: &Loop<'a>) -> Result<u64, ReadError> {
        let last = clauses
            .iter()
            .rposition(|it| matches!(it, Clause::For(..)))
            .filter(|_| inner.is_empty());
        let (mut rounds, (outer, rest)) = (0, clauses.split_at(last.unwrap_or(clauses.len())));
        self.run(outer, &mut |this| {
            rounds += match rest {
                [Clause::For(indices, node), ..] => {
                    let rounds = this.domain(node, indices.len())?.rounds(indices.len());
                    this.spend(rounds, &node.span)?
                }
                _ => 1,
            };
            this.size = 0;
            inner.iter().try_for_each(|it| this.rehearse(it).map(drop))
        })?;
        Ok(rounds)
    }

    /// For items that dots or a whole array stand for.
    pub(super) fn spend_items(
        &mut self,
        items: usize,
        span: &Range<usize>,
    ) -> Result<(), ReadError> {
        self.spend(items as u64, span)?;
        self.grow(ITEM_SIZE * items, span)
    }

    /// Counts so many values against the limit, and gives them back.
    fn spend(&mut self, values: u64, span: &Range<usize>) -> Result<u64, ReadError> {
        self.scope.tries = self.scope.tries.saturating_add(values);
        let message = "the indices and dots of a text may take at most 50 million values in all, \
                       also where a filter drops them";
        (self.scope.tries <= MAX_TRIES)
            .then_some(values)
            .ok_or_else(|| self.line.error(span.clone(), message))
    }

    fn run(&mut self, clauses: &[Clause<'a>], visit: Visit<Self>) -> Result<(), ReadError> {
        let was_in_loop = std::mem::replace(&mut self.in_loop, true);
        let done = self.descend(clauses, visit);
        self.in_loop = was_in_loop;
        // A fault leaves the indices as they were where it arose.
        match done {
            Err(error) if !was_in_loop && !self.indices.is_empty() => Err(error
                .adding(format_args!("at {}", assignments(&std::mem::take(&mut self.indices))))),
            done => done,
        }
    }

    fn descend(&mut self, clauses: &[Clause<'a>], visit: Visit<Self>) -> Result<(), ReadError> {
        let (indices, node, rest) = match clauses {
            [] => return visit(self),
            [Clause::If(groups), rest @ ..] => {
                for group in groups {
                    if self.holds(group)? {
                        return self.descend(rest, visit);
                    }
                }
                return Ok(());
            }
            [Clause::For(indices, node), rest @ ..] => (indices, node, rest),
        };
        let domain = self.domain(node, indices.len())?;
        let (outer, rounds) =
            (self.indices.len(), self.spend(domain.rounds(indices.len()), &node.span)?);
        for round in 0..rounds {
            for (place, &index) in indices.iter().enumerate() {
                if round == 0 && self.index(index).is_some() {
                    return Err(self.line.error(
                        node.span.clone(),
                        format!("the index `{index}` is in use already"),
                    ));
                }
                self.indices.push((index, domain.value(round, place, indices.len())));
            }
            self.descend(rest, visit)?;
            self.indices.truncate(outer);
        }
        Ok(())
    }

    /// It stops at the first comparison that fails, which can so guard the later ones.
    fn holds(&mut self, chains: &[Operand<'a>]) -> Result<bool, ReadError> {
        for pair in chains.windows(2) {
            if let Joint::Compare(comparison) = pair[0].1 {
                let (left, right) = (self.constant(&pair[0].0)?, self.constant(&pair[1].0)?);
                let crossed =
                    |one: (i64, _), other: (_, i64)| i128::from(one.0) * i128::from(other.1);
                if !comparison.holds(&crossed(left, right), &crossed(right, left)) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
