//! The dual simplex method, which finds the greatest value again after some bounds have changed.

use dashu_int::IBig;
use dashu_int::ops::Abs;

use super::{BasicRow, HIGH, LOW, Role, Tableau, signed};
use crate::{Budget, Stopped};

/// Flips could cycle, so they end after so many pivots for each row.
const FLIPPING: u64 = 8;

impl Tableau {
    /// For a variable without bounds, which never leaves the basis.
    pub(in crate::engines::polytope) fn row_of(&self, variable: usize) -> &BasicRow {
        let Role::Basic(index) = self.roles[variable] else { unreachable!("it has no bounds") };
        &self.rows[index]
    }

    /// Whether fractions within the bounds take a basic variable to an integer above a floor, and how
    /// many pivots it took to tell. If so, the variable is at its greatest. It is false if it has none.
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
            let may_flip = pivots < FLIPPING * self.rows.len() as u64;
            let Some(entering) = self.entering((index, side), objective, may_flip) else { break };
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

    /// The variable that mends a row's broken side at the least cost to the objective. One that cannot
    /// mend it all is flipped to its other bound instead, which saves a pivot.
    fn entering(
        &mut self,
        (row, side): (usize, usize),
        objective: usize,
        may_flip: bool,
    ) -> Option<usize> {
        let way = |weight: &IBig| signed(1 - side, weight);
        let is_free = |(variable, weight): &&(usize, IBig)| {
            self.bounds[*variable][way(weight)].as_ref() != Some(self.value(*variable).0)
        };
        let ratio = |(variable, weight): &(usize, IBig)| {
            let cost = self.row_of(objective).coefficient(*variable).map_or(IBig::ZERO, Abs::abs);
            (cost, weight.abs(), *variable, way(weight))
        };
        let mut ratios = Vec::from_iter(self.rows[row].terms.iter().filter(is_free).map(ratio));
        // The sort is stable, so the least variable comes first among equals.
        ratios.sort_by(|a, b| (&a.0 * &b.1).cmp(&(&b.0 * &a.1)));
        for (_, weight, variable, way) in ratios {
            let lack = -self.room(self.rows[row].basic, side).expect("it breaks this bound");
            if !may_flip || self.room(variable, way).is_none_or(|room| room * weight >= lack) {
                return Some(variable);
            }
            self.move_to_bound(variable, way);
        }
        None
    }
}
