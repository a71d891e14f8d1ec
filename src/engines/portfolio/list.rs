//! Steps through the combinations of the parts' solutions like an odometer, the last part fastest.

use super::part::{Lister, Origin, Parts};
use crate::base::bytes::Bytes;
use crate::{Budget, Solutions, Stopped};

impl Parts {
    pub fn list(self, budget: &Budget) -> Result<Solutions<Vec<i128>>, Stopped> {
        let budget = budget.reserve(self.bytes())?;
        let wheels = Vec::from_iter(self.parts.into_iter().map(|part| part.lister()));
        let held = wheels.iter().map(|wheel| wheel.bytes()).sum();
        let mut odometer = Odometer { wheels, origins: self.origins, held, has_started: false };
        Ok(Solutions::new(move || odometer.next(&budget)))
    }
}

struct Odometer {
    wheels: Vec<Box<dyn Lister>>,
    origins: Vec<Origin>,
    /// By all wheels.
    held: Bytes,
    has_started: bool,
}

impl Odometer {
    fn turn(&mut self, index: usize, budget: &Budget) -> Result<bool, Stopped> {
        let wheel = &mut self.wheels[index];
        let others = self.held - wheel.bytes();
        let has_moved = wheel.advance(&budget.reserve(others)?)?;
        self.held = others + wheel.bytes();
        Ok(has_moved)
    }

    fn next(&mut self, budget: &Budget) -> Result<Option<Vec<i128>>, Stopped> {
        budget.step()?;
        // So many wheels stay or have just moved on. The others start again.
        let mut kept = 0;
        if std::mem::replace(&mut self.has_started, true) {
            kept = self.wheels.len();
            while kept > 0 && !self.turn(kept - 1, budget)? {
                kept -= 1;
            }
            if kept == 0 {
                return Ok(None);
            }
        }
        for index in kept..self.wheels.len() {
            if !self.turn(index, budget)? {
                return Ok(None);
            }
        }
        let value = |part: usize, index: usize| self.wheels[part].values()[index];
        Ok(Some(self.origins.iter().map(|origin| origin.value(value)).collect()))
    }
}
