//! A system as text that reads back to the same solutions.

use std::fmt::{self, Write};

use super::differences::as_scaled;
use super::{Constraint, Relation, System};
use crate::engines::graph::Edge;

impl Constraint<'_> {
    /// An inequality that is written as `x <= y + w`, or as a bound.
    pub(super) fn as_edge(self) -> Option<Edge> {
        let (left, right, 1) = as_scaled(self.terms, Edge::node)? else { return None };
        let limits = self.limits().map(|limit| limit.map(i128::from));
        Edge::between(left, right, limits).next().filter(|_| self.relation != Relation::Equal)
    }
}

impl System {
    /// A constraint as text, such as `2*x - y <= 5`, `x <= y - 3` or `0 <= x`.
    pub(crate) fn spell(&self, constraint: Constraint) -> String {
        if let Some(edge) = constraint.as_edge() {
            return self.spell_edge(edge);
        }
        let mut text = String::from(if constraint.terms.is_empty() { "0" } else { "" });
        for &(variable, coefficient) in constraint.terms {
            text += match (text.is_empty(), coefficient < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            if coefficient.abs() != 1 {
                write!(text, "{}*", coefficient.abs()).expect("a string takes any text");
            }
            text += &self.names()[variable];
        }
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
        self.constraints().flat_map(|it| it.terms).for_each(|term| is_mentioned[term.0] = true);
        let unmentioned = self.names().iter().zip(is_mentioned).filter(|(_, it)| !it);
        let idle = unmentioned.map(|(name, _)| format!("{name} <= {name}"));
        let mut separator = "";
        lines
            .chain(idle)
            .try_for_each(|line| write!(f, "{}{line}", std::mem::replace(&mut separator, "\n")))
    }
}
