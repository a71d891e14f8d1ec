//! A system as text that reads back to the same solutions.

use std::fmt;

use super::differences::as_scaled;
use super::expression::{Call, Function};
use super::source::Item;
use super::{Comparison, Constraint, Expression, Relation, Rule, System};
use crate::engines::graph::Edge;

impl Constraint<'_> {
    /// An inequality that is written as `x <= y + w`, or as a bound.
    pub(super) fn as_edge(self) -> Option<Edge> {
        let (left, right, 1) = as_scaled(self.terms, Edge::node)? else { return None };
        let limits = self.limits().map(|limit| limit.map(i128::from));
        Edge::between(left, right, limits).next().filter(|_| self.relation != Relation::Equal)
    }
}

/// Each addend is a coefficient, and what it multiplies unless it is a constant.
fn spell_sum(addends: impl Iterator<Item = (i128, impl AsRef<str>)>) -> String {
    let mut text = String::new();
    for (coefficient, factor) in addends {
        text += match (text.is_empty(), coefficient < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        match (coefficient.abs(), factor.as_ref()) {
            (size, "") => text += &size.to_string(),
            (1, factor) => text += factor,
            (size, factor) => text += &format!("{size}*{factor}"),
        }
    }
    if text.is_empty() { "0".into() } else { text }
}

impl System {
    pub(super) fn spell_item(&self, item: Item) -> String {
        match item {
            Item::Constraint(index) => self.spell(self.constraint(index)),
            Item::Rule(index) => self.spell_rule(&self.rules[index].0),
        }
    }

    pub(crate) fn spell_rule(&self, rule: &Rule) -> String {
        let all = Vec::from_iter(rule.expressions().iter().map(|it| self.spell_whole(it)));
        match rule {
            Rule::Compare(comparison, _) => all.join(match comparison {
                Comparison::Below => " < ",
                Comparison::AtMost => " <= ",
                Comparison::Equal => " = ",
                Comparison::AtLeast => " >= ",
                Comparison::Above => " > ",
                Comparison::Unequal => " != ",
            }),
            Rule::AllDifferent(_) => format!("alldifferent({})", all.join(", ")),
            Rule::Among(_, values) => {
                let values = Vec::from_iter(values.iter().map(i64::to_string));
                format!("{} in {{{}}}", all[0], values.join(", "))
            }
        }
    }

    /// For an expression without a denominator.
    fn spell_whole(&self, Expression { terms, calls, constant, .. }: &Expression) -> String {
        let terms =
            terms.iter().map(|&(it, weight)| (weight.into(), self.names()[it as usize].clone()));
        let calls =
            calls.iter().map(|(weight, call)| ((*weight).into(), self.spell_call(call, *weight)));
        spell_sum(terms.chain(calls).chain((*constant != 0).then(|| (*constant, String::new()))))
    }

    fn spell_call(&self, Call { function, arguments }: &Call, weight: i64) -> String {
        let inside = Vec::from_iter(arguments.iter().map(|it| self.spell_whole(it))).join(", ");
        match function {
            Function::Abs => format!("abs({inside})"),
            Function::Min => format!("min({inside})"),
            Function::Max => format!("max({inside})"),
            Function::Remainder(modulus) => {
                let enclosed = |is_needed, text| if is_needed { format!("({text})") } else { text };
                let dividend = enclosed(inside.contains([' ', '-', '*']), inside);
                enclosed(weight != 1, format!("{dividend} % {modulus}"))
            }
        }
    }

    /// A constraint as text, such as `2*x - y <= 5`, `x <= y - 3` or `0 <= x`.
    pub(crate) fn spell(&self, constraint: Constraint) -> String {
        if let Some(edge) = constraint.as_edge() {
            return self.spell_edge(edge);
        }
        let term = |&(variable, weight): &(usize, i64)| (weight.into(), &self.names()[variable]);
        let text = spell_sum(constraint.terms.iter().map(term));
        let sign = match constraint.relation {
            Relation::AtMost => "<=",
            Relation::Equal => "=",
            Relation::AtLeast => ">=",
        };
        format!("{text} {sign} {}", constraint.constant)
    }

    fn sides(&self, edge: Edge) -> [Option<&String>; 2] {
        edge.sides().map(|side| side.map(|variable| &self.names()[variable]))
    }

    pub(super) fn spell_edge(&self, edge @ Edge { weight, .. }: Edge) -> String {
        match self.sides(edge) {
            [None, None] => format!("0 <= {weight}"),
            [Some(left), None] => format!("{left} <= {weight}"),
            [None, Some(right)] => format!("{} <= {right}", -weight),
            [Some(left), Some(right)] if weight == 0 => format!("{left} <= {right}"),
            [Some(left), Some(right)] => {
                format!("{left} <= {right} {} {}", if weight < 0 { '-' } else { '+' }, weight.abs())
            }
        }
    }

    /// Two constraints as one line, if they are the lower and the upper bound of a difference.
    fn spell_range(&self, lower: Constraint, upper: Constraint) -> Option<String> {
        let (lower, upper) = (lower.as_edge()?, upper.as_edge()?);
        let middle = match self.sides(upper) {
            _ if (upper.left, upper.right) != (lower.right, lower.left) => return None,
            [left, None] => left?.clone(),
            [left, Some(right)] => format!("{} - {right}", left?),
        };
        Some(match (-lower.weight, upper.weight) {
            (low, high) if low == high => format!("{middle} = {low}"),
            (low, high) => format!("{low} <= {middle} <= {high}"),
        })
    }
}

/// One constraint a line, without a final newline. Opposite bounds in a row share their line.
impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut constraints = self.constraints().peekable();
        let lines = std::iter::from_fn(|| {
            let first = constraints.next()?;
            let range = constraints.peek().and_then(|&second| self.spell_range(first, second));
            constraints.next_if(|_| range.is_some());
            Some(range.unwrap_or_else(|| self.spell(first)))
        });
        // A variable without constraints still counts.
        let mut is_mentioned = vec![false; self.names().len()];
        self.items().flat_map(|it| self.variables_of(it)).for_each(|it| is_mentioned[it] = true);
        let unmentioned = self.names().iter().zip(is_mentioned).filter(|(_, it)| !it);
        let idle = unmentioned.map(|(name, _)| format!("{name} <= {name}"));
        let mut separator = "";
        lines
            .chain(self.rules.iter().map(|it| self.spell_rule(&it.0)))
            .chain(idle)
            .try_for_each(|line| write!(f, "{}{line}", std::mem::replace(&mut separator, "\n")))
    }
}
