//! Runs indices through their domains.

use std::ops::{Range, RangeInclusive};

use super::Expander;
use crate::linear::{MAX_LINES, SystemError, assignments};
use crate::text::ReadError;
use crate::text::linear::syntax::{Clause, Joint, Kind, Loop, Node, Operand};

/// The most values that the indices of one text take in all, those that a filter drops included.
const MAX_TRIES: u64 = 50_000_000;

type Visit<'v, E> = &'v mut dyn FnMut(&mut E) -> Result<(), ReadError>;

pub enum Domain {
    Range(RangeInclusive<i64>),
    Listed(Vec<i64>),
}

impl Domain {
    fn len(&self) -> u64 {
        match self {
            Self::Range(range) => (range.end() + 1 - range.start()).max(0) as u64,
            Self::Listed(values) => values.len() as u64,
        }
    }
}

impl<'a> Expander<'a, '_, '_> {
    pub fn domain(&mut self, node: &Node<'a>) -> Result<Domain, ReadError> {
        let values = match &node.kind {
            Kind::Range(ends) => {
                let (low, high) = (self.constant(&ends[0])?, self.constant(&ends[1])?);
                return Ok(Domain::Range(-(-low.0).div_euclid(low.1)..=high.0.div_euclid(high.1)));
            }
            Kind::Set(items) => self.with_values(|this| this.all(items))?,
            _ => {
                let mut all = Vec::new();
                self.list(node)?;
                self.whole(node, &mut |entry| all.push(entry)).map(|()| all)?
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
        Ok(Domain::Listed(values))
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
        if self.indices.is_empty() {
            self.forecast(repeat)?;
        }
        self.run(&repeat.clauses, visit)
    }

    /// Refuses a loop that would try too many values, before it makes anything. Otherwise it gives
    /// a bound on its rounds.
    fn forecast(&mut self, repeat: &Loop<'a>) -> Result<u64, ReadError> {
        let before = self.scope.tries;
        let rounds = self.rehearse(repeat)?;
        self.scope.tries = before;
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
                [Clause::For(_, node), ..] => {
                    this.domain(node).and_then(|it| this.spend(it.len(), &node.span))?
                }
                _ => 1,
            };
            inner.iter().try_for_each(|it| this.rehearse(it).map(drop))
        })?;
        Ok(rounds)
    }

    /// Counts so many values against the limit, and gives them back.
    pub(super) fn spend(&mut self, values: u64, span: &Range<usize>) -> Result<u64, ReadError> {
        self.scope.tries = self.scope.tries.saturating_add(values);
        let message = "the indices and dots of a text may take at most 50 million values in all, \
                       also where a filter drops them";
        (self.scope.tries <= MAX_TRIES)
            .then_some(values)
            .ok_or_else(|| self.line.error(span.clone(), message))
    }

    fn run(&mut self, clauses: &[Clause<'a>], visit: Visit<Self>) -> Result<(), ReadError> {
        let (outer, was_in_loop) = (self.indices.len(), !self.indices.is_empty());
        let done = self.descend(clauses, visit);
        // A fault leaves the indices as they were where it arose.
        match done {
            Err(error) if !was_in_loop && self.indices.len() > outer => Err(error
                .adding(format_args!("at {}", assignments(&std::mem::take(&mut self.indices))))),
            done => done,
        }
    }

    fn descend(&mut self, clauses: &[Clause<'a>], visit: Visit<Self>) -> Result<(), ReadError> {
        let (index, node, rest) = match clauses {
            [] => return visit(self),
            [Clause::If(groups), rest @ ..] => {
                for group in groups {
                    if self.holds(group)? {
                        return self.descend(rest, visit);
                    }
                }
                return Ok(());
            }
            [Clause::For(index, node), rest @ ..] => (*index, node, rest),
        };
        if self.index(index).is_some() {
            return Err(self
                .line
                .error(node.span.clone(), format!("the index `{index}` is in use already")));
        }
        let domain = self.domain(node)?;
        self.spend(domain.len(), &node.span)?;
        let mut round = |value| {
            self.indices.push((index, value));
            self.descend(rest, visit).map(|()| _ = self.indices.pop())
        };
        match domain {
            Domain::Range(mut values) => values.try_for_each(round),
            Domain::Listed(values) => values.into_iter().try_for_each(&mut round),
        }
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
