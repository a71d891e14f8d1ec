//! How many solutions give each blank one, two or three strokes.

use super::model::Model;
use super::{Board, Square};
use crate::base::marginals::without_repeats;
use crate::engines::cells;
use crate::{Budget, Cell, Marginals, MarginalsError, Natural, Stopped};

impl Board {
    /// The marginals of these blanks, or of all in reading order. They take a count, and one pass
    /// back through its tables.
    ///
    /// # Errors
    /// If the budget runs out. The inner error is for a cell that is no blank.
    pub fn marginals(
        &self,
        of: Option<&[Cell]>,
        budget: &Budget,
    ) -> Result<Result<Marginals<Cell>, MarginalsError<Cell>>, Stopped> {
        let is_blank = |cell: &Cell| {
            cell.row.max(cell.col) < self.side() && self.square(*cell) == Square::Blank
        };
        if let Some(&stray) = of.into_iter().flatten().find(|cell| !is_blank(cell)) {
            return Ok(Err(MarginalsError::NoUnknown(stray)));
        }
        let (model, budget) = Model::within(self, budget)?;
        let Some((count, distributions)) = cells::count::marginals(&model.system, &budget)? else {
            return Ok(Ok(Marginals::of_no_solution()));
        };
        let asked = of.map_or_else(
            || model.cells.iter().copied().filter(is_blank).collect(),
            without_repeats,
        );
        let distribution = |cell| {
            let index = model.cells.binary_search(&cell).expect("the model has every blank");
            (cell, distributions[index].clone())
        };
        Ok(Ok(Marginals {
            count: Natural(count),
            unknowns: asked.into_iter().map(distribution).collect(),
        }))
    }
}
