//! Polynomials and sequences against single counts, published values and reciprocity.

use std::ops::RangeInclusive;

use proptest::prelude::*;
use serde_json::{Value, json};
use sumgrid::difference::{Parametric, PolynomialError};
use sumgrid::text::ConstraintReader;
use sumgrid::{Budget, Fraction, Natural, Polynomial, report};

use crate::boards::Dice;
use crate::seeded;

pub fn parametric(text: &str) -> Parametric {
    ConstraintReader::default().read_parametric(text.as_bytes(), "n").unwrap().0
}

pub fn polynomial(text: &str) -> Polynomial {
    parametric(text).polynomial(&Budget::default()).unwrap().unwrap()
}

/// The count with the value put in by the reader, which shares nothing with the polynomial.
pub fn count_at(text: &str, value: i64) -> String {
    let reader = ConstraintReader::default().with_constant("n", value);
    reader.read_sums(text.as_bytes()).unwrap().0.count(&Budget::default()).unwrap().to_string()
}

pub fn sequence(
    text: &str,
    values: RangeInclusive<i64>,
    modulus: &Natural,
    budget: &Budget,
) -> Vec<Value> {
    let reader = ConstraintReader::default();
    let (terms, _) =
        report::sequence(&reader, text.as_bytes(), ("n", values), modulus, budget).unwrap();
    terms.map(|term| json!(term.unwrap())["count"].take()).collect()
}

pub fn texts<'a>(fractions: impl IntoIterator<Item = &'a Fraction>) -> Vec<String> {
    fractions.into_iter().map(ToString::to_string).collect()
}

fn random_system(dice: &mut Dice) -> String {
    let variables = 1 + dice.below(4);
    let constant = |dice: &mut Dice, least: i64| {
        format!("{}*n + {}", dice.between(least, least + 2), dice.between(-6, 6))
    };
    let mut lines: Vec<_> = (0..variables)
        .map(|i| format!("{} <= x{i} <= {}", constant(dice, -2), constant(dice, 0)))
        .collect();
    for _ in 0..dice.below(3 * variables) {
        let least = -i64::from(dice.below(4) == 0);
        lines.push(format!(
            "x{} < x{} + {}",
            dice.below(variables),
            dice.below(variables),
            constant(dice, least)
        ));
    }
    lines.join("\n")
}

/// A random order with `less` between its elements, which lie between `low` and `high`.
pub fn random_order(seed: u64, [low, less, high]: [&str; 3]) -> String {
    let mut dice = Dice::new(seed);
    let elements = 2 + dice.below(7);
    let mut lines: Vec<_> = (0..elements).map(|i| format!("{low} <= x{i} <= {high}")).collect();
    for i in 1..elements {
        lines.extend((0..dice.below(3)).map(|_| format!("x{} {less} x{i}", dice.below(i))));
    }
    lines.join("\n")
}

pub fn box_order(rows: usize, cols: usize) -> String {
    let cell = |at: usize| {
        let right = format!("; x{at} <= x{}", if at % cols + 1 < cols { at + 1 } else { at });
        format!("0 <= x{at} <= n; x{} <= x{at}{right}", at.checked_sub(cols).unwrap_or(at))
    };
    (0..rows * cols).map(cell).collect::<Vec<_>>().join("\n")
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_polynomial_holds_from_its_threshold_and_no_earlier(seed: u64) {
        let text = random_system(&mut Dice::new(seed));
        let polynomial = polynomial(&text);
        let from = polynomial.threshold();
        for value in (from..from + 45).chain([1000, 1_000_000_007]) {
            prop_assert_eq!(polynomial.at(value).to_string(), count_at(&text, value), "at {} of\n{}", value, text);
        }
        prop_assert!(from == 0 || polynomial.at(from - 1).to_string() != count_at(&text, from - 1), "{}", text);
    }

    #[test]
    fn a_sequence_is_its_single_counts(seed: u64, first in -3..12i64, modulus in prop::sample::select(&[0u64, 1, 12][..])) {
        let mut dice = Dice::new(seed);
        let bounds = [["0", "<=", "n"], ["1", "<", "n"], ["-n", "<", "2n - 3"]][dice.below(3)];
        let text = match dice.below(3) {
            0 => random_system(&mut dice),
            1 => random_order(seed, bounds),
            _ => format!("{}\nx0 <= {} - 2\nx1 >= {} + 3", random_order(seed, bounds), bounds[2], bounds[0]),
        };
        let (modulus, budget) = (Natural::from(modulus), Budget::default());
        let single = |value| {
            let (system, _) = ConstraintReader::default().with_constant("n", value).read_sums(text.as_bytes()).unwrap();
            json!(system.count_mod(&modulus, &budget).unwrap().to_string())
        };
        let expected = Vec::from_iter((first..=first + 40).map(single));
        prop_assert_eq!(sequence(&text, first..=first + 40, &modulus, &budget), expected, "\n{}", text);
    }

    #[test]
    fn ehrhart_reciprocity_gives_the_interior(seed: u64, value in 1..30i64) {
        let closed = polynomial(&random_order(seed, ["0", "<=", "n"]));
        let sign = if closed.constituent(0).len().is_multiple_of(2) { "-" } else { "" };
        let interior = count_at(&random_order(seed, ["1", "<", "n - 1"]), value);
        prop_assert_eq!(closed.threshold(), 0);
        prop_assert_eq!(closed.at(-value).to_string(), if interior == "0" { interior } else { format!("{sign}{interior}") });
    }
}

