//! Says bounded choices in linear constraints on helpers of 0 or 1.
//!
//! A *switch* says which case holds, and takes a coefficient as large as the ranges. An *indicator*
//! says whether a variable has one value. Indicators suit many things that must differ, as they
//! make a table with totals, whose symmetry the counters find.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::arrangement::pairs;
use super::{Choice, Form, Model};
use crate::base::bytes::Bytes;
use crate::engines::polytope::problem::{HIGH, Range};
use crate::linear::expression::MAX_CONSTANT;
use crate::{Budget, Stopped};

const BIT: Range = Range { low: 0, high: 1 };
/// A helper with its constraints.
const PER_HELPER: Bytes = Bytes(400);
/// By how many things must differ, the most values of each for which they get indicators.
const MOST_VALUES: [(usize, u64); 4] = [(5, 5000), (4, 16), (3, 6), (2, 3)];

/// For some variables, their rising values.
type Domains = BTreeMap<usize, Vec<i64>>;

impl Model {
    /// Only the choices that lack bounds are left. `None` if it turns out to have no solution.
    ///
    /// Where its indicators can stand for a variable that is not needed, it is fixed at any value.
    pub fn encoded(
        self,
        is_needed: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        if self.is_linear() {
            return Ok(Some(self));
        }
        let Some(mut model) = self.narrowed(budget)? else { return Ok(None) };
        model.gather_cliques(budget)?;
        let (mut domains, mut budget) = (Domains::new(), budget.reserve(model.problem.bytes())?);
        for choice in &model.choices {
            budget.step()?;
            budget = budget.reserve(PER_HELPER * model.helpers(choice))?;
            model.note_domains(choice, &mut domains);
        }
        model.part_into_pairs(&domains);
        model.choices.retain(|choice| !restrict(&mut domains, choice));
        let indicators = model.indicators(domains);
        for choice in std::mem::take(&mut model.choices) {
            budget.step()?;
            if model.encode(&choice, &indicators).is_none() {
                model.choices.push(choice);
            }
        }
        model.link(indicators, is_needed);
        Ok(Some(model))
    }

    fn width(&self, form: &Form) -> u64 {
        form.terms.first().map_or(0, |term| self.problem.ranges[term.0].width())
    }

    fn suits_indicators(&self, forms: &[Form]) -> bool {
        let most = MOST_VALUES.iter().find(|it| forms.len() >= it.0).map_or(0, |it| it.1);
        forms.iter().all(|form| self.width(form) < most)
    }

    /// At most how many a choice takes.
    fn helpers(&self, choice: &Choice) -> usize {
        match choice {
            Choice::Gap(..) => 1,
            Choice::Greatest(..) => 2,
            Choice::Among(_, values) => values.len(),
            Choice::Distinct(forms) if self.suits_indicators(forms) => {
                forms.iter().map(|form| self.width(form) as usize + 1).sum()
            }
            Choice::Distinct(forms) => forms.len().saturating_mul(forms.len()) / 2,
        }
    }

    /// Notes the variables that are to have indicators for a choice.
    fn note_domains(&self, choice: &Choice, domains: &mut Domains) {
        match choice {
            Choice::Among(variable, values) if step(values).is_none() => {
                domains.entry(*variable).or_insert_with(|| values.clone());
            }
            Choice::Distinct(forms) if self.suits_indicators(forms) => {
                for &(variable, _) in forms.iter().flat_map(|form| &form.terms) {
                    let Range { low, high } = self.problem.ranges[variable];
                    domains.entry(variable).or_insert_with(|| (low..=high).collect());
                }
            }
            _ => {}
        }
    }

    /// Things that must differ and lack indicators get a gap between each two, once.
    fn part_into_pairs(&mut self, domains: &Domains) {
        let mut seen = HashSet::default();
        for choice in std::mem::take(&mut self.choices) {
            match &choice {
                Choice::Distinct(forms)
                    if forms
                        .iter()
                        .flat_map(|it| &it.terms)
                        .any(|it| !domains.contains_key(&it.0)) =>
                {
                    let oriented = pairs(forms).map(|it| {
                        if it.terms.first().is_some_and(|it| it.1 < 0) { it.negated() } else { it }
                    });
                    let new = oriented.filter(|form| seen.insert(form.clone()));
                    self.choices.extend(new.map(|form| Choice::Gap(form, [-1, 1])));
                }
                _ => self.choices.push(choice),
            }
        }
    }

    /// For each of these variables, its values with their indicators.
    fn indicators(&mut self, domains: Domains) -> BTreeMap<usize, Vec<(i64, usize)>> {
        let mut all = BTreeMap::new();
        for (variable, mut values) in domains {
            let Range { low, high } = self.problem.ranges[variable];
            values.retain(|value| (low..=high).contains(value));
            let own = Vec::from_iter(values.into_iter().map(|value| (value, self.helper(BIT))));
            self.require(total(own.iter().map(|it| it.1)), [Some(1); 2]);
            all.insert(variable, own);
        }
        all
    }

