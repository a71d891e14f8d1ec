//! Conflict-driven clause learning (CDCL), with phase saving and Luby restarts. Sums propagate
//! natively and explain themselves only when a conflict asks, which is lazy clause generation.

mod activity;
mod clauses;
mod trail;

use std::cmp::Reverse;

use super::outcome::Outcome;
use crate::base::bytes::Bytes;
use crate::engines::cells::{Range, System};
use crate::{Budget, Stopped};
use activity::Activity;
use clauses::Clauses;
use trail::{Literal, Reason, Trail};

/// Restarts come after this many conflicts times the terms of Luby's sequence.
const RESTART_UNIT: u64 = 64;
/// Half the clauses are forgotten when there are this many, and the limit then grows by the
/// second. Both are Glucose's.
const FIRST_MAX_CLAUSES: usize = 2000;
const MORE_CLAUSES: usize = 300;
/// Scales the scores before any conflict, so that they only break ties after the first.
const FIRST_SCORE: f64 = 0.01;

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
    since_restart: u64,
    max_clauses: usize,
    /// What to decide first, and how many of those literals are known to be set.
    plan: Vec<Literal>,
    followed: usize,
}

impl<'a> Learner<'a> {
    /// Every range of `system` starts at 0, and its sums narrow nothing yet. `guess` is a likely
    /// value of each cell.
    pub fn new(system: &'a System, guess: &[f64]) -> Self {
        let trail = Trail::new(system);
        let phase = |(cell, value): (usize, i32)| usize::from(guess[cell] < f64::from(value) - 0.5);
        let phases: Vec<_> = trail.meanings().map(phase).collect();
        // Before any conflict, cells of short sums come first.
        let shortness = |&sum: &usize| FIRST_SCORE / system.sums[sum].cells.len().pow(2) as f64;
        let urgency = |(cell, _)| system.sums_of(cell).iter().map(shortness).sum();
        Self {
            activity: Activity::new(trail.meanings().map(urgency).collect()),
            clauses: Clauses::new(phases.len()),
            seen: vec![false; phases.len()],
            trail,
            phases,
            propagated: 0,
            causes: Vec::new(),
            luby: (1, 1),
            since_restart: 0,
            max_clauses: FIRST_MAX_CLAUSES,
            plan: Vec::new(),
            followed: 0,
        }
    }

    /// Searches for about `conflicts` more conflicts.
    pub fn search(&mut self, conflicts: u64, budget: &Budget) -> Result<Outcome, Stopped> {
        Ok(self.run(Self::choose, conflicts, budget)?.map(|()| self.trail.values()))
    }

    /// Starts afresh. From now on, its first decisions give these cells these values, in order,
    /// except where earlier ones rule that out.
    pub fn plan(&mut self, moves: &[(usize, u32)]) {
        self.backtrack(0);
        self.plan =
            moves.iter().flat_map(|&(cell, value)| self.trail.fixing(cell, value)).collect();
    }

    /// Starts afresh, decides only what is planned, and returns the ranges that are left.
    pub fn follow_plan(
        &mut self,
        conflicts: u64,
        budget: &Budget,
    ) -> Result<Outcome<Vec<Range>>, Stopped> {
        self.backtrack(0);
        Ok(self.run(Self::next_planned, conflicts, budget)?.map(|()| self.trail.ranges()))
    }

    /// Makes these cells the next that it decides, after the planned ones.
    pub fn focus_on(&mut self, cells: &[usize]) {
        self.activity.lead_with(cells.iter().flat_map(|&cell| self.trail.variables(cell)));
    }

    /// The one that took the most part in recent conflicts.
    pub fn most_active_cell(&self) -> Option<usize> {
        let cells = self.trail.meanings().map(|(cell, _)| cell).zip(&self.activity.scores);
        cells.max_by(|a, b| a.1.total_cmp(b.1)).map(|(cell, _)| cell)
    }

    /// What it has learned.
    pub fn bytes(&self) -> Bytes {
        self.clauses.bytes
    }

    /// Decides the literals that `choose` names, until it names none.
    fn run(
        &mut self,
        choose: fn(&mut Self) -> Option<Literal>,
        mut conflicts: u64,
        budget: &Budget,
    ) -> Result<Outcome<()>, Stopped> {
        loop {
            if !self.propagate() {
                if self.trail.levels.is_empty() {
                    return Ok(Outcome::Impossible);
                }
                budget.step()?;
                self.learn();
                budget.allow(self.bytes())?;
                conflicts = conflicts.saturating_sub(1);
                self.since_restart += 1;
            } else if conflicts == 0 {
                return Ok(Outcome::GaveUp);
            } else if self.since_restart >= RESTART_UNIT * self.luby.1 {
                self.restart();
            } else if let Some(literal) = choose(self) {
                self.trail.levels.push(self.trail.literals.len());
                budget.check_seldom(self.trail.levels.len())?;
                self.trail.assign(literal, Reason::Decision);
            } else {
                return Ok(Outcome::Solved(()));
            }
        }
    }

    fn next_planned(&mut self) -> Option<Literal> {
        let is_set = |literal: &&Literal| !self.trail.is_open(literal.variable());
        self.followed += self.plan[self.followed..].iter().take_while(is_set).count();
        self.plan.get(self.followed).copied()
    }

    fn choose(&mut self) -> Option<Literal> {
        if self.trail.literals.len() == self.phases.len() {
            return None;
        }
        self.next_planned().or_else(|| {
            let mut by_activity = std::iter::from_fn(|| self.activity.pop());
            let variable = by_activity.find(|&variable| self.trail.is_open(variable));
            let variable = variable.expect("every open variable is in the heap");
            Some(Literal::new(variable, self.phases[variable]))
        })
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
        self.followed = 0;
    }

