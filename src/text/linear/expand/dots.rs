//! Fills in what dots leave out. Coefficients and subscripts go on in equal steps.

use std::ops::Range;

use super::Expander;
use crate::base::name::{self, Member};
use crate::linear::{Expression, MAX_VARIABLES, SystemError};
use crate::text::ReadError;
use crate::text::linear::syntax::{Kind, Node};

/// A coefficient times some names with subscripts.
#[derive(Default)]
struct Item {
    coefficient: Expression,
    names: Vec<String>,
    /// Whether the subscripts were worked out, so that their order depends on a size.
    is_computed: bool,
    divisors: Vec<(i64, i64)>,
    /// Whether a constant that is no number has been among its factors, and whether a number has.
    has_factor: [bool; 2],
}

impl Item {
    fn members(&self) -> impl Iterator<Item = Member<'_>> {
        self.names.iter().map(|name| Member::of(name).expect("it has subscripts"))
    }

    /// The names with these subscripts.
    fn respelled(&self, mut numbers: &[i64]) -> Option<Vec<String>> {
        let name =
            |member: Member| Some(member.respelled(numbers.split_off(..member.subscripts.len())?));
        self.members().map(name).collect()
    }
}

/// The step from the first of some items to the next, and how many lead to the last. The error ends a
/// sentence about the dots.
fn progression(items: &[Vec<i64>], may_fall: bool) -> Result<(Vec<i64>, i64), &'static str> {
    let (first, last) = (&items[0], &items[items.len() - 1]);
    let less = |a: &[i64], b: &[i64]| Vec::from_iter(a.iter().zip(b).map(|(a, b)| a - b));
    let whole = less(last, first);
    let step = match &items[1..] {
        [second, _, ..] => less(second, first),
        _ if whole.iter().any(|&it| it < 0) && !may_fall => {
            return Err("end before they start; if they are to fall, write the second item too");
        }
        _ => whole.iter().map(|it| it.signum()).collect(),
    };
    let reaches = |item: &[i64], steps: i64| {
        less(item, first).iter().zip(&step).all(|(&way, step)| step.checked_mul(steps) == Some(way))
    };
    let steps = whole.iter().zip(&step).find(|it| *it.1 != 0).map_or(0, |(way, step)| way / step);
    let mut written = items[..items.len() - 1].iter().zip(0..);
    match written.all(|(item, steps)| reaches(item, steps))
        && step.iter().any(|&it| it != 0) == (items.len() > 2 || steps > 0)
    {
        false => Err("have no one clear step, as the items before them do not go on evenly"),
        true if steps < 0 || !reaches(last, steps) => {
            Err("never reach their last item by their step")
        }
        true => Ok((step, steps + 1)),
    }
}

