//! A system's marginals, from those of its parts.

use std::sync::Arc;

use super::count::finish;
use super::method::{Counted, Goal};
use super::part::{Origin, Part, Parts, Place};
use crate::base::bytes::Bytes;
use crate::base::marginals::MAX_VALUES;
use crate::base::ring::{Exact, Ring};
use crate::{Budget, Distribution, Marginals, MarginalsError, Natural, Stopped};

impl Parts {
    pub fn marginals(
        &self,
        asked: &[usize],
        budget: &Budget,
    ) -> Result<Result<Marginals<usize>, MarginalsError<usize>>, Stopped> {
        let mut wanted = Vec::from_iter(self.parts.iter().map(|it| vec![false; it.variables()]));
        let mut values = vec![0; self.parts.len()];
        let firsts = Vec::from_iter(self.parts.iter().map(|part| part.representatives()));
        for Place { part, index } in asked.iter().filter_map(|&it| self.origins[it].place) {
            let (part, index) = (part as usize, index as usize);
            wanted[part][firsts[part][index]] = true;
            values[part] += self.parts[part].width(index) as u128 + 1;
        }
        let fixed = asked.iter().filter(|&&it| self.origins[it].place.is_none()).count();
        let all_values = values.iter().sum::<u128>() + fixed as u128;
        if all_values > MAX_VALUES {
            return Ok(Err(MarginalsError::TooManyValues));
        }

        let (mut counts, mut found) = (Vec::new(), Vec::new());
        let visit = |index: usize, part: &Arc<dyn Part>, budget: &Budget| {
            let own = std::mem::take(&mut wanted[index]);
            let goal = if values[index] > 0 { Goal::Marginals(own.into()) } else { Goal::Count };
            let (Counted { count, marginals, .. }, _) = finish(part, &goal, budget)?;
            let own = marginals.unwrap_or_default();
            let held = (!count.is_zero()).then(|| own.iter().map(Distribution::bytes).sum());
            counts.push(count);
            found.push(own);
            Ok(held)
        };
        let Some(budget) = &self.visit_all(visit, budget)? else {
            return Ok(Ok(Marginals::of_no_solution()));
        };

        let count = Exact.product(counts.iter().cloned(), budget)?;
        let results = Bytes::of::<Distribution>(2 * asked.len());
        budget.allow(Exact.bytes(&count) * all_values as usize + results)?;
        let distribution = |&variable: &usize| {
            budget.step()?;
            let Origin { offset, is_negated, place } = self.origins[variable];
            let own = match place.map(|it| (it.part as usize, it.index as usize)) {
                // Each of a part's solutions goes with every combination of the others'.
                Some((part, index)) => {
                    found[part][firsts[part][index]].times(&(&count / &counts[part]))
                }
                None => Distribution::new(0, [count.clone()]),
            };
            Ok((variable, if is_negated { own.negated() } else { own }.shifted(offset)))
        };
        let unknowns = asked.iter().map(distribution).collect::<Result<_, _>>()?;
        Ok(Ok(Marginals { count: Natural(count), unknowns }))
    }
}
