//! Learned clauses, each watched by its first two literals.

use super::trail::{Literal, Reason, Trail};

struct Clause {
    literals: Box<[Literal]>,
    /// How many decision levels it spanned when learned. Few mean that it will be useful.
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
    pub bytes: usize,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self { clauses: Vec::new(), watches: vec![Vec::new(); 2 * variables], bytes: 0 }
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
        self.bytes += size_of_val(&*literals) + 2 * size_of::<Clause>() + 4 * size_of::<Watch>();
        self.clauses.push(Clause { literals, glue });
        clause
    }

    /// Forgets the worse half. Clauses are renumbered, so it is only called at level 0, where reasons do not matter.
    pub fn halve(&mut self) {
        let mut clauses = std::mem::take(&mut self.clauses);
        clauses.reverse();
        clauses.sort_by_key(|clause| clause.glue);
        clauses.truncate(clauses.len() / 2);
        self.watches.iter_mut().for_each(Vec::clear);
        self.bytes = 0;
        for Clause { literals, glue } in clauses {
            self.add(literals, glue);
        }
    }

    /// Visits the clauses that `literal` weakens. If one is false, fills `conflict` with the true literals that make it so.
    pub fn propagate(&mut self, literal: Literal, trail: &mut Trail, conflict: &mut Vec<Literal>) -> bool {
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
            watch.blocker = literals[0];
            if trail.holds(literals[0]) {
                return true;
            }
            if let Some(other) = (2..literals.len()).find(|&at| !trail.holds(literals[at].negated())) {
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
