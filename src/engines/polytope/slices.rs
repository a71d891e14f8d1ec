//! Lists the integer points of a polytope of few dimensions by Lenstra's method.
//!
//! It cuts across the direction in which the polytope is thinnest, and fits new coordinates to each
//! slice. A polytope without points is flat, so it has few slices, however long it is.

use dashu_int::IBig;

use super::forms::{Form, Forms};
use crate::{Budget, Stopped};

pub struct Slices {
    /// The whole, until it is cut.
    next: Option<Forms>,
    stack: Vec<Cut>,
}

struct Cut {
    forms: Forms,
    axis: usize,
    width: IBig,
    /// How many slices have been taken.
    taken: IBig,
}

impl Cut {
    /// `None` if it turns out to have no point.
    fn of(forms: Forms, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let fitted = if forms.dimension > 1 { forms.fitted(budget)? } else { Some(forms) };
        let Some(mut forms) = fitted else { return Ok(None) };
        let thinnest = forms.widths(budget)?.into_iter().flatten().zip(0..).min();
        Ok(thinnest.map(|(width, axis)| Self { forms, axis, width, taken: IBig::ZERO }))
    }

    /// From the middle outwards, as a wide polytope has points there.
    fn next(&mut self) -> Option<Forms> {
        (self.taken <= self.width).then_some(())?;
        let distance: IBig = (&self.taken + 1u8) >> 1;
        let value = (&self.width >> 1) + if &self.taken % 2u8 == 1 { distance } else { -distance };
        self.taken += 1u8;
        Some(self.forms.slice(self.axis, &value))
    }
}

impl Slices {
    /// The polytope is bounded.
    pub fn new(forms: Forms) -> Self {
        Self { next: Some(forms), stack: Vec::new() }
    }

    /// The values of the forms at the next point.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Vec<IBig>>, Stopped> {
        loop {
            budget.step()?;
            match self.next.take().or_else(|| self.stack.last_mut()?.next()) {
                Some(forms) if forms.dimension > 0 => self.stack.extend(Cut::of(forms, budget)?),
                Some(Forms { all, .. }) if all.iter().all(Form::starts_within_bounds) => {
                    return Ok(Some(all.into_iter().map(|form| form.start).collect()));
                }
                None if self.stack.pop().is_none() => return Ok(None),
                _ => {}
            }
        }
    }
}
