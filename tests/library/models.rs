//! Random models in the whole language, which are judged by evaluating them as they were drawn.

use crate::boards::Dice;

/// Every value is held in twelfths, which all drawn fractions are.
pub const UNIT: i128 = 12;

pub enum Formula {
    Constant(i64),
    Variable(usize),
    Sum(Vec<(i64, Formula)>),
    Over(Box<Formula>, i64),
    Abs(Box<Formula>),
    Extreme(bool, Vec<Formula>),
    Remainder(Box<Formula>, i64),
}

impl Formula {
    pub fn random(dice: &mut Dice, variables: usize, depth: usize) -> Self {
        match (Self::whole(dice, variables, depth), dice.below(6)) {
            (whole, 0) => Self::Over(whole.into(), dice.between(2, 4)),
            (whole, 1) => {
                let part = Self::Over(Self::whole(dice, variables, 0).into(), dice.between(2, 4));
                Self::Extreme(dice.below(2) == 0, vec![whole, part])
            }
            (whole, _) => whole,
        }
    }

    fn whole(dice: &mut Dice, variables: usize, depth: usize) -> Self {
        let inner = |dice: &mut Dice| Self::whole(dice, variables, depth - 1);
        match dice.below(if depth == 0 { 3 } else { 10 }) {
            0 if dice.below(2) == 0 => Self::Constant(dice.between(-3, 5)),
            0..=2 => Self::Variable(dice.below(variables)),
            3 | 4 => Self::Sum(vec![(1, inner(dice)), (-1, inner(dice))]),
            5 => Self::Sum((0..3).map(|_| (dice.between(-3, 3), inner(dice))).collect()),
            6 => Self::Abs(Self::Sum(vec![(1, inner(dice)), (-1, inner(dice))]).into()),
            7 | 8 => Self::Extreme(
                dice.below(2) == 0,
                (0..dice.between(2, 4)).map(|_| inner(dice)).collect(),
            ),
            _ => Self::Remainder(inner(dice).into(), dice.between(1, 4)),
        }
    }

    pub fn at(&self, point: &[i128]) -> i128 {
        match self {
            Self::Constant(value) => i128::from(*value) * UNIT,
            Self::Variable(index) => point[*index] * UNIT,
            Self::Sum(terms) => {
                terms.iter().map(|(weight, it)| i128::from(*weight) * it.at(point)).sum()
            }
            Self::Over(inner, divisor) => inner.at(point) / i128::from(*divisor),
            Self::Abs(inner) => inner.at(point).abs(),
            Self::Extreme(true, all) => all.iter().map(|it| it.at(point)).max().unwrap(),
            Self::Extreme(false, all) => all.iter().map(|it| it.at(point)).min().unwrap(),
            Self::Remainder(inner, modulus) => {
                inner.at(point).rem_euclid(i128::from(*modulus) * UNIT)
            }
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Constant(value) => format!("({value})"),
            Self::Variable(index) => format!("x[{}]", index + 1),
            Self::Sum(terms) => {
                let term = |(weight, it): &(i64, Self)| match weight {
                    1 => format!("+ {}", it.text()),
                    -1 => format!("- {}", it.text()),
                    _ => format!("+ {weight}*({})", it.text()),
                };
                format!("(0 {})", Vec::from_iter(terms.iter().map(term)).join(" "))
            }
            Self::Over(inner, 4) => format!("0.25*({})", inner.text()),
            Self::Over(inner, divisor) => format!("({})/{divisor}", inner.text()),
            Self::Abs(inner) => format!("| {} |", inner.text()),
            Self::Extreme(is_max, all) => {
                format!("{}({})", if *is_max { "max" } else { "min" }, listed(all))
            }
            Self::Remainder(inner, modulus) => format!("({}) % {modulus}", inner.text()),
        }
    }
}

fn listed(all: &[Formula]) -> String {
    Vec::from_iter(all.iter().map(Formula::text)).join(", ")
}

type Holds = fn(&i128, &i128) -> bool;
type Test = Box<dyn Fn(&[i128]) -> bool>;

