//! How many solutions give each variable each value.

use dashu_int::UBig;

use super::plan::Plan;
use super::problem::{Problem, Range};
use super::race::{self, Limits, Race, Winner};
use super::search::{self, Points};
use super::solve::Prepared;
use super::{Error, System, analyze};
use crate::base::marginals::{MAX_VALUES, without_repeats};
use crate::base::ring::{Exact, Ring};
use crate::{Budget, Distribution, Marginals, MarginalsError, Natural, Stopped};

/// About so many solutions can be listed in the time of one count.
const LISTED_PER_COUNT: u8 = 20;

type Found = Result<Marginals<usize>, MarginalsError<usize>>;

impl System {
    /// The marginals of the variables with these indices, or of all.
    ///
    /// Where a part has narrow ranges, they cost little more than its count. Where it is counted by
    /// cones, each value is a count of its own.
    ///
    /// ```
    /// use sumgrid::{Budget, sums::System};
    ///
    /// let mines: System = "0 <= a, b, c, d <= 1; a + b + c = 1; c + d = 1".parse()?;
    /// let marginals = mines.marginals(Some(&[2]), &Budget::default())??;
    /// let (_, of_c) = marginals.iter().next().unwrap();
    /// assert!(of_c.iter().map(|(value, count)| (value, count.to_u64().unwrap())).eq([(0, 2), (1, 1)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`System::count`]. The inner error is for a system that has no marginals to give.
    pub fn marginals(
        &self,
        of: Option<&[usize]>,
        budget: &Budget,
    ) -> Result<Result<Marginals<usize>, MarginalsError<usize>>, Error> {
        let asked = of.map_or_else(|| (0..self.names().len()).collect(), without_repeats);
        if let Some(&stray) = asked.iter().find(|&&variable| variable >= self.names().len()) {
            return Ok(Err(MarginalsError::NoUnknown(stray)));
        }
        Ok(match self.prepare(budget)? {
            Prepared::Impossible => Ok(Marginals::of_no_solution()),
            Prepared::Differences(system) => system.marginals(of, budget)?,
            Prepared::Parts(plan) => of_plan(plan, &asked, budget)?,
        })
    }
}

fn of_plan(mut plan: Plan, asked: &[usize], budget: &Budget) -> Result<Found, Stopped> {
    let mut is_wanted = vec![false; plan.len()];
    asked.iter().for_each(|&variable| is_wanted[variable] = true);
    let widths = plan.parts.iter().flat_map(|part| part.variables.iter().zip(&part.problem.ranges));
    let wanted = widths.filter(|(variable, _)| is_wanted[**variable]);
    let loose: u128 = wanted.map(|(_, range)| u128::from(range.width()) + 1).sum();
    // A wide part may take a count for each value.
    if loose > MAX_VALUES || plan.parts.iter().any(|part| !part.problem.is_mostly_narrow()) {
        let Some(ranges) = analyze::ranges(&plan, |variable| is_wanted[variable], budget)? else {
            return Ok(Ok(Marginals::of_no_solution()));
        };
        let values = asked.iter().map(|&it| ranges[it].end().abs_diff(*ranges[it].start()) + 1);
        if values.sum::<u128>() > MAX_VALUES {
            return Ok(Err(MarginalsError::TooManyValues));
        }
        for part in &mut plan.parts {
            for (range, &variable) in part.problem.ranges.iter_mut().zip(&part.variables) {
                let (low, high) = ranges[variable].clone().into_inner();
                *range = Range { low: low as i64, high: high as i64 };
            }
        }
    }

    // Each part's count, and each wanted variable's part and its marginals there.
    let (mut counts, mut found) = (Vec::new(), vec![None; plan.len()]);
    let mut budget = budget.less(plan.bytes() * 2);
    for part in &plan.parts {
        let wanted =
            Vec::from_iter((0..part.variables.len()).filter(|&it| is_wanted[part.variables[it]]));
        let (count, distributions) = of_part(&part.problem, &wanted, &budget)?;
        if count.is_zero() {
            return Ok(Ok(Marginals::of_no_solution()));
        }
        for (index, distribution) in wanted.into_iter().zip(distributions) {
            budget = budget.reserve(Exact.bytes(&count) * distribution.len())?;
            found[part.variables[index]] = Some((counts.len(), distribution));
        }
        counts.push(count);
    }
    let flipped = &plan.flipped.variables;
    let wanted = Vec::from_iter((0..flipped.len()).filter(|&index| is_wanted[flipped[index].0]));
    let Marginals { count, unknowns } = match plan.differences.marginals(Some(&wanted), &budget)? {
        Ok(marginals) => marginals,
        refused => return Ok(refused),
    };
    for (index, own) in unknowns {
        let (variable, is_flipped) = flipped[index];
        found[variable] = Some((counts.len(), if is_flipped { own.negated() } else { own }));
    }
    counts.push(count.0);

    let count = Exact.product(counts.iter().cloned(), &budget)?;
    let values: usize = found.iter().flatten().map(|(_, distribution)| distribution.len()).sum();
    if values as u128 > MAX_VALUES {
        return Ok(Err(MarginalsError::TooManyValues));
    }
    budget.allow(Exact.bytes(&count) * (values + counts.len()))?;
    let others = |own: &UBig| budget.step().map(|()| &count / own);
    let others = counts.iter().map(others).collect::<Result<Vec<_>, _>>()?;
    let whole = |&variable: &usize| {
        let (part, distribution) = found[variable].take().expect("it was wanted");
        budget.step().map(|()| (variable, distribution.times(&others[part])))
    };
    let unknowns = asked.iter().map(whole).collect::<Result<_, _>>()?;
    Ok(Ok(Marginals { count: Natural(count), unknowns }))
}

