//! Choices for a formula, which needs no bounds: the hyperplanes that they add, and their cases apart.

use super::{Choice, Form, Model};
use crate::engines::polytope::problem::Row;

impl Model {
    /// With its own rows, these bound polyhedra whose counts give its count, by inclusion and exclusion.
    /// A maximum needs none, as the rows have each of its arguments.
    pub fn hyperplanes(&self) -> impl Iterator<Item = Row> {
        self.choices.iter().flat_map(|choice| {
            let (slab, distinct) = match choice {
                Choice::Gap(form, [below, above]) => {
                    (Some(form.clone().within([Some(below + 1), Some(above - 1)])), &[][..])
                }
                Choice::Greatest(..) => (None, &[][..]),
                Choice::Distinct(forms) => (None, &forms[..]),
                // The values between lie between in any cycle too.
                Choice::Among(variable, values) => {
                    let ends = [values.first().copied(), values.last().copied()];
                    (Some(Form::of_variable(*variable).within(ends)), &[][..])
                }
            };
            slab.into_iter().chain(pairs(distinct).map(|it| it.within([Some(0); 2])))
        })
    }

    /// Whether each choice only rules out some values of forms.
    pub fn has_only_gaps(&self) -> bool {
        self.choices.iter().all(|choice| matches!(choice, Choice::Gap(..) | Choice::Distinct(_)))
    }

    /// One or two models that share out its solutions, by a step of its last choice.
    pub fn cases(mut self) -> Vec<Self> {
        let cases = match self.choices.pop().expect("it has a choice") {
            Choice::Distinct(mut forms) => {
                let last = forms.pop().expect("there are two");
                let gaps =
                    Vec::from_iter(forms.iter().map(|it| Choice::Gap(it.minus(&last), [-1, 1])));
                self.choices.extend(
                    (forms.len() > 1).then_some(Choice::Distinct(forms)).into_iter().chain(gaps),
                );
                vec![Vec::new()]
            }
            Choice::Among(variable, mut values) => {
                let (last, mut only) = (values.pop().expect("there is one"), self.clone());
                only.require(Form::of_variable(variable), [Some(last.into()); 2]);
                let rest = (!values.is_empty()).then(|| {
                    self.choices.push(Choice::Among(variable, values));
                    self
                });
                return rest.into_iter().chain([only]).collect();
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
