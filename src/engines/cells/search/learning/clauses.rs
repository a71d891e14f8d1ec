//! Learned clauses, with two watched literals.
//!
//! A clause is in the watch lists of its first two literals, and in no other. After propagation, a
//! watched literal is false only if another literal of the clause is true. While a clause is the
//! reason for a literal, that literal is its first.

use super::trail::{Literal, Reason, Trail};
use crate::base::bytes::Bytes;

struct Clause {
    literals: Box<[Literal]>,
    /// Its literal block distance: how many decision levels it spanned when learned. Few mean that
    /// it will be useful.
    glue: usize,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// While this literal holds, the clause need not be looked at.
    blocker: Literal,
}

pub struct Clauses {
    clauses: Vec<Clause>,
    /// By literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
    pub bytes: Bytes,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self { clauses: Vec::new(), watches: vec![Vec::new(); 2 * variables], bytes: Bytes::ZERO }
    }

    pub fn len(&self) -> usize {
        self.clauses.len()
    }

    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.clauses[clause as usize].literals
    }

    /// Adds a clause of two or more literals.
    pub fn add(&mut self, literals: Box<[Literal]>, glue: usize) -> u32 {
        let clause = self.clauses.len() as u32;
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        // Its vectors double, and a watch list keeps its room when watches move on.
        self.bytes += Bytes::block::<Literal>(literals.len())
            + Bytes::of::<Clause>(2)
            + Bytes::of::<Watch>(8);
        self.clauses.push(Clause { literals, glue });
        clause
    }

    /// Forgets the worse half. Clauses are renumbered, so it is only called at level 0, where
    /// reasons do not matter.
    pub fn halve(&mut self) {
        let mut clauses = std::mem::take(&mut self.clauses);
        clauses.reverse();
        clauses.sort_by_key(|clause| clause.glue);
        clauses.truncate(clauses.len() / 2);
        self.watches.iter_mut().for_each(Vec::clear);
        self.bytes = Bytes::ZERO;
        for Clause { literals, glue } in clauses {
            self.add(literals, glue);
        }
    }

    /// Visits the clauses that `literal` weakens. If one is false, fills `conflict` with the true
    /// literals that make it so.
    pub fn propagate(
        &mut self,
        literal: Literal,
        trail: &mut Trail,
        conflict: &mut Vec<Literal>,
    ) -> bool {
        let falsified = literal.negated();
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let mut broken = false;
        watches.retain_mut(|watch| {
            if broken || trail.holds(watch.blocker) {
                return true;
            }
            let literals = &mut self.clauses[watch.clause as usize].literals;
            if literals[0] == falsified {
                literals.swap(0, 1);
            }
            debug_assert_eq!(literals[1], falsified, "only the first two literals are watched");
            watch.blocker = literals[0];
            if trail.holds(literals[0]) {
                return true;
            }
            let can_hold = |&at: &usize| !trail.holds(literals[at].negated());
            if let Some(other) = (2..literals.len()).find(can_hold) {
                literals.swap(1, other);
                self.watches[literals[1].index()].push(*watch);
                return false;
            }
            broken = trail.holds(literals[0].negated());
            if broken {
                conflict.extend(literals.iter().map(|literal| literal.negated()));
            } else {
                trail.assign(literals[0], Reason::Clause(watch.clause));
            }
            true
        });
        self.watches[falsified.index()] = watches;
        !broken
    }
}
