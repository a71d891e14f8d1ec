//! The next cell that a player can settle, and why.

use super::mistakes::Mistakes;
use super::model::Model;
use super::techniques::{self, Deduction};
use super::{Board, Code, Square, Step};
use crate::engines::cells::{Range, State};
use crate::{Budget, Cell, Stopped, Verdict};

/// What [`Board::hint`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// These steps settle one more cell. The last one does it, and needs each of the others.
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
    /// `method` tells how to take the last step, without its numbers.
    Steps {
        steps: Vec<Step>,
        method: String,
    },
    Mistake(Mistakes),
    Solved,
    Stuck(Verdict),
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
        Ok(match self.guidance(&self.erased(), budget)? {
            Guidance::Steps { steps, .. } => Hint::Steps(steps),
            Guidance::Mistake(mistakes) => Hint::Mistake(mistakes.cells),
            Guidance::Solved => Hint::Solved,
            Guidance::Stuck(verdict) => Hint::Stuck(verdict),
        })
    }

    /// The hint for this position of `puzzle`, whose own strokes are never mistakes.
    pub(crate) fn guidance(&self, puzzle: &Self, budget: &Budget) -> Result<Guidance, Stopped> {
        if self.solve(budget)?.is_none() {
            let mistakes = Mistakes::of(self, puzzle, budget)?;
            return Ok(mistakes.map_or(Guidance::Stuck(Verdict::None), Guidance::Mistake));
        }
        let (model, budget) = &Model::within(self, budget)?;
        let mut state = State::untouched(&model.system);
        Ok(match next_steps(model, &mut state, budget)? {
            Some(guidance) => guidance,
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

fn settles(&(_, range): &(usize, Range)) -> bool {
    !range.is_open()
}

/// The steps to the next settled cells.
fn next_steps(
    model: &Model,
    state: &mut State,
    budget: &Budget,
) -> Result<Option<Guidance>, Stopped> {
    let (start, mut path) = (state.mark(), Vec::new());
    let goal = loop {
        let preference =
            |deduction: &Deduction| (!deduction.narrows.iter().any(settles), deduction.size);
        let Some(next) = Deduction::easiest(state, preference, budget)? else {
            state.undo(start);
            return Ok(None);
        };
        next.apply(state);
        let settled = next.narrows.iter().copied().find(settles);
        path.push(next);
        if let Some(goal) = settled {
            break goal;
        }
    };
    state.undo(start);

    // Drops each narrowing that the goal can do without, and with the last of a step's, the step.
    let last = path.len() - 1;
    for step in (0..last).rev() {
        for index in (0..path[step].narrows.len()).rev() {
            budget.step()?;
            let dropped = path[step].narrows.remove(index);
            replay(&path, state, |deduction, state| deduction.apply(state));
            if state.ranges()[goal.0] != goal.1 {
                path[step].narrows.insert(index, dropped);
            }
            state.undo(start);
        }
    }
    path[last].narrows.retain(settles);
    let (mut steps, mut method) = (Vec::new(), String::new());
    replay(&path, state, |deduction, state| {
        method = techniques::method(deduction, model, state);
        steps.push(Step::take(deduction, model, state));
    });
    Ok(Some(Guidance::Steps { steps, method }))
}

/// Works out each deduction anew, and passes on what it still gives of the narrowings that it has
/// kept.
fn replay(path: &[Deduction], state: &mut State, mut take: impl FnMut(&Deduction, &mut State)) {
    for planned in path.iter().filter(|planned| !planned.narrows.is_empty()) {
        let Some(mut deduction) = Deduction::of(planned.technique, planned.finding, state) else {
            continue;
        };
        deduction.narrows.retain(|narrowing| {
            planned
                .narrows
                .iter()
                .any(|kept| kept.0 == narrowing.0 && (settles(narrowing) || !settles(kept)))
        });
        if !deduction.narrows.is_empty() {
            take(&deduction, state);
        }
    }
}
