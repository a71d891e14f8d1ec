//! The simplex method in exact arithmetic, with bounded variables, as SMT solvers use it (Dutertre
//! and de Moura). It moves the variable with the most room, until Bland's rule has to keep it from
//! cycling.

mod columns;
mod dual;
mod row;

use dashu_int::IBig;
use dashu_int::ops::{Abs, DivEuclid};

use super::bounds::Bounds;
use super::problem::{HIGH, LOW, Problem};
use crate::base::bytes::Bytes;

use crate::{Budget, Stopped};
use columns::Columns;
use row::BasicRow;

/// Its variables are the problem's, then one for each row's sum, then any that are added. Those
/// outside the basis hold integers within their bounds.
#[derive(Default)]
pub struct Tableau {
    pub(super) bounds: Vec<Bounds>,
    pub(super) roles: Vec<Role>,
    pub(super) rows: Vec<BasicRow>,
    pub(super) columns: Columns,
    bytes: Bytes,
}

pub enum Role {
    Nonbasic(IBig),
    Basic(usize),
}

impl Tableau {
    /// The sums are the basis. No bound need be met yet.
    pub fn new(problem: &Problem, budget: &Budget) -> Result<Self, Stopped> {
        let mut tableau = Self::default();
        budget.allow(problem.bytes() * 8)?;
        for (range, value) in problem.ranges.iter().zip(problem.greedy_point()) {
            tableau.bounds.push(range.ends().map(|end| end.map(IBig::from)));
            tableau.roles.push(Role::Nonbasic(value.into()));
        }
        for row in &problem.rows {
            let terms = row.terms.iter().map(|&(variable, weight)| (variable, weight.into()));
            tableau.define(terms.collect(), row.limits.clone());
        }
        Ok(tableau)
    }

    /// Basic variables with these terms, values and bounds, and after them so many free ones at 0.
    pub fn of_rows(
        rows: impl Iterator<Item = (Vec<(usize, IBig)>, IBig, Bounds)>,
        free: usize,
    ) -> Self {
        let mut tableau = Self::default();
        for (terms, value, bounds) in rows {
            tableau.push(terms, value, bounds);
        }
        tableau.bounds.extend((0..free).map(|_| [None, None]));
        tableau.roles.extend((0..free).map(|_| Role::Nonbasic(IBig::ZERO)));
        tableau
    }

    /// One that meets all bounds, if any fractions do.
    pub fn feasible(problem: &Problem, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let mut tableau = Self::new(problem, budget)?;
        Ok(tableau.repair(budget)?.then_some(tableau))
    }

    /// Adds a variable for a sum of those outside the basis, and gives its row.
    pub(super) fn define(&mut self, terms: Vec<(usize, IBig)>, bounds: Bounds) -> usize {
        let value = terms.iter().map(|(variable, weight)| weight * self.value(*variable).0).sum();
        self.push(terms, value, bounds)
    }

    fn push(&mut self, terms: Vec<(usize, IBig)>, value: IBig, bounds: Bounds) -> usize {
        let row = BasicRow { basic: self.roles.len(), scale: IBig::ONE, terms, value };
        self.bytes += row.bytes() + Bytes::of::<(BasicRow, Bounds, Role, Vec<u32>)>(2);
        row.terms.iter().for_each(|term| self.columns.add(term.0, self.rows.len()));
        self.roles.push(Role::Basic(self.rows.len()));
        self.bounds.push(bounds);
        self.rows.push(row);
        self.rows.len() - 1
    }

    pub fn bytes(&self) -> Bytes {
        self.bytes + Bytes::held(&self.bounds) + Bytes::held(&self.roles)
    }

    /// A variable's value, as a numerator and a denominator.
    pub fn value(&self, variable: usize) -> (&IBig, &IBig) {
        static ONE: IBig = IBig::ONE;
        match &self.roles[variable] {
            Role::Nonbasic(value) => (value, &ONE),
            Role::Basic(row) => (&self.rows[*row].value, &self.rows[*row].scale),
        }
    }

