//! A design that the generator is to finish.

use std::ops::RangeInclusive;

use crate::Grid;

/// The sides of the boards that are generated.
pub const SIDES: RangeInclusive<usize> = 3..=20;

/// What a template asks of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Blank,
    Clue(u32),
    AnyClue,
    Free,
}

/// A design to finish. It parses from a square grid, in which a number is that clue, `X` is a clue
/// of any value above 0, a blank stays blank, and `*` is left to the generator.
///
/// ```
/// use sumgrid::{Budget, Cell, pinemi::{Generator, Square}};
///
/// let mut generator = Generator::new(7);
/// generator.template = Some("X * * X\n* 9 . *\n* * * *\n* * * *".parse()?);
/// let puzzle = generator.generate(1, &Budget::default())?;
/// assert_eq!(puzzle.board.squares()[Cell { row: 1, col: 1 }], Square::Clue(9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    pub(crate) wishes: Grid<Wish>,
}

impl Template {
    /// The number of rows, and of columns.
    pub fn side(&self) -> usize {
        self.wishes.width()
    }
}
