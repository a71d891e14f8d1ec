//! Quasi-polynomials and volumes of any sums, against brute force, single counts and published values.

use std::collections::HashMap;

use proptest::prelude::*;
use serde_json::json;
use sumgrid::sums::PolynomialError;
use sumgrid::{Budget, Natural, Polynomial, Volume};

use crate::boards::Dice;
use crate::polynomials::{
    box_order, count_at, parametric, polynomial, random_order, sequence, texts,
};
use crate::seeded;

/// Some weights, a relation, and the a and b of a·n + b.
type Row = (Vec<i64>, &'static str, [i64; 2]);

fn written(rows: &[Row]) -> String {
    let line = |(weights, relation, [a, b]): &Row| {
        let terms: String =
            weights.iter().enumerate().map(|(i, weight)| format!("{weight:+}*x{i} ")).collect();
        format!("{terms}{relation} {a}*n {b:+}\n")
    };
    rows.iter().map(line).collect()
}

/// Each variable lies between −1 and n + 1 at most.
fn boxed(variables: usize, dice: &mut Dice) -> Vec<Row> {
    let mut rows = Vec::new();
    for variable in 0..variables {
        let unit = Vec::from_iter((0..variables).map(|it| i64::from(it == variable)));
        rows.push((unit.clone(), ">=", [0, dice.between(-1, 1)]));
        rows.push((unit, "<=", [i64::from(dice.below(6) > 0), dice.between(0, 1)]));
    }
    rows
}

fn row(weights: Vec<i64>, dice: &mut Dice) -> Row {
    let relation = ["<=", "<=", "<", ">=", ">", "="][dice.below(6)];
    let middle = weights.iter().sum::<i64>() / 2;
    (weights, relation, [middle + dice.between(0, 1), dice.between(-3, 3)])
}

fn random_rows(dice: &mut Dice) -> Vec<Row> {
    let variables = 1 + dice.below(3);
    let mut rows = boxed(variables, dice);
    for _ in 0..=dice.below(2) {
        let weights = (0..variables).map(|_| dice.between(-3, 3)).collect();
        rows.push(row(weights, dice));
    }
    rows
}

/// One sum, runs, two terms in each sum, or two sums for each variable.
fn shaped_rows(dice: &mut Dice) -> Vec<Row> {
    let (variables, shape) = (2 + dice.below(3), dice.below(4));
    let mut sums = vec![vec![0; variables]; if shape == 0 { 1 } else { 3 }];
    let sign = |dice: &mut Dice| [-1, 1, 1][dice.below(3)];
    for sum in &mut sums {
        let (one, other) = (dice.below(variables), dice.below(variables));
        match shape {
            0 => sum.fill_with(|| dice.between(-2, 3)),
            1 => sum[one.min(other)..=one.max(other)].fill(1),
            2 => (sum[one], sum[other]) = (sign(dice), sign(dice)),
            _ => {}
        }
    }
    for variable in (0..2 * variables).filter(|_| shape == 3) {
        sums[dice.below(3)][variable / 2] = sign(dice);
    }
    let mut rows = boxed(variables, dice);
    for sum in sums {
        let scale = 1 + i64::from(dice.below(5) == 0);
        rows.push(row(sum.into_iter().map(|it| it * scale).collect(), dice));
    }
    rows
}

fn brute_force(rows: &[Row], n: i64) -> usize {
    let (variables, side) = (rows[0].0.len() as u32, n + 3);
    let holds = |point: i64, (weights, relation, [a, b]): &Row| {
        let values = (0..variables).map(|at| point / side.pow(at) % side - 1);
        let excess =
            values.zip(weights).map(|(value, weight)| value * weight).sum::<i64>() - a * n - b;
        relation.contains(['<', '=', '>'][(excess.signum() + 1) as usize])
    };
    (0..side.pow(variables)).filter(|&point| rows.iter().all(|row| holds(point, row))).count()
}

fn by(method: &str) -> Budget {
    Budget::default().with_method(method.parse().unwrap())
}

fn volume(text: &str, budget: &Budget) -> Volume {
    parametric(text).volume(budget).unwrap().unwrap()
}

/// It agrees with single counts in every residue, near and far, and with its series and the volume.
fn assert_right(text: &str, formula: &Polynomial) {
    let (from, period) = (formula.threshold(), formula.period() as i64);
    for value in
        (from..from + period.min(60) + 6).chain((0..period.min(6)).map(|it| 1_000_003 + it))
    {
        assert_eq!(formula.at(value).to_string(), count_at(text, value), "at {value} of\n{text}");
    }
    assert!(from == 0 || formula.at(from - 1).to_string() != count_at(text, from - 1), "{text}");
    let repeats =
        |step| (0..period).all(|it| formula.constituent(it) == formula.constituent(it + step));
    assert!(!(1..period).any(repeats), "{text}");

    let mut terms = Vec::from_iter(
        texts(formula.series().numerator()).iter().map(|it| it.parse::<i128>().unwrap()),
    );
    terms.resize(terms.len() + 50, 0);
    for &step in formula.series().denominator() {
        (step..terms.len()).for_each(|at| terms[at] += terms[at - step]);
    }
    assert!(
        (from..).zip(terms).all(|(value, term)| formula.at(value).to_string() == term.to_string()),
        "{text}"
    );
    for budget in [Budget::default(), by("cones")] {
        assert_eq!(volume(text, &budget), *formula.volume(), "{text}");
    }
}

fn by_pairs(elements: usize, pairs: impl IntoIterator<Item = (usize, usize)>) -> String {
    let links = pairs.into_iter().map(|(lesser, greater)| format!("x{lesser} <= x{greater}\n"));
    (0..elements).map(|it| format!("0 <= x{it} <= n\n")).chain(links).collect()
}

fn squares(side: usize, diagonals: &str) -> String {
    format!(
        "k = {side}; x[i,j] >= 0 for i in 1..k, j in 1..k
         sum(x[i,j] for j in 1..k) = n for i in 1..k
         sum(x[i,j] for i in 1..k) = n for j in 1..k\n{diagonals}"
    )
}

const DIAGONALS: &str = "sum(x[i,i] for i in 1..k) = n; sum(x[i,k+1-i] for i in 1..k) = n";

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_formula_holds_in_every_residue(seed: u64) {
        let rows = random_rows(&mut Dice::new(seed));
        let (text, formula) = (written(&rows), polynomial(&written(&rows)));
        for n in formula.threshold()..14 {
            prop_assert_eq!(formula.at(n).to_string(), brute_force(&rows, n).to_string(), "at {} of\n{}", n, text);
        }
        assert_right(&text, &formula);
        prop_assert_eq!(parametric(&text).polynomial(&by("cones").with_threads(2)), Ok(Ok(formula)));
    }

    /// The sweep alone has only the proof by the shape, and the cones only that by the vertices.
    #[test]
    fn a_shape_proves_what_the_vertices_do(seed: u64) {
        let text = written(&shaped_rows(&mut Dice::new(seed)));
        let formula = parametric(&text).polynomial(&by("cones")).unwrap().unwrap();
        assert_right(&text, &formula);
        prop_assert_eq!(parametric(&text).polynomial(&by("sweep")), Ok(Ok(formula.clone())), "\n{}", text);
        prop_assert_eq!(&volume(&text, &by("sweep")), formula.volume(), "\n{}", text);
    }

    #[test]
    fn choices_have_formulas_too(seed: u64) {
        let choices = [
            "x != y", "alldifferent(x, y, z + 1)", "abs(x - y) >= 3", "x % 2 = 1", "x + y != n", "2x != z",
            "max(x, y) = z", "min(x, 4) + y >= n", "z in {0, 1, 5}", "x + y + z <= 2n", "(x + n) % 3 != 1",
            "abs(x - y) + abs(y - z) >= n", "x != n - 2", "x < z",
        ];
        let mut dice = Dice::new(seed);
        let chosen = Vec::from_iter((0..=dice.below(2)).map(|_| choices[dice.below(choices.len())]));
        let text = format!("0 <= x <= n; 0 <= y <= n; 1 <= z <= n + 1\n{}", chosen.join("\n"));
        let formula = polynomial(&text);
        for value in (formula.threshold()..).take(25).chain([100, 101]) {
            prop_assert_eq!(formula.at(value).to_string(), count_at(&text, value), "at {} of\n{}", value, text);
        }
        prop_assert_eq!(&volume(&text, &Budget::default()), formula.volume());
    }

    #[test]
    fn without_bounds_a_count_is_infinite_or_ends(seed: u64) {
        let mut dice = Dice::new(seed);
        let mut rows = random_rows(&mut dice);
        rows.retain(|_| dice.below(3) > 0);
        let text = written(&rows) + "n >= 0";
        match parametric(&text).polynomial(&Budget::default()).unwrap() {
            Ok(formula) => assert_right(&text, &formula),
            Err(PolynomialError::Infinite { from, is_lasting, .. }) => {
                let is_infinite = |value| count_at(&text, value) == "infinite";
                prop_assert!(is_infinite(from) && (1000..1100).any(is_infinite), "{}", text);
                prop_assert!(!is_lasting || (from..from + 9).all(is_infinite) && !is_infinite(from - 1), "{}", text);
            }
            Err(other) => panic!("{other}"),
        }
    }

    #[test]
    fn reciprocity_holds_with_fractional_vertices(seed: u64, value in 1..40i64) {
        let mut dice = Dice::new(seed);
        let variables = 1 + dice.below(4);
        let sums = Vec::from_iter((0..2).map(|_| Vec::from_iter((0..variables).map(|_| dice.between(1, 3)))));
        let system = |below, above| {
            let units = (0..variables).map(|at| ((0..variables).map(|it| i64::from(it == at)).collect(), above, [0, 0]));
            written(&Vec::from_iter(units.chain(sums.iter().map(|sum| (sum.clone(), below, [1, 0])))))
        };
        let (closed, interior) = (polynomial(&system("<=", ">=")), count_at(&system("<", ">"), value));
        let sign = if variables % 2 == 1 && interior != "0" { "-" } else { "" };
        prop_assert_eq!((closed.threshold(), closed.at(-value).to_string()), (0, format!("{sign}{interior}")));
    }

    #[test]
    fn a_sequence_of_sums_is_its_single_counts(seed: u64, first in -3..200i64, modulus in prop::sample::select(&[0u128, 12][..])) {
        let mut dice = Dice::new(seed);
        let text = written(&if seed % 2 == 0 { random_rows(&mut dice) } else { shaped_rows(&mut dice) });
        let terms = sequence(&text, first..=first + 150, &Natural::from(modulus as u64), &Budget::default());
        for (value, term) in (first..).zip(terms).step_by(7) {
            let count: u128 = count_at(&text, value).parse().unwrap();
            prop_assert_eq!(term, json!(count.checked_rem(modulus).unwrap_or(count).to_string()), "at {} of\n{}", value, text);
        }
    }

    #[test]
    fn linear_extensions_are_the_chains_of_ideals(seed: u64) {
        let mut dice = Dice::new(seed);
        let elements = 1 + dice.below(13);
        let pairs = Vec::from_iter((1..2 * elements).map(|_| (dice.below(elements), dice.below(elements))).filter(|it| it.0 < it.1));
        let mut chains = HashMap::from([(0u32, 1u64)]);
        for _ in 0..elements {
            for (ideal, ways) in std::mem::take(&mut chains) {
                let has = |element: usize| ideal >> element & 1 == 1;
                for next in (0..elements).filter(|&it| !has(it) && pairs.iter().all(|pair| pair.1 != it || has(pair.0))) {
                    *chains.entry(ideal | 1 << next).or_default() += ways;
                }
            }
        }
        let found = volume(&by_pairs(elements, pairs), &Budget::default());
        prop_assert_eq!((found.degree(), found.normalized_volume().to_string()), (elements, chains.values().sum::<u64>().to_string()));
        let text = random_order(seed, ["3 - n", "<", "n/2"]);
        prop_assert_eq!(volume(&text, &Budget::default()), polynomial(&text).volume().clone());
    }
}

