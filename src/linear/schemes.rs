//! The coordinates in which a part of sums is annealed.

use dashu_int::IBig;

use crate::engines::annealing::{Annealing, Reading};
use crate::engines::particles::Scheme;
use crate::engines::polytope::forms::{Form, Forms};
use crate::engines::polytope::lattice::Lattice;
use crate::engines::polytope::problem::{Problem, Range};
use crate::engines::portfolio::TUNING;
use crate::engines::shifted::Shifted;
use crate::{Budget, Stopped};

/// In its own variables, and in those of its lattice. There every move keeps the equations, and a
/// thin polytope is rounder. But the rows fill up, which does not pay with narrow ranges and unit weights.
pub fn schemes(problem: &Problem, budget: &Budget) -> Result<Vec<Box<dyn Scheme>>, Stopped> {
    let own = Shifted::of(problem).map(Annealing::of);
    let mut terms = problem.rows.iter().flat_map(|row| &row.terms);
    let is_plain = problem.is_mostly_narrow() && terms.all(|term| term.1.abs() == 1);
    let looks = if is_plain { 0 } else { TUNING.lattice_looks };
    let other = budget.if_it_fits(budget.within(looks, |budget| on_lattice(problem, budget)))?;
    let all = own.into_iter().chain(other.and_then(|it| it.0.flatten()));
    Ok(all.map(|scheme| Box::new(scheme) as _).collect())
}

/// `None` if the coordinates would be the same, the numbers are too large, or no solution is left.
fn on_lattice(problem: &Problem, budget: &Budget) -> Result<Option<Annealing>, Stopped> {
    budget.step()?;
    let Some(lattice) = Lattice::of(problem, budget)? else { return Ok(None) };
    let forms = match lattice.is_tiny() {
        true => lattice.forms().fitted(budget)?,
        false => Some(lattice.forms()),
    };
    let is_new = |forms: &Forms| {
        forms.dimension < problem.len()
            || forms.all[..problem.len()].iter().any(|form| form.terms.len() > 1)
    };
    let Some(mut forms) = forms.filter(|forms| forms.dimension > 0 && is_new(forms)) else {
        return Ok(None);
    };
    let Some(boxed) = boxed(&mut forms, budget)? else { return Ok(None) };
    let reading = |(Form { terms, start, .. }, own): (&Form, &Range)| -> Option<Reading> {
        let lows = terms.iter().map(|(it, weight)| weight * boxed.ranges[*it].low);
        let constant = i64::try_from(start + lows.sum::<IBig>() - own.low).ok()?;
        let terms = terms.iter().map(|(it, weight)| Some((*it, Range::value(weight.clone())?)));
        Some((constant, terms.collect::<Option<_>>()?))
    };
    let readings = forms.all.iter().zip(&problem.ranges).map(reading).collect::<Option<_>>();
    Ok(Shifted::of(&boxed)
        .zip(readings)
        .map(|(shifted, all)| Annealing::in_coordinates(shifted, all)))
}

/// The problem in the coordinates, each with a range. Linear programmes find those that propagation
/// does not.
fn boxed(forms: &mut Forms, budget: &Budget) -> Result<Option<Problem>, Stopped> {
    let Some(problem) = forms.clone().into_problem() else { return Ok(None) };
    let presolved = problem.presolved(budget)?;
    if presolved.as_ref().is_none_or(Problem::is_bounded) {
        return Ok(presolved);
    }
    let range = |width| Some(Range { low: 0, high: Range::value(width)? });
    let ranges = forms.widths(budget)?.and_then(|all| all.into_iter().map(range).collect());
    let Some((ranges, problem)) = ranges.zip(forms.clone().into_problem()) else { return Ok(None) };
    Problem { ranges, ..problem }.presolved(budget)
}
