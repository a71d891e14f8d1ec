//! Steps through the product of the parts' solutions like an odometer, the last part fastest.

use super::plan::{Part, Plan};
use super::problem::Problem;
use super::search::{self, Points};
use crate::base::bytes::Bytes;
use crate::{Budget, Solutions, Stopped};

/// A part whose solutions have at most so many values in all is searched once, and then replayed.
/// So is any with just one solution.
const MAX_REPLAYED: usize = 64;

pub struct Odometer {
    plan: Plan,
    /// The differences turn slowest, so their list is never needed again.
    differences: Solutions<Vec<i128>>,
    wheels: Vec<Wheel>,
    /// `None` before the first.
    solution: Option<Vec<i128>>,
    budget: Budget,
}

#[derive(Default)]
struct Wheel {
    /// The search that is under way.
    points: Option<Points>,
    /// The first solutions, and whether they are all.
    known: Vec<Vec<i64>>,
    knows_all: bool,
    position: usize,
}

impl Wheel {
    /// After the last solution it gives `None`, and starts again.
    fn turn(&mut self, problem: &Problem, budget: &Budget) -> Result<Option<Vec<i64>>, Stopped> {
        let values = match &mut self.points {
            _ if self.knows_all => self.known.get(self.position).cloned(),
            Some(points) => points.next(problem, budget)?,
            none => none.insert(Points::new(problem, budget)?).next(problem, budget)?,
        };
        let Some(values) = values else {
            self.knows_all = self.position == self.known.len();
            (self.points, self.position) = (None, 0);
            return Ok(None);
        };
        if self.position == self.known.len() && self.position * values.len() < MAX_REPLAYED {
            self.known.push(values.clone());
        }
        self.position += 1;
        Ok(Some(values))
    }
}

impl Odometer {
    pub fn new(plan: Plan, budget: &Budget) -> Result<Self, Stopped> {
        let wheel =
            |part: &Part| search::bytes(&part.problem) + Bytes::of::<[i64; 4]>(MAX_REPLAYED);
        let budget = budget.reserve(plan.bytes() + plan.parts.iter().map(wheel).sum())?;
        let differences = plan.differences.list(&budget).expect("a plan is bounded");
        let wheels = plan.parts.iter().map(|_| Wheel::default()).collect();
        Ok(Self { plan, differences, wheels, solution: None, budget })
    }

    pub fn next(&mut self) -> Result<Option<Vec<i128>>, Stopped> {
        self.budget.step()?;
        let is_first = self.solution.is_none();
        let solution = self.solution.get_or_insert_with(|| vec![0; self.plan.len()]);
        let mut turn = |index: usize, solution: &mut [i128]| {
            let part = &self.plan.parts[index];
            let values = self.wheels[index].turn(&part.problem, &self.budget)?;
            Ok(values.map(|values| part.place(&values, solution)).is_some())
        };
        // So many wheels stay or have just moved on. The others start again.
        let mut kept = if is_first { 0 } else { self.plan.parts.len() };
        while kept > 0 && !turn(kept - 1, solution)? {
            kept -= 1;
        }
        if kept == 0 {
            let Some(values) = self.differences.next().transpose()? else { return Ok(None) };
            self.plan.flipped.place(&values, solution);
        }
        for index in kept..self.plan.parts.len() {
            if !turn(index, solution)? {
                return Ok(None);
            }
        }
        Ok(Some(solution.clone()))
    }
}
