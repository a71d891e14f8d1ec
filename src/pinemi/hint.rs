//! The next cell that a player can settle, and why.

use super::mistakes::Mistakes;
use super::model::Model;
use super::techniques::{self, Deduction, Moment};
use super::{Board, Code, Square, Step};
use crate::engines::cells::{Range, State};
use crate::{Budget, Cell, Stopped, Verdict};

/// What [`Board::hint`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// These steps settle one more cell. The last one does it, and needs each of the others. None
    /// has a harder technique or a longer chain than [`Board::explain`] needs for the clues alone.
    Steps(Vec<Step>),
    /// The drawn strokes fit no solution. Without those in these cells, they do. They are as few as
    /// a search of bounded length can make them.
    Mistake(Vec<Cell>),
    /// Every cell is filled, and rightly.
    Solved,
    /// No technique settles another cell. The position has this many solutions; [`Verdict::None`]
    /// means that the clues allow none, whatever is drawn.
    Stuck(Verdict),
}

/// A [`Hint`], with what else its words need.
pub(crate) enum Guidance {
    Steps(Vec<Lesson>),
    Mistake(Mistakes),
    Solved,
    Stuck(Verdict),
}

/// A step of a hint.
pub(crate) struct Lesson {
    pub step: Step,
    /// How to take it, without its numbers.
    pub method: String,
    /// For a supposition, the same step link by link.
    #[cfg_attr(not(feature = "web"), expect(dead_code))]
    pub walk: Vec<Moment>,
}

impl Lesson {
    fn take(deduction: &Deduction, model: &Model, state: &mut State) -> Self {
        Self {
            method: techniques::method(deduction, model, state),
            walk: techniques::walk(deduction, model, state),
            step: Step::take(deduction, model, state),
        }
    }
}

impl Board {
    /// A hint from the position that the drawn strokes make.
    ///
    /// ```
    /// use sumgrid::{Budget, pinemi::{Board, Hint}};
    ///
    /// let position: Board = "|| . 3\n. . .\n3 . .".parse()?;
    /// let Hint::Steps(steps) = position.hint(&Budget::default())? else { unreachable!() };
    /// assert_eq!(steps[0].text, "Row 1 needs 1 more stroke in r1c2, so it holds one stroke.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn hint(&self, budget: &Budget) -> Result<Hint, Stopped> {
        Ok(match self.guidance(&self.erased(), &[], budget)? {
            Guidance::Steps(lessons) => {
                Hint::Steps(lessons.into_iter().map(|lesson| lesson.step).collect())
            }
            Guidance::Mistake(mistakes) => Hint::Mistake(mistakes.cells),
            Guidance::Solved => Hint::Solved,
            Guidance::Stuck(verdict) => Hint::Stuck(verdict),
        })
    }

    /// The hint for this position of `puzzle`, whose own strokes are never mistakes. The player
    /// has `pencilled` ranges for some open cells, which must fit a solution if the position has any.
    pub(crate) fn guidance(
        &self,
        puzzle: &Self,
        pencilled: &[(Cell, Range)],
        budget: &Budget,
    ) -> Result<Guidance, Stopped> {
        if self.solve(budget)?.is_none() {
            let mistakes = Mistakes::of(self, puzzle, budget)?;
            return Ok(mistakes.map_or(Guidance::Stuck(Verdict::None), Guidance::Mistake));
        }
        let (model, budget) = &Model::within(self, budget)?;
        let (whole, budget) = &Model::within(puzzle, budget)?;
        let state = &mut State::untouched(&model.system);
        pencilled.iter().for_each(|&(cell, range)| state.set(model.index(cell), range));
        Ok(match techniques::next_deductions(state, &whole.system, budget)? {
            Some(deductions) => Guidance::Steps(
                deductions.iter().map(|deduction| Lesson::take(deduction, model, state)).collect(),
            ),
            None if state.is_solved() => Guidance::Solved,
            None => Guidance::Stuck(self.verdict(budget)?),
        })
    }

    /// The clues alone.
    pub(crate) fn erased(&self) -> Self {
        let is_drawn = |code: &Code| matches!(code.square(), Square::Strokes(_));
        let mut erased = self.clone();
        erased.codes = self.codes.map(|code| if is_drawn(code) { Code::BLANK } else { *code });
        erased
    }
}
