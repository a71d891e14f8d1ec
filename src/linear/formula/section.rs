//! The cross-section of a family's solutions.
//!
//! For large n they lie near n times the polytope of the slopes. Across that, only the constraints that
//! are tight on all of it hold them. So the leading term of their count is its volume, times the number
//! of integer points in that cross-section.

use dashu_int::{IBig, UBig};

use super::counter::Counter;
use super::family::Family;
use crate::engines::polytope::lattice::Lattice;
use crate::engines::polytope::problem::{HIGH, LOW, Problem, Range, Row};
use crate::engines::polytope::simplex::Tableau;
use crate::linear::part::Prepared;
use crate::linear::plan::Planned;
use crate::{Budget, Stopped};

impl Counter {
    /// For a linear and bounded family: its slopes with all their equations stated, and the points across
    /// them. `None` if there is none.
    pub fn across(&self, budget: &Budget) -> Result<Option<(Family, UBig)>, Stopped> {
        let (family, parameter) = (&self.family, self.family.parameter);
        let ranges = vec![Range::OPEN; family.problem().len()];
        let mut section = Problem { ranges, rows: family.problem().all_rows().collect() };
        let mut slopes = Family::linear(section.clone(), parameter).slopes();
        let tight = match self.proof.is_some_and(|proof| proof.is_interval && proof.degree > 0) {
            true => slopes.tight_differences(budget)?,
            false => slopes.tight_sums(budget)?,
        };
        let Some(tight) = tight else { return Ok(None) };
        for (row, _) in slopes.model.problem.rows.iter_mut().zip(&tight).filter(|it| *it.1) {
            row.limits = [Some(IBig::ZERO), Some(IBig::ZERO)];
        }
        section.rows =
            section.rows.into_iter().zip(tight).filter(|it| it.1).map(|it| it.0).collect();
        section.rows.iter_mut().for_each(|row| row.terms.retain(|term| term.0 != parameter));
        let points = points_across(&section, budget)?;
        Ok((!points.is_zero()).then_some((slopes, points)))
    }
}

/// For each row of n times a polytope, whether it is tight on all of that. `None` if that is empty.
impl Family {
    /// The graph has tied the variables on each cycle without slack.
    fn tight_differences(&self, budget: &Budget) -> Result<Option<Vec<bool>>, Stopped> {
        let Prepared::Finite(parts) = self.plan_at(1, budget)?.prepared(budget)? else {
            return Ok(None);
        };
        let is_tight = |row: &Row| {
            let origins =
                row.terms.iter().map(|&(variable, weight)| (parts.origins[variable], weight));
            let moving = Vec::from_iter(origins.clone().filter_map(|it| it.0.place));
            let is_constant =
                moving.is_empty() || matches!(moving[..], [one, other] if one == other);
            is_constant
                && origins
                    .map(|(origin, weight)| IBig::from(origin.offset) * weight)
                    .sum::<IBig>()
                    .is_zero()
        };
        Ok(Some(self.problem().rows.iter().map(is_tight).collect()))
    }

    /// With n as a variable it is a cone, in which a sum either has no end or stays at 0.
    fn tight_sums(&self, budget: &Budget) -> Result<Option<Vec<bool>>, Stopped> {
        let cone = self.problem().with(self.parameter, Range { low: 0, ..Range::OPEN });
        let mut tableau = Tableau::feasible(&cone, budget)?.expect("it has the origin");
        if tableau.reach(self.parameter, HIGH, budget)?.is_some() {
            return Ok(None);
        }
        let is_tight = |(row, variable): (&Row, usize)| {
            let side = if row.limits[LOW].is_none() { LOW } else { HIGH };
            Ok(row.limits[side].is_some() || tableau.reach(variable, side, budget)?.is_some())
        };
        cone.rows.iter().zip(cone.len()..).map(is_tight).collect::<Result<_, _>>().map(Some)
    }
}

/// How many integer points a problem has, but for the directions in which no row changes.
fn points_across(section: &Problem, budget: &Budget) -> Result<UBig, Stopped> {
    if section.rows.iter().flat_map(|row| row.limits.iter().flatten()).all(IBig::is_zero) {
        return Ok(UBig::ONE);
    }
    let Some(lattice) = Lattice::of(section, budget)? else { return Ok(UBig::ZERO) };
    let forms = lattice.forms().without_idle_directions(budget)?;
    let problem = forms.into_problem().ok_or(Stopped::OutOfReach)?;
    Ok(match Planned::of(problem, budget)?.prepared(budget)? {
        Prepared::Impossible => UBig::ZERO,
        Prepared::Infinite => unreachable!("the family is bounded"),
        Prepared::Finite(parts) => parts.count(None, budget)?.0,
    })
}
