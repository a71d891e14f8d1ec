//! One square grid: a board, or the answer to one.

use std::fmt::Display;
use std::io::Read;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::squares::{self, SPELLINGS, UNKNOWN};
use crate::pinemi::{Board, Code, SIDES};
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::table::{self, Above, Content, Dialect, Extent, Family, Merit};
use crate::text::{Note, ReadError};
use crate::{Budget, Cell};

/// A board of 100×100 as one line of JSON takes a tenth of this.
pub const MAX_LINE: usize = 1 << 20;
/// Those of a board of the published size.
const USUAL_CELLS: usize = 100;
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

pub(crate) fn has_zeros_for_blanks(codes: &[Code]) -> bool {
    codes.iter().all(|&code| code != Code::BLANK)
        && 4 * codes.iter().filter(|&&code| code == Code(0)).count() >= codes.len()
}

/// A shortcut for a grid of plain rows, as in a contest file, which gives what `read` would. It
/// takes nothing and gives `None` where that could find another layout, a fault or a note.
#[inline(always)]
pub fn read_plain<R: Read>(lines: &mut Lines<R>) -> Option<Found> {
    lines.attempt(|lines| dispatch!(Level::new(), simd => plain_rows(simd, lines)))
}

#[inline(always)]
fn plain_rows<R: Read>(simd: impl Simd, lines: &mut Lines<R>) -> Option<Found> {
    let (spellings, mut codes) = (&*SPELLINGS, Vec::with_capacity(USUAL_CELLS));
    let (side, line) = (spellings.append_row(simd, lines, &mut codes)?, lines.taken());
    // A side that is too long would wait for rows that never come.
    if side < *SIDES.start() || codes.contains(&UNKNOWN) {
        return None;
    }
    // A frame, a header or row numbers start so.
    let is_doubtful = matches!(codes[0], Code::ONE_STROKE | Code(0 | 1));
    if is_doubtful && may_be_dressed(&codes) {
        return None;
    }
    codes.reserve_exact(side * (side - 1));
    for _ in 1..side {
        spellings.append_row(simd, lines, &mut codes).filter(|&cells| cells == side)?;
    }
    let has_unknown = codes.iter().fold(0, |least, code| code.0.min(least)) == UNKNOWN.0;
    let is_numbered =
        || (1..*SIDES.start()).all(|row| codes[row * side].0 == codes[0].0 + row as i32);
    if has_unknown || has_zeros_for_blanks(&codes) || (is_doubtful && is_numbered()) {
        return None;
    }
    Some(Found { board: Board::from_codes(side, codes), line, notes: Vec::new() })
}

#[cold]
fn may_be_dressed(first_row: &[Code]) -> bool {
    matches!(first_row, [Code::ONE_STROKE, .., Code::ONE_STROKE] | [Code(0), Code(1), Code(2), ..])
}
