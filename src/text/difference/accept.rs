//! The linear constraints that are differences.

use crate::difference::{Edge, Parametric, System, as_scaled};
use crate::text::linear::{Inequality, Sink, Unfit};

impl Sink for System {
    fn find(&self, name: &str) -> Option<u32> {
        self.names.index_of(name).map(|index| index as u32)
    }

    fn add_variable(&mut self, name: &str) -> Result<u32, String> {
        Self::add_variable(self, name).map(|index| index as u32).map_err(|error| error.to_string())
    }

    fn add(&mut self, inequality: Inequality) -> Result<(), Unfit> {
        self.push(scaled(inequality)?.0).map_err(Unfit::too_many)
    }
}

impl Sink for Parametric {
    fn find(&self, name: &str) -> Option<u32> {
        self.system.find(name)
    }

    fn add_variable(&mut self, name: &str) -> Result<u32, String> {
        Sink::add_variable(&mut self.system, name)
    }

    fn add(&mut self, inequality: Inequality) -> Result<(), Unfit> {
        let (edge, scale) = scaled(inequality)?;
        if inequality.slope % scale != 0 {
            let name = &self.parameter;
            return Err(Unfit::Limit(format!(
                "rounds by the remainder of {name} modulo {scale}, which no polynomial does; \
                 write {scale}*{name} + r for {name}, with each remainder r"
            )));
        }
        self.system
            .push(edge)
            .map_err(Unfit::too_many)
            .map(|()| self.slopes.push(inequality.slope / scale))
    }
}

/// The edge, and the k of k(x - y) <= b. Among integers that says x - y <= ⌊b / k⌋.
fn scaled(Inequality { terms, bound, line, .. }: Inequality) -> Result<(Edge, i64), Unfit> {
    let cause = "is no difference constraint, as it does not come to x <= y + w or a bound";
    let (left, right, scale) =
        as_scaled(terms, |variable| variable + 1).ok_or(Unfit::Kind(cause))?;
    let weight = if scale == 1 { bound } else { bound.div_euclid(scale.into()) };

    Ok((
        Edge { left, right, weight: weight.try_into().map_err(|_| Unfit::too_large())?, line },
        scale,
    ))
}
