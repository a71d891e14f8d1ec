//! Steps through a part's solutions like an odometer. With tight ranges no step is a dead end.

use std::collections::BinaryHeap;

use super::part::{FALL, Part, RISE};
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// Steps through the product of the parts' solutions, the last part fastest.
pub struct Odometers {
    pub each: Vec<Odometer>,
    trail_bytes: Bytes,
}

impl Odometers {
    pub fn new(parts: Vec<Part>) -> Self {
        Self { each: parts.into_iter().map(Odometer::new).collect(), trail_bytes: Bytes::ZERO }
    }

    /// Moves to the next solution, and says false after the last.
    pub fn advance(&mut self, budget: &Budget) -> Result<bool, Stopped> {
        for odometer in self.each.iter_mut().rev() {
            let others = self.trail_bytes - odometer.trail_bytes();
            let moved = odometer.advance(others, budget)?;
            self.trail_bytes = others + odometer.trail_bytes();
            if moved {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

pub struct Odometer {
    part: Part,
    /// The least rise and fall left to each variable. The rises are always a solution.
    least: [Vec<i128>; 2],
    /// Each change of a fall or rise, as its side, its variable and the value before.
    trail: Vec<(usize, usize, i128)>,
    /// For each variable fixed so far, the length of the trail before that.
    marks: Vec<usize>,
}

impl Odometer {
    fn new(part: Part) -> Self {
        let zeros = vec![0; part.len()];
        Self { part, least: [zeros.clone(), zeros], trail: Vec::new(), marks: Vec::new() }
    }

    pub fn rise(&self, variable: usize) -> i128 {
        self.least[RISE][variable]
    }

    /// What grows as it turns.
    fn trail_bytes(&self) -> Bytes {
        Bytes::held(&self.trail)
    }

    /// Moves to the next solution. After the last, it returns to the first and says false.
    fn advance(&mut self, held_by_others: Bytes, budget: &Budget) -> Result<bool, Stopped> {
        for variable in self.marks.len()..self.part.len() {
            budget.step()?;
            budget.allow(held_by_others + self.trail_bytes())?;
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