    fn restart(&mut self) {
        self.backtrack(0);
        self.since_restart = 0;
        let (count, term) = self.luby;
        let lowest_bit = count & count.wrapping_neg();
        self.luby = if lowest_bit == term { (count + 1, 1) } else { (count, 2 * term) };
        if self.clauses.len() > self.max_clauses {
            self.clauses.halve();
            self.max_clauses += MORE_CLAUSES;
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
                let literals = self.clauses.literals(clause);
                debug_assert_eq!(literals[0], literal, "a reason starts with what it forced");
                self.causes.extend(literals[1..].iter().map(|other| other.negated()));
            }
        }
        true
    }

    /// Learns a clause from the conflict, jumps back to where it applies, and applies it.
    fn learn(&mut self) {
        let (pivot, earlier) = self.analyze();
        let mut clause = vec![pivot.negated()];
        for &literal in &earlier {
            if !self.is_redundant(literal) {
                clause.push(literal.negated());
            }
        }
        earlier.iter().for_each(|literal| self.seen[literal.variable()] = false);
        // The second watch is the literal that backtracking frees last.
        clause[1..]
            .sort_unstable_by_key(|&literal| (Reverse(self.level(literal)), literal.index()));
        let glue = clause.chunk_by(|&a, &b| self.level(a) == self.level(b)).count();

        self.backtrack(clause.get(1).map_or(0, |&literal| self.level(literal)));
        let reason = match clause.len() {
            1 => Reason::Decision,
            _ => Reason::Clause(self.clauses.add(clause.into(), glue)),
        };
        self.trail.assign(pivot.negated(), reason);
        self.activity.decay();
    }

    /// Resolves the conflict back to the first unique implication point (1-UIP): the last literal
    /// of this level that alone causes it. Also returns the causes from earlier levels, marked as
    /// seen.
    fn analyze(&mut self) -> (Literal, Vec<Literal>) {
        let (mut earlier, mut unresolved, mut position) =
            (Vec::new(), 0, self.trail.literals.len());
        loop {
            for &cause in &self.causes {
                let level = self.level(cause);
                if level > 0 && !std::mem::replace(&mut self.seen[cause.variable()], true) {
                    self.activity.bump(cause.variable());
                    if level == self.trail.levels.len() {
                        unresolved += 1
                    } else {
                        earlier.push(cause)
                    }
                }
            }
            assert!(unresolved > 0, "a conflict is met on the level that causes it");
            let is_seen = |literal: &Literal| self.seen[literal.variable()];
            position = self.trail.literals[..position]
                .iter()
                .rposition(is_seen)
                .expect("one is unresolved");
            let latest = self.trail.literals[position];
            self.seen[latest.variable()] = false;
            unresolved -= 1;
            if unresolved == 0 {
                return (latest, earlier);
            }
            let was_forced = self.explain(latest);
            assert!(was_forced, "a decision is the first literal of its level");
        }
    }

    /// Local minimisation: the clause's other literals force this one.
    fn is_redundant(&mut self, literal: Literal) -> bool {
        self.explain(literal)
            && self
                .causes
                .iter()
                .all(|&cause| self.seen[cause.variable()] || self.level(cause) == 0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::base::rng::Rng;
    use crate::engines::cells::Sum;

    const CELLS: usize = 34;
    const SUMS: usize = 15;

    /// How many of a point's cells each sum holds.
    fn totals(masks: [u64; SUMS], point: u64) -> [u32; SUMS] {
        masks.map(|mask| (mask & point).count_ones())
    }

    /// Brute force on each half of the cells.
    fn is_solvable(masks: [u64; SUMS], wanted: [u32; SUMS]) -> bool {
        let halves = 0..1 << (CELLS / 2);
        let lower: HashSet<_> = halves.clone().map(|half| totals(masks, half)).collect();
        halves.map(|half| totals(masks, half << (CELLS / 2))).any(|upper| {
            lower.contains(&std::array::from_fn(|sum| wanted[sum].wrapping_sub(upper[sum])))
        })
    }

    /// In market-split systems no sum says much until most cells are set, so they take thousands
    /// of conflicts. Every second one has a total that is off by one.
    #[test]
    fn answers_survive_restarts_and_forgotten_clauses() {
        let (mut rng, mut solved, mut refuted) = (Rng::new(1), 0, 0);
        for error in [0, 1].repeat(3) {
            let masks = [(); SUMS].map(|()| rng.below(1 << CELLS));
            let mut wanted = totals(masks, rng.below(1 << CELLS));
            wanted[0] += error;
            let cells = |mask: u64| (0..CELLS).filter(|cell| mask >> cell & 1 == 1).collect();
            let sums = (0..SUMS).map(|sum| Sum::plain(cells(masks[sum]), wanted[sum]));
            let system = System::new(vec![Range { low: 0, high: 1 }; CELLS], sums.collect());

            let mut learner = Learner::new(&system, &[0.0; CELLS]);
            let outcome = learner.search(u64::MAX, &Budget::default()).unwrap();
            let has_forgotten = usize::from(learner.max_clauses > FIRST_MAX_CLAUSES);
            if let Outcome::Solved(values) = outcome {
                let point = values.iter().rev().fold(0, |point, &bit| point << 1 | u64::from(bit));
                assert_eq!(totals(masks, point), wanted);
                solved += has_forgotten;
            } else {
                assert!(!is_solvable(masks, wanted));
                refuted += has_forgotten;
            }
        }
        assert!(solved > 0 && refuted > 0, "{solved} solved, {refuted} refuted after forgetting");
    }
}
