//! A choice without bounds has no linear form, so it is met by branching on its cases.

use dashu_int::IBig;

use super::{Choice, Form, Limits, Model};
use crate::base::bytes::Bytes;
use crate::engines::polytope::problem::{HIGH, LOW};
use crate::linear::best::Best;
use crate::{Budget, Stopped};

impl Choice {
    /// One of these must hold.
    pub(super) fn cases(&self) -> [(Form, Limits); 2] {
        match self {
            Self::Gap(form, [below, above]) => {
                [(form.clone(), [None, Some(*below)]), (form.clone(), [Some(*above), None])]
            }
            Self::Greatest(helper, forms) => {
                forms.each_ref().map(|form| (form.plus(-1, &[(*helper, 1)]), [Some(0); 2]))
            }
            Self::Distinct(_) | Self::Among(..) => unreachable!("these are always encoded"),
        }
    }

    fn is_met_by(&self, point: &[i64]) -> bool {
        self.cases().iter().any(|(form, [low, high])| {
            let value = form.at(point);
            low.is_none_or(|low| value >= low.into())
                && high.is_none_or(|high| value <= high.into())
        })
    }
}

impl Model {
    /// A solution that makes a form greatest, by branch and bound. It may have further helpers.
    pub fn best(self, objective: &Form, budget: &Budget) -> Result<Best, Stopped> {
        // The first solution often bounds the whole, which then needs no cases.
        let mut root = (!self.is_linear() && !objective.terms.is_empty()).then(|| self.clone());
        let (mut open, mut best) = (vec![(self, Bytes::ZERO)], None::<(IBig, Vec<i64>)>);
        let mut has_branched = false;
        while let Some((mut model, held)) = open.pop() {
            let budget = &budget.reserve(held)?;
            if let Some((value, _)) = &best {
                model.problem.rows.push(objective.clone().within([Some(value + 1u8), None]));
            }
            let Some(mut model) = model.encoded(|_| true, budget)? else { continue };
            let unmet = match model.problem.clone().best(&objective.terms, budget)? {
                Best::None => continue,
                Best::Endless if model.is_linear() => return Ok(Best::Endless),
                // The last choices are the outer functions, which tell most.
                Best::Endless => model.choices.len() - 1,
                Best::Found(point) => {
                    match model.choices.iter().position(|it| !it.is_met_by(&point)) {
                        Some(unmet) => unmet,
                        None if objective.terms.is_empty() => return Ok(Best::Found(point)),
                        None => {
                            best = Some((objective.at(&point), point));
                            if let Some(root) = root.take().filter(|_| has_branched) {
                                open = vec![(root, Bytes::ZERO)];
                            }
                            continue;
                        }
                    }
                }
            };
            has_branched = true;
            let each = model.bytes();
            budget.step()?;
            budget.allow(each)?;
            let ([first, second], mut later) = (model.choices.remove(unmet).cases(), model.clone());
            model.require(first.0, first.1);
            later.require(second.0, second.1);
            open.extend([(later, held), (model, held + each)]);
        }
        Ok(best.map_or(Best::None, |(_, point)| Best::Found(point)))
    }

    /// The least and the greatest value of a variable, unless there is no solution.
    pub fn ends(
        &self,
        variable: usize,
        budget: &Budget,
    ) -> Result<Option<[Option<i64>; 2]>, Stopped> {
        let (form, mut ends) = (Form::of_variable(variable), [None; 2]);
        for (side, objective) in [(LOW, form.negated()), (HIGH, form)] {
            match self.clone().best(&objective, budget)? {
                Best::None => return Ok(None),
                Best::Endless => {}
                Best::Found(point) => ends[side] = Some(point[variable]),
            }
        }
        Ok(Some(ends))
    }
}