    /// A variable's value, rounded towards one side.
    pub fn rounded(&self, variable: usize, side: usize) -> IBig {
        let (above, below) = self.value(variable);
        if side == LOW { above.div_euclid(below) } else { -(-above).div_euclid(below) }
    }

    /// Gives a variable other bounds, which do not cross, and returns those that it had.
    pub fn set_bounds(&mut self, variable: usize, bounds: Bounds) -> Bounds {
        let before = std::mem::replace(&mut self.bounds[variable], bounds);
        if let (Role::Nonbasic(_), Some(side)) = (&self.roles[variable], self.broken_side(variable))
        {
            self.move_to_bound(variable, side);
        }
        before
    }

    /// How far a variable may still move to one side, times its denominator.
    fn room(&self, variable: usize, side: usize) -> Option<IBig> {
        let (above, below) = self.value(variable);
        let beyond = self.bounds[variable][side].as_ref()? * below - above;
        Some(if side == HIGH { beyond } else { -beyond })
    }

    fn broken_side(&self, variable: usize) -> Option<usize> {
        let is_broken = |&side: &usize| self.room(variable, side).is_some_and(|it| it < IBig::ZERO);
        [LOW, HIGH].into_iter().find(is_broken)
    }

    /// For a variable outside the basis.
    fn move_to_bound(&mut self, variable: usize, side: usize) {
        let bound = self.bounds[variable][side].clone().expect("it has this bound");
        let step = &bound - self.value(variable).0;
        for index in self.columns.of(variable, &self.rows) {
            let change = self.rows[index].coefficient(variable).expect("it has this term") * &step;
            self.rows[index].value += change;
        }
        self.roles[variable] = Role::Nonbasic(bound);
    }

    /// The basic variable of a row leaves the basis with the value `target`.
    pub(super) fn pivot(
        &mut self,
        index: usize,
        entering: usize,
        target: IBig,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        budget.step()?;
        let (before, mut row) =
            (self.value(entering).0.clone(), std::mem::take(&mut self.rows[index]));
        self.bytes -= row.bytes();
        let weight = row.take(entering).expect("the row has this term");
        let place = row.terms.partition_point(|&(variable, _)| variable < row.basic);
        row.value -= &weight * &before + &row.scale * &target;
        row.terms.insert(place, (row.basic, -std::mem::replace(&mut row.scale, -weight)));
        if row.scale < IBig::ZERO {
            row.numbers().for_each(|number| *number = -std::mem::take(number));
        }
        self.columns.add(row.basic, index);
        self.roles[std::mem::replace(&mut row.basic, entering)] = Role::Nonbasic(target);
        self.roles[entering] = Role::Basic(index);
        for changed in self.columns.of(entering, &self.rows) {
            budget.check()?;
            let other = &mut self.rows[changed];
            let bytes = other.bytes();
            let factor = other.take(entering).expect("the row has this term");
            other.value -= &factor * &before;
            other.add(&factor, &row, |gained| self.columns.add(gained, changed));
            self.bytes = Bytes(self.bytes.0.saturating_sub(bytes.0)) + other.bytes();
            budget.allow(self.bytes)?;
        }
        self.bytes += row.bytes();
        self.rows[index] = row;
        Ok(())
    }

    /// Takes a variable outside the basis for a constant from now on.
    pub(super) fn freeze(&mut self, variable: usize) {
        for index in self.columns.of(variable, &self.rows) {
            self.rows[index].take(variable);
            self.rows[index].reduce();
        }
    }

    /// A variable outside the basis that can move this one to a side, and where it goes. `steps` is
    /// how many have moved so far.
    fn mover(&self, variable: usize, side: usize, steps: usize) -> Option<(usize, usize)> {
        let is_free = |&(variable, side): &(usize, usize)| {
            self.bounds[variable][side].as_ref() != Some(self.value(variable).0)
        };
        let Role::Basic(row) = self.roles[variable] else {
            return Some((variable, side)).filter(is_free);
        };
        let terms = self.rows[row].terms.iter();
        let mut free =
            terms.map(|(variable, weight)| (*variable, signed(side, weight))).filter(is_free);
        if steps > 4 * self.rows.len() {
            return free.next();
        }
        free.max_by_key(|&(variable, side)| {
            self.room(variable, side).map_or((true, IBig::ZERO), |room| (false, room))
        })
    }

