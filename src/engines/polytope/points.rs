//! The integer points of a bounded polytope, by the search that suits its dimension.

use super::branching::{Branching, FEW_NODES};
use super::lattice::Lattice;
use super::slices::Slices;
use crate::{Budget, Stopped};

/// It gives the values of the first so many forms, which must fit a range.
pub enum Points {
    Slices(Slices, usize),
    /// `None` if there is no point.
    Branching(Option<Branching>),
}

impl Points {
    pub fn new(lattice: Lattice, variables: usize, budget: &Budget) -> Result<Self, Stopped> {
        Ok(match lattice.is_tiny() {
            true => Self::Slices(Slices::new(lattice.forms()), variables),
            false => Self::Branching(Branching::of(lattice, variables, budget)?),
        })
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Vec<i64>>, Stopped> {
        match self {
            Self::Branching(branching) => branching.as_mut().map_or(Ok(None), |it| it.next(budget)),
            Self::Slices(slices, variables) => Ok(slices.next(budget)?.map(|values| {
                let values = values.into_iter().take(*variables);
                values.map(|value| value.try_into().expect("it is bounded")).collect()
            })),
        }
    }

    /// Any one point. A few nodes of branch and bound often find one sooner than slices would.
    pub fn first(
        lattice: Lattice,
        variables: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<i64>>, Stopped> {
        if lattice.is_tiny() {
            let branching = Branching::of(Lattice::of_forms(&lattice.forms()), variables, budget)?;
            if let Some(found) =
                branching.map_or(Ok(Some(None)), |mut it| it.find(None, FEW_NODES, budget))?
            {
                return Ok(found);
            }
        }
        Self::new(lattice, variables, budget)?.next(budget)
    }
}