#[test]
fn squares_and_elections_have_their_published_numbers() {
    // Beck and Pixton; Ahmed, De Loera and Hemmecke; Schürmann.
    let birkhoff = polynomial(&squares(4, ""));
    assert_eq!(texts(birkhoff.h_star().unwrap()), ["1", "14", "87", "148", "87", "14", "1"]);
    assert_eq!(
        volume(&squares(5, ""), &Budget::default()).normalized_volume().to_string(),
        "4718075"
    );
    assert_eq!(
        polynomial(&squares(4, DIAGONALS)).series().to_string(),
        "(1 + 4*t + 18*t**2 + 36*t**3 + 50*t**4 + 36*t**5 + 18*t**6 + 4*t**7 + t**8)/((1 - t)**4*(1 - t**2)**4)"
    );
    let election = "a, b, c, d, e, f >= 0; a + b + c + d + e + f = n; a + b + c > d + e + f; a + b + d > c + e + f";
    assert_eq!(volume(election, &Budget::default()).normalized_volume().to_string(), "5/16");
    // Those with different positive numbers, by Beck and van Herick: OEIS A108578.
    let distinct = polynomial(
        &(squares(3, DIAGONALS) + "; alldifferent(x); x[i,j] >= 1 for i in 1..3, j in 1..3"),
    );
    assert_eq!(distinct.period(), 18);
    assert_eq!(texts(&[15, 18, 21, 24].map(|n| distinct.at(n))), ["8", "24", "32", "56"]);
}

