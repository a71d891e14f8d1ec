//! Systems that are one network or several, whose ranges come from flows.

use sumgrid::sums::{Analysis, System};
use sumgrid::{Budget, Count};

use crate::boards::Dice;
use crate::sums::parse;

/// Terms, and the least and the greatest that they add up to.
type Sum = (Vec<(usize, i64)>, i64, i64);

/// Each variable is in so many of the sums at most, with either sign. The constants are close to those
/// of a planted point.
fn sums(dice: &mut Dice, variables: usize, places: usize) -> Vec<Sum> {
    let (rows, mut all) = (2 + dice.below(3) + places, Vec::new());
    let mut terms = vec![Vec::new(); rows];
    let signs = Vec::from_iter((0..rows).map(|_| [1, -1][dice.below(2)]));
    for variable in 0..variables {
        let own = dice.shuffled(rows).into_iter().take(places - usize::from(dice.below(4) == 0));
        own.zip([1, -1, 1]).for_each(|(row, sign)| terms[row].push((variable, sign * signs[row])));
    }
    let planted = Vec::from_iter((0..variables).map(|_| dice.between(0, 3)));
    for terms in terms.into_iter().filter(|terms| !terms.is_empty()) {
        let sum: i64 = terms.iter().map(|&(it, sign)| sign * planted[it]).sum();
        let low = sum + [0, 0, 0, 0, 0, -1, -2, 1][dice.below(8)];
        all.push((terms, low, sum.max(low) + [0, 0, 0, 2][dice.below(4)]));
    }
    all
}

fn spelled(rows: &[Sum]) -> String {
    let row = |(terms, low, high): &Sum| {
        let terms = String::from_iter(terms.iter().map(|(it, sign)| format!(" {sign:+}*x{it}")));
        format!("{low} <= 0{terms} <= {high}\n")
    };
    rows.iter().map(row).collect()
}

#[test]
fn ranges_and_solutions_are_those_of_brute_force() {
    let (mut dice, budget, mut solvable) = (Dice::new(1), Budget::default(), 0);
    for round in 0..400 {
        let variables = 5 + dice.below(3);
        let rows = sums(&mut dice, variables, 2 + round % 2);
        let bounds = String::from_iter((0..variables).map(|it| format!("0 <= x{it} <= 3\n")));
        let text = bounds + &spelled(&rows);
        let points = (0..1 << (2 * variables))
            .map(|code| Vec::from_iter((0..variables).map(|it| code >> (2 * it) & 3)));
        let solutions = Vec::from_iter(points.filter(|point: &Vec<i64>| {
            let sum =
                |terms: &[(usize, i64)]| terms.iter().map(|&(it, sign)| sign * point[it]).sum();
            rows.iter().all(|(terms, low, high)| (*low..=*high).contains(&sum(terms)))
        }));
        let range = |it: usize| {
            let values = solutions.iter().map(|point| i128::from(point[it]));
            Some(values.clone().min()?..=values.max()?)
        };
        let system = parse(&text);
        let found = match system.analyze(&budget).unwrap() {
            Analysis::Finite { ranges, .. } => Some(ranges),
            _ => None,
        };
        assert_eq!(found, (0..variables).map(range).collect(), "{text}");
        let solution = system.solve(&budget).unwrap();
        assert_eq!(solution.map(|it| system.check(&it).len()), found.map(|_| 0), "{text}");
        solvable += usize::from(!solutions.is_empty());
    }
    assert!((200..390).contains(&solvable), "{solvable}");
}

#[test]
fn an_end_is_open_just_if_a_larger_box_moves_it() {
    let (mut dice, budget, mut endless) = (Dice::new(2), Budget::default(), 0);
    for _ in 0..200 {
        let variables = 6 + dice.below(4);
        let rows = spelled(&sums(&mut dice, variables, 2));
        let text = String::from_iter((0..variables).map(|it| format!("0 <= x{it}\n"))) + &rows;
        let Analysis::Infinite { ranges, .. } = parse(&text).analyze(&budget).unwrap() else {
            continue;
        };
        let boxed = String::from_iter((0..variables).map(|it| format!("x{it} <= 1000\n")));
        let boxed: System = parse(&(text.clone() + &boxed));
        assert_ne!(boxed.solve(&budget), Ok(None), "{text}");
        for (name, (low, high)) in boxed.names().iter().zip(ranges) {
            // This is the search for a best solution, which uses no flow.
            let ends = boxed.range(&boxed.expression(name).unwrap(), &budget).unwrap().unwrap();
            let [least, most] = ends.map(|it| it.unwrap().to_string().parse::<i128>().unwrap());
            assert_eq!(
                (low, high),
                (Some(least), Some(most).filter(|&it| it < 100)),
                "{name} in {text}"
            );
        }
        assert_eq!(parse(&text).count(&budget), Ok(Count::Infinite));
        endless += 1;
    }
    assert!(endless > 30, "{endless}");
}

/// In a table of two columns, a cell can take whatever the others of its column leave.
#[test]
fn long_sums_give_the_ranges_of_a_formula() {
    let (mut dice, budget, mut narrowed) = (Dice::new(3), Budget::default(), 0);
    for _ in 0..100 {
        let (height, mut text, mut cells) = (10 + dice.below(60), String::new(), Vec::new());
        for row in 0..height {
            let [left, right] = [(); 2].map(|()| dice.between(1, 30));
            let total = dice.between(1, left + right - 1);
            text += &format!("0 <= x{row} <= {left}, 0 <= y{row} <= {right}\n");
            text += &format!("x{row} + y{row} = {total}\n");
            cells.push(((total - right).max(0), total.min(left), total));
        }
        let (least, most, all) =
            cells.iter().fold((0, 0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1, sum.2 + it.2));
        let slack = dice.between(0, 12).min(most - least);
        let first = [least + slack, most - slack, (least + most) / 2][dice.below(3)];
        for (name, total) in [("x", first), ("y", all - first)] {
            text += &format!("{name}0 + {name}1 + ... + {name}{} = {total}\n", height - 1);
        }
        let Analysis::Finite { ranges, .. } = parse(&text).analyze(&budget).unwrap() else {
            panic!("{text}")
        };
        for (&(low, high, total), found) in cells.iter().zip(ranges.chunks(2)) {
            let (from, to) = (low.max(first - most + high), high.min(first - least + low));
            let expected = [(from, to), (total - to, total - from)];
            assert_eq!(found, expected.map(|it| i128::from(it.0)..=it.1.into()), "{text}");
            narrowed += usize::from((from, to) != (low, high));
        }
    }
    assert!(narrowed > 500, "{narrowed}");
}