#[test]
fn posets_have_their_published_numbers() {
    let small = polynomial(&box_order(3, 3));
    assert_eq!(texts(small.h_star().unwrap()), ["1", "10", "20", "10", "1"]);
    // The standard Young tableaux of a 5×5 square, by the hook length formula.
    assert_eq!(polynomial(&box_order(5, 5)).volume().normalized_volume().to_string(), "701149020");
    let subsets = (0..16usize).flat_map(|set| {
        (0..4).map(move |bit| format!("0 <= x{set} <= x{} <= n\n", set | 1 << bit))
    });
    let boolean = polynomial(&subsets.collect::<String>());
    // OEIS A046873 and A000372.
    assert_eq!(
        (boolean.volume().normalized_volume().to_string(), boolean.at(1).to_string()),
        ("1680384".into(), "168".into())
    );
}

#[test]
fn the_text_has_every_coefficient() {
    let cases = [
        ("1 <= a < b < c <= n", "n**3/6 - n**2/2 + n/3", 0),
        ("0 <= x <= n; x <= 5", "6", 5),
        ("0 <= x; 2x <= 4n + 3", "2*n + 2", 0),
        ("0 <= x <= 1000 - n", "0", 1001),
        ("10^9 <= x <= y <= n + 10^9", "n**2/2 + 3*n/2 + 1", 0),
        ("0 <= x <= n; x <= 2n + 900", "n + 1", 0),
        ("0 <= x <= n + 5000; 0 <= y <= n + 7000", "n**2 + 12002*n + 35012001", 0),
        ("-n <= p, q <= n; -inf < p - q <= inf", "4*n**2 + 4*n + 1", 0),
        ("0 <= a; a + 10^9 <= b <= n", "n**2/2 - 1999999997*n/2 + 499999998500000001", 999_999_998),
    ];
    for (text, expected, from) in cases {
        let polynomial = polynomial(text);
        assert_eq!(
            (polynomial.to_string(), polynomial.threshold()),
            (expected.into(), from),
            "{text}"
        );
        assert!(polynomial.is_threshold_least() && polynomial.h_star().is_some() == (from == 0));
    }
    let triples = polynomial(cases[0].0);
    let coefficients = triples.constituent(0);
    assert_eq!(texts(coefficients.clone()), ["0", "1/3", "-1/2", "1/6"]);
    let half = coefficients[2];
    assert_eq!(
        (half.is_negative(), half.numerator(), half.denominator()),
        (true, 1.into(), 2.into())
    );
}

#[test]
fn what_has_no_polynomial_says_why() {
    let error = |text| parametric(text).polynomial(&Budget::default()).unwrap().unwrap_err();
    assert!(matches!(error("x >= n"), PolynomialError::Infinite { from: 0, .. }));
    assert!(matches!(
        error("7 <= x <= n; y >= x + 50; y >= n + 100"),
        PolynomialError::Infinite { from: 7, .. }
    ));
    assert!(matches!(
        error("x >= 0; 2y = n + 1"),
        PolynomialError::Infinite { from: 1, is_lasting: false, .. }
    ));
    assert_eq!(error("x >= 10^18; 10x <= n"), PolynomialError::TooLarge);
    let PolynomialError::TooLong { period, degree, .. } =
        error("x, y, z >= 0; 997x + 991y + 983z = n")
    else {
        panic!()
    };
    assert_eq!((period, degree), ((997 * 991 * 983).into(), 2));
    for (text, cause) in
        [("0 <= n*x <= 5", "a*n + b"), ("x <= n^2", "a*n + b"), ("x <= m", "no such name")]
    {
        let error = ConstraintReader::default().read_parametric(text.as_bytes(), "n").unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_sequence_shares_its_work() {
    let steps = |values| {
        let budget = Budget::default();
        let counts = sequence(&box_order(6, 6), values, &Natural::default(), &budget);
        assert!(counts.iter().all(|count| count.is_string() && count != "0"));
        budget.steps()
    };
    assert!(steps(0..=1000) < 6 * steps(36..=36), "{} and {}", steps(0..=1000), steps(36..=36));
}
