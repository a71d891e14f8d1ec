//! The dual simplex method, which finds the greatest value again after some bounds have changed.

use dashu_int::IBig;
use dashu_int::ops::Abs;

use super::{BasicRow, HIGH, LOW, Role, Tableau, signed};
use crate::{Budget, Stopped};

impl Tableau {
    /// For a variable without bounds, which never leaves the basis.
    pub(in crate::engines::polytope) fn row_of(&self, variable: usize) -> &BasicRow {
        let Role::Basic(index) = self.roles[variable] else { unreachable!("it has no bounds") };
        &self.rows[index]
    }

    /// Whether fractions within the bounds take a basic variable to an integer above a floor, and how
    /// many pivots it took to tell. If so, the variable is at its greatest, which it must have.
    pub fn exceeds(
        &mut self,
        objective: usize,
        floor: Option<&IBig>,
        budget: &Budget,
    ) -> Result<(bool, u64), Stopped> {
        budget.step()?;

        let is_above =
            |tableau: &Self| floor.is_none_or(|it| tableau.rounded(objective, LOW) > *it);
        if !self.favour(objective) {
            let is_met = self.repair(budget)? && self.reach(objective, HIGH, budget)?.is_some();
            return Ok((is_met && is_above(self), self.rows.len() as u64));
        }
        // The objective only falls. Taking the least variables is Bland's rule against cycling.
        let mut pivots = 0;
        while is_above(self) {
            let broken = |(index, row): (usize, &BasicRow)| {
                Some((row.basic, index, self.broken_side(row.basic)?))
            };
            let Some((leaving, index, side)) =
                self.rows.iter().enumerate().filter_map(broken).min()
            else {
                return Ok((true, pivots));
            };
            let Some(entering) = self.cheapest(index, 1 - side, objective) else { break };
            let target = self.bounds[leaving][side].clone().expect("it breaks this bound");
            self.pivot(index, entering, target, budget)?;
            pivots += 1;
        }
        Ok((false, pivots))
    }

    /// Moves each variable to the bound that makes the objective greatest. False if one lacks that.
    fn favour(&mut self, objective: usize) -> bool {
        for place in 0..self.row_of(objective).terms.len() {
            let (variable, ref weight) = self.row_of(objective).terms[place];
            let side = signed(HIGH, weight);
            match &self.bounds[variable][side] {
                None => return false,
                Some(bound) if bound == self.value(variable).0 => {}
                Some(_) => self.move_to_bound(variable, side),
            }
        }
        true
    }

    /// The variable that moves a row to one side at the least cost to the objective.
    fn cheapest(&self, row: usize, side: usize, objective: usize) -> Option<usize> {
        let is_free = |(variable, weight): &&(usize, IBig)| {
            self.bounds[*variable][signed(side, weight)].as_ref() != Some(self.value(*variable).0)
        };
        let ratio = |(variable, weight): &(usize, IBig)| {
            let cost = self.row_of(objective).coefficient(*variable).map_or(IBig::ZERO, Abs::abs);
            (cost, weight.abs(), *variable)
        };
        let ratios = self.rows[row].terms.iter().filter(is_free).map(ratio);
        ratios.min_by(|a, b| (&a.0 * &b.1).cmp(&(&b.0 * &a.1))).map(|it| it.2)
    }
}
