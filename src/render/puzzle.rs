//! A board, solved and graded for showing.

use crate::bytes::Bytes;
use crate::pinemi::{Board, Generated, Grade};
use crate::{Budget, Grid, Stopped, Verdict};

/// A board with what a rendering says about it.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) number: u64,
    pub(super) board: Board,
    pub(super) verdict: Verdict,
    pub(super) grade: Option<Grade>,
    pub(super) solution: Option<Grid<u32>>,
}

impl Puzzle {
    /// Solves and grades a board, which will be shown under this number.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn new(number: u64, board: Board, budget: &Budget) -> Result<Self, Stopped> {
        Ok(Self {
            number,
            verdict: board.verdict(budget)?,
            grade: board.grade(budget)?,
            solution: board.solve(budget)?,
            board,
        })
    }

    /// Generated puzzles from the easiest, numbered in that order from `first`. Nothing is solved
    /// again.
    pub fn easiest_first(mut made: Vec<Generated>, first: u64) -> Vec<Self> {
        made.sort_by_key(|puzzle| (puzzle.grade, puzzle.effort));
        let shown = |(Generated { board, solution, grade, .. }, number)| Self {
            number,
            board,
            verdict: Verdict::Unique,
            grade: Some(grade),
            solution: Some(solution),
        };
        made.into_iter().zip(first..=u64::MAX).map(shown).collect()
    }

    /// What so many puzzles take, with so many cells in all, in vectors that double or are copied.
    pub(super) fn bytes(puzzles: usize, cells: usize) -> Bytes {
        Bytes::of::<Self>(puzzles) * 3 + Bytes::of::<[u32; 2]>(cells)
    }

    /// What these puzzles leave of the budget.
    pub(super) fn reserve(puzzles: &[Self], budget: &Budget) -> Result<Budget, Stopped> {
        let cells = puzzles.iter().map(|puzzle| puzzle.board.side().pow(2)).sum();
        budget.reserve(Self::bytes(puzzles.len(), cells))
    }

    /// Why it is not fit to publish, if it is not.
    pub fn warning(&self) -> Option<String> {
        let (fault, shown) = match self.verdict {
            Verdict::Unique => return None,
            Verdict::None => ("no solution", "why"),
            Verdict::Several | Verdict::Infinite => ("several solutions", "where they differ"),
        };
        Some(format!("board {} has {fault}; `sumgrid pinemi analyze` shows {shown}", self.number))
    }

    /// How many solutions it has. A puzzle fit to publish has one.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Its grade, or why it has none, and its total if that is not the usual one.
    pub(super) fn remark(&self) -> String {
        let grade = match (self.grade, self.verdict) {
            (Some(grade), _) => grade.to_string(),
            (None, Verdict::None) => "no solution".into(),
            (None, Verdict::Unique) => "ungraded".into(),
            (None, _) => "several solutions".into(),
        };
        match self.board.total() {
            total if total as usize == self.board.side() => grade,
            total => format!("{grade}, {total} a line"),
        }
    }
}