impl<'a> Expander<'a, '_, '_> {
    pub(super) fn dots(
        &mut self,
        nodes: &[Node<'a>],
        span: &Range<usize>,
        take: &mut dyn FnMut(Expression),
    ) -> Result<(), ReadError> {
        let line = self.line;
        let refuse = |cause: &str| line.error(span.clone(), format!("these dots {cause}"));
        let mut items = Vec::new();
        for node in nodes {
            let mut item = Item { coefficient: Expression::of_constant(1), ..Item::default() };
            self.gather(node, &mut item)?;
            items.push(item);
        }
        let coefficients =
            Expression::cleared(items.iter().map(|it| it.coefficient.clone()).collect());
        let (coefficients, denominator) = coefficients.ok_or_else(|| self.too_large(span))?;
        let (first, mut numbers) = (&items[0], Vec::new());
        for (item, coefficient) in items.iter().zip(&coefficients) {
            let subscripts = item
                .members()
                .flat_map(|it| it.subscripts)
                .map(|it| Expression::of_constant(it.into()));
            let own = [coefficient.clone()]
                .into_iter()
                .chain(subscripts)
                .map(|it| Ok(self.fraction(&it, span)?.0));
            let own: Vec<_> = own.collect::<Result<_, ReadError>>()?;
            if first.respelled(&own[1..]).as_ref() != Some(&item.names) {
                return Err(refuse("stand between different names"));
            }
            if item.divisors != first.divisors {
                return Err(refuse("have no one clear step, as the divisors differ"));
            }
            numbers.push(own);
        }
        // With one item before them, whole numbers go on by 1, and so does one subscript of each name.
        let moves_once = |(one, other): (Member, Member)| {
            one.subscripts.iter().zip(&other.subscripts).filter(|(a, b)| a != b).count() <= 1
        };
        let is_clear = match first.names.is_empty() {
            true => denominator == 1,
            false => {
                numbers[0][0] == numbers[1][0]
                    && first.members().zip(items[1].members()).all(moves_once)
            }
        };
        if items.len() == 2 && !is_clear {
            return Err(refuse("have no one clear step; write the second item too"));
        }
        let (step, count) =
            progression(&numbers, !items.iter().any(|it| it.is_computed)).map_err(refuse)?;
        if count > MAX_VARIABLES as i64 {
            return Err(refuse(&format!(
                "stand for too many items, as {}",
                SystemError::TooManyVariables
            )));
        }
        self.spend_items(count as usize, span)?;
        for steps in 0..count {
            let own = Vec::from_iter(
                numbers[0].iter().zip(&step).map(|(start, step)| start + steps * step),
            );
            let mut product = Expression::of_constant(own[0].into()).over(denominator.into());
            for name in first.respelled(&own[1..]).expect("they are as many") {
                let factor = self.meaning(&name, span)?;
                let Some(mut rest) = product else { break };
                let ratio = self.take_factor(&mut rest, factor, span)?;
                product = rest.times_ratio(ratio);
            }
            take(product.ok_or_else(|| self.too_large(span))?);
        }
        Ok(())
    }

    /// Takes in the factors of an item.
    fn gather(&mut self, node: &Node<'a>, item: &mut Item) -> Result<(), ReadError> {
        let (above, below) = match &node.kind {
            Kind::Product(factors) => {
                return factors.iter().try_for_each(|it| self.gather(it, item));
            }
            Kind::Spaced(inner) => return self.gather(inner, item),
            Kind::Negated(inner) => self.gather(inner, item).map(|()| (-1, 1))?,
            Kind::Divisor(inner) => match self.factor(inner)? {
                (0, _) => return Err(self.line.error(node.span.clone(), "this divides by 0")),
                (above, below) => {
                    item.divisors.push((above, below));
                    (below, above)
                }
            },
            kind => {
                let mut written = String::new();
                if node.is_name() {
                    self.spell(node, &mut written)?;
                }
                let numbered =
                    self.scope.numbered(&written).filter(|it| !it.has_parameter).map(|it| it.name);
                let name = name::key(numbered.as_ref().unwrap_or(&written)).into_owned();
                let is_plain = matches!(kind, Kind::Number(..))
                    || written.as_bytes() == &self.line.text[node.span.clone()];
                item.is_computed |= numbered.is_some() || !is_plain;
                if Member::of(&name).is_some() {
                    item.names.push(name);
                    return Ok(());
                }
                item.is_computed |= node.is_name();
                let is_second = std::mem::replace(
                    &mut item.has_factor[usize::from(matches!(kind, Kind::Number(..)))],
                    true,
                );
                if is_second
                    || self.line.text[node.span.clone()].iter().any(|it| b"^*".contains(it))
                {
                    let message = "powers and products do not go on by equal steps; write these items with `for`";
                    return Err(self.line.error(node.span.clone(), message));
                }
                self.factor(node)?
            }
        };
        let coefficient = item.coefficient.clone().times_ratio((above.into(), below.into()));
        item.coefficient = coefficient.ok_or_else(|| self.too_large(&node.span))?;
        Ok(())
    }

    /// Data has no steps, so it may stand only as a factor of its own.
    fn factor(&mut self, node: &Node<'a>) -> Result<(i64, i64), ReadError> {
        const WHAT: &str = "a number, or a multiple of a name with subscripts such as x1 or x[n], beside \
                            dots; write other items with `for`";
        let text = String::from_utf8_lossy(&self.line.text[node.span.clone()]);
        let has_data =
            self.scope.givens.lists.keys().any(|list| name::occurrences(list, &text) > 0);
        let value =
            self.constant(node).ok().filter(|_| !has_data || matches!(node.kind, Kind::Length(_)));
        value.ok_or_else(|| self.line.expected(node.span.clone(), WHAT))
    }
}
