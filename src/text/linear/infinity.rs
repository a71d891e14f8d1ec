//! Decides whether `inf` is a name or no bound, which only the whole file tells.

use super::sum::Term;
use crate::text::ReadError;

/// Stands among the terms for `∞`, which is never a name.
pub const INFINITY: u32 = u32::MAX;

pub fn resembles(name: &str) -> bool {
    ["inf", "infinity"].iter().any(|word| name.eq_ignore_ascii_case(word))
}

/// The variables that could mean infinity. They are read as names, and removed at the end if they
/// do.
#[derive(Default)]
pub struct Infinities(Vec<Candidate>);

struct Candidate {
    variable: u32,
    /// Whether it has bounded something other than a number.
    is_a_bound: bool,
    /// The first line on which it cannot be infinite.
    bounded_on: Option<u64>,
    /// The first constraint that the family only takes if it is infinite.
    refusal: Option<ReadError>,
}

impl Infinities {
    /// With named constants, what looks like a number may be what it bounds.
    pub fn add(&mut self, variable: u32, has_constants: bool) {
        self.0.push(Candidate {
            variable,
            is_a_bound: has_constants,
            bounded_on: None,
            refusal: None,
        });
    }

    pub fn holds(&self, variable: u32) -> bool {
        variable == INFINITY
            || self.0.iter().any(|it| it.variable == variable && it.bounded_on.is_none())
    }

    /// Records the uses in `terms <= something`, and gives a variable that makes it hold by being
    /// infinite.
    pub fn observe(&mut self, terms: &[Term], line: u64) -> Option<u32> {
        let mut boundless = None;
        for candidate in self.0.iter_mut().filter(|candidate| candidate.bounded_on.is_none()) {
            match terms.iter().find(|(variable, _)| *variable == candidate.variable) {
                Some((_, ..0)) => {
                    candidate.is_a_bound |= terms.len() > 1;
                    boundless = Some(candidate.variable);
                }
                Some(_) => candidate.bounded_on = Some(line),
                None => {}
            }
        }
        boundless
    }

    pub fn refuse_unless_infinite(&mut self, variable: u32, refusal: impl FnOnce() -> ReadError) {
        let candidate = self.0.iter_mut().find(|candidate| candidate.variable == variable);
        candidate.expect("it was observed").refusal.get_or_insert_with(refusal);
    }

    /// The variables that mean infinity, the last first.
    pub fn settle(self) -> Result<Vec<u32>, ReadError> {
        let mut infinite = Vec::new();
        for candidate in self.0.into_iter().rev() {
            match (candidate.bounded_on, candidate.refusal) {
                (Some(line), Some(refusal)) => {
                    return Err(refusal.adding(format_args!(
                        "line {line} bounds infinity, and so makes it a name"
                    )));
                }
                (None, _) if candidate.is_a_bound => infinite.push(candidate.variable),
                _ => {}
            }
        }
        Ok(infinite)
    }
}
