//! The component counter, as a method.

use std::sync::Arc;

use super::components::ComponentCounter;
use super::counter::Mode;
use crate::base::bytes::Bytes;
use crate::engines::cells::System;
use crate::engines::portfolio::{Counted, Goal, Method, Progress, Turn, Work};
use crate::{Budget, Stopped};

/// What it takes to try one value, and to look up what that leaves.
fn per_try([seen, described]: [u64; 2]) -> Work {
    30 + seen / 8 + 20 * described
}

fn widened(values: Vec<u32>) -> Vec<i128> {
    values.into_iter().map(i128::from).collect()
}

pub struct Components {
    goal: Goal,
    /// `None` once it has counted.
    counter: Option<ComponentCounter>,
    per_try: Work,
    work: Work,
}

impl Components {
    /// Ordering the cells and describing one part take this, and cannot pause.
    pub fn least_work(system: &System) -> Work {
        let of_cells = (0..system.ranges.len()).map(|cell| system.sums_of(cell).len());
        let lengths = system.sums.iter().map(|sum| sum.cells.len()).chain(of_cells);
        lengths.map(|length| (length as Work).pow(2)).sum()
    }

    pub fn new(system: Arc<System>, goal: Goal) -> Self {
        let own = match goal {
            Goal::Count | Goal::Draws { .. } => Mode::Count,
            Goal::Remainder(ring) => Mode::Remainder(ring.0),
            Goal::Marginals(_) | Goal::Ranges(_) | Goal::Best(_) => Mode::Marginals,
        };
        let counter = Some(ComponentCounter::new(&system, own));
        Self { goal, counter, per_try: per_try([system.ranges.len() as u64; 2]), work: 0 }
    }
}

impl Method for Components {
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        let counter = self.counter.as_mut().expect("it has not counted yet");
        let count = loop {
            let tries = turn.allowance / self.per_try;
            let count = counter.advance(tries, budget);
            self.per_try = counter.usual_cells().map_or(self.per_try, per_try);
            self.work = counter.tries() * self.per_try;
            // The first tries are the dearest, so the turn may have room for many more.
            if !matches!(count, Ok(None)) || turn.allowance / self.per_try <= 2 * tries {
                break count;
            }
        };
        Progress::from(count?).then(|count| {
            let mut counter = self.counter.take().expect("it has just counted");
            Ok(match self.goal {
                Goal::Draws { .. } => {
                    Counted::with_draws(count, counter.bytes(), move |rng, budget| {
                        counter.draw(rng, budget).map(widened)
                    })
                }
                Goal::Marginals(_) if !count.is_zero() => {
                    let marginals = counter.marginals(&count, budget)?;
                    Counted::with_marginals(count, marginals)
                }
                _ => Counted::of(count),
            })
        })
    }

    fn work(&self) -> Work {
        self.work
    }

    fn bytes(&self) -> Bytes {
        self.counter.iter().map(ComponentCounter::bytes).sum()
    }
}
