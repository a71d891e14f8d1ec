//! A board solved step by step, as a person would.

use std::ops::RangeInclusive;

use super::model::Model;
use super::techniques::{self, Deduction, Grade, LADDER, Technique};
use super::{Board, Rule, wording};
use crate::sums::State;
use crate::{Budget, Cell, Stopped, Verdict};

/// One deduction. It follows from the rules that it names and the steps before it alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How it is found.
    pub technique: Technique,
    /// The rules that it uses.
    pub because: Vec<Rule>,
    /// The cells that it narrows, with their new ranges.
    pub narrows: Vec<(Cell, RangeInclusive<u8>)>,
    /// One or two sentences that a player can verify by eye.
    pub text: String,
    /// The same without the result.
    pub reasoning: String,
}

impl Step {
    /// Where to look for these steps, in a sentence that gives nothing away.
    pub fn whereabouts(steps: &[Self]) -> String {
        let mut rules: Vec<_> = steps.iter().flat_map(|step| step.because.iter().copied()).collect();
        rules.sort_unstable();
        rules.dedup();
        format!("Look at {}.", wording::list(rules.into_iter().map(|rule| wording::rule(rule, "clue"))))
    }

    /// Words a deduction, and then applies it.
    pub(super) fn take(deduction: &Deduction, model: &Model, state: &mut State) -> Self {
        let (reasoning, text) = techniques::describe(deduction, model, state);
        deduction.apply(state);
        Self {
            technique: deduction.technique,
            because: deduction.because.iter().map(|&sum| model.rules[sum]).collect(),
            narrows: deduction.narrows.iter().map(|&(cell, range)| (model.cells[cell], range.values())).collect(),
            text,
            reasoning,
        }
    }
}

/// What [`Board::explain`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// How many solutions the board has. Without any, there are no steps.
    pub verdict: Verdict,
    /// The steps, as far as the techniques go.
    pub steps: Vec<Step>,
    /// The grade, if the steps finish the board.
    pub grade: Option<Grade>,
}

impl Board {
    /// Solves the board by the techniques. Each step is of the easiest technique that applies, and
    /// among those the one with the fewest open cells.
    ///
    /// ```
    /// use sumgrid::{Budget, pinemi::{Board, Grade}};
    ///
    /// let board: Board = ". . 3\n. . .\n3 . .".parse()?;
    /// let explanation = board.explain(&Budget::default())?;
    /// assert_eq!(explanation.steps[0].text, "Row 1 needs 3 strokes in r1c1 and r1c2. Together they hold at least 2, so each holds 1 or 2.");
    /// assert_eq!(explanation.grade, Some(Grade::Easy));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn explain(&self, budget: &Budget) -> Result<Explanation, Stopped> {
        let verdict = self.verdict(budget)?;
        if verdict == Verdict::None {
            return Ok(Explanation { verdict, steps: Vec::new(), grade: None });
        }
        let model = Model::new(self);
        let (mut state, mut steps) = (State::untouched(&model.system), Vec::new());
        while let Some(next) = Deduction::easiest(&mut state).into_iter().min_by_key(|deduction| deduction.size) {
            budget.step()?;
            steps.push(Step::take(&next, &model, &mut state));
        }
        let hardest = steps.iter().map(|step| step.technique as usize).max().unwrap_or(0);
        Ok(Explanation { verdict, steps, grade: state.is_solved().then_some(LADDER[hardest].1) })
    }

    /// The grade that [`Board::explain`] would give, without the cost of the words.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn grade(&self, budget: &Budget) -> Result<Option<Grade>, Stopped> {
        let unique = self.verdict(budget)? == Verdict::Unique;
        let Some(mut state) = State::new(&Model::new(self).system).filter(|_| unique) else { return Ok(None) };
        let needed = techniques::exhaust(&mut state, Grade::Extreme);
        Ok(state.is_solved().then_some(needed))
    }

    pub(crate) fn verdict(&self, budget: &Budget) -> Result<Verdict, Stopped> {
        Ok([Verdict::None, Verdict::Unique, Verdict::Several][self.count_up_to(2, budget)? as usize])
    }
}
