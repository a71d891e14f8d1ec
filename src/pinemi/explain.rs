//! A board solved step by step, as a person would.

use std::ops::RangeInclusive;

use super::model::Model;
use super::techniques::{self, Deduction, Grade, Route, Technique};
use super::{Board, Rule, wording};
use crate::base::bytes::Bytes;
use crate::engines::cells::State;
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
}

impl Step {
    /// Where to look for these steps, in a sentence that gives nothing away.
    pub(crate) fn whereabouts<'a>(steps: impl IntoIterator<Item = &'a Self>) -> String {
        let mut rules: Vec<_> =
            steps.into_iter().flat_map(|step| step.because.iter().copied()).collect();
        rules.sort_unstable();
        rules.dedup();
        format!(
            "Look at {}.",
            wording::list(rules.into_iter().map(|rule| wording::rule(rule, "clue")))
        )
    }

    /// What it holds in a vector that doubles, and takes again when it is printed.
    pub(crate) fn bytes(&self) -> Bytes {
        let words = Bytes::block::<u8>(self.text.capacity());
        (Bytes::of::<Self>(1) + words + Bytes::held(&self.because) + Bytes::held(&self.narrows)) * 2
    }

    /// Words a deduction, and then applies it.
    pub(super) fn take(deduction: &Deduction, model: &Model, state: &mut State) -> Self {
        let text = techniques::describe(deduction, model, state);
        deduction.apply(state);
        Self {
            technique: deduction.technique,
            because: deduction.because.iter().map(|&sum| model.rules[sum]).collect(),
            narrows: deduction
                .narrows
                .iter()
                .map(|&(cell, range)| (model.cells[cell], range.low as u8..=range.high as u8))
                .collect(),
            text,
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
    /// The work that the steps take, if they finish the board: 1 for each single rule, 5 for a
    /// subset, 10 for an overlap, 20 for a triple and 40 for a supposition. It is not calibrated on
    /// people, and may change between releases.
    pub effort: Option<u32>,
}

impl Board {
    /// Solves the board by the techniques, with no harder one than it needs, and leaves out what no
    /// later step uses.
    ///
    /// ```
    /// use sumgrid::{Budget, pinemi::{Board, Grade}};
    ///
    /// let board: Board = ". . 3\n. . .\n3 . .".parse()?;
    /// let explanation = board.explain(&Budget::default())?;
    /// assert_eq!(explanation.steps[0].text, "The 3 at r1c3 touches only r1c2, r2c2 and r2c3, so each holds one stroke.");
    /// assert_eq!(explanation.grade, Some(Grade::Easy));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn explain(&self, budget: &Budget) -> Result<Explanation, Stopped> {
        let verdict = self.verdict(budget)?;
        if verdict == Verdict::None {
            return Ok(Explanation { verdict, steps: Vec::new(), grade: None, effort: None });
        }
        let (model, budget) = Model::within(self, budget)?;
        let route = Route::find(&model.system, &budget)?;
        let (mut state, mut steps, mut bytes) =
            (State::untouched(&model.system), Vec::new(), Bytes::ZERO);
        for deduction in &route.deductions {
            budget.step()?;
            let step = Step::take(deduction, &model, &mut state);
            bytes += step.bytes();
            budget.allow(bytes)?;
            steps.push(step);
        }
        Ok(Explanation { verdict, steps, grade: route.grade(), effort: route.effort() })
    }

    /// The grade that [`Board::explain`] would give, without the cost of the words.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn grade(&self, budget: &Budget) -> Result<Option<Grade>, Stopped> {
        if self.verdict(budget)? != Verdict::Unique {
            return Ok(None);
        }
        let (model, budget) = Model::within(self, budget)?;
        let mut state = State::new(&model.system).expect("the board has a solution");
        let needed = techniques::exhaust(&mut state, Grade::Extreme, &budget)?;
        Ok(state.is_solved().then_some(needed))
    }

    pub(crate) fn verdict(&self, budget: &Budget) -> Result<Verdict, Stopped> {
        Ok([Verdict::None, Verdict::Unique, Verdict::Several]
            [self.count_up_to(2, budget)? as usize])
    }
}
