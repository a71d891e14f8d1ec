//! Solves the equations in integers, by Euclid's algorithm on the columns. What is left are
//! coordinates: any integers for them meet the equations, and give each solution of those once.

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest, DivEuclid};

use super::forms::{Form, Forms};
use super::problem::{LOW, Problem};
use super::simplex::{Role, Tableau};
use crate::{Budget, Stopped};

/// A larger lattice would take too long to reduce.
const MAX_REDUCED_COORDINATES: usize = 40;
const MAX_REDUCED_FORMS: usize = 400;
/// A pivot that changes up to so many rows is cheap.
const FEW_ROWS: usize = 32;
/// Fitting takes two linear programmes for each form.
const MAX_FITTED_COORDINATES: usize = 8;
const MAX_FITTED_FORMS: usize = 100;
/// Longer coefficients leave too few bits for the weights of the narrow forms.
const MAX_FITTED_BITS: usize = 40;

pub struct Lattice {
    pub tableau: Tableau,
    /// Variables of the tableau, in rising order. Until it pivots, they are those outside its
    /// basis.
    pub coordinates: Vec<usize>,
    /// Those for the problem's variables, and then for its inequalities.
    pub(super) bounded: Vec<usize>,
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
                // coordinates. But solving for one in many rows would fill those.
                let width =
                    |variable: usize| problem.ranges.get(variable).map(|range| range.width());
                let order = |&(variable, ref weight): &(usize, IBig)| {
                    let fill = tableau.columns.len(variable).max(FEW_ROWS);
                    (weight.abs(), fill, width(variable).map(std::cmp::Reverse))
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

    pub fn of_forms(forms: &Forms) -> Self {
        let (bounded, coordinates) =
            (0..forms.all.len(), forms.all.len()..forms.all.len() + forms.dimension);
        Self {
            tableau: forms.tableau(),
            coordinates: coordinates.collect(),
            bounded: bounded.collect(),
        }
    }

    /// Whether it has few enough coordinates, forms and digits to be [fitted](Forms::fitted) again and again.
    pub fn is_tiny(&self) -> bool {
        let mut weights = self.tableau.rows.iter().flat_map(|row| &row.terms);
        self.coordinates.len() <= MAX_FITTED_COORDINATES
            && self.bounded.len() <= MAX_FITTED_FORMS
            && weights.all(|it| it.1.bit_len() <= MAX_FITTED_BITS)
    }

    /// In reduced coordinates, or `None` if that is needless or too hard.
    fn reduced(&self, problem: &Problem) -> Option<Self> {
        let mut weights = self.tableau.rows.iter().flat_map(|row| &row.terms);
        let is_small = self.coordinates.len() <= MAX_REDUCED_COORDINATES
            && self.bounded.len() <= MAX_REDUCED_FORMS;
        (is_small && weights.any(|(_, weight)| !weight.abs().is_one())).then_some(())?;
        let mut forms = self.forms();
        // A sum with one limit does not say how wide the polytope is.
        let sums = forms.all.split_off(problem.len());
        forms.all.extend(sums.iter().filter(|sum| sum.bits().is_some()).cloned());
        (forms.all.iter().any(|form| form.bits().is_some()) && forms.reduce()).then_some(())?;
        forms.all.truncate(problem.len());
        for (row, sum) in problem.rows.iter().filter(|row| !row.is_equation()).zip(sums) {
            let mut weights = vec![IBig::ZERO; forms.dimension];
            for &(variable, times) in &row.terms {
                forms.all[variable].terms.iter().for_each(|(at, it)| weights[*at] += it * times);
            }
            let terms = weights.into_iter().enumerate().filter(|(_, it)| !it.is_zero()).collect();
            forms.all.push(Form { terms, ..sum });
        }
        Some(Self::of_forms(&forms))
    }

    /// Those of the problem's variables, and then of its inequalities. The tableau must not have
    /// pivoted since.
    pub fn forms(&self) -> Forms {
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
        Forms {
            all: self.bounded.iter().copied().map(form).collect(),
            dimension: self.coordinates.len(),
        }
    }
}
