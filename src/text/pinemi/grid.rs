//! One square grid: a board, or the answer to one.

use std::fmt::Display;
use std::io::Read;
use std::ops::Range;

use super::squares;
use crate::pinemi::{Board, Code, SIDES, Square};
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::table::{self, Above, Dialect, Extent, Family};
use crate::text::{GridReader, Note, ReadError};
use crate::{Budget, Cell, Stopped};

/// A board of 100×100 as one line of JSON takes a tenth of this.
pub const MAX_LINE: usize = 1 << 20;
pub const NO_BLANK: &str = "this board has no blank, as 0 is a clue";

pub const DIALECT: Dialect = Dialect {
    is_cell: squares::is_square,
    is_blank: |text| squares::parse(text) == Some(Code::BLANK),
    packs: false,
    extent: Extent::Square { least: *SIDES.start(), most: *SIDES.end() },
    told: GridReader::UNTOLD,
    shape: None,
};

/// What a grid is read as.
#[derive(Clone, Copy, Debug)]
pub enum Purpose<'a> {
    /// With the total that it will be given, if that is not its side.
    Board {
        total: Option<u32>,
        budget: &'a Budget,
    },
    Answer {
        side: usize,
    },
}

pub struct Found {
    pub board: Board,
    pub line: u64,
    pub notes: Vec<Note>,
}

#[derive(Clone)]
struct Squares<'a> {
    codes: Vec<Code>,
    purpose: Purpose<'a>,
}

impl Family for Squares<'_> {
    fn keep(&mut self, _: Cell, line: &Line, field: Range<usize>) -> Result<(), ReadError> {
        squares::read(line, field).map(|code| self.codes.push(code))
    }

    fn has_solutions(&self, side: usize) -> Result<bool, Stopped> {
        match self.purpose {
            Purpose::Board { total, budget } => {
                let board = Board::from_codes(side, self.codes.clone());
                Ok(total.into_iter().fold(board, Board::with_total).solve(budget)?.is_some())
            }
            Purpose::Answer { side: asked } => Ok(side == asked),
        }
    }
}

/// Reads the grid that starts on the next line, in any layout. `name` is for messages.
#[inline(never)]
pub fn read<R: Read>(
    lines: &mut Lines<R>,
    above: Above,
    purpose: Purpose,
    name: &dyn Display,
) -> Result<Found, ReadError> {
    let table = table::read(lines, above, Squares { codes: Vec::new(), purpose }, name)?;
    let (board, line) = (Board::from_codes(table.width, table.cells.codes), table.line);
    Ok(Found { board, line, notes: table.notes })
}

/// Whether there is nothing to solve, or zeros stand for blanks among the strokes of a position.
#[inline(always)]
pub(crate) fn lacks_blanks(board: &Board) -> bool {
    // Where a row's first blank lies cannot be predicted, so a run of cells is tested as one.
    let has_blank = |run: &[Code]| run.iter().fold(false, |has, &code| has | (code == Code::BLANK));
    let codes = board.codes.values();
    !codes.chunks(16).any(has_blank)
        && (codes.iter().all(|code| matches!(code.square(), Square::Clue(_)))
            || 4 * codes.iter().filter(|&&code| code == Code(0)).count() >= codes.len())
}