#[test]
fn the_text_has_each_coefficient_for_its_own_period() {
    for (text, formula, series) in [
        ("0 <= 2x <= n", "n/2 + [1, 1/2][n % 2]", "1/((1 - t)*(1 - t**2))"),
        ("3x = n + 1", "[0, 0, 1][n % 3]", "t**2/(1 - t**3)"),
        ("7 <= x <= n", "n - 6", "t**7/(1 - t)**2"),
        ("0 <= x <= 5 - n", "0", "0"),
        ("1 <= x, y, z <= n; alldifferent(x, y, z)", "n**3 - 3*n**2 + 2*n", "6*t**3/(1 - t)**4"),
        // A vertex has a half, but the period collapses (McAllister and Woods).
        ("y >= 0; x >= 2y; x + 2y <= 2n", "n**2/2 + 3*n/2 + 1", "1/(1 - t)**3"),
    ] {
        let found = polynomial(text);
        assert_eq!(
            (found.to_string(), found.series().to_string()),
            (formula.into(), series.into())
        );
    }
    // One factor has too long a period, but the other ends.
    assert_eq!(
        polynomial("x, y >= 0; 1009x + 1013y = n; z + w + v = n; 0 <= z, w, v <= 3").to_string(),
        "0"
    );
    // No solution comes before 3,000, and the formula says so too.
    assert_eq!(polynomial("x >= 1; 3000x <= n").threshold(), 0);
}

