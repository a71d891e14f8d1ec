//! The constraints of a statement: chains of comparisons, and the commas that list names or end a chain.

use std::collections::VecDeque;
use std::ops::Range;

use smallvec::SmallVec;

use super::constraints::{Location, NO_NAME};
use super::expand::{Domain, Expander};
use super::syntax::{self, Joint, Kind, Statement};
use crate::linear::{Comparison, Expression, MAX_VARIABLES};
use crate::text::error::shown;
use crate::text::{Note, ReadError};

/// One side of a comparison, worked out.
struct Operand {
    sum: Expression,
    is_name: bool,
    span: Range<usize>,
    joint: Joint,
    /// Whether it is one of a chain with dots, which a small size can leave alone.
    is_in_chain: bool,
}

/// A statement in one round of its loop.
struct Round<'r, 'a, 'b, 'c> {
    expander: &'r mut Expander<'a, 'b, 'c>,
    /// The operands that are still to be worked out. An equation can fix a name for the later ones.
    rest: &'r [syntax::Operand<'a>],
}

/// An operand, or a list of names that share their bounds.
type Group = SmallVec<[Operand; 1]>;

/// The part of a chain before a comparison.
struct Link {
    group: Group,
    comparison: Comparison,
    is_first: bool,
}

/// Reads the lines of one input. Each kind of note is given once.
#[derive(Default)]
pub struct ChainReader {
    /// The operands that have been read and not yet compared.
    ahead: VecDeque<Operand>,
    has_noted_shared: bool,
    has_noted_apart: bool,
}

