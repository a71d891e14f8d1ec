//! Systems in which a variable lacks a bound.

use std::collections::BTreeMap;

use sumgrid::sums::Analysis;
use sumgrid::{Budget, Count, MarginalsError, Stopped, difference};

use crate::boards::Dice;
use crate::sums::{count, parse};

#[test]
fn a_variable_without_a_bound_is_named() {
    let budget = Budget::default();
    for (text, sentence) in [
        ("x + y <= 3", "x has no lower or upper bound"),
        ("x >= 0; y <= 5; x + y <= 3", "x has no upper bound"),
        ("0 <= a, b <= 9; a + 2b >= c", "c has no lower bound"),
    ] {
        let system = parse(text);
        assert_eq!(system.count(&budget), Ok(Count::Infinite), "{text}");
        let unbounded = system.unbounded(&budget).unwrap().unwrap();
        assert_eq!(unbounded.to_string(), sentence);
        assert!(sentence.starts_with(&system.names()[unbounded.variable()]));
        assert!(system.check(&system.solve(&budget).unwrap().unwrap()).is_empty());
        assert!(system.list(&budget).is_err() && system.sample(1, &budget).is_err());
        assert_eq!(system.marginals(None, &budget), Ok(Err(MarginalsError::Infinite)));
    }
    let too_far = parse("0 <= x <= 10^18; 0 <= y <= 10x");
    assert_eq!(too_far.count(&budget), Err(Stopped::Unbounded));
    assert_eq!(
        too_far.unbounded(&budget).unwrap().unwrap().to_string(),
        "y has no bounds within ±4 × 10^18"
    );
    let only_far = parse("x >= 10^18; y >= 10x");
    assert_eq!(
        (only_far.count(&budget), only_far.solve(&budget)),
        (Ok(Count::Infinite), Err(Stopped::Unbounded))
    );
    // Fractions meet these without end, and no integers do.
    for text in
        ["2x + 4y + 6z = 7", "x + y - 2z >= 1; x - 2y + z >= 0; y + z - 2x >= -1; u >= 2x + y"]
    {
        assert_eq!(count(text), "0");
    }
    assert_eq!(count("x + y + z <= 3; x + y + z >= 4"), "0");
}

/// With such small numbers, whatever a system has lies well within the smaller box, or goes on
/// beyond it.
#[test]
fn an_unbounded_system_agrees_with_large_boxes() {
    let (mut dice, budget, mut verdicts) = (Dice::new(3), Budget::default(), BTreeMap::new());
    for _ in 0..400 {
        let (size, is_level) = (2 + dice.below(3), dice.below(2) == 0);
        let line = |_| {
            let mut weights = Vec::from_iter((0..size).map(|_| dice.between(-3, 3)));
            weights[0] -= if is_level { weights.iter().sum() } else { 0 };
            let sum: String =
                weights.iter().enumerate().map(|(at, it)| format!("{it:+}x{at} ")).collect();
            format!(
                "0 {sum}{} {}\n",
                ["<=", "<=", "<=", ">=", "="][dice.below(5)],
                dice.between(-3, 3)
            )
        };
        let text: String = (0..size + 1).map(line).collect();
        let system = parse(&text);
        let within = |radius: i64| {
            let bounds: String =
                system.names().iter().map(|it| format!("|{it}| <= {radius}\n")).collect();
            match parse(&(text.clone() + &bounds)).analyze(&budget).unwrap() {
                Analysis::Finite { ranges, .. } => Some(ranges),
                _ => None,
            }
        };
        let analysis = system.analyze(&budget).unwrap();
        *verdicts.entry(analysis.verdict().to_string()).or_insert(0) += 1;
        let (near, far) = (within(100_000), within(1_000_000_000));
        assert_eq!(
            system.solve(&budget).unwrap().map(|it| system.check(&it).is_empty()),
            far.as_ref().map(|_| true)
        );
        assert_eq!(system.count(&budget).unwrap() == Count::Infinite, near != far, "{text}");
        match analysis {
            Analysis::Infinite { ranges, .. } => {
                let same = |near: &i128, far: &i128| (near == far).then_some(*near);
                let both = near.iter().flatten().zip(far.iter().flatten());
                let expected = both.map(|(near, far)| {
                    (same(near.start(), far.start()), same(near.end(), far.end()))
                });
                assert_eq!(ranges, Vec::from_iter(expected), "{text}");
            }
            Analysis::Finite { ranges, .. } => assert_eq!(Some(ranges), far, "{text}"),
            _ => assert_eq!(far, None, "{text}"),
        }
    }
    assert!(verdicts["none"] > 50 && verdicts["infinite"] > 50, "{verdicts:?}");
}

#[test]
fn a_system_of_differences_may_be_unbounded() {
    let budget = Budget::default();
    for (text, count, earliest) in [
        ("x >= 0\n2x - 2y <= 5", Count::Infinite, Some(vec![0, -2])),
        ("n = 5\n0 <= x\nx + n <= y", Count::Infinite, Some(vec![5, 0, 5])),
        ("a < b\nb < c\nc < a", 0.into(), None),
        ("0 <= a < b <= 9", 45.into(), Some(vec![0, 1])),
    ] {
        for system in [parse(text), text.parse::<difference::System>().unwrap().into()] {
            assert_eq!(system.count(&budget), Ok(count.clone()), "{text}");
            assert_eq!(system.solve(&budget), Ok(earliest.clone()), "{text}");
            assert_eq!(system.list(&budget).is_err(), count == Count::Infinite, "{text}");
        }
    }
    // A zigzag of sums is a chain once every other sign is flipped.
    let zigzag: String =
        (0..300).map(|at| format!("0 <= x{at} <= 40; x{at} + x{} <= 40\n", at + 1)).collect();
    let fence: String = (0..150)
        .map(|at| format!("0 <= y{0}, y{2} <= y{1} <= 40\n", 2 * at, 2 * at + 1, 2 * at + 2))
        .collect();
    assert_eq!(count(&(zigzag + "x300 >= 0")), count(&fence));
}
