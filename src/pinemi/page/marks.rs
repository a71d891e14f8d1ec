//! Pencil marks: the values that a player still allows in some empty cells.

use crate::engines::cells::{self, Range, Sum, System};
use crate::pinemi::{Board, Model};
use crate::{Budget, Cell, Grid, Stopped};

/// Some of the values 1, 2 and 3, as a bit for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Values(pub u8);

impl Values {
    pub const NONE: Self = Self(0);
    const ONE_OR_THREE: Self = Self(0b101);

    pub fn of(values: impl IntoIterator<Item = u32>) -> Self {
        Self(values.into_iter().map(|value| 1 << (value - 1)).sum())
    }

    fn has(self, value: u32) -> bool {
        self.0 >> (value - 1) & 1 == 1
    }

    /// From the least to the greatest. There must be one.
    pub fn hull(self) -> Range {
        Range { low: self.0.trailing_zeros() + 1, high: self.0.ilog2() + 1 }
    }
}

pub struct Marks(pub Vec<(Cell, Values)>);

impl Marks {
    /// The cells without whose marks the rest fit a solution. None of them can be spared. `None` if
    /// the position has no solution even without marks.
    pub fn wrong(&self, position: &Board, budget: &Budget) -> Result<Option<Vec<Cell>>, Stopped> {
        let Some(mut witness) = position.solve(budget)? else { return Ok(None) };
        let (kept, suspects): (Vec<_>, Vec<_>) =
            self.0.iter().partition(|&&(cell, values)| values.has(witness[cell]));
        if suspects.is_empty() || position.count_up_to(2, budget)? == 1 {
            return Ok(Some(suspects.into_iter().map(|(cell, _)| cell).collect()));
        }
        let (model, budget) = &Model::within(position, budget)?;
        if self.solution(model, budget)?.is_some() {
            return Ok(Some(Vec::new()));
        }
        let (mut kept, mut wrong) = (Self(kept), Vec::new());
        for (cell, values) in suspects {
            kept.0.push((cell, values));
            if !values.has(witness[cell]) {
                match kept.solution(model, budget)? {
                    Some(solution) => witness = solution,
                    None => wrong.extend(kept.0.pop().map(|_| cell)),
                }
            }
        }
        Ok(Some(wrong))
    }

    /// The techniques know only ranges, so "1 or 3" tells them nothing.
    pub fn ranges(&self) -> Vec<(Cell, Range)> {
        self.0.iter().map(|&(cell, values)| (cell, values.hull())).collect()
    }

    /// A solution that these marks allow.
    pub fn solution(&self, model: &Model, budget: &Budget) -> Result<Option<Grid<u32>>, Stopped> {
        let (mut ranges, mut sums) = (model.system.ranges.clone(), model.system.sums.to_vec());
        for &(cell, values) in &self.0 {
            let cell = model.index(cell);
            ranges[cell] = values.hull();
            if values == Values::ONE_OR_THREE {
                // The cell holds 1 and twice a flag.
                sums.push(Sum::weighted([(cell, 1), (ranges.len(), -2)].into_iter(), 1, 1));
                ranges.push(Range { low: 0, high: 1 });
            }
        }
        let strokes = cells::search::solve(&System::new(ranges, sums), budget)?;
        Ok(strokes.map(|strokes| model.solution(&strokes)))
    }
}
