//! Solves the equations in integers, by Euclid's algorithm on the columns. What is left are
//! coordinates: any integers for them meet the equations, and give each solution of those once.

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest, DivEuclid};

use super::basis_reduction::{self, Vector};
use super::bounds::Bounds;
use super::problem::{HIGH, LOW, Problem};
use super::simplex::{Role, Tableau};
use crate::{Budget, Stopped};

/// A larger lattice would take too long to reduce.
const MAX_REDUCED_COORDINATES: usize = 40;
const MAX_REDUCED_FORMS: usize = 400;
/// A narrow form weighs at most 2 to this power times as much as the widest.
const MAX_WEIGHT_BITS: usize = 24;

pub struct Lattice {
    pub tableau: Tableau,
    /// Variables of the tableau, in rising order. Until it pivots, they are those outside its
    /// basis.
    pub coordinates: Vec<usize>,
    /// Those for the problem's variables, and then for its inequalities.
    bounded: Vec<usize>,
}

/// A bounded sum or variable, as a function of how far each coordinate has moved.
pub struct Form {
    /// By the coordinates' indices.
    pub terms: Vec<(usize, IBig)>,
    pub start: IBig,
    pub bounds: Bounds,
}

impl Lattice {
    /// `None` if no integers meet the equations.
    pub fn of(problem: &Problem, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let (mut tableau, mut frozen) = (Tableau::new(problem, budget)?, Vec::new());
        for (index, row) in problem.rows.iter().enumerate().filter(|(_, row)| row.is_equation()) {
            let total = row.limits[LOW].clone().expect("an equation has limits");
            loop {
                let row = &tableau.rows[index];
                // The widest variables are solved for, which leaves the smallest box of
                // coordinates.
                let width =
                    |variable: usize| problem.ranges.get(variable).map(|range| range.width());
                let order = |&(variable, ref weight): &(usize, IBig)| {
                    (weight.abs(), width(variable).map(std::cmp::Reverse))
                };
                let Some((least, weight)) =
                    row.terms.iter().min_by_key(|term| order(term)).cloned()
                else {
                    break;
                };
                if row.terms.len() == 1 || (&weight).abs().is_one() {
                    if !((&total - &row.value) % weight).is_zero() {
                        return Ok(None);
                    }
                    frozen.push(row.basic);
                    tableau.pivot(index, least, total.clone(), budget)?;
                    tableau.freeze(problem.len() + index);
                    break;
                }
                // In terms of this new variable, all other weights become remainders.
                let quotient = |(variable, other): &(usize, IBig)| {
                    (*variable, (other * 2u8 + (&weight).abs()).div_euclid(&weight * 2u8))
                };
                let terms = row.terms.iter().map(quotient).filter(|(_, it)| !it.is_zero());
                let added = tableau.define(terms.collect(), [None, None]);
                tableau.pivot(added, least, tableau.rows[added].value.clone(), budget)?;
            }
            let (value, scale) = tableau.value(problem.len() + index);
            if *value != total * scale {
                return Ok(None);
            }
        }
        let is_coordinate = |&variable: &usize| {
            matches!(tableau.roles[variable], Role::Nonbasic(_))
                && frozen.binary_search(&variable).is_err()
        };
        let coordinates = (0..tableau.roles.len()).filter(is_coordinate).collect();
        let sums = problem.rows.iter().zip(problem.len()..).filter(|(row, _)| !row.is_equation());
        let bounded = (0..problem.len()).chain(sums.map(|(_, variable)| variable)).collect();
        let lattice = Self { tableau, coordinates, bounded };
        Ok(Some(lattice.reduced(problem).unwrap_or(lattice)))
    }

    /// Coordinates whose steps are short beside the forms' ranges, so that the polytope is not a
    /// needle across them (Aardal, Hurkens and Lenstra). `None` if that is needless or too hard.
    fn reduced(&self, problem: &Problem) -> Option<Self> {
        let mut weights = self.tableau.rows.iter().flat_map(|row| &row.terms);
        let is_small = self.coordinates.len() <= MAX_REDUCED_COORDINATES
            && self.bounded.len() <= MAX_REDUCED_FORMS;
        (is_small && weights.any(|(_, weight)| !weight.abs().is_one())).then_some(())?;
        let forms = self.forms();
        let bits = |form: &Form| {
            Some((form.bounds[HIGH].as_ref()? - form.bounds[LOW].as_ref()?).bit_len())
        };
        let widest = forms.iter().filter_map(bits).max()?;
        // A sum with one limit does not say how wide the polytope is.
        let measured = forms
            .iter()
            .enumerate()
            .filter(|&(index, form)| index < problem.len() || bits(form).is_some());
        let shift = |form| bits(form).map_or(0, |bits| MAX_WEIGHT_BITS.min(widest - bits));
        let blank = Vector { entries: vec![0; measured.clone().count()].into(), offset: 0 };
        let mut steps = vec![blank; self.coordinates.len()];
        for (index, (_, form)) in measured.enumerate() {
            for (coordinate, weight) in &form.terms {
                steps[*coordinate].entries[index] = (weight << shift(form)).try_into().ok()?;
            }
        }
        basis_reduction::shorten(&mut steps, 1);

        let coordinates = Vec::from_iter(forms.len()..forms.len() + steps.len());
        let moved = |terms: &[(usize, i64)]| {
            let by = |step: &Vector| {
                let term = |&(it, weight): &(usize, i64)| {
                    IBig::from(step.entries[it] >> shift(&forms[it])) * weight
                };
                terms.iter().map(term).sum::<IBig>()
            };
            coordinates
                .iter()
                .copied()
                .zip(steps.iter().map(by))
                .filter(|(_, it)| !it.is_zero())
                .collect()
        };
        let sums =
            problem.rows.iter().filter(|row| !row.is_equation()).map(|row| moved(&row.terms));
        let terms = (0..problem.len()).map(|variable| moved(&[(variable, 1)])).chain(sums);
        let rows =
            terms.zip(&forms).map(|(terms, form)| (terms, form.start.clone(), form.bounds.clone()));
        let tableau = Tableau::of_rows(rows, steps.len());
        Some(Self { tableau, coordinates, bounded: (0..forms.len()).collect() })
    }

    /// Those of the problem's variables, and then of its inequalities. The tableau must not have
    /// pivoted since.
    pub fn forms(&self) -> Vec<Form> {
        let index = |variable| self.coordinates.binary_search(&variable).expect("it is not basic");
        let form = |variable: usize| {
            let terms = match self.tableau.roles[variable] {
                Role::Nonbasic(_) => vec![(index(variable), IBig::ONE)],
                Role::Basic(row) => {
                    let terms = self.tableau.rows[row].terms.iter();
                    terms.map(|(other, weight)| (index(*other), weight.clone())).collect()
                }
            };
            let start = self.tableau.rounded(variable, LOW);
            Form { terms, start, bounds: self.tableau.bounds[variable].clone() }
        };
        self.bounded.iter().copied().map(form).collect()
    }
}
