//! A board as cells and sums, which is all that the general engine and the techniques see of it.

use super::{Board, Rule, Square};
use crate::sums::{Range, Sum, System};
use crate::{Cell, Grid};

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub system: System,
    /// Where each of the system's cells lies, in reading order. Clue cells are not among them.
    pub cells: Vec<Cell>,
    /// The name of each of the system's sums: the clues in reading order, the rows, the columns.
    pub rules: Vec<Rule>,
    clues: Grid<u32>,
}

impl Model {
    pub fn new(board: &Board) -> Self {
        let side = board.side();
        let (mut cells, mut ranges) = (Vec::with_capacity(side * side), Vec::with_capacity(side * side));
        let mut index = board.codes.map(|_| None);
        for (cell, code) in board.codes.cells() {
            let range = match code.square() {
                Square::Clue(_) => continue,
                Square::Blank => Range { low: 1, high: 3 },
                Square::Strokes(strokes) => Range::only(strokes),
            };
            index[cell] = Some(cells.len());
            cells.push(cell);
            ranges.push(range);
        }

        let (mut rules, mut sums) = (Vec::new(), Vec::new());
        let mut add = |rule, covered: &mut dyn Iterator<Item = Cell>, total: u32| {
            rules.push(rule);
            let mut cells = Vec::with_capacity(if let Rule::Clue(_) = rule { 8 } else { side });
            cells.extend(covered.filter_map(|cell| index[cell]));
            sums.push(Sum { cells, total });
        };
        for (cell, code) in board.codes.cells() {
            if let Square::Clue(clue) = code.square() {
                add(Rule::Clue(cell), &mut board.codes.around(cell), clue);
            }
        }
        for row in 0..side {
            add(Rule::Row(row), &mut (0..side).map(|col| Cell { row, col }), board.total());
        }
        for col in 0..side {
            add(Rule::Col(col), &mut (0..side).map(|row| Cell { row, col }), board.total());
        }
        let clues = board.codes.map(|code| code.0.max(0) as u32);
        Self { system: System::new(ranges, sums), cells, rules, clues }
    }

    /// The board with these strokes in the system's cells.
    pub fn solution(&self, strokes: &[u8]) -> Grid<u32> {
        let mut grid = self.clues.clone();
        for (&cell, &count) in self.cells.iter().zip(strokes) {
            grid[cell] = count.into();
        }
        grid
    }
}
