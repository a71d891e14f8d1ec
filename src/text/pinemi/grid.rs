//! One square grid: a board, or the answer to one.

use std::fmt::Display;
use std::io::Read;
use std::ops::Range;

use super::squares;
use crate::pinemi::{Board, Code, SIDES};
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::table::{self, Above, Content, Dialect, Extent, Family, Merit};
use crate::text::{Note, ReadError};
use crate::{Budget, Cell};

/// A board of 100×100 as one line of JSON takes a tenth of this.
pub const MAX_LINE: usize = 1 << 20;
/// The search that decides between layouts. Wrong ones are refuted in far fewer steps.
const SHORT_SEARCH: u64 = 200;

pub const DIALECT: Dialect = Dialect {
    is_cell: squares::is_square,
    packs: false,
    extent: Extent::Square { least: *SIDES.start(), most: *SIDES.end() },
};

/// What a grid is read as.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// With the total that it will be given, if that is not its side.
    Board {
        total: Option<u32>,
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
struct Squares {
    codes: Vec<Code>,
    purpose: Purpose,
}

impl Family for Squares {
    fn keep(&mut self, _: Cell, line: &Line, field: Range<usize>) -> Result<Content, ReadError> {
        let code = squares::read(line, field)?;
        self.codes.push(code);
        Ok(if code == Code::BLANK { Content::Blank } else { Content::Value })
    }

    fn merit(&self, side: usize) -> Merit {
        let total = match self.purpose {
            Purpose::Board { total } => total.unwrap_or(side as u32),
            Purpose::Answer { side: asked }
                if asked == side && !self.codes.contains(&Code::BLANK) =>
            {
                return Merit::Unique;
            }
            Purpose::Answer { .. } => return Merit::Unsolvable,
        };
        // With few clues most cells hold one stroke, so a solution says little.
        let clues = self.codes.iter().filter(|&&code| code != Code::BLANK).count();
        let board = Board::from_codes(side, self.codes.clone()).with_total(total);
        match board.count_up_to(2, &Budget::default().with_max_steps(SHORT_SEARCH)) {
            Ok(0) => Merit::Unsolvable,
            _ if clues < side => Merit::Unknown,
            Ok(1) => Merit::Unique,
            Ok(_) => Merit::Solvable,
            Err(_) => Merit::Unknown,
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
    let (codes, line, mut notes) = (table.cells.codes, table.line, table.notes);
    if matches!(purpose, Purpose::Board { .. }) && has_zeros_for_blanks(&codes) {
        notes.push(Note::new(
            line,
            "0 is a clue, and this board has no blank; write a blank as `.` or -1",
        ));
    }
    Ok(Found { board: Board::from_codes(table.width, codes), line, notes })
}

#[inline(always)]
pub(crate) fn has_zeros_for_blanks(codes: &[Code]) -> bool {
    // Where a row's first blank lies cannot be predicted, so a run of cells is tested as one.
    let has_blank = |run: &[Code]| run.iter().fold(false, |has, &code| has | (code == Code::BLANK));
    !codes.chunks(16).any(has_blank)
        && 4 * codes.iter().filter(|&&code| code == Code(0)).count() >= codes.len()
}
