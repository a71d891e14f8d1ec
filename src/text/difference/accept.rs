//! The linear constraints that are differences.

use crate::difference::{Edge, System};
use crate::text::linear::{Inequality, Sink, Unfit};

impl Sink for System {
    fn find(&self, name: &str) -> Option<u32> {
        self.index_of(name).map(|index| index as u32)
    }

    fn add_variable(&mut self, name: &str) -> Result<u32, String> {
        Self::add_variable(self, name).map(|index| index as u32).map_err(|error| error.to_string())
    }

    /// Among integers, k(x - y) <= b says that x - y <= ⌊b / k⌋.
    fn add(&mut self, Inequality { terms, bound, line }: Inequality) -> Result<(), Unfit> {
        let (left, right, scale) = match *terms {
            [] => (0, 0, 1),
            [(x, k @ 1..)] => (x + 1, 0, k),
            [(y, k)] => (0, y + 1, -k),
            [(x, k @ 1..), (y, other)] | [(y, other), (x, k @ 1..)] if other == -k => {
                (x + 1, y + 1, k)
            }
            _ => {
                return Err(Unfit::Kind(
                    "is no difference constraint, as it does not come to x <= y + w or a bound",
                ));
            }
        };
        let weight = if scale == 1 { bound } else { bound.div_euclid(scale.into()) };
        let too_large = |_| Unfit::Limit("has constants that add up to more than 9 × 10^18".into());
        let edge = Edge { left, right, weight: weight.try_into().map_err(too_large)?, line };
        self.push(edge).map_err(|limit| Unfit::Limit(format!("is one too many, as {limit}")))
    }

    fn remove(&mut self, variable: u32) {
        self.remove_variable(variable as usize);
    }
}