/// Each has far too many vertices for these steps, or too large counts.
#[test]
fn everyday_shapes_take_few_steps() {
    let few = || Budget::default().with_max_steps(1_000_000);
    for text in [
        "0 <= x[i] <= n for i in 1..30; sum(x) = 15n",
        "x[i] >= 0 for i in 1..30; x[i] + x[i+1] + x[i+2] <= n for i in 1..28",
        "x[i] >= 0 for i in 0..16; x[i] + x[(i+1) % 17] <= n for i in 0..16",
        "x[i] >= 0 for i in 1..50; sum((i % 3 + 1)*x[i] for i in 1..50) = n",
        "0 <= b[i] <= 1 for i in 1..40; 0 <= x <= y; y + sum(i*b[i] for i in 1..40) <= n",
        "sum(abs(x[i]) for i in 1..7) <= n",
        "0 <= x[i] <= n for i in 1..100; x[i] <= x[i+1] for i in 1..99; y = x[50] + 1",
        "0 <= 2x[i] <= n for i in 1..40; x[i] <= x[i+1] for i in 1..39",
    ] {
        let formula = parametric(text).polynomial(&few()).expect(text).unwrap();
        let value = formula.threshold() + 77;
        assert_eq!(formula.at(value).to_string(), count_at(text, value), "{text}");
        assert_eq!(volume(text, &few()), *formula.volume(), "{text}");
    }
    let birkhoff = sequence(&squares(5, ""), 0..=1000, &Natural::default(), &few());
    assert_eq!(
        (birkhoff.len(), &birkhoff[3], &birkhoff[1000]),
        (1001, &json!("153040"), &json!(count_at(&squares(5, ""), 1000)))
    );
}

#[test]
fn a_sequence_does_without_a_formula_that_does_not_fit() {
    let text = "x[i] >= 0 for i in 1..7; sum(i*x[i] for i in 1..7) = n";
    let terms = |bytes| {
        sequence(text, 0..=3000, &Natural::default(), &Budget::default().with_max_memory(bytes))
    };
    let expected = terms(1 << 30);
    assert!([100, 200, 400, 800].into_iter().all(|kibibytes| terms(kibibytes << 10) == expected));
}

#[test]
fn large_orders_have_their_linear_extensions() {
    let extensions = |text: &str| volume(text, &Budget::default()).normalized_volume().to_string();
    // Catalan numbers, in sets of two words and of eight, and beyond those.
    for (length, catalan) in [
        (40, "2622127042276492108820"),
        (100, "896519947090131496687170070074100632420837521538745909320"),
    ] {
        assert_eq!(extensions(&box_order(2, length)), catalan);
    }
    for length in [512, 600] {
        assert_eq!(extensions(&by_pairs(length, (1..length).map(|it| (it - 1, it)))), "1");
    }
}
