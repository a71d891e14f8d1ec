//! The linear constraints that rules imply, the choices that they leave, and the bounds that follow.

use foldhash::{HashMap, HashSet};

use super::{Choice, Form, Model};
use crate::engines::polytope::problem::{HIGH, LOW, Problem, Range};
use crate::linear::expression::{Call, Function};
use crate::linear::plan::Planned;
use crate::linear::{Comparison, Expression, Rule};
use crate::{Budget, Stopped};

/// Builds a model. Equal functions of equal arguments share their helper.
pub struct Relaxation {
    pub model: Model,
    greatest: HashMap<[Form; 2], usize>,
    remainders: HashMap<(Form, i64), usize>,
}

impl Relaxation {
    pub fn new(problem: Problem) -> Self {
        let (greatest, remainders) = Default::default();
        Self { model: Model::of(problem), greatest, remainders }
    }

    pub fn add(&mut self, rule: &Rule) {
        let choice = match rule {
            Rule::Compare(comparison, sides) => {
                let excess = sides[0].minus(&sides[1]).and_then(Expression::gathered);
                return self.compare(&excess.expect("the reader has checked it"), *comparison);
            }
            Rule::AllDifferent(all) => {
                let mut item = |expression| match self.form(expression) {
                    form if form.terms.len() > 1 => Form::of_variable(self.variable(form)),
                    form => form,
                };
                Choice::Distinct(all.iter().map(&mut item).collect())
            }
            Rule::Among(one, values) => {
                let form = self.form(one);
                self.model
                    .require(form.clone(), [0, values.len() - 1].map(|it| Some(values[it].into())));
                Choice::Among(self.variable(form), values.clone())
            }
        };
        self.model.choices.push(choice);
    }

    /// Compares an expression with 0.
    fn compare(&mut self, excess: &Expression, comparison: Comparison) {
        if let Some(gaps) = self.gaps(excess, comparison) {
            return self.model.choices.extend(gaps);
        }
        let form = self.form(excess);
        match comparison.limits() {
            Some(limits) => self.model.require(form, limits),
            None => self.model.choices.push(Choice::Gap(form, [-1, 1])),
        }
    }

    /// What a comparison with 0 comes to, if it only rules out some values of one form. So it is with
    /// a least distance, and with two tasks of which either must come first. That saves a helper.
    fn gaps(&mut self, excess: &Expression, comparison: Comparison) -> Option<Vec<Choice>> {
        let ([], [(weight @ (-1 | 1), call)]) = (&excess.terms[..], &excess.calls[..]) else {
            return None;
        };
        let (sign, forms) = self.as_greatest(call)?;
        let [one, other] = &forms[..] else { return None };
        (other.negated().terms == one.terms).then_some(())?;
        // The greater of the two is compared with this.
        let sign = i128::from(sign * weight);
        let size = -excess.constant * sign;
        let gap = |ends| Choice::Gap(Form { constant: 0, ..one.clone() }, ends);
        let reaching = |size: i128| [other.constant - size, size - one.constant];
        match comparison.limits().map(|it| if sign > 0 { it } else { [it[1], it[0]] }) {
            None => {
                // Below the point where the two cross, the greater never has that value.
                let [below, above] = reaching(size);
                let values = [below, above]
                    .into_iter()
                    .take(1 + usize::from(below < above))
                    .filter(|_| below <= above);
                Some(values.map(|it| gap([it - 1, it + 1])).collect())
            }
            Some([Some(more), None]) => {
                let [below, above] = reaching(size + sign * more);
                Some(Vec::from_iter((below + 1 < above).then(|| gap([below, above]))))
            }
            _ => None,
        }
    }

    /// Forms whose greatest is this sign times a call, unless that is a remainder.
    fn as_greatest(&mut self, call: &Call) -> Option<(i64, Vec<Form>)> {
        let (sign, signs) = call.function.as_greatest()?;
        let forms = Vec::from_iter(call.arguments.iter().map(|it| self.form(it)));
        let signed = |&sign: &i64| {
            forms.iter().map(move |it| if sign < 0 { it.negated() } else { it.clone() })
        };
        Some((sign, signs.iter().flat_map(signed).collect()))
    }

