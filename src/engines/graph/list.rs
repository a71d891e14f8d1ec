//! Steps through a part's solutions like an odometer. With tight ranges no step is a dead end.

use std::collections::BinaryHeap;
use std::sync::Arc;

use super::part::{FALL, Part, RISE};
use crate::base::bytes::Bytes;
use crate::engines::portfolio::Lister;
use crate::{Budget, Stopped};

pub struct Odometer {
    part: Arc<Part>,
    /// The least rise and fall left to each variable. The rises are always a solution.
    least: [Vec<i128>; 2],
    /// Each change of a fall or rise, as its side, its variable and the value before.
    trail: Vec<(usize, usize, i128)>,
    /// For each variable fixed so far, the length of the trail before that.
    marks: Vec<usize>,
    has_started: bool,
}

impl Odometer {
    pub fn new(part: Arc<Part>) -> Self {
        let least = [RISE, FALL].map(|_| vec![0; part.len()]);
        Self { part, least, trail: Vec::new(), marks: Vec::new(), has_started: false }
    }

    fn rise(&self, variable: usize) -> i128 {
        self.least[RISE][variable]
    }

    /// Moves to the next solution. After the last, it returns to the first and says false.
    fn step(&mut self, budget: &Budget) -> Result<bool, Stopped> {
        for variable in self.marks.len()..self.part.len() {
            budget.step()?;
            budget.allow(self.bytes())?;
            self.marks.push(self.trail.len());
            self.raise(FALL, variable, self.part.widths[variable] - self.rise(variable));
        }
        while let Some(mark) = self.marks.pop() {
            let (variable, rise) = (self.marks.len(), self.rise(self.marks.len()));
            for (side, changed, before) in self.trail.drain(mark..).rev() {
                self.least[side][changed] = before;
            }
            if rise + self.least[FALL][variable] < self.part.widths[variable] {
                self.marks.push(mark);
                self.raise(RISE, variable, rise + 1);
                self.raise(FALL, variable, self.part.widths[variable] - rise - 1);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Raises one rise or fall, and all that it pushes: Dijkstra's method, largest amount first.
    fn raise(&mut self, side: usize, variable: usize, to: i128) {
        let mut heap = BinaryHeap::from([(to, variable)]);
        while let Some((amount, variable)) = heap.pop() {
            if amount > self.least[side][variable] {
                self.trail.push((
                    side,
                    variable,
                    std::mem::replace(&mut self.least[side][variable], amount),
                ));
                let pushed = self.part.pushes[side][variable]
                    .iter()
                    .map(|push| (amount - push.slack, push.to));
                heap.extend(pushed.filter(|&(amount, to)| amount > self.least[side][to]));
            }
        }
    }
}

impl Lister for Odometer {
    fn advance(&mut self, budget: &Budget) -> Result<bool, Stopped> {
        self.has_started = !self.has_started || self.step(budget)?;
        Ok(self.has_started)
    }

    fn values(&self) -> &[i128] {
        &self.least[RISE]
    }

    fn bytes(&self) -> Bytes {
        Bytes::held(&self.trail) + Bytes::of::<[i128; 3]>(self.part.len())
    }
}
