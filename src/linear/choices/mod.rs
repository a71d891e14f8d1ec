//! Turns rules into linear constraints on helper variables, which follow the user's.
//!
//! Each helper is determined by the user's variables, so none changes a count. The engines see only
//! the linear problem.

mod arrangement;
mod cases;
mod cliques;
mod encode;
mod relax;

use dashu_int::IBig;

use crate::base::bytes::Bytes;
use crate::engines::polytope::problem::{Problem, Range, Row};
pub use relax::Relaxation;

/// The least and the greatest that something may be.
pub type Limits = [Option<i128>; 2];

/// A linear expression in the variables of a problem. They rise, and no coefficient is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Form {
    pub terms: Vec<(usize, i64)>,
    pub constant: i128,
}

/// What a rule asks beyond linear constraints.
#[derive(Clone)]
enum Choice {
    /// The form is at most the first number, or at least the second.
    Gap(Form, [i128; 2]),
    /// The helper is at least both forms, and must equal one.
    Greatest(usize, [Form; 2]),
    /// Each has at most one variable.
    Distinct(Vec<Form>),
    /// The variable takes one of these rising values.
    Among(usize, Vec<i64>),
}

/// A problem, and the choices that its solutions must meet too.
#[derive(Clone)]
pub struct Model {
    pub problem: Problem,
    choices: Vec<Choice>,
}

impl Form {
    pub fn of_variable(variable: usize) -> Self {
        Self { terms: vec![(variable, 1)], constant: 0 }
    }

    /// With so many times some other terms. No coefficient is beyond a few times 10^18.
    fn plus(&self, times: i64, terms: &[(usize, i64)]) -> Self {
        let mut all = self.terms.clone();
        all.extend(terms.iter().map(|&(variable, weight)| (variable, times * weight)));
        all.sort_unstable();
        let same =
            all.chunk_by(|a, b| a.0 == b.0).map(|it| (it[0].0, it.iter().map(|it| it.1).sum()));
        Self { terms: same.filter(|term| term.1 != 0).collect(), constant: self.constant }
    }

    fn minus(&self, other: &Self) -> Self {
        Self { constant: self.constant - other.constant, ..self.plus(-1, &other.terms) }
    }

    pub fn negated(&self) -> Self {
        Self::default().minus(self)
    }

    pub fn at(&self, point: &[i64]) -> IBig {
        let terms =
            self.terms.iter().map(|&(variable, weight)| IBig::from(point[variable]) * weight);
        terms.sum::<IBig>() + self.constant
    }

    /// What the ranges allow, by interval arithmetic.
    pub fn reach(&self, ranges: &[Range]) -> Limits {
        [0, 1].map(|side| {
            self.terms.iter().try_fold(self.constant, |total, &(variable, weight)| {
                let end = ranges[variable].ends()[if weight > 0 { side } else { 1 - side }]?;
                total.checked_add(i128::from(end) * i128::from(weight))
            })
        })
    }

    pub fn within(self, limits: [Option<impl Into<IBig>>; 2]) -> Row {
        Row { limits: limits.map(|it| Some(it?.into() - self.constant)), terms: self.terms }
    }
}

impl Model {
    pub fn of(problem: Problem) -> Self {
        Self { problem, choices: Vec::new() }
    }

    /// Whether the problem says it all.
    pub fn is_linear(&self) -> bool {
        self.choices.is_empty()
    }

    pub fn bytes(&self) -> Bytes {
        let items = |choice: &Choice| match choice {
            Choice::Distinct(forms) => forms.len(),
            Choice::Among(_, values) => values.len().div_ceil(16),
            _ => 1,
        };
        self.problem.bytes() + Bytes::block::<Choice>(2) * self.choices.iter().map(items).sum()
    }

    fn helper(&mut self, range: Range) -> usize {
        self.problem.ranges.push(range);
        self.problem.len() - 1
    }

    fn require(&mut self, form: Form, limits: Limits) {
        self.problem.rows.push(form.within(limits));
    }
}
