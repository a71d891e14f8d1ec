//! The edits of one cell that leave a board with exactly one solution.

use std::ops::RangeInclusive;

use super::model::Model;
use super::{Board, Code, Grade, Rule, Square};
use crate::engines::cells::{self, State, System};
use crate::{Budget, Cell, Stopped, Verdict};

/// What [`Board::mend`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mending {
    /// How many solutions the board has as it is. A unique board gets no edits.
    pub verdict: Verdict,
    /// Those that leave exactly one solution: in reading order, and for one cell from the removal
    /// to the highest clue.
    pub edits: Vec<Edit>,
    /// If the board has no solution and no such edit, those that leave it several: make one, and
    /// mend again. They are the [repairs](super::Repair) of [`Board::analyze`] if it finds any, and
    /// otherwise the edits that add or remove something.
    pub first_edits: Vec<Edit>,
}

/// A change of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The cell.
    pub cell: Cell,
    /// Its new clue, or `None` if it becomes a blank.
    pub to: Option<u32>,
    /// The board's grade then, if the techniques finish it.
    pub grade: Option<Grade>,
}

impl Board {
    /// Every way to add, change or remove one clue that leaves exactly one solution. Drawn strokes
    /// can be erased, or give way to a clue.
    ///
    /// ```
    /// use sumgrid::{Budget, pinemi::Board};
    ///
    /// let board: Board = ". . 9\n. . .\n3 . .".parse()?;
    /// let edit = board.mend(&Budget::default())?.edits[0];
    /// assert_eq!((edit.cell.to_string(), edit.to), ("r1c3".into(), Some(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn mend(&self, budget: &Budget) -> Result<Mending, Stopped> {
        let (verdict, mut edits, mut first_edits) = (self.verdict(budget)?, Vec::new(), Vec::new());
        let (model, budget) = &Model::within(self, budget)?;
        let conflict = match verdict {
            Verdict::Unique => return Ok(Mending { verdict, edits, first_edits }),
            Verdict::None => Some(cells::search::minimal_conflict(&model.system, budget)?),
            Verdict::Several | Verdict::Infinite => None,
        };
        // A conflict outlives every edit that touches none of its rules.
        let may_help = |cell: Cell| {
            let touches = |&sum: &usize| touches(model.rules[sum], cell);
            conflict.as_ref().is_none_or(|conflict| conflict.iter().any(touches))
        };
        let mut edited = self.clone();
        for (cell, &before) in self.codes.cells().filter(|&(cell, _)| may_help(cell)) {
            let clues = self.clues_for(cell).into_iter().flatten().map(Some);
            for to in [None].into_iter().chain(clues) {
                budget.step()?;
                edited.codes[cell] = to.map_or(Code::BLANK, |clue| Code(clue as i32));
                match edited.count_up_to(2, budget)? {
                    1 => edits.push(Edit { cell, to, grade: edited.grade(budget)? }),
                    2 if verdict == Verdict::None => {
                        first_edits.push(Edit { cell, to, grade: None })
                    }
                    _ => {}
                }
            }
            edited.codes[cell] = before;
        }
        // A misprinted clue is the likeliest fault, and changing it keeps the board's shape.
        let is_repair =
            |edit: &Edit| edit.to.is_some() && matches!(self.square(edit.cell), Square::Clue(_));
        if !edits.is_empty() {
            first_edits.clear();
        } else if first_edits.iter().any(is_repair) {
            first_edits.retain(is_repair);
        }
        Ok(Mending { verdict, edits, first_edits })
    }

    /// The values that single rules leave for a clue in this cell, if they leave any.
    fn clues_for(&self, cell: Cell) -> Option<RangeInclusive<u32>> {
        let mut edited = self.clone();
        edited.codes[cell] = Code(0);
        let Model { system, rules, .. } = Model::new(&edited);
        let mut sums = system.sums.to_vec();
        let own = sums.remove(rules.binary_search(&Rule::Clue(cell)).expect("it is a clue"));
        let (least, most) = own.reach(State::new(&System::new(system.ranges, sums))?.ranges());
        Some(least as u32..=most as u32)
    }
}

/// Whether a cell is a rule's clue, or lies where the rule counts strokes.
fn touches(rule: Rule, cell: Cell) -> bool {
    match rule {
        Rule::Clue(clue) => clue.row.abs_diff(cell.row) <= 1 && clue.col.abs_diff(cell.col) <= 1,
        Rule::Row(row) => row == cell.row,
        Rule::Col(col) => col == cell.col,
    }
}