    /// `None` if it lacks bounds, or a coefficient would be too large.
    fn encode(
        &mut self,
        choice: &Choice,
        indicators: &BTreeMap<usize, Vec<(i64, usize)>>,
    ) -> Option<()> {
        match *choice {
            Choice::Gap(ref form, [below, above]) => match form.reach(&self.problem.ranges) {
                [Some(low), _] if low > below => self.require(form.clone(), [Some(above), None]),
                [_, Some(high)] if high < above => self.require(form.clone(), [None, Some(below)]),
                [low, high] => {
                    let leap =
                        coefficient(above.checked_sub(low?)?.max(high?.checked_sub(below)?))?;
                    let switched = form.plus(leap, &[(self.helper(BIT), 1)]);
                    self.require(switched, [Some(above), Some(below + i128::from(leap))]);
                }
            },
            Choice::Greatest(helper, ref forms) => self.encode_greatest(helper, forms)?,
            Choice::Among(variable, ref values) => {
                let step = step(values).expect("it has no indicators");
                let steps = self.helper(Range { low: 0, high: values.len() as i64 - 1 });
                let first = Form::of_variable(variable).plus(-step, &[(steps, 1)]);
                self.require(first, [Some(values[0].into()); 2]);
            }
            Choice::Distinct(ref forms) => self.encode_distinct(forms, indicators),
        }
        Some(())
    }

    /// The switch says that the second form is the greater. So a tie has just one case.
    fn encode_greatest(&mut self, helper: usize, forms: &[Form; 2]) -> Option<()> {
        let [first, second] = forms.each_ref().map(|form| Form::of_variable(helper).minus(form));
        let most = |slack: &Form| coefficient(slack.reach(&self.problem.ranges)[HIGH]?);
        let (most, switch) = ([most(&first)?, most(&second)?], [(self.helper(BIT), 1)]);
        self.require(first.plus(-1, &switch), [Some(0), None]);
        self.require(first.plus(-most[0], &switch), [None, Some(0)]);
        self.require(second.plus(most[1], &switch), [None, Some(most[1].into())]);
        Some(())
    }

    /// Each value is taken at most once, and just once if there are none to spare.
    fn encode_distinct(&mut self, forms: &[Form], indicators: &BTreeMap<usize, Vec<(i64, usize)>>) {
        let mut takers = BTreeMap::<i128, Form>::new();
        for Form { terms, constant } in forms {
            let Some(&(variable, weight)) = terms.first() else {
                takers.entry(*constant).or_default().constant += 1;
                continue;
            };
            for &(value, indicator) in &indicators[&variable] {
                let value = constant + i128::from(weight) * i128::from(value);
                takers.entry(value).or_default().terms.push((indicator, 1));
            }
        }
        let least = (forms.len() as i128 + 1 - takers.len() as i128).max(0);
        for Form { terms, constant } in takers.into_values() {
            self.require(
                Form { terms: Vec::new(), constant }.plus(1, &terms),
                [Some(least), Some(1)],
            );
        }
    }

    /// Ties each variable to its indicators, unless nothing else has it.
    fn link(
        &mut self,
        indicators: BTreeMap<usize, Vec<(i64, usize)>>,
        is_needed: impl Fn(usize) -> bool,
    ) {
        let mut is_used = vec![!self.is_linear(); self.problem.len()];
        self.problem.rows.iter().flat_map(|row| &row.terms).for_each(|term| is_used[term.0] = true);
        for (variable, own) in indicators {
            let first = own.first().map_or(0, |it| it.0);
            if is_used[variable] || is_needed(variable) {
                let rises = Vec::from_iter(own.iter().map(|&(value, it)| (it, value - first)));
                self.require(Form::of_variable(variable).plus(-1, &rises), [Some(first.into()); 2]);
            } else {
                self.problem.ranges[variable] = Range::only(first);
            }
        }
    }
}

fn total(variables: impl Iterator<Item = usize>) -> Form {
    Form { terms: variables.map(|variable| (variable, 1)).collect(), constant: 0 }
}

fn coefficient(size: i128) -> Option<i64> {
    (size.abs() <= 2 * i128::from(MAX_CONSTANT)).then_some(size as i64)
}

/// That between some values, if it is always the same.
fn step(values: &[i64]) -> Option<i64> {
    let mut steps = values.windows(2).map(|pair| pair[1] - pair[0]);
    steps.next().filter(|&first| steps.all(|step| step == first))
}

/// True if the choice only rules out values of one of these variables, which it then does.
fn restrict(domains: &mut Domains, choice: &Choice) -> bool {
    match choice {
        Choice::Among(variable, allowed) => {
            domains.get_mut(variable).map(|it| it.retain(|it| allowed.binary_search(it).is_ok()))
        }
        Choice::Gap(Form { terms, constant }, [below, above]) if terms.len() == 1 => {
            let at = |value: i64| constant + i128::from(terms[0].1) * i128::from(value);
            let is_allowed = |&value: &i64| at(value) <= *below || at(value) >= *above;
            domains.get_mut(&terms[0].0).map(|values| values.retain(is_allowed))
        }
        _ => None,
    }
    .is_some()
}
