//! A count as a sum over the values of one variable.

use dashu_int::UBig;

use super::problem::{Problem, Range};
use crate::Stopped;
use crate::work::Progress;

pub struct Cases {
    variable: usize,
    range: Range,
    next: i64,
    count: UBig,
}

impl Cases {
    /// `None` if every variable has more values than this. It prefers one with a coefficient other
    /// than ±1, as those outgrow the cones.
    pub fn new(problem: &Problem, most: u64) -> Option<Self> {
        let terms = problem.rows.iter().flat_map(|row| &row.terms);
        let choices = terms.map(|&(variable, weight)| {
            (weight.abs() == 1, problem.ranges[variable].width(), variable)
        });
        let (.., variable) = choices.filter(|(_, width, _)| (1..most).contains(width)).min()?;
        let range = problem.ranges[variable];
        Some(Self { variable, range, next: range.low, count: UBig::ZERO })
    }

    pub fn len(&self) -> u64 {
        self.range.width() + 1
    }

    /// Goes on until `count` does not finish a case, which then starts anew next time.
    pub fn advance(
        &mut self,
        problem: &Problem,
        count: impl Fn(Problem) -> Result<Progress<UBig>, Stopped>,
    ) -> Result<Progress<UBig>, Stopped> {
        while self.next <= self.range.high {
            match count(problem.with(self.variable, Range::only(self.next)))? {
                Progress::Counted(count) => self.count += count,
                other => return Ok(other),
            }
            self.next += 1;
        }
        Ok(Progress::Counted(std::mem::take(&mut self.count)))
    }
}
