//! Parts that share out a system's solutions.

use std::num::NonZeroUsize;

use super::paths::Bounds;
use super::solve::Prepared;
use super::{Edge, System, counter};
use crate::base::bytes::Bytes;
use crate::split::{self, Cut, Guide};
use crate::{Budget, Stopped};

impl System {
    /// At most `most` systems that share out the solutions, so that their counts add up. Each is
    /// this one with a few more constraints. The likely largest comes first, and the parts are the
    /// same on every machine.
    ///
    /// Without a solution there is no part, and infinitely many stay in one.
    ///
    /// ```
    /// use sumgrid::{Budget, difference::System};
    ///
    /// let (system, budget): (System, _) = ("0 <= x < y <= 99".parse()?, Budget::default());
    /// let parts = system.split(4.try_into()?, &budget)?;
    /// let solutions = parts.iter().flat_map(|part| part.list(&budget).unwrap());
    /// assert_eq!((parts.len(), solutions.count()), (4, 4950));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out. Its memory must hold all parts.
    pub fn split(&self, most: NonZeroUsize, budget: &Budget) -> Result<Vec<Self>, Stopped> {
        let each = self.names.bytes() + Bytes::block::<Edge>(self.edges.len());
        let part = |cuts: Vec<Edge>| {
            budget.step()?;
            Ok(Self { names: self.names.clone(), edges: [&self.edges[..], &cuts].concat() })
        };
        self.cubes(most, each, budget)?.into_iter().map(part).collect()
    }

    /// What each part adds. `each` is what the caller will hold for one.
    pub(crate) fn cubes(
        &self,
        most: NonZeroUsize,
        each: Bytes,
        budget: &Budget,
    ) -> Result<Vec<Vec<Edge>>, Stopped> {
        let anchor = match self.prepare(budget)? {
            Prepared::Impossible => return Ok(Vec::new()),
            Prepared::Unbounded => return Ok(vec![Vec::new()]),
            Prepared::Finite(simplified) => {
                let budget = &budget.less(simplified.bytes());
                let parts = simplified.parts.iter().enumerate();
                let place = match parts.max_by_key(|(_, part)| part.links()) {
                    Some((at, part)) => counter::anchor(part, budget)?.map(|index| (at, index)),
                    None => None,
                };
                let is_anchor =
                    |&variable: &usize| place.is_some() && simplified.origin(variable).1 == place;
                (0..self.names().len()).find(is_anchor).map_or(0, |variable| variable as u32 + 1)
            }
        };
        // The anchor trades places with zero, so that a bound is on the distance from it.
        let swapped = |node| {
            if node == anchor {
                0
            } else if node == 0 {
                anchor
            } else {
                node
            }
        };
        let swap =
            |edge: Edge| Edge { left: swapped(edge.left), right: swapped(edge.right), ..edge };
        let (variables, edges) = (self.names().len(), self.edges.len());
        budget.allow(Guide::bytes_of(variables, edges, 2 * edges) + each)?;
        let shifted = Self::unnamed(variables, self.edges.iter().copied().map(swap).collect());
        let cubes = split::cubes(shifted.into_guide(budget)?, most.get(), each, budget)?;
        let edge = |Cut { variable, is_upper, value }| match is_upper {
            true => Edge { left: variable as u32, right: 0, weight: value, line: 0 },
            false => Edge { left: 0, right: variable as u32, weight: -value, line: 0 },
        };
        Ok(cubes.into_iter().map(|cube| cube.into_iter().map(edge).map(swap).collect()).collect())
    }

    /// For a system with finitely many solutions, and some. Its variables are the nodes.
    fn into_guide(self, budget: &Budget) -> Result<Guide, Stopped> {
        let ranges = Bounds::of(&self, budget)?.ok().and_then(|bounds| bounds.ranges().ok());
        let row = |edge: &Edge| {
            ([(edge.left as usize, 1), (edge.right as usize, -1)], edge.weight.into())
        };
        let links = self.edges.iter().filter(|edge| edge.left != edge.right);
        Ok(Guide::new(&ranges.expect("it is solvable and bounded"), links.map(row)))
    }
}