impl ChainReader {
    /// Adds the constraints of a statement.
    pub fn add<'a>(
        &mut self,
        statement: &Statement<'a>,
        expander: &mut Expander<'a, '_, '_>,
    ) -> Result<(), ReadError> {
        let mut once = |expander: &mut Expander<'a, '_, '_>| {
            let round = &mut Round { expander, rest: &statement.operands };
            while let Some((node, _)) = round.rest.first() {
                let Kind::AllDifferent(items) = &node.kind else {
                    self.read_chains(round)?;
                    continue;
                };
                let (all, line) = (round.expander.all(items)?, round.expander.line);
                round
                    .expander
                    .scope
                    .all_different(all, &Location::Span(line, node.span.clone()))?;
                round.rest = &round.rest[1..];
            }
            Ok(())
        };
        match &statement.repeat {
            Some(repeat) => expander.repeat(repeat, &mut once),
            None => once(expander),
        }
    }

    /// Reads chains for as long as only commas join them.
    fn read_chains(&mut self, round: &mut Round) -> Result<(), ReadError> {
        let mut before: Option<Link> = None;

        loop {
            let size = self.group_size(round, before.as_ref())?;
            let group: Group = self.ahead.drain(..size).collect();
            let last = &group[size - 1];
            match (&before, last.joint) {
                (None, Joint::In) => match restrict(round, &group)? {
                    Joint::Comma => continue,
                    _ => return Ok(()),
                },
                (Some(link), Joint::In) => {
                    let message = "a domain stands apart from a comparison; write `;` between them";
                    return Err(round
                        .expander
                        .line
                        .error(link.group[0].span.start..last.span.end, message));
                }
                (Some(link), _) => self.compare(round, link, &group)?,
                (None, Joint::Compare(_)) => {}
                (None, _) if last.is_in_chain => {}
                (None, _) => {
                    let what =
                        "a constraint with <=, <, =, !=, >, >= or `in` (start a comment with #)";
                    return Err(round
                        .expander
                        .line
                        .expected(group[0].span.start..last.span.end, what));
                }
            }
            before = match last.joint {
                Joint::Compare(comparison) => {
                    Some(Link { group, comparison, is_first: before.is_none() })
                }
                Joint::Comma if round.expander.scope.is_set => {
                    let message = "to isl the comma after this makes a list; write `and` between \
                                   two constraints, or a chain for each item";
                    return Err(round.expander.line.error(last.span.clone(), message));
                }
                Joint::Comma => None,
                Joint::End | Joint::In => return Ok(()),
            };
        }
    }

    fn compare(&self, round: &mut Round, link: &Link, group: &Group) -> Result<(), ReadError> {
        let line = round.expander.line;
        for (left, right) in
            link.group.iter().flat_map(|left| group.iter().map(move |right| (left, right)))
        {
            let place = Location::Span(line, left.span.start..right.span.end);
            // Alone, `inf >= 2` is meant as a bound on a name.
            let is_alone = link.is_first && !matches!(right.joint, Joint::Compare(_));
            if [right.joint, Joint::Compare(link.comparison)]
                == [Joint::Compare(Comparison::Unequal); 2]
            {
                let cause = "goes on with `!=`, so all of these or only neighbours could differ; write \
                             alldifferent(…), or a constraint for each pair";
                return Err(place.refuse(cause));
            }
            let is_number = |it: &Operand| !it.is_name && it.sum.is_constant();
            let bounds = |one: &Operand, other| one.sum.is_infinite() && is_number(other);
            if is_alone && (bounds(left, right) || bounds(right, left)) {
                return Err(place.refuse(NO_NAME));
            }
            round.expander.scope.compare(&left.sum, link.comparison, &right.sum, &place)?;
            let is_overruled = (link.comparison, left.is_name) == (Comparison::Equal, true)
                && round
                    .expander
                    .scope
                    .is_constant(&String::from_utf8_lossy(&line.text[left.span.clone()]))
                && left.sum.as_whole().zip(right.sum.as_whole()).is_some_and(|(a, b)| a != b);
            if is_overruled && round.expander.scope.notes.is_empty() {
                let name = shown(&line.text[left.span.clone()]);
                let message =
                    format!("`{name}` is given another value, so this line leaves no solution");
                round.expander.scope.notes.push(Note::new(line.number, message));
            }
        }
        Ok(())
    }

    /// How many of the coming operands share their bounds.
    fn group_size(&mut self, round: &mut Round, before: Option<&Link>) -> Result<usize, ReadError> {
        let mut size = 1;
        while let &Operand { is_name: true, joint: Joint::Comma, .. } =
            self.operand(round, size - 1)?
            && self.operand(round, size)?.is_name
        {
            size += 1;
            if size > MAX_VARIABLES {
                let span = self.ahead[size - 1].span.clone();
                return Err(round
                    .expander
                    .line
                    .error(span, "a list holds at most a million names"));
            }
        }
        // Sums make no list, but people write `0 <= y - x, z - y <= 1` as if they did.
        let span = if size == 1 && self.ahead[0].joint == Joint::Comma { 2 } else { size };
        match before {
            Some(link) if span > 1 => match self.operand(round, span - 1)?.joint {
                Joint::Compare(after) => {
                    self.operand(round, span)?;
                    let shares = self.shares_both_bounds(round, link, span, after)?;
                    Ok(if shares { size } else { 1 })
                }
                _ => Ok(size),
            },
            _ => Ok(size),
        }
    }

    /// Decides whether `a <= p, q <= b` is one chain or two, with `size` operands in the middle.
    fn shares_both_bounds(
        &mut self,
        round: &mut Round,
        link: &Link,
        size: usize,
        after: Comparison,
    ) -> Result<bool, ReadError> {
        let (lower, upper) = (&link.group[0], &self.ahead[size]);
        let (first, last) = (&self.ahead[0], &self.ahead[size - 1]);
        let is_open = |Operand { sum, .. }: &Operand| {
            !sum.is_given() && !lower.sum.mentions(sum) && !upper.sum.mentions(sum)
        };
        let are_names = first.is_name && last.is_name;
        let could_share = rises(link.comparison).is_some()
            && rises(link.comparison) == rises(after)
            && is_open(first)
            && is_open(last)
            && first.sum.terms != last.sum.terms;
        let is_constant = round.expander.scope.is_given(&lower.sum) || lower.sum.is_infinite();
        let (line, span) = (round.expander.line, lower.span.start..upper.span.end);
        let (shares, has_noted, advice) = match size {
            3.. if !could_share => {
                let message =
                    "it is unclear which of these commas ends a constraint; write `and` there";
                return Err(line.error(span, message));
            }
            _ if !could_share => return Ok(false),
            _ if are_names && (size > 2 || round.expander.scope.is_set) => return Ok(true),
            _ if are_names && is_constant => (
                true,
                &mut self.has_noted_shared,
                "bounds on each name; to end a constraint at a comma, write `;`",
            ),
            _ => (
                false,
                &mut self.has_noted_apart,
                "two constraints; to bound both, write a chain for each",
            ),
        };
        if !std::mem::replace(has_noted, true) {
            let message = format!("read `{}` as {advice}", shown(&line.text[span]));
            round.expander.scope.notes.push(Note::new(line.number, message));
        }
        Ok(shares)
    }

    /// The operand so many places ahead. The one before it must not end the constraints.
    fn operand(&mut self, round: &mut Round, index: usize) -> Result<&Operand, ReadError> {
        while self.ahead.len() <= index {
            round.work_out(&mut self.ahead)?;
        }
        Ok(&self.ahead[index])
    }
}