    /// The numerator of a gathered expression.
    pub fn form(&mut self, expression: &Expression) -> Form {
        let own = expression.terms.iter().map(|&(variable, weight)| (variable as usize, weight));
        let (mut terms, mut helpers) = (Vec::from_iter(own), HashSet::default());
        for (weight, call) in &expression.calls {
            let (sign, helper) = self.call(call);
            // Calls can share a helper, whose coefficients must not add up beyond the limit.
            let helper =
                if helpers.insert(helper) { helper } else { self.named(Form::of_variable(helper)) };
            terms.push((helper, sign * weight));
        }
        Form { terms: Vec::new(), constant: expression.constant }.plus(1, &terms)
    }

    /// A variable that equals a form.
    pub fn variable(&mut self, form: Form) -> usize {
        match (&form.terms[..], form.constant) {
            (&[(variable, 1)], 0) => variable,
            _ => self.named(form),
        }
    }

    /// A new helper that equals a form.
    fn named(&mut self, form: Form) -> usize {
        let helper = self.model.helper(Range::OPEN);
        self.model.require(form.plus(-1, &[(helper, 1)]), [Some(0); 2]);
        helper
    }

    /// The call is this sign times this helper.
    fn call(&mut self, call: &Call) -> (i64, usize) {
        if let Function::Remainder(modulus) = call.function {
            let dividend = self.form(&call.arguments[0]);
            let helper = self.remainders.entry((dividend, modulus)).or_insert_with_key(|key| {
                let remainder = self.model.helper(Range { low: 0, high: modulus - 1 });
                let quotient = self.model.helper(Range::OPEN);
                let rest = key.0.plus(-1, &[(remainder, 1), (quotient, modulus)]);
                self.model.require(rest, [Some(0); 2]);
                remainder
            });
            return (1, *helper);
        }
        let (sign, forms) = self.as_greatest(call).expect("it is no remainder");
        let low = if call.function == Function::Abs { 0 } else { Range::OPEN.low };
        // A chain of pairs is as thin as can be, however many they are.
        let greatest = forms
            .into_iter()
            .reduce(|one, other| Form::of_variable(self.greater([one, other], low)));
        (sign, self.variable(greatest.expect("there is an argument")))
    }

    /// The helper for the greater of two forms, which is known to be at least `low`.
    fn greater(&mut self, forms: [Form; 2], low: i64) -> usize {
        *self.greatest.entry(forms).or_insert_with_key(|forms| {
            let helper = self.model.helper(Range { low, ..Range::OPEN });
            for form in forms {
                self.model.require(form.plus(-1, &[(helper, 1)]), [None, Some(0)]);
            }
            self.model.choices.push(Choice::Greatest(helper, forms.clone()));
            helper
        })
    }
}

impl Model {
    /// With the bounds that its linear constraints give, and that a maximum takes from its
    /// arguments. `None` if it turns out to have no solution.
    pub(super) fn narrowed(mut self, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let open_ends = |problem: &Problem| {
            problem.ranges.iter().flat_map(|range| range.ends()).filter(Option::is_none).count()
        };
        loop {
            let Some(problem) = self.problem.presolved(budget)? else { return Ok(None) };
            self.problem = problem;
            let before = open_ends(&self.problem);
            self.cap_maxima();
            if before > 0 && open_ends(&self.problem) == before {
                let ends = match Planned::of(self.problem.clone(), budget)? {
                    Planned::Impossible(_) => return Ok(None),
                    Planned::Ready(plan) => plan.ends(),
                    _ => Vec::new(),
                };
                for (range, ends) in self.problem.ranges.iter_mut().zip(ends) {
                    for side in [LOW, HIGH] {
                        ends[side].inspect(|&end| _ = range.tighten(side, end));
                    }
                }
            }
            if open_ends(&self.problem) == before {
                return Ok(self.problem.ranges.iter().all(|it| it.low <= it.high).then_some(self));
            }
        }
    }

    fn cap_maxima(&mut self) {
        for choice in &self.choices {
            if let Choice::Greatest(helper, forms) = choice {
                let [one, other] = forms.each_ref().map(|it| it.reach(&self.problem.ranges)[HIGH]);
                if let Some((one, other)) = one.zip(other) {
                    self.problem.ranges[*helper].tighten(HIGH, one.max(other));
                }
            }
        }
    }
}