/// A part's count and, unless that is 0, the marginals of the wanted variables, which rise.
fn of_part(
    problem: &Problem,
    wanted: &[usize],
    budget: &Budget,
) -> Result<(UBig, Vec<Distribution>), Stopped> {
    let values = wanted.iter().map(|&variable| problem.ranges[variable].width() + 1).sum();
    if values > 0 && !problem.is_mostly_narrow() {
        let count = race::count(problem.clone(), budget)?;
        if count <= UBig::from(values) * LISTED_PER_COUNT {
            let budget = &budget.reserve(Exact.bytes(&count) * values as usize)?;
            return Ok((count, tally_each_solution(problem, wanted, budget)?));
        }
    }
    let race = Race::new(problem, (values > 0).then_some(values), Limits::WHOLE);
    let (count, winner) = race::finished(race.run(budget)?)?;
    let of_cells = match winner {
        _ if count.is_zero() || wanted.is_empty() => return Ok((count, Vec::new())),
        Winner::Tally(tally) => tally.marginals(&count, budget)?,
        Winner::Spanning(spanning) => spanning.marginals(&count, budget)?,
        Winner::CountOnly(_) => {
            let budget = &budget.reserve(Exact.bytes(&count) * values as usize)?;
            let each = wanted.iter().map(|&variable| count_each_value(problem, variable, budget));
            return Ok((count, each.collect::<Result<_, _>>()?));
        }
    };
    let all = of_cells.into_iter().zip(&problem.ranges).enumerate();
    let chosen = all.filter(|(variable, _)| wanted.binary_search(variable).is_ok());
    Ok((count, chosen.map(|(_, (rises, range))| rises.shifted(range.low.into())).collect()))
}

fn count_each_value(
    problem: &Problem,
    variable: usize,
    budget: &Budget,
) -> Result<Distribution, Stopped> {
    let Range { low, high } = problem.ranges[variable];
    let mut counts = Vec::with_capacity(high.abs_diff(low) as usize + 1);
    for value in low..=high {
        counts.push(race::count(problem.with(variable, Range::only(value)), budget)?);
    }
    Ok(Distribution::new(low.into(), counts))
}

fn tally_each_solution(
    problem: &Problem,
    wanted: &[usize],
    budget: &Budget,
) -> Result<Vec<Distribution>, Stopped> {
    let ranges = || wanted.iter().map(|&variable| problem.ranges[variable]);
    let mut tallies = Vec::from_iter(ranges().map(|it| vec![UBig::ZERO; it.width() as usize + 1]));
    let budget = &budget.reserve(search::bytes(problem))?;
    let mut points = Points::new(problem, budget)?;
    while let Some(point) = points.next(problem, budget)? {
        for ((tally, range), &variable) in tallies.iter_mut().zip(ranges()).zip(wanted) {
            tally[(point[variable] - range.low) as usize] += 1u8;
        }
    }
    Ok(ranges()
        .zip(tallies)
        .map(|(range, tally)| Distribution::new(range.low.into(), tally))
        .collect())
}
