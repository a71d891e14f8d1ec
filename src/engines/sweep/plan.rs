//! Turns an order of the variables into steps, and estimates how many states they meet.

use super::classes::Classes;
use super::estimate::Log;
use super::frontier::Frontier;
use super::step::{Field, Layout, Step};
use crate::base::bytes::Bytes;
use crate::engines::shifted::{Shifted, Twins};
use crate::{Budget, Stopped};

/// With more, states would be too many or too long.
const MAX_FIELDS: usize = 1024;

pub struct Plan {
    pub steps: Vec<Step>,
    pub layout: Layout,
    /// By step, the estimated states up to its end.
    pub states: Vec<f64>,
    pub bytes: Bytes,
}

impl Plan {
    /// `None` if it would meet more states than this, or has too many rows open.
    pub fn of(
        (part, twins): (&Shifted, &Twins),
        order: &[usize],
        sorts: bool,
        most: f64,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let (mut frontier, mut classes) = (Frontier::new(part), Classes::new(part, twins, order));
        let (mut steps, mut states, mut bytes) = (Vec::new(), Vec::new(), Bytes::ZERO);
        let (mut layer, mut all) = (Log::ONE, 0.0);
        for &variable in order {
            budget.step()?;
            let is_mixed = part.columns[variable].iter().any(|it| classes.was_sorted(it.0));
            let mut step = Step { is_mixed, ..frontier.fix(variable) };
            step.twins = classes.fix(variable, |row| frontier.own(row).filter(|_| sorts));
            let sorted = frontier.variety - classes.saving;
            layer = sorted.min(layer + Log::of(step.width as f64 + 1.0));
            all += layer.number();
            if all > most || frontier.fields() > MAX_FIELDS {
                return Ok(None);
            }
            bytes += step.bytes();
            budget.allow(bytes)?;
            steps.push(step);
            states.push(all);
        }
        let bits = (frontier.greatest.max(1).ilog2() + 1) as Field;
        let in_word = 64 / bits;
        for field in steps.iter_mut().flat_map(Step::fields) {
            *field = *field / in_word * 64 + *field % in_word * bits;
        }
        let words = frontier.fields().div_ceil(in_word as usize).max(1);
        Ok(Some(Self { steps, layout: Layout { mask: (1 << bits) - 1, words }, states, bytes }))
    }

    pub fn cost(&self) -> f64 {
        *self.states.last().expect("there is a variable")
    }
}
