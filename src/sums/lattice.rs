//! Solves the equations in integers, by Euclid's algorithm on the columns. What is left are
//! coordinates: any integers for them meet the equations, and give each solution of those once.

use dashu_int::IBig;
use dashu_int::ops::{Abs, DivEuclid};

use super::problem::{LOW, Problem};
use super::simplex::{Bounds, Place, Tableau};
use crate::{Budget, Stopped};

pub struct Lattice {
    pub tableau: Tableau,
    /// Variables of the tableau, in rising order. Until it pivots, they are those outside its basis.
    pub coordinates: Vec<usize>,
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
                // The widest variables are solved for, which leaves the smallest box of coordinates.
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
            matches!(tableau.places[variable], Place::Value(_))
                && frozen.binary_search(&variable).is_err()
        };
        let coordinates = (0..tableau.places.len()).filter(is_coordinate).collect();
        Ok(Some(Self { tableau, coordinates }))
    }

    /// Those of the problem's variables, and then of its inequalities. The tableau must not have
    /// pivoted since.
    pub fn forms(&self, problem: &Problem) -> Vec<Form> {
        let index = |variable| self.coordinates.binary_search(&variable).expect("it is not basic");
        let form = |variable: usize| {
            let terms = match self.tableau.places[variable] {
                Place::Value(_) => vec![(index(variable), IBig::ONE)],
                Place::Row(row) => {
                    let terms = self.tableau.rows[row].terms.iter();
                    terms.map(|(other, weight)| (index(*other), weight.clone())).collect()
                }
            };
            let start = self.tableau.rounded(variable, LOW);
            Form { terms, start, bounds: self.tableau.bounds[variable].clone() }
        };
        let sums = problem.rows.iter().zip(problem.len()..).filter(|(row, _)| !row.is_equation());
        (0..problem.len()).chain(sums.map(|(_, variable)| variable)).map(form).collect()
    }
}
