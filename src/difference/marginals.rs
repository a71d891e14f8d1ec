//! How many solutions give each variable each value.

use std::sync::Arc;

use dashu_int::UBig;

use super::counter::{self, Tallies};
use super::part::{Part, RISE};
use super::solve::Prepared;
use super::{Edge, System};
use crate::base::bytes::Bytes;
use crate::base::marginals::{MAX_VALUES, without_repeats};
use crate::base::ring::{Exact, Ring};
use crate::{Budget, Count, Distribution, Marginals, MarginalsError, Natural, Stopped};

impl System {
    /// The marginals of the variables with these indices, or of all.
    ///
    /// Where a part is counted by tables, they take one more pass through those. On a dense part,
    /// or one with huge ranges, each value is a count of its own.
    ///
    /// # Errors
    /// If the budget runs out. The inner error is for a system that has no marginals to give.
    pub fn marginals(
        &self,
        of: Option<&[usize]>,
        budget: &Budget,
    ) -> Result<Result<Marginals<usize>, MarginalsError<usize>>, Stopped> {
        let asked = of.map_or_else(|| (0..self.names().len()).collect(), without_repeats);
        if let Some(&stray) = asked.iter().find(|&&variable| variable >= self.names().len()) {
            return Ok(Err(MarginalsError::NoUnknown(stray)));
        }
        let mut simplified = match self.prepare(budget)? {
            Prepared::Impossible => return Ok(Ok(Marginals::of_no_solution())),
            Prepared::Unbounded => return Ok(Err(MarginalsError::Infinite)),
            Prepared::Finite(simplified) => simplified,
        };
        let mut budget = budget.less(simplified.bytes());
        let parts = std::mem::take(&mut simplified.parts);
        let mut wanted: Vec<_> = parts.iter().map(|part| vec![false; part.len()]).collect();
        let mut values = asked.len() as u128;
        for (part, index) in asked.iter().filter_map(|&variable| simplified.origin(variable).1) {
            wanted[part][index] = true;
            values += parts[part].widths[index] as u128;
        }
        if values > MAX_VALUES {
            return Ok(Err(MarginalsError::TooManyValues));
        }

        let (mut counts, mut tallies) = (Vec::new(), Vec::new());
        for (part, wanted) in parts.into_iter().zip(&wanted) {
            let (count, own) = count_and_tally(part, wanted, &budget)?;
            budget = budget.reserve(own.iter().flatten().map(|ways| Exact.bytes(ways)).sum())?;
            counts.push(count);
            tallies.push(own);
        }
        let count = Exact.product(counts.iter().cloned(), &budget)?;
        budget.allow(
            Exact.bytes(&count) * values as usize + Bytes::of::<Distribution>(2 * asked.len()),
        )?;
        let distribution = |variable| {
            budget.step()?;
            let (low, place) = simplified.origin(variable);
            let Some((part, index)) = place else {
                return Ok((variable, Distribution::new(low, [count.clone()])));
            };
            let others = &count / &counts[part];
            Ok((
                variable,
                Distribution::new(low, tallies[part][index].iter().map(|ways| ways * &others)),
            ))
        };
        let unknowns = asked.into_iter().map(distribution).collect::<Result<_, _>>()?;
        Ok(Ok(Marginals { count: Natural(count), unknowns }))
    }
}

fn count_and_tally(
    part: Part,
    wanted: &[bool],
    budget: &Budget,
) -> Result<(UBig, Tallies), Stopped> {
    let Some(first) = wanted.iter().position(|&is_wanted| is_wanted) else {
        return Ok((counter::count(Exact, part, budget)?.0, Vec::new()));
    };
    let part = Arc::new(part);
    let tallies = match counter::tallies(&part, wanted, budget)? {
        Some(tallies) => tallies,
        None => count_each_value(&part, wanted, budget)?,
    };
    Ok((tallies[first].iter().sum(), tallies))
}

fn count_each_value(part: &Part, wanted: &[bool], budget: &Budget) -> Result<Tallies, Stopped> {
    let edge = |left: usize, right: usize, weight: i128| {
        let weight = weight.try_into().map_err(|_| Stopped::OutOfReach)?;
        Ok(Edge { left: left as u32, right: right as u32, weight, line: 0 })
    };
    let links = 2 * part.len() + part.links();
    let mut budget = budget.reserve(Bytes::of::<Edge>(links + 2))?;
    let mut edges = Vec::with_capacity(links + 2);
    for (node, (&width, pushes)) in (1..).zip(part.widths.iter().zip(&part.pushes[RISE])) {
        edges.extend([edge(0, node, 0)?, edge(node, 0, width)?]);
        for push in pushes {
            edges.push(edge(node, push.to + 1, push.slack)?);
        }
    }
    let mut system = System::unnamed(part.len(), edges);
    let mut tallies = vec![Vec::new(); part.len()];
    for variable in (0..part.len()).filter(|&variable| wanted[variable]) {
        for rise in 0..=part.widths[variable] {
            system.edges.truncate(links);
            system.edges.extend([edge(variable + 1, 0, rise)?, edge(0, variable + 1, -rise)?]);
            let Count::Finite(Natural(ways)) = system.count(&budget)? else {
                unreachable!("a part is bounded")
            };
            budget = budget.reserve(Exact.bytes(&ways))?;
            tallies[variable].push(ways);
        }
    }
    Ok(tallies)
}
