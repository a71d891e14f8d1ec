//! A board, solved and graded for showing.

use std::collections::BTreeSet;

use super::words::{Words, numbered};
use crate::base::bytes::Bytes;
use crate::pinemi::{Board, Generated, Grade};
use crate::{Budget, Grid, Stopped, Verdict};

/// A board with what a rendering says about it.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) number: u64,
    pub(super) title: Option<String>,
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
            title: None,
            verdict: board.verdict(budget)?,
            grade: board.grade(budget)?,
            solution: board.solve(budget)?,
            board,
        })
    }

    /// A generated puzzle, which will be shown under this number. It is not solved again.
    pub fn generated(number: u64, made: Generated) -> Self {
        let Generated { board, solution, grade, .. } = made;
        let (grade, solution) = (Some(grade), Some(solution));
        Self { number, title: None, board, verdict: Verdict::Unique, grade, solution }
    }

    /// If a label repeats, replaces all by numbers from 1, and returns a warning that says so.
    pub fn renumber(labels: &mut [u64]) -> Option<String> {
        let mut seen = BTreeSet::new();
        let repeated = *labels.iter().find(|&&label| !seen.insert(label))?;
        labels.iter_mut().zip(1..).for_each(|(label, number)| *label = number);
        let last = labels.len();
        Some(format!("the label {repeated} is repeated, so the boards are numbered 1 to {last}"))
    }

    /// Generated puzzles from the easiest, numbered in that order from `first`. Nothing is solved
    /// again.
    pub fn easiest_first(mut made: Vec<Generated>, first: u64) -> Vec<Self> {
        made.sort_by_key(|puzzle| (puzzle.grade, puzzle.effort));
        (first..=u64::MAX).zip(made).map(|(number, made)| Self::generated(number, made)).collect()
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

    /// The number that it is shown under.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// "Puzzle 3", and its title if it has one.
    pub(super) fn name(&self, words: &Words) -> String {
        let name = numbered(&words.puzzle, self.number);
        self.title.as_ref().map_or(name.clone(), |title| format!("{name} · {title}"))
    }

    pub(super) fn has_usual_total(&self) -> bool {
        self.board.total() as usize == self.board.side()
    }

    /// Its grade, or why it has none, and its total if that is not the usual one.
    pub(super) fn remark(&self, words: &Words) -> String {
        let grade = match (self.grade, self.verdict) {
            (Some(grade), _) => words.grade(grade),
            (None, Verdict::Unique) => &words.ungraded,
            (None, Verdict::None) => "no solution",
            (None, _) => "several solutions",
        };
        if self.has_usual_total() {
            grade.into()
        } else {
            format!("{grade}, {}", numbered(&words.line_total, self.board.total()))
        }
    }

    /// The three rules, as they apply to these puzzles.
    pub(super) fn rules(puzzles: &[Self], words: &Words) -> [String; 3] {
        let mut lines = words.rule_lines.clone();
        if !puzzles.iter().all(Self::has_usual_total) {
            lines = format!("{lines} {}", words.other_totals);
        }
        [words.rule_strokes.clone(), lines, words.rule_clues.clone()]
    }
}