/// A line, and whether a point meets it.
fn rule(dice: &mut Dice, variables: usize) -> (String, Test) {
    let formula = |dice: &mut Dice, depth| Formula::random(dice, variables, depth);
    let [a, b] = [dice.between(0, 2), dice.between(0, 3)].map(i128::from);
    let pairs = move || (0..variables).flat_map(move |i| (0..i).map(move |j| (j, i)));
    match dice.below(11) {
        5 => {
            let (last, (function, sign)) =
                (variables - 1, [("max", 1), ("min", -1)][dice.below(2)]);
            let (comparison, holds): (_, Holds) =
                [(">=", i128::ge as Holds), ("<", i128::lt), ("!=", i128::ne)][dice.below(3)];
            let text = format!(
                "{function}(x[1] - x[{variables}] - {a}, x[{variables}] - x[1] - {b}) {comparison} {}",
                a - 2
            );
            let both = move |x: &[i128]| {
                (sign * (x[0] - x[last] - a)).max(sign * (x[last] - x[0] - b)) * sign
            };
            (text, Box::new(move |x| holds(&both(x), &(a - 2))))
        }
        0 => {
            let all = Vec::from_iter(
                (0..dice.between(2, 5)).map(|index| formula(dice, usize::from(index == 0))),
            );
            let text = format!("alldifferent({})", listed(&all));
            (
                text,
                Box::new(move |x| {
                    (0..all.len()).all(|i| (0..i).all(|j| all[i].at(x) != all[j].at(x)))
                }),
            )
        }
        1 => (
            format!("alldifferent(x[i] + {a}*i for i in 1..{variables})"),
            Box::new(move |x| pairs().all(|(i, j)| x[i] + a * i as i128 != x[j] + a * j as i128)),
        ),
        2 => (
            format!(
                "|x[i] - x[j]| != {a}*(j - i) for i, j in 1..{variables} if i < j and j - i <= {b}"
            ),
            Box::new(move |x| {
                pairs()
                    .all(|(i, j)| (j - i) as i128 > b || (x[i] - x[j]).abs() != a * (j - i) as i128)
            }),
        ),
        3 => (
            format!("|x[i] - x[i+1]| >= {a} for i in 1..{variables}-1"),
            Box::new(move |x| x.windows(2).all(|pair| (pair[0] - pair[1]).abs() >= a)),
        ),
        4 => {
            let (one, values) = (
                formula(dice, 1),
                Vec::from_iter((0..dice.between(1, 5)).map(|_| dice.between(-3, 5))),
            );
            let text =
                format!("{} in {{{}}}", one.text(), format!("{values:?}").trim_matches(['[', ']']));
            (
                text,
                Box::new(move |x| {
                    values.iter().any(|&value| one.at(x) == i128::from(value) * UNIT)
                }),
            )
        }
        _ => {
            let (left, right) = (formula(dice, 2), formula(dice, 1));
            let signs: [(_, Holds); 7] = [
                ("<", i128::lt),
                ("<=", i128::le),
                ("=", i128::eq),
                (">=", i128::ge),
                (">", i128::gt),
                ("!=", i128::ne),
                ("≠", i128::ne),
            ];
            let (sign, holds) = signs[dice.below(signs.len())];
            (
                format!("{} {sign} {}", left.text(), right.text()),
                Box::new(move |x| holds(&left.at(x), &right.at(x))),
            )
        }
    }
}

pub struct Model {
    pub ranges: Vec<[i128; 2]>,
    pub rules: Vec<(String, Test)>,
}

impl Model {
    pub fn random(dice: &mut Dice) -> Self {
        let (variables, widest) = [(1, 9), (2, 60), (3, 7), (4, 4), (5, 4)][dice.below(5)];
        let range = |_| {
            let low = dice.between(-3, 1);
            [low, low + dice.between(widest / 3, widest)].map(i128::from)
        };
        let ranges = (0..variables).map(range).collect();
        Self { ranges, rules: (0..dice.between(1, 3)).map(|_| rule(dice, variables)).collect() }
    }

    /// The first line has the ranges, and each rule has one of its own.
    pub fn text(&self) -> String {
        let ranges = self
            .ranges
            .iter()
            .zip(1..)
            .map(|([low, high], index)| format!("x[{index}] in {low}..{high}"));
        let lines = [Vec::from_iter(ranges).join("; ")]
            .into_iter()
            .chain(self.rules.iter().map(|it| it.0.clone()));
        Vec::from_iter(lines).join("\n")
    }

    /// In rising order.
    pub fn points(&self) -> Vec<Vec<i128>> {
        self.ranges.iter().fold(vec![Vec::new()], |points, &[low, high]| {
            points
                .iter()
                .flat_map(|it| (low..=high).map(move |value| [&it[..], &[value]].concat()))
                .collect()
        })
    }

    pub fn solutions(&self) -> Vec<Vec<i128>> {
        self.points()
            .into_iter()
            .filter(|point| self.rules.iter().all(|rule| rule.1(point)))
            .collect()
    }
}

/// A value in twelfths, as a fraction prints.
pub fn fraction(value: i128) -> String {
    match (1..=UNIT).find(|below| value * below % UNIT == 0).unwrap() {
        1 => (value / UNIT).to_string(),
        below => format!("{}/{below}", value * below / UNIT),
    }
}
