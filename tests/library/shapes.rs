//! Small random systems of sums, with their solutions by brute force. Some have the structure that
//! the sweep and the generating functions look for.

use crate::boards::Dice;

type Terms = Vec<(usize, i128)>;

fn between(dice: &mut Dice, low: i128, high: i128) -> i128 {
    low + dice.below((high - low + 1) as usize) as i128
}

/// The lines of a system, and what they were written from: a box, and rules.
pub struct Case {
    pub lines: Vec<String>,
    pub ranges: Vec<(i128, i128)>,
    rules: Vec<Rule>,
}

/// Terms, a sign and a constant.
type Rule = (Vec<(usize, i128)>, &'static str, i128);

impl Case {
    pub fn random(dice: &mut Dice) -> Self {
        const HUGE: i128 = 10i128.pow(17);
        let (variables, width) = [(6, 3), (6, 3), (3, 24), (2, 150)][dice.below(4)];
        let weights = [&[1][..], &[1, -1], &[1, -1, 2, -3, 5], &[HUGE, 1 - HUGE, 3]][dice.below(4)];
        let has_huge_weights = weights.contains(&HUGE);
        let (width, reach) = if has_huge_weights { (3, 1) } else { (width, 3) };
        let centre = if !has_huge_weights && dice.below(4) == 0 { HUGE / 10 } else { 0 };
        let range = |_| {
            let low = centre + between(dice, -reach, 0);
            (low, low + between(dice, width / 2 - 1, width))
        };
        let ranges: Vec<_> = (0..variables).map(range).collect();
        let near: Vec<_> = ranges.iter().map(|&(low, high)| between(dice, low, high)).collect();
        let most_terms = [2, 3, variables][dice.below(3)];
        let mut rules = Vec::new();
        for _ in 0..=dice.below(4) {
            let term = |_| (dice.below(variables), weights[dice.below(weights.len())]);
            let terms: Vec<_> =
                (0..most_terms.min(if has_huge_weights { 3 } else { 6 })).map(term).collect();
            let total: i128 = terms.iter().map(|&(at, weight)| weight * near[at]).sum();
            let (sign, miss) = (["=", "<=", ">="][dice.below(3)], i128::from(dice.below(4) == 0));

            rules.push((terms, sign, total + miss));
        }
        Self::of(ranges, rules)
    }

    fn of(ranges: Vec<(i128, i128)>, rules: Vec<Rule>) -> Self {
        let bounds =
            ranges.iter().enumerate().map(|(at, (low, high))| format!("{low} <= x{at} <= {high}"));
        let line = |(terms, sign, constant): &Rule| {
            let sum: String =
                terms.iter().map(|(at, weight)| format!("{weight:+}*x{at} ")).collect();
            format!("0 {sum}{sign} {constant}")
        };
        Self { lines: bounds.chain(rules.iter().map(line)).collect(), ranges, rules }
    }

    /// The points of the box that meet the rules. Nothing of this has passed through the reader.
    pub fn solutions(&self) -> Vec<Vec<i128>> {
        let mut points = vec![vec![]];
        for &(low, high) in &self.ranges {
            let longer = |point: Vec<_>| (low..=high).map(move |it| [&point[..], &[it]].concat());
            points = points.into_iter().flat_map(longer).collect();
        }
        let meets = |point: &[i128], (terms, sign, constant): &Rule| {
            let total: i128 = terms.iter().map(|&(at, weight)| weight * point[at]).sum();
            (total < *constant && *sign == "<=")
                || total == *constant
                || (total > *constant && *sign == ">=")
        };
        points.retain(|point| self.rules.iter().all(|rule| meets(point, rule)));
        points
    }
}

pub fn any(dice: &mut Dice) -> Case {
    [table, graph, subsets, star, chain, one_sum, ordered][dice.below(7)](dice)
}

/// With limits near some point, which are often the same for all rows.
fn limited(dice: &mut Dice, ranges: Vec<(i128, i128)>, rows: Vec<Terms>) -> Case {
    let point = Vec::from_iter(ranges.iter().map(|&(low, high)| between(dice, low, high)));
    let (style, is_even, mut rules) = (dice.below(5), dice.below(3) == 0, Vec::<Rule>::new());
    for terms in rows {
        let own = terms.iter().map(|&(at, weight)| weight * point[at]).sum();
        let total = rules.first().filter(|_| is_even).map_or(own, |first| first.2);
        let sign = ["=", "<=", ">=", "<=", ["=", "<=", ">="][dice.below(3)]][style];
        rules.push((terms.clone(), sign, total));
        rules.extend((style == 3).then_some((terms, ">=", total - 1)));
    }
    Case::of(ranges, rules)
}

fn table(dice: &mut Dice) -> Case {
    let (rows, columns, top) = [(3, 4, 1), (2, 6, 1), (3, 3, 2), (2, 3, 4)][dice.below(4)];
    let (weight, places) = ([1, 1, -1, 2][dice.below(4)], dice.shuffled(rows * columns));
    let across =
        (0..rows).map(|row| (0..columns).map(|it| (places[row * columns + it], 1)).collect());
    let down = (0..columns)
        .map(|column| (0..rows).map(|it| (places[it * columns + column], weight)).collect());
    limited(dice, vec![(0, top); rows * columns], across.chain(down).collect())
}

/// Each variable is an edge, in the rows of both its ends.
fn graph(dice: &mut Dice) -> Case {
    let (nodes, top) = [(5, 1), (4, 3)][dice.below(2)];
    let edges = Vec::from_iter((0..nodes).flat_map(|one| (0..one).map(move |other| [one, other])));
    let row =
        |node| (0..edges.len()).filter(|&at| edges[at].contains(&node)).map(|at| (at, 1)).collect();
    limited(dice, vec![(0, top); edges.len()], (0..nodes).map(row).collect())
}

/// A row for each subset of one size, so that many rows have the same terms left.
fn subsets(dice: &mut Dice) -> Case {
    let (length, top) = [(6, 3), (4, 11)][dice.below(2)];
    let (size, weights) =
        (2 + dice.below(length - 2), Vec::from_iter((0..length).map(|_| weight(dice))));
    let masks = (0..1u32 << length).filter(|mask| mask.count_ones() as usize == size);
    let row = |mask: u32| {
        (0..length).filter(|at| mask >> at & 1 == 1).map(|at| (at, weights[at])).collect()
    };
    limited(dice, vec![(0, top); length], masks.map(row).collect())
}

fn weight(dice: &mut Dice) -> i128 {
    [1, 1, 2, 3, -1, -2][dice.below(6)]
}

fn star(dice: &mut Dice) -> Case {
    let (centres, is_regular) = (1 + dice.below(2), dice.below(2) == 0);
    let mut row = |leaf| {
        let times = if is_regular { 1 } else { weight(dice) };
        let own = (leaf, if is_regular { 2 } else { weight(dice) });
        (0..centres).map(|at| (at, times * (at as i128 + 1))).chain([own]).collect()
    };
    let rows = (centres..6).map(&mut row).collect();
    limited(dice, vec![(-1, 3); 6], rows)
}

/// Wide enough for running sums, and sometimes a ring.
fn chain(dice: &mut Dice) -> Case {
    let (length, top, width) = [(4, 11, 2), (4, 11, 3), (3, 25, 2), (8, 2, 3)][dice.below(4)];
    let rows = if dice.below(3) == 0 { length } else { length + 1 - width };
    let rows = (0..rows)
        .map(|first| (first..first + width).map(|at| (at % length, weight(dice))).collect())
        .collect();
    limited(dice, vec![(0, top); length], rows)
}

fn one_sum(dice: &mut Dice) -> Case {
    let largest = [1, 4, 30, 1_000_000_000_000][dice.below(4)];
    let ranges = Vec::from_iter((0..5).map(|_| (-1, between(dice, 0, 6))));
    let terms = (0..5).map(|at| (at, between(dice, 1, largest) * weight(dice).signum())).collect();
    limited(dice, ranges, vec![terms])
}

/// Partitions, in one run or two.
fn ordered(dice: &mut Dice) -> Case {
    let (largest, gap, cut) = ([1, 1, 3][dice.below(3)], between(dice, 0, 1), 1 + dice.below(6));
    let (sign, way) = (["=", "<=", ">="][dice.below(3)], [1, 1, -1][dice.below(3)]);
    let pairs = [(0, 1), (1, 2), (2, 3), (0, 2), (1, 3), (0, 3)]
        .into_iter()
        .take([3, 3, 4, 6][dice.below(4)]);
    let links = pairs
        .filter(|it| it.1 != cut)
        .map(|(low, high)| (vec![(high, way), (low, -way)], ">=", gap));
    let sum =
        ((0..4).map(|at| (at, between(dice, 1, largest))).collect(), sign, between(dice, 5, 22));
    Case::of(vec![(0, 11); 4], links.chain([sum]).collect())
}
