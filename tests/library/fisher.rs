//! Fisher's test against exact arithmetic.

use std::collections::BTreeMap;

use dashu_int::UBig;
use sumgrid::fisher::Counts;
use sumgrid::report::{self, Outcome, Report};
use sumgrid::{Budget, Grid, Stopped};

use crate::boards::Dice;

type Rows = Vec<Vec<u64>>;

pub fn counts<R: AsRef<[u64]>>(rows: &[R]) -> Counts {
    Counts::new(Grid::from_rows(rows.iter().map(|row| row.as_ref().to_vec())).unwrap()).unwrap()
}

fn p<R: AsRef<[u64]>>(rows: &[R]) -> String {
    counts(rows).fisher(&Budget::default()).unwrap().to_string()
}

/// Cells below `end`, with up to `extra` more along a diagonal.
fn drawn(dice: &mut Dice, height: usize, width: usize, end: usize, extra: usize) -> Rows {
    let mut cell = |is_diagonal| dice.below(if is_diagonal { end + extra } else { end }) as u64;
    (0..height).map(|row| (0..width).map(|col| cell(col % height == row)).collect()).collect()
}

fn transposed(rows: &Rows) -> Rows {
    (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect()
}

fn totals(rows: &Rows) -> Vec<u64> {
    rows.iter().map(|row| row.iter().sum()).collect()
}

fn binomial(n: u64, k: u64) -> UBig {
    (0..k.min(n - k)).fold(UBig::ONE, |ways, at| ways * (n - at) / (at + 1))
}

/// The ways to deal a line's items into its cells. A table's probability is in proportion to the
/// product of these.
fn multinomial(line: &[u64]) -> UBig {
    (0..line.len()).map(|at| binomial(line[..=at].iter().sum(), line[at])).product()
}

/// Every line with this total and no cell above its cap.
fn lines(total: u64, caps: &[u64]) -> Rows {
    let Some((&cap, rest)) = caps.split_first() else { return vec![vec![]] };
    let starting = |x| lines(total - x, rest).into_iter().map(move |it| [vec![x], it].concat());
    (total.saturating_sub(rest.iter().sum())..=total.min(cap)).flat_map(starting).collect()
}

fn less(left: &[u64], line: &[u64]) -> Vec<u64> {
    left.iter().zip(line).map(|(left, x)| left - x).collect()
}

/// The weight of each table with these totals.
fn listed(rows: &[u64], left: &[u64]) -> Vec<UBig> {
    let Some((&total, rest)) = rows.split_first() else { return vec![UBig::ONE] };
    let starting = |line: Vec<u64>| {
        let own = multinomial(&line);
        listed(rest, &less(left, &line)).into_iter().map(move |weight| weight * &own)
    };
    lines(total, left).into_iter().flat_map(starting).collect()
}

/// The number of tables of each weight, by a network with no bounds.
fn merged(rows: &[u64], columns: &[u64]) -> BTreeMap<UBig, UBig> {
    let mut layer = BTreeMap::from([(columns.to_vec(), BTreeMap::from([(UBig::ONE, UBig::ONE)]))]);
    for &total in rows {
        for (left, paths) in std::mem::take(&mut layer) {
            for line in lines(total, &left) {
                let (own, mut node) = (multinomial(&line), less(&left, &line));
                node.sort_unstable();
                let longer = layer.entry(node).or_default();
                for (weight, tables) in &paths {
                    *longer.entry(weight * &own).or_default() += tables;
                }
            }
        }
    }
    layer.pop_first().unwrap().1
}

/// The printed p is this fraction, rounded to 10 digits. Where that is a toss-up, either will do.
fn assert_p(rows: &Rows, tail: UBig, whole: UBig) {
    let printed = p(rows);
    let (digits, power) = printed.split_once('e').unwrap_or((&printed, "0"));
    let places = digits.len() - 2 + power.parse::<isize>().unwrap().unsigned_abs();
    let digits: u64 = digits.replace('.', "").parse().unwrap();
    assert_eq!(digits.ilog10(), 9, "{printed}");
    let hundredths = u64::try_from(tail * UBig::from(10u8).pow(places + 2) / whole).unwrap();
    assert!(hundredths.abs_diff(100 * digits) <= 52, "{rows:?}: {printed}, not {hundredths}");
}

fn assert_tail(rows: &Rows, tables: impl IntoIterator<Item = (UBig, UBig)>) {
    let observed: UBig = rows.iter().map(|row| multinomial(row)).product();
    let counted = tables.into_iter().filter(|(weight, _)| *weight <= observed);
    let tail = counted.map(|(weight, tables)| weight * tables).sum();
    assert_p(rows, tail, multinomial(&totals(&transposed(rows))));
}

#[test]
fn small_tables_match_a_listing() {
    let mut dice = Dice::new(1);
    let shapes =
        [(2, 2, 9), (2, 3, 9), (2, 4, 6), (2, 5, 4), (3, 3, 5), (2, 7, 3), (3, 4, 3), (4, 4, 2)];
    for (round, (height, width, end)) in shapes.repeat(40).into_iter().enumerate() {
        let rows = drawn(&mut dice, height, width, end, round % 3);
        let weights = listed(&totals(&rows), &totals(&transposed(&rows)));
        assert_tail(&rows, weights.into_iter().map(|weight| (weight, UBig::ONE)));
    }
}

#[test]
fn middling_tables_match_a_plain_network() {
    let mut dice = Dice::new(2);
    let shapes = [
        (3, 2, 60),
        (5, 2, 12),
        (3, 3, 12),
        (7, 2, 8),
        (14, 2, 4),
        (6, 3, 4),
        (4, 4, 4),
        (5, 5, 2),
    ];
    for (round, (height, width, end)) in shapes.repeat(3).into_iter().enumerate() {
        let rows = transposed(&drawn(&mut dice, width, height, end, round % 3 * end / 2));
        assert_tail(&rows, merged(&totals(&rows), &totals(&transposed(&rows))));
    }
}

#[test]
fn nearly_diagonal_tables_match_a_plain_network() {
    let mut dice = Dice::new(8);
    for (height, width, extra) in
        [(2, 4, 30), (3, 3, 20), (2, 6, 12), (3, 4, 9), (4, 4, 7)].repeat(8)
    {
        let rows = transposed(&drawn(&mut dice, height, width, 2, extra));
        assert_tail(&rows, merged(&totals(&rows), &totals(&transposed(&rows))));
    }
}

#[test]
fn extreme_tables_match_a_plain_network() {
    let pairs =
        (0..60).map(|row| if row < 45 { vec![row % 2 * 2, 2 - row % 2 * 2] } else { vec![1, 1] });
    let tables: [Rows; 3] = [
        vec![vec![700, 2], vec![1, 9], vec![3, 800]],
        vec![vec![600, 1], vec![2, 3], vec![0, 4], vec![3, 1], vec![2, 2], vec![4, 700]],
        pairs.collect(),
    ];
    for rows in &tables {
        assert_tail(rows, merged(&totals(rows), &totals(&transposed(rows))));
    }
}

/// Lists all rows but the last, which may be huge. A table's weight is the number of ways to choose
/// their items from the columns.
fn assert_lopsided(rows: &Rows) {
    let choices = |left: &[u64], line: &[u64]| -> UBig {
        left.iter().zip(line).map(|(&left, &x)| binomial(left, x)).product()
    };
    let mut left = totals(&transposed(rows));
    let (mut observed, mut tables) = (UBig::ONE, vec![(UBig::ONE, left.clone())]);
    for row in &rows[..rows.len() - 1] {
        (observed, left) = (observed * choices(&left, row), less(&left, row));
        for (weight, left) in std::mem::take(&mut tables) {
            let longer = |line: Vec<u64>| (&weight * choices(&left, &line), less(&left, &line));
            tables.extend(lines(row.iter().sum(), &left).into_iter().map(longer));
        }
    }
    let weights = || tables.iter().map(|(weight, _)| weight);
    assert_p(rows, weights().filter(|&it| *it <= observed).sum(), weights().sum());
}

#[test]
fn lopsided_tables_match_a_listing() {
    let huge = 400_000_000_000;
    assert_lopsided(&vec![vec![3, 1, 0], vec![2, 6, 1], vec![5000, huge, huge + 7]]);
    assert_lopsided(&vec![vec![4, 0, 1], vec![0, 3, 1], vec![2, 2, 0], vec![900, 70_000, huge]]);
    assert_lopsided(&vec![vec![9, 3, 8, 5, 4], vec![0, 2, 1, 0, huge]]);
    let mut dice = Dice::new(7);
    for (height, width) in [(1, 3), (1, 4), (1, 6), (2, 3), (2, 4)].repeat(6) {
        let mut rows = drawn(&mut dice, height, width, 3, 2);
        let size = 10u64.pow(dice.between(2, 9) as u32);
        rows.push(
            (0..width).map(|_| size * dice.between(1, 2) as u64 + dice.below(3) as u64).collect(),
        );
        assert_lopsided(&rows);
    }
}

/// Each weight follows from the one before, in whole numbers.
fn assert_two_by_two([a, b, c, d]: [u64; 4]) {
    let (top, bottom, left) = (a + b, c + d, a + c);
    let weight = |x| binomial(top, x) * binomial(bottom, left - x);
    let (observed, least) = (weight(a), left.saturating_sub(bottom));
    let (mut own, mut tail) = (weight(least), UBig::ZERO);
    for x in least..=top.min(left) {
        if own <= observed {
            tail += &own;
        }
        own = own * (top - x) * (left - x) / (x + 1) / (bottom + x + 1 - left);
    }
    assert_p(&vec![vec![a, b], vec![c, d]], tail, binomial(top + bottom, left));
}

#[test]
fn two_by_two_tables_match_the_formula() {
    let mut dice = Dice::new(3);
    for end in [30, 300, 3000].repeat(8) {
        assert_two_by_two([0; 4].map(|_| dice.below(end) as u64));
    }
    assert_two_by_two([5000, 3, 7, 4000]);
    assert_two_by_two([5050, 4950, 4950, 5050]);
    assert_two_by_two([300, 2_000_000, 900, 900_000_000_000]);
    assert_two_by_two([410, 300_000_000_000, 560, 500_000_000_000]);
    assert_eq!(p(&[[1000, 0], [0, 1000]]), "9.764902040e-601");
}

/// Each of these has another table that ties with it, or differs by a factor of (n² − 1) / n².
#[test]
fn near_ties_are_told_from_ties() {
    for n in [1000, 9000, 1_000_000, 10_000_000_000] {
        assert_eq!(p(&[[n - 1, n], [n, n - 1]]), "1.000000000");
        assert_eq!(p(&[[n - 1, n - 1], [n + 1, n - 1]]), "1.000000000");
        assert_ne!(p(&[[n - 2, n], [n, n]]), "1.000000000");
        assert_lopsided(&vec![vec![1, 1, 0, 0], vec![n - 2, n, n, n]]);
        assert_lopsided(&vec![vec![1, 1, 0, 0, 0], vec![n - 2, n, n, n, 5]]);
        assert_lopsided(&vec![vec![0, 0, 1, 1, 0], vec![n / 2, 2 * n, n - 1, n - 1, 5]]);
    }
}

#[test]
fn order_and_lines_of_zeros_change_nothing() {
    let mut dice = Dice::new(4);
    for (height, width) in [(2, 2), (2, 4), (3, 3), (2, 9), (3, 5), (4, 4)].repeat(4) {
        let rows = drawn(&mut dice, height, width, 7, 4);
        let (down, across) = (dice.shuffled(height + 1), dice.shuffled(width + 2));
        let cell = |row: usize, col: usize| *rows.get(row).and_then(|it| it.get(col)).unwrap_or(&0);
        let mixed = down.iter().map(|&row| across.iter().map(|&col| cell(row, col)).collect());
        let [own, other] = [counts(&rows), counts(&transposed(&mixed.collect()))];
        assert_eq!(own.fisher(&Budget::default()), other.fisher(&Budget::default()));
    }
}

#[test]
fn a_table_that_its_totals_fix_has_p_one() {
    for rows in [vec![vec![0, 0]; 2], vec![vec![3, 4, 5]], vec![vec![3, 0], vec![9, 0]]] {
        assert_eq!(p(&rows), "1.000000000");
        let sampled = counts(&rows).estimate_fisher(1, &Budget::default()).unwrap();
        assert_eq!((sampled.p, sampled.high), (1.0, 1.0));
        assert!((sampled.low - 0.005f64.powf(1e-5)).abs() < 1e-8);
    }
}

#[test]
fn too_large_a_total_is_refused() {
    let new = |a, b| Counts::new(Grid::from_rows([[a, b]]).unwrap());
    assert!(new(Counts::MAX_TOTAL - 1, 1).is_ok());
    assert!(new(Counts::MAX_TOTAL, 1).is_err() && new(u64::MAX, 2).is_err());
}

#[test]
fn intervals_hold_the_exact_value() {
    let (mut dice, budget) = (Dice::new(5), Budget::default());
    let shapes =
        [(2, 2, 0, 4), (2, 3, 0, 9), (3, 4, 0, 5), (2, 3, 300, 50), (2, 2, 1 << 32, 150_000)];
    let mut misses = 0;
    for (seed, (height, width, least, end)) in (0..).zip(shapes.repeat(8)) {
        let mut rows = drawn(&mut dice, height, width, end, 0);
        rows.iter_mut().flatten().for_each(|count| *count += least);
        let exact = counts(&rows).fisher(&budget).unwrap().to_f64();
        let it = counts(&rows).estimate_fisher(seed, &budget).unwrap();
        assert!(it.low <= it.p && it.p <= it.high && it.high - it.low < 0.01, "{it}");
        assert!((it.p - exact).abs() < it.high - it.low, "{rows:?}: {it}, not {exact}");
        misses += usize::from(!(it.low..=it.high).contains(&exact));
    }
    assert!(misses <= 2, "{misses} of 40");
}

#[test]
fn an_estimate_depends_on_its_seed_and_is_never_zero() {
    let estimate = |rows: &[[u64; 2]], seed| counts(rows).estimate_fisher(seed, &Budget::default());
    assert_eq!(estimate(&[[3, 1], [1, 3]], 1), estimate(&[[3, 1], [1, 3]], 1));
    assert_ne!(estimate(&[[3, 1], [1, 3]], 1), estimate(&[[3, 1], [1, 3]], 2));
    let none = estimate(&[[50, 0], [0, 50]], 1).unwrap();
    assert_eq!(none.to_string(), "0.00001 (99% interval 0.00000 to 0.00006, 100000 draws)");
}

#[test]
fn budgets_stop_the_work() {
    let wide = counts(&drawn(&mut Dice::new(6), 6, 6, 30, 0));
    let deep = counts(&[[900_000_000, 5, 700_000_000], [300_000_000, 800_000_000, 900_000_000]]);
    let few = || Budget::default().with_max_steps(1000);
    for table in [&wide, &deep] {
        assert_eq!(table.fisher(&few()), Err(Stopped::Steps));
        assert_eq!(table.estimate_fisher(1, &few()), Err(Stopped::Steps));
    }
    let stopped = report::fisher(&wide, &Budget::default().with_max_memory(1 << 20));
    assert_eq!(stopped.outcome(), Outcome::Stopped(Stopped::Memory));
    assert_eq!(serde_json::to_string(&stopped).unwrap(), r#"{"stopped":"memory"}"#);
}

#[test]
fn reports_keep_the_digits_of_any_p() {
    let budget = Budget::default();
    let tea = report::fisher(&counts(&[[3, 1], [1, 3]]), &budget);
    assert_eq!(tea.to_string(), "p = 0.4857142857");
    let json = serde_json::to_string(&tea).unwrap();
    assert!(json.starts_with(r#"{"p":0.4857142857,"log10_p":-0.3136191229"#), "{json}");

    let tiny = report::fisher(&counts(&[[1000, 0], [0, 1000]]), &budget);
    let json = serde_json::to_string(&tiny).unwrap();
    assert!(json.starts_with(r#"{"p":9.764902040e-601,"log10_p":-600.0103321"#), "{json}");

    let sampled = report::estimate_fisher(&counts(&[[3, 1], [1, 3]]), 1, &budget);
    let json = serde_json::to_value(&sampled).unwrap();
    assert_eq!((json["confidence"].as_f64(), json["draws"].as_u64()), (Some(0.99), Some(100_000)));
    assert!(
        json["low"].as_f64() < json["p"].as_f64() && json["p"].as_f64() < json["high"].as_f64()
    );
}
