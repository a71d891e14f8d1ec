//! Search that learns a clause from each conflict, and restarts. Sums propagate natively, and
//! explain themselves only when a conflict asks.

mod activity;
mod clauses;
mod trail;

use super::System;
use super::search::Outcome;
use crate::{Budget, Stopped};
use activity::Activity;
use clauses::Clauses;
use trail::{Literal, Reason, Trail};

/// Restarts come after this many conflicts times the terms of Luby's sequence.
const RESTART_UNIT: u64 = 64;

pub struct Learner<'a> {
    trail: Trail<'a>,
    clauses: Clauses,
    activity: Activity,
    /// The side that each variable was on last, or is guessed to be on.
    phases: Vec<usize>,
    /// How many literals of the trail have been propagated.
    propagated: usize,
    seen: Vec<bool>,
    causes: Vec<Literal>,
    /// Knuth's "reluctant doubling", whose second half is Luby's sequence.
    luby: (u64, u64),
    max_clauses: usize,
}

impl<'a> Learner<'a> {
    /// Every range of `system` starts at 0, and its sums narrow nothing yet. `guess` is a likely value of each cell.
    pub fn new(system: &'a System, guess: &[f64]) -> Self {
        let trail = Trail::new(system);
        let phases: Vec<_> =
            trail.meanings().map(|(cell, value)| usize::from(guess[cell] < f64::from(value) - 0.5)).collect();
        // Before any conflict, cells of short sums come first.
        let urgency =
            |(cell, _)| system.sums_of(cell).iter().map(|&sum| 0.01 / system.sums[sum].cells.len().pow(2) as f64).sum();
        Self {
            activity: Activity::new(trail.meanings().map(urgency).collect()),
            clauses: Clauses::new(phases.len()),
            seen: vec![false; phases.len()],
            trail,
            phases,
            propagated: 0,
            causes: Vec::new(),
            luby: (1, 1),
            max_clauses: 2000,
        }
    }

    /// Searches for about `conflicts` more conflicts.
    pub fn search(&mut self, mut conflicts: u64, budget: &Budget) -> Result<Outcome, Stopped> {
        let mut until_restart = RESTART_UNIT * self.luby.1;
        loop {
            if !self.propagate() {
                if self.trail.levels.is_empty() {
                    return Ok(Outcome::Impossible);
                }
                budget.step()?;
                self.learn();
                (conflicts, until_restart) = (conflicts.saturating_sub(1), until_restart.saturating_sub(1));
            } else if conflicts == 0 {
                return Ok(Outcome::Unknown);
            } else if until_restart == 0 {
                budget.allow(self.clauses.bytes)?;
                self.restart();
                until_restart = RESTART_UNIT * self.luby.1;
            } else if self.trail.literals.len() < self.phases.len()
                && let Some(variable) =
                    std::iter::from_fn(|| self.activity.pop()).find(|&variable| self.trail.is_open(variable))
            {
                self.trail.levels.push(self.trail.literals.len());
                self.trail.assign(Literal::new(variable, self.phases[variable]), Reason::Decision);
            } else {
                return Ok(Outcome::Solved(self.trail.values()));
            }
        }
    }

    /// On a conflict, leaves the true literals that cause it in `causes`.
    fn propagate(&mut self) -> bool {
        self.causes.clear();
        while let Some(&literal) = self.trail.literals.get(self.propagated) {
            self.propagated += 1;
            if !self.trail.propagate_sums(literal, &mut self.causes)
                || !self.clauses.propagate(literal, &mut self.trail, &mut self.causes)
            {
                return false;
            }
        }
        true
    }

    fn backtrack(&mut self, level: usize) {
        self.trail.backtrack(level, |literal| {
            self.phases[literal.variable()] = literal.side();
            self.activity.insert(literal.variable());
        });
        self.propagated = self.propagated.min(self.trail.literals.len());
    }

    fn restart(&mut self) {
        self.backtrack(0);
        let (count, term) = self.luby;
        self.luby = if count & count.wrapping_neg() == term { (count + 1, 1) } else { (count, 2 * term) };
        if self.clauses.len() > self.max_clauses {
            self.clauses.halve();
            self.max_clauses += 300;
        }
    }

    fn level(&self, literal: Literal) -> usize {
        self.trail.assignments[literal.variable()].level as usize
    }

    /// Puts the true literals that forced `literal` in `causes`. False for a decision.
    fn explain(&mut self, literal: Literal) -> bool {
        self.causes.clear();
        match self.trail.assignments[literal.variable()].reason {
            Reason::Decision => return false,
            Reason::Step(further) => self.causes.push(further),
            Reason::Sum(sum) => self.trail.explain(literal, sum as usize, &mut self.causes),
            Reason::Clause(clause) => {
                self.causes.extend(self.clauses.literals(clause)[1..].iter().map(|other| other.negated()))
            }
        }
        true
    }

    /// Resolves the conflict back to the first literal of this level that alone causes it, learns
    /// that clause, jumps back to where it applies, and applies it.
    fn learn(&mut self) {
        let (mut earlier, mut unresolved, mut position) = (Vec::new(), 0, self.trail.literals.len());
        let pivot = loop {
            for &cause in &self.causes {
                let level = self.level(cause);
                if level > 0 && !std::mem::replace(&mut self.seen[cause.variable()], true) {
                    self.activity.bump(cause.variable());
                    if level == self.trail.levels.len() { unresolved += 1 } else { earlier.push(cause) }
                }
            }
            position =
                self.trail.literals[..position].iter().rposition(|literal| self.seen[literal.variable()]).unwrap_or(0);
            let latest = self.trail.literals[position];
            self.seen[latest.variable()] = false;
            unresolved -= 1;
            if unresolved == 0 {
                break latest;
            }
            self.explain(latest);
        };

        let mut clause = vec![pivot.negated()];
        for &literal in &earlier {
            let redundant = self.explain(literal)
                && self.causes.iter().all(|&cause| self.seen[cause.variable()] || self.level(cause) == 0);
            clause.extend((!redundant).then_some(literal.negated()));
        }
        earlier.iter().for_each(|literal| self.seen[literal.variable()] = false);
        clause[1..].sort_unstable_by_key(|&literal| (std::cmp::Reverse(self.level(literal)), literal.index()));
        let glue = clause.chunk_by(|&a, &b| self.level(a) == self.level(b)).count();

        self.backtrack(clause.get(1).map_or(0, |&literal| self.level(literal)));
        let reason =
            if clause.len() > 1 { Reason::Clause(self.clauses.add(clause.into(), glue)) } else { Reason::Decision };
        self.trail.assign(pivot.negated(), reason);
        self.activity.decay();
    }
}