    /// Moves every variable within its bounds, one at a time. False if no fractions meet them.
    pub fn repair(&mut self, budget: &Budget) -> Result<bool, Stopped> {
        // No step breaks a bound that holds, so one pass is enough.
        for index in 0..self.rows.len() {
            let (variable, mut steps) = (self.rows[index].basic, 0);
            while let Some(side) = self.broken_side(variable) {
                let Some(mover) = self.mover(variable, 1 - side, steps) else { return Ok(false) };
                self.step(mover, Some((variable, side)), budget)?;
                steps += 1;
            }
        }
        Ok(true)
    }

    /// Moves a variable as far to one side as all bounds allow, and gives the last integer on its
    /// way, unless it has no end. The bounds must be met.
    pub fn reach(
        &mut self,
        variable: usize,
        side: usize,
        budget: &Budget,
    ) -> Result<Option<IBig>, Stopped> {
        let mut steps = 0;
        while let Some(mover) = self.mover(variable, side, steps) {
            if !self.step(mover, None, budget)? {
                return Ok(None);
            }
            steps += 1;
        }
        Ok(Some(self.rounded(variable, 1 - side)))
    }

    /// The bound on a basic variable that its row gives at a glance, from those of the others.
    pub fn plain_bound(&self, variable: usize, side: usize) -> Option<IBig> {
        let Role::Basic(index) = self.roles[variable] else { return None };
        let BasicRow { scale, terms, value, .. } = &self.rows[index];
        let moved = |(other, weight): &(usize, IBig)| {
            Some(self.room(*other, signed(side, weight))? * weight.abs())
        };
        let moved: IBig = terms.iter().map(moved).sum::<Option<_>>()?;
        Some(if side == HIGH {
            (value + moved).div_euclid(scale)
        } else {
            -(moved - value).div_euclid(scale)
        })
    }

    /// Both ends of a variable's `reach`.
    pub fn ends(&mut self, variable: usize, budget: &Budget) -> Result<Bounds, Stopped> {
        Ok([self.reach(variable, LOW, budget)?, self.reach(variable, HIGH, budget)?])
    }

    /// Moves a variable outside the basis until it meets a bound that holds, or mends the one that
    /// is wanted. False if nothing stops it.
    fn step(
        &mut self,
        (entering, way): (usize, usize),
        wanted: Option<(usize, usize)>,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        budget.step()?;
        let column = self.columns.of(entering, &self.rows);
        let own = self.room(entering, way).map(|room| (room, IBig::ONE, entering, way));
        let stops = column.into_iter().map(|index| &self.rows[index]).filter_map(|row| {
            let weight = row.coefficient(entering)?;
            let (side, room) = match wanted {
                Some((variable, side)) if variable == row.basic => {
                    (side, -self.room(variable, side)?)
                }
                _ => (signed(way, weight), self.room(row.basic, signed(way, weight))?),
            };
            (room >= IBig::ZERO).then(|| (room, weight.abs(), row.basic, side))
        });
        // Of equal stops its own is best, as that takes no pivot.
        let rank = |variable: usize| (variable != entering, variable);
        let first =
            stops.chain(own).min_by(|a, b| (&a.0 * &b.1, rank(a.2)).cmp(&(&b.0 * &a.1, rank(b.2))));
        let Some((_, _, stopped, side)) = first else { return Ok(false) };
        match (&self.roles[stopped], self.bounds[stopped][side].clone()) {
            (&Role::Basic(index), Some(bound)) => self.pivot(index, entering, bound, budget)?,
            _ => self.move_to_bound(entering, way),
        }
        Ok(true)
    }
}

/// The side to which a term moves when its variable moves to this one, and the other way round.
fn signed(side: usize, weight: &IBig) -> usize {
    side ^ usize::from(*weight < IBig::ZERO)
}
