//! What stands among the terms of an expression while it is read, and is no variable.

use crate::linear::Expression;

pub const PARAMETER: u32 = u32::MAX - 1;
/// In the system, the parameter is the first variable.
pub const PARAMETER_INDEX: usize = 0;
/// For `inf` and `∞`.
pub const INFINITY: u32 = u32::MAX;

impl Expression {
    pub(super) fn is_infinite(&self) -> bool {
        matches!(self.terms[..], [(INFINITY, _)])
    }

    pub(super) fn has_infinity(&self) -> bool {
        self.terms.iter().any(|term| term.0 == INFINITY)
    }

    /// Whether it has no variable. It may have the parameter.
    pub(super) fn is_given(&self) -> bool {
        self.calls.is_empty() && self.terms.iter().all(|&(variable, _)| variable == PARAMETER)
    }

    pub(super) fn mentions(&self, other: &Self) -> bool {
        self.terms
            .iter()
            .any(|term| term.0 != PARAMETER && other.terms.iter().any(|its| its.0 == term.0))
    }

    /// Gathered, with the parameter as the variable that it is in the system. `None` if that overflows.
    pub(super) fn with_parameter_first(mut self) -> Option<Self> {
        for term in self.terms.iter_mut().filter(|term| term.0 == PARAMETER) {
            term.0 = PARAMETER_INDEX as u32;
        }
        for argument in self.calls.iter_mut().flat_map(|it| &mut it.1.arguments) {
            *argument = std::mem::take(argument).with_parameter_first()?;
        }
        self.gathered()
    }

    /// The same sum with each term whose variable has a value replaced by it. `None` if that
    /// overflows.
    pub(super) fn with_values(&self, value_of: impl Fn(u32) -> Option<i64>) -> Option<Self> {
        let mut rest = Self { terms: <_>::default(), ..self.clone() };
        for &(variable, coefficient) in &self.terms {
            match value_of(variable) {
                Some(value) => {
                    let product = i128::from(coefficient) * i128::from(value);
                    rest.constant = rest.constant.checked_add(product)?;
                }
                None => rest.terms.push((variable, coefficient)),
            }
        }
        Some(rest).filter(|rest| rest.constant != i128::MIN)
    }
}
