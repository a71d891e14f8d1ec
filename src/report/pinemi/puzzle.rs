//! A board as a puzzle. The reports on the boards of a file add their labels and their layout.

use std::fmt::Display;
use std::io::Read;

use serde::Serialize;

use super::analysis::Analyzed;
use super::shares::{Shares, expect_blank};
use crate::pinemi::Board;
use crate::report::answer::Finding;
use crate::report::findings::Checked;
use crate::report::json::Rows;
use crate::report::puzzle::{self, Found, Spread};
use crate::report::{Puzzle, Refusal};
use crate::text::{Layout, Note, PinemiAnswers, PinemiEntry, ReadError};
use crate::{
    Budget, Cell, Count, Estimate, Grid, Infinite, Marginals, Natural, Solutions, Stopped,
    Unfinished,
};

impl Puzzle for Board {
    type Solution = Grid<u32>;
    type Answer = Grid<u32>;
    type Unknown = Cell;

    fn read_answer(&self, source: impl Read) -> Result<(Option<Grid<u32>>, Vec<Note>), ReadError> {
        let alone = PinemiEntry {
            label: 1,
            board: self.clone(),
            layout: Layout::Bare,
            line: 1,
            notes: Vec::new(),
        };
        let mut answers = PinemiAnswers::new(source);
        let answer = (answers.answer_to(&alone)?, answers.notes().to_vec());
        answers.finish().map(|()| answer)
    }

    fn count_mod(&self, modulus: &Natural, budget: &Budget) -> Result<Count, Stopped> {
        self.count_mod(modulus, budget)
    }

    fn estimate(&self, error: f64, seed: u64, budget: &Budget) -> Result<Estimate, Unfinished> {
        self.estimate(error, seed, budget)
    }

    fn solve(&self, budget: &Budget) -> Result<Option<Grid<u32>>, Stopped> {
        self.solve(budget)
    }

    fn solutions(
        &self,
        seed: Option<u64>,
        budget: &Budget,
    ) -> Result<Solutions<Grid<u32>>, Infinite> {
        Ok(seed.map_or_else(|| self.list(budget), |seed| self.sample(seed, budget)))
    }

    fn marginals(&self, of: Option<&[Cell]>, budget: &Budget) -> Result<Spread<Cell>, Stopped> {
        self.marginals(of, budget)
    }

    fn analysis<'a>(&'a self, budget: &Budget) -> Found<impl Finding + use<'a>> {
        Ok(Analyzed::of(self, budget))
    }

    fn faults(&self, answer: &Grid<u32>) -> Checked {
        Checked::all(self.check(answer))
    }

    fn unknown(&self, name: &str) -> Result<Cell, Refusal> {
        let cell = puzzle::cell(name)?;
        expect_blank(self, cell).map(|()| cell)
    }

    fn shown(&self, grid: Grid<u32>) -> impl Display + Serialize {
        Rows(grid)
    }

    fn charts(&self, marginals: Marginals<Cell>, of_all: bool) -> impl Finding {
        Shares::new(of_all.then_some(self), marginals)
    }

    fn why_unbounded(&self, _: &Budget) -> Option<String> {
        None
    }
}
