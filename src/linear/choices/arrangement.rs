//! Choices for a formula, which needs no bounds: the hyperplanes that they add, and their cases apart.

use super::{Choice, Form, Model};
use crate::engines::polytope::problem::Row;

impl Model {
    /// With its own rows, these bound polyhedra whose counts give its count, by inclusion and exclusion.
    /// A maximum needs none, as the rows have each of its arguments.
    pub fn hyperplanes(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for choice in &self.choices {
            match choice {
                Choice::Gap(form, [below, above]) => {
                    rows.push(form.clone().within([Some(below + 1), Some(above - 1)]))
                }
                Choice::Greatest(..) => {}
                Choice::Distinct(forms) => {
                    rows.extend(pairs(forms).map(|it| it.within([Some(0); 2])))
                }
                // The values between lie between in any cycle too.
                Choice::Among(variable, values) => rows.push(
                    Form::of_variable(*variable)
                        .within([values.first().copied(), values.last().copied()]),
                ),
            }
        }
        rows
    }

    /// Whether each choice only rules out some values of forms.
    pub fn has_only_gaps(&self) -> bool {
        self.choices.iter().all(|choice| matches!(choice, Choice::Gap(..) | Choice::Distinct(_)))
    }

    /// Models that share out its solutions, by the cases of one choice. It has a choice.
    pub fn cases(mut self) -> Vec<Self> {
        let cases = match self.choices.pop().expect("it has a choice") {
            Choice::Distinct(forms) => {
                self.choices.extend(pairs(&forms).map(|form| Choice::Gap(form, [-1, 1])));
                vec![Vec::new()]
            }
            Choice::Among(variable, values) => {
                let only =
                    |value: i64| vec![(Form::of_variable(variable), [Some(value.into()); 2])];
                values.into_iter().map(only).collect()
            }
            choice @ Choice::Gap(..) => choice.cases().map(|case| vec![case]).into(),
            choice @ Choice::Greatest(..) => {
                let [first, second] = choice.cases();
                let is_less = (first.0.clone(), [None, Some(-1)]);
                vec![vec![first], vec![second, is_less]]
            }
        };
        let model = |case: Vec<_>| {
            let mut model = self.clone();
            case.into_iter().for_each(|(form, limits)| model.require(form, limits));
            model
        };
        cases.into_iter().map(model).collect()
    }
}

/// The difference of each two forms.
pub(super) fn pairs(forms: &[Form]) -> impl Iterator<Item = Form> {
    forms
        .iter()
        .enumerate()
        .flat_map(|(index, form)| forms[..index].iter().map(|it| it.minus(form)))
}
