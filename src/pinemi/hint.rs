//! The next cell that a player can settle, and why.

use super::model::Model;
use super::techniques::Deduction;
use super::{Board, Code, Square, Step};
use crate::cells::{Range, State};
use crate::{Budget, Cell, Stopped, Verdict};

/// What [`Board::hint`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// These steps settle one more cell. The last one does it, and needs each of the others.
    Steps(Vec<Step>),
    /// The drawn strokes fit no solution. Without those in these cells, they do.
    Mistake(Vec<Cell>),
    /// Every cell is filled, and rightly.
    Solved,
    /// No technique settles another cell. The position has this many solutions; [`Verdict::None`]
    /// means that the clues allow none, whatever is drawn.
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
        if self.solve(budget)?.is_none() {
            return Ok(self.mistakes(budget)?.map_or(Hint::Stuck(Verdict::None), Hint::Mistake));
        }
        let (model, budget) = &Model::within(self, budget)?;
        let mut state = State::untouched(&model.system);
        Ok(match next_steps(model, &mut state, budget)? {
            Some(steps) => Hint::Steps(steps),
            None if state.is_solved() => Hint::Solved,
            None => Hint::Stuck(self.verdict(budget)?),
        })
    }

    /// The hints that lead from here as far as the techniques go. Each relies only on the cells
    /// that those before it settle. The board must have a solution.
    #[cfg(feature = "render")]
    pub(crate) fn hints(&self, budget: &Budget) -> Result<Vec<Vec<Step>>, Stopped> {
        use crate::bytes::Bytes;

        let (model, budget) = Model::within(self, budget)?;
        let (mut state, mut hints, mut bytes) =
            (State::untouched(&model.system), Vec::new(), Bytes::ZERO);
        while let Some(steps) = next_steps(&model, &mut state, &budget)? {
            bytes += steps.iter().map(Step::bytes).sum();
            budget.allow(bytes)?;
            hints.push(steps);
        }
        Ok(hints)
    }

    /// Puts the drawn strokes back one at a time, and names those that would leave no solution.
    fn mistakes(&self, budget: &Budget) -> Result<Option<Vec<Cell>>, Stopped> {
        let is_drawn = |code: &Code| matches!(code.square(), Square::Strokes(_));
        let mut kept = self.clone();
        kept.codes = self.codes.map(|code| if is_drawn(code) { Code::BLANK } else { *code });
        let Some(mut witness) = kept.solve(budget)? else { return Ok(None) };
        let mut wrong = Vec::new();
        for (cell, &code) in self.codes.cells().filter(|(_, code)| is_drawn(code)) {
            kept.codes[cell] = code;
            if code.square() != Square::Strokes(witness[cell] as u8) {
                match kept.solve(budget)? {
                    Some(solution) => witness = solution,
                    None => {
                        kept.codes[cell] = Code::BLANK;
                        wrong.push(cell);
                    }
                }
            }
        }
        Ok(Some(wrong))
    }
}

fn settles(&(_, range): &(usize, Range)) -> bool {
    !range.is_open()
}

/// The steps to the next settled cells. It leaves those cells set in `state`, and the others as
/// they were.
fn next_steps(
    model: &Model,
    state: &mut State,
    budget: &Budget,
) -> Result<Option<Vec<Step>>, Stopped> {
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
    let mut steps = Vec::new();
    replay(&path, state, |deduction, state| steps.push(Step::take(deduction, model, state)));
    let settled: Vec<_> = path[last]
        .narrows
        .iter()
        .copied()
        .filter(|&(cell, range)| state.ranges()[cell] == range)
        .collect();
    state.undo(start);
    settled.into_iter().for_each(|(cell, range)| state.set(cell, range));
    Ok(Some(steps))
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