impl Round<'_, '_, '_, '_> {
    /// Works out the next operand, which with dots is several.
    fn work_out(&mut self, ahead: &mut VecDeque<Operand>) -> Result<(), ReadError> {
        let (node, joint) =
            self.rest.split_off_first().expect("the last operand ends the constraints");
        let operand = |sum, joint| Operand {
            sum,
            is_name: node.is_name(),
            span: node.span.clone(),
            is_in_chain: matches!(node.kind, Kind::Dots(Joint::Compare(_), _)),
            joint,
        };
        if let Kind::Dots(between, _) = node.kind {
            let items = self.expander.all(std::slice::from_ref(node))?;
            ahead.extend(items.into_iter().map(|item| operand(item, between)));
            ahead.back_mut().expect("dots stand for an item").joint = *joint;
            return Ok(());
        }
        let (known, line) = (self.expander.scope.variables(), self.expander.line);
        let sum = self.expander.value(node)?;
        // Nobody writes a factor of 0 or 1 before a lone name: this is `1O`, `1h` or `0x1F`.
        let is_lone_multiple = matches!(&node.kind, Kind::Product(factors)
            if matches!(factors[0].kind, Kind::Number(0 | 1, 1))
                && line.text.get(factors[0].span.end).is_some_and(u8::is_ascii_alphabetic));
        if is_lone_multiple && self.expander.scope.variables() > known {
            return Err(
                line.expected(node.span.clone(), "a whole number in plain digits, without a unit")
            );
        }
        ahead.push_back(operand(sum, *joint));
        Ok(())
    }
}

/// Keeps each of a group within the domain that comes next, and gives what follows that.
fn restrict(Round { expander, rest }: &mut Round, group: &Group) -> Result<Joint, ReadError> {
    let (node, joint) = rest.split_off_first().expect("a domain follows `in`");
    let place = &Location::Span(expander.line, group[0].span.start..node.span.end);
    if !matches!(joint, Joint::Comma | Joint::End) {
        return Err(place.refuse("is a constraint of its own; write `;` after it"));
    }
    // Such ends may be infinite, or hold variables.
    if let Kind::Range(ends) = &node.kind {
        let (low, high) = (expander.value(&ends[0])?, expander.value(&ends[1])?);
        for Operand { sum, .. } in group {
            expander.scope.compare(&low, Comparison::AtMost, sum, place)?;
            expander.scope.compare(sum, Comparison::AtMost, &high, place)?;
        }
    } else if let Domain::Listed(mut values) | Domain::Rows(mut values) =
        expander.domain(node, 1)?
    {
        values.sort_unstable();
        values.dedup();
        group.iter().try_for_each(|it| expander.scope.among(&it.sum, &values, place))?;
    }
    Ok(*joint)
}

fn rises(comparison: Comparison) -> Option<bool> {
    match comparison {
        Comparison::Below | Comparison::AtMost => Some(true),
        Comparison::Equal | Comparison::Unequal => None,
        Comparison::AtLeast | Comparison::Above => Some(false),
    }
}
