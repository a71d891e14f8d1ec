//! Smaller systems that share out a system's solutions.

use std::num::NonZeroUsize;

use super::plan::{Gap, Plan, Planned};
use super::{Constraint, Relation, System};
use crate::engines::cubes::{self, Bound, Guide};
use crate::engines::graph::{self, Bounds, ConstraintGraph, Edge, Simplified};
use crate::engines::portfolio::Place;
use crate::{Budget, Stopped};

impl System {
    /// At most `most` systems that share out the solutions, so that their counts add up. Each is
    /// this one with a few more constraints. The likely largest comes first, and they are the
    /// same on every machine.
    ///
    /// Nothing is searched for this, so one of them may have no solution, unless the system is a
    /// difference system. An unbounded system stays in one.
    ///
    /// ```
    /// use sumgrid::{Budget, sums::System};
    ///
    /// let system: System = "a, b, c >= 0; a + 5b + 10c = 100".parse()?;
    /// let budget = Budget::default();
    /// let parts = system.split(4.try_into()?, &budget)?;
    /// let solutions = parts.iter().flat_map(|part| part.list(&budget).unwrap());
    /// assert_eq!((parts.len(), solutions.count()), (4, 121));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out, or a value [lies too far out](Stopped::Unbounded). The budget's memory
    /// must hold all the systems.
    pub fn split(&self, most: NonZeroUsize, budget: &Budget) -> Result<Vec<Self>, Stopped> {
        // A copy's lists double as it gets its cuts.
        let each = self.bytes() * 2;
        let whole = || budget.allow(each).map(|()| vec![self.clone()]);
        let plan = match self.plan(budget)? {
            Planned::Endless(_) => return whole(),
            planned => planned.ready()?,
        };
        let Some(plan) = plan else { return Ok(Vec::new()) };
        let ends = plan.ends();
        if Gap::first(ends.iter().copied()).is_some() {
            return whole();
        }
        let (sides, terms) = (2 * self.constraints().len(), 2 * self.terms());
        let room = &budget.less(plan.bytes()).reserve(Guide::bytes_of(ends.len(), sides, terms))?;
        let (guide, anchor) = match self.first_unfit(None) {
            None if self.rules.is_empty() => of_differences(plan, room)?,
            _ => {
                let ranges =
                    Vec::from_iter(ends.into_iter().filter_map(|[low, high]| low.zip(high)));
                (Guide::new(&ranges, self.constraints().flat_map(Constraint::inequalities)), None)
            }
        };
        let with_cuts = |cube: Vec<Bound>| {
            budget.step()?;
            let mut system = self.clone();
            cube.into_iter().for_each(|cut| system.add_cut(cut, anchor));
            Ok(system)
        };
        cubes::cubes(guide, most.get(), each, budget)?.into_iter().map(with_cuts).collect()
    }

    /// With an anchor, the cut is on the distance from that, and the anchor itself stands for zero.
    fn add_cut(&mut self, Bound { variable, is_upper, value }: Bound, anchor: Option<usize>) {
        let own = (Some(variable) != anchor).then_some((variable, 1));
        let mut terms = Vec::from_iter(own.into_iter().chain(anchor.zip(Some(-1))));
        terms.sort_unstable();
        let relation = if is_upper { Relation::AtMost } else { Relation::AtLeast };
        self.append(Constraint { terms: &terms, relation, constant: value, line: None });
    }
}

/// A dense part is counted from its anchor, so cuts on the distances from that take away the most.
/// For the guide, the anchor trades places with zero.
fn of_differences(
    Plan { blocks, bounds, .. }: Plan,
    budget: &Budget,
) -> Result<(Guide, Option<usize>), Stopped> {
    let ranges = bounds.ranges().expect("it is bounded");
    let Simplified { parts, origins } = Simplified::of(&blocks.graph, &ranges, budget)?;
    let densest = parts.iter().zip(0..).max_by_key(|(part, _)| part.links());
    let place = match densest {
        Some((own, part)) => {
            graph::anchor(own, budget)?.map(|index| Place { part, index: index as u32 })
        }
        None => None,
    };
    let anchor = origins.iter().position(|origin| place.is_some() && origin.place == place);
    drop(parts);

    let ConstraintGraph { variables, mut edges } = blocks.graph;
    let pair = [Edge::ZERO, anchor.map_or(Edge::ZERO, Edge::node)];
    for end in edges.iter_mut().flat_map(|edge| [&mut edge.left, &mut edge.right]) {
        *end = pair.iter().position(|node| node == end).map_or(*end, |index| pair[1 - index]);
    }
    let graph = ConstraintGraph { variables, edges };
    let ranges = Bounds::of(&graph, budget)?.ok().and_then(|bounds| bounds.ranges());
    let row = |edge: &Edge| {
        let terms = edge.sides().into_iter().zip([1, -1]);
        (terms.filter_map(|(side, sign)| side.zip(Some(sign))), edge.weight)
    };
    let links = graph.edges.iter().filter(|edge| edge.left != edge.right);
    Ok((Guide::new(&ranges.expect("it is solvable and bounded")[1..], links.map(row)), anchor))
}
