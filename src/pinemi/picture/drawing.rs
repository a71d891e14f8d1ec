//! The one drawing of a board that every format shows. A cell is one unit wide.

use crate::pinemi::{Board, Square};
use crate::{Cell, Grid};

/// The frame reaches this far beyond the cells.
pub const BLEED: f32 = 0.04;

/// What a line is, which decides how it looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pen {
    Grid,
    Frame,
    Stroke,
}

impl Pen {
    pub fn width(self) -> f32 {
        match self {
            Self::Grid => 0.022,
            Self::Frame => 2.0 * BLEED,
            Self::Stroke => 0.075,
        }
    }

    /// From 0 for black to 255 for white.
    pub fn grey(self) -> u8 {
        if self == Self::Grid { 0x70 } else { 0 }
    }

    pub fn is_round(self) -> bool {
        self == Self::Stroke
    }
}

/// Light enough for black digits, and dark enough to survive a photocopier.
pub const SHADE: u8 = 0xDC;

/// The font's size for a clue of one or two digits.
pub const CLUE_SIZE: f32 = 0.52;
/// As a share of the font's size.
pub const DIGIT_HEIGHT: f32 = 0.71;

pub type Segment = [(f32, f32); 2];

/// A bold number, by the middle of its baseline.
pub struct Number {
    pub at: (f32, f32),
    pub size: f32,
    pub text: String,
}

/// Painted in the order of its fields.
pub struct Drawing {
    pub side: usize,
    pub shaded: Vec<Cell>,
    pub lines: [(Pen, Vec<Segment>); 3],
    pub numbers: Vec<Number>,
}

impl Drawing {
    /// The board, with the strokes of `solution` in its blanks if there is one.
    pub fn of(board: &Board, solution: Option<&Grid<u32>>) -> Self {
        let (mut shaded, mut numbers, mut drawn) = (Vec::new(), Vec::new(), Vec::new());
        for (cell, &square) in board.squares().cells() {
            match square {
                Square::Blank => drawn.extend(
                    solution.into_iter().flat_map(|solution| strokes(cell, solution[cell])),
                ),
                Square::Strokes(count) => drawn.extend(strokes(cell, count.into())),
                Square::Clue(clue) => {
                    let text = clue.to_string();
                    let size = (1.4 / text.len() as f32).min(CLUE_SIZE);
                    numbers.push(Number {
                        at: (
                            cell.col as f32 + 0.5,
                            cell.row as f32 + 0.5 + DIGIT_HEIGHT * size / 2.0,
                        ),
                        size,
                        text,
                    });
                    shaded.push(cell);
                }
            }
        }
        let end = board.side() as f32;
        let across = |at: f32| [[(0.0, at), (end, at)], [(at, 0.0), (at, end)]];
        let grid = (1..board.side()).flat_map(|at| across(at as f32)).collect();
        let lines = [
            (Pen::Grid, grid),
            (Pen::Frame, [across(0.0), across(end)].concat()),
            (Pen::Stroke, drawn),
        ];
        Self { side: board.side(), shaded, lines, numbers }
    }
}

pub fn strokes(cell: Cell, count: u32) -> impl Iterator<Item = Segment> {
    let (middle, top) = (cell.col as f32 + 0.5, cell.row as f32);
    (0..count).map(move |index| {
        let x = middle + 0.19 * (index as f32 - (count - 1) as f32 / 2.0);
        [(x, top + 0.27), (x, top + 0.73)]
    })
}
