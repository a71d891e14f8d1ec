//! Marginals from the cones, by one more walk for each variable, however many values that has.

use super::cones::{Cone, Found, Halt, Levels, Polytope};
use super::forms::Form;
use super::walk::{Node, Walk};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::engines::portfolio::{Histograms, Progress, Turn, Work};
use crate::{Budget, Stopped};

pub struct Marginals {
    walk: Walk,
    /// The variables that are still wanted, each with its form and its width.
    waiting: Vec<(usize, Form, u64)>,
    wanted: usize,
    /// For the last of those, the vertices that are still to be visited, and the cones so far.
    in_hand: Option<(Vec<Node>, Levels)>,
    seed: u64,
    histograms: Histograms,
    held: Bytes,
    pub work: Work,
}

impl Marginals {
    pub fn new(walk: Walk, waiting: Vec<(usize, Form, u64)>, variables: usize, work: Work) -> Self {
        let (histograms, wanted) = (vec![Vec::new(); variables], waiting.len());
        Self { walk, waiting, wanted, in_hand: None, seed: 0, histograms, held: Bytes::ZERO, work }
    }

    pub fn bytes(&self) -> Bytes {
        let of = |(stack, levels): &(Vec<Node>, Levels)| {
            self.walk.measures().vertex_bytes * 2 * (stack.capacity() + 3) + levels.bytes()
        };
        self.held + self.in_hand.iter().map(of).sum()
    }

    pub fn advance(
        &mut self,
        turn: Turn,
        budget: &Budget,
    ) -> Result<Progress<Histograms>, Stopped> {
        while !self.waiting.is_empty() {
            budget.set_progress(1.0 - self.waiting.len() as f64 / self.wanted as f64);
            match self.next(turn, budget) {
                Ok(true) => {}
                Ok(false) => return Ok(Progress::Paused),
                Err(Halt::Tie) => (self.in_hand, self.seed) = (None, self.seed + 1),
                Err(Halt::Unsuited) => return Ok(Progress::Unsuited),
                Err(Halt::Stopped(why)) => return Err(why),
            }
        }
        Ok(Progress::Counted(std::mem::take(&mut self.histograms)))
    }

    /// Takes the next step, unless the turn is too short.
    fn next(&mut self, turn: Turn, budget: &Budget) -> Result<bool, Halt> {
        if self.work > turn.allowance {
            return Ok(false);
        }
        budget.step()?;
        budget.allow(self.bytes())?;
        let ((variable, form, width), measures) =
            (&self.waiting[self.waiting.len() - 1], self.walk.measures());
        let Some((stack, levels)) = &mut self.in_hand else {
            self.work += measures.step * measures.dimension as Work;
            self.walk.measure_level(form).then_some(()).ok_or(Halt::Unsuited)?;
            let lowest = self.walk.perturb(self.seed, budget)?;
            self.in_hand = Some((Vec::from_iter(lowest), Levels::new(measures, *width)));
            return Ok(true);
        };
        if let Some(vertex) = stack.pop() {
            let mut cone = Cone::default();
            self.work += measures.visit();
            match self.walk.visit(vertex, &mut cone, stack)? {
                Found::Cone => levels.add(&cone),
                Found::Pieces(splitting) => self.work += splitting,
            }
            return Ok(true);
        }
        let work = self.work.saturating_add(levels.work());
        if work > turn.to_finish {
            return Ok(false);
        }
        let counts = levels.counts(&budget.less(self.held))?;
        self.held += counts.iter().map(|count| Exact.bytes(count)).sum();
        (self.histograms[*variable], self.in_hand, self.work) = (counts, None, work);
        self.waiting.pop();
        Ok(true)
    }
}
