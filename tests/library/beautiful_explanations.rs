//! An explanation's own arithmetic, worked out as a reader would, against brute force.

use proptest::prelude::*;
use sumgrid::beautiful::{Line, Puzzle, Reason};
use sumgrid::{Budget, Cell, Count, report};

use crate::beautiful::{completions, puzzle, random_givens};
use crate::boards::{Dice, Rows};
use crate::seeded;

/// The value of text such as `2^3·4 − r1c2 + 5`.
fn evaluate(sum: &str, grid: &Rows) -> i128 {
    let factor = |text: &str| match (text.parse::<Cell>(), text.split_once('^')) {
        (Ok(cell), _) => grid[cell.row][cell.col].into(),
        (_, Some((base, times))) => base.parse::<i128>().unwrap().pow(times.parse().unwrap()),
        _ => text.replace('−', "-").parse().expect(sum),
    };
    let term = |text: &str| text.split('·').map(factor).product::<i128>();
    let signed = sum.replace(" − ", " + −1·");
    signed.split(" + ").map(term).sum()
}

/// The value of an equation, whose sides must agree.
fn holds(equation: &str, grid: &Rows) -> i128 {
    let sides: Vec<_> =
        equation.trim_end_matches('.').split(" = ").map(|side| evaluate(side, grid)).collect();
    assert!(sides.len() > 1 && sides.iter().all(|side| *side == sides[0]), "{equation}");
    sides[0]
}

fn text(puzzle: &Puzzle) -> String {
    report::explain(puzzle, &Budget::default()).to_string()
}

fn product(text: &str) -> &str {
    text.lines().find(|line| line.starts_with("  ") && line.contains(" = ")).unwrap().trim()
}

/// Givens that agree, and that often connect only through long chains.
fn planted(dice: &mut Dice, longest: usize) -> (Rows, Rows) {
    let mut terms = || (0..=dice.below(longest)).map(|_| dice.between(0, 9)).collect::<Vec<_>>();
    let (xs, ys) = (terms(), terms());
    let grid: Rows = xs.iter().map(|x| ys.iter().map(|y| x + y).collect()).collect();
    let mut givens = vec![vec![-1; ys.len()]; xs.len()];
    for line in 0..xs.len().max(ys.len()) {
        for (row, col) in
            [(line % xs.len(), line % ys.len()), (dice.below(xs.len()), dice.below(ys.len()))]
        {
            givens[row][col] = grid[row][col];
        }
    }
    (givens, grid)
}

/// Each row of the table under a cap counts the grids whose first column has that spread.
fn assert_layers_hold(text: &str, grids: &[Rows]) {
    let spread = |grid: &Rows| {
        let column = || grid.iter().map(|row| row[0]);
        column().max().unwrap() - column().min().unwrap()
    };
    let rows: Vec<_> = text.lines().filter(|line| line.contains("..")).collect();
    assert!(!rows.is_empty(), "{text}");
    for row in rows {
        let cells: Vec<_> =
            row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect();
        let [top, ranges @ .., equation] = &cells[..] else { panic!("{row}") };
        let layer = grids.iter().filter(|grid| spread(grid).to_string() == *top);
        assert_eq!(holds(equation, &grids[0]), layer.count() as i128, "{text}");
        let size =
            |range: &&str| (1 - evaluate(&range.replace("..", " − "), &grids[0])).to_string();
        assert!(
            equation.starts_with(&ranges.iter().map(size).collect::<Vec<_>>().join("·")),
            "{row}"
        );
    }
    match text.split_once("In all, that is ") {
        Some((_, sum)) => assert_eq!(holds(sum, &grids[0]), grids.len() as i128),
        None => assert!(text.ends_with(&format!("the count is {}.", grids.len())), "{text}"),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn an_explanation_comes_to_the_true_count(seed: u64, max in prop::option::of(0..=5u32)) {
        let givens = random_givens(&mut Dice::new(seed), 3, 2);
        let puzzle = puzzle(&givens, max);
        let (explanation, text) = (puzzle.explain(&Budget::default())?, text(&puzzle));
        // Without a cap, a cell of a finite set is at most twice the largest given.
        let largest = 2 * puzzle.givens().fold(0, |most, (_, value)| value.max(most));
        let grids = completions(&givens, max.map_or(largest, i64::from));
        for (cell, value) in explanation.parts().flat_map(|part| part.cells()) {
            prop_assert!(grids.iter().all(|grid| grid[cell.row][cell.col] == value), "{}", text);
        }
        match explanation.reason {
            Reason::Conflict(conflict) => {
                prop_assert!(grids.is_empty());
                let marked: std::collections::BTreeSet<_> = conflict.givens().collect();
                prop_assert_eq!(text.matches('[').count(), marked.len());
            }
            Reason::Free(line) => {
                prop_assert!(grids.len() < completions(&givens, largest + 1).len() && max.is_none());
                prop_assert!(puzzle.givens().all(|(cell, _)| line != Line::Row(cell.row) && line != Line::Col(cell.col)));
                prop_assert_eq!(explanation.count, Count::Infinite);
                return Ok(());
            }
            Reason::Product => prop_assert_eq!(holds(product(&text), &givens), grids.len() as i128),
            _ => assert_layers_hold(&text, &grids),
        }
        prop_assert_eq!(explanation.count, Count::from(grids.len() as u64));
    }

    #[test]
    fn each_least_cell_follows_from_givens(seed: u64) {
        let (givens, grid) = planted(&mut Dice::new(seed), 12);
        let puzzle = puzzle(&givens, None);
        let (explanation, text) = (puzzle.explain(&Budget::default())?, text(&puzzle));
        let mut stated = text.lines().filter_map(|line| line.split_once("has the least cell "));
        let (mut rows, mut columns) = (Vec::new(), Vec::new());
        for part in explanation.parts() {
            let least = part.rows().flat_map(|row| part.columns().map(move |col| (row, col))).map(|(row, col)| grid[row][col]).min().unwrap();
            let equation = stated.next().unwrap().1.trim_end_matches(", which is given.");
            prop_assert_eq!((holds(equation, &grid), part.least().value()), (least.into(), least));
            prop_assert!(part.least().givens().all(|(cell, value)| givens[cell.row][cell.col] == value));
            rows.extend(part.rows());
            columns.extend(part.columns());
        }
        prop_assert_eq!((rows.len(), columns.len()), (puzzle.height(), puzzle.width()));
        prop_assert_eq!(Count::from(holds(product(&text), &grid) as u64), puzzle.count(&Budget::default())?);
    }
}

#[test]
fn layers_that_are_not_shown_are_added_up() {
    let givens = vec![vec![2, -1], vec![-1, -1]];
    let text = text(&puzzle(&givens, Some(20)));
    assert!(text.contains("all t above 11"), "{text}");
    assert_layers_hold(&text, &completions(&givens, 20));
}

#[test]
fn a_large_grid_gets_a_summary() {
    let diagonal = |side: usize, kinds: usize| {
        let givens = (0..side).map(|at| (Cell { row: at, col: at }, (at % kinds) as i64 + 1));
        Puzzle::new(side, side, givens).unwrap()
    };
    assert_eq!(holds(product(&text(&diagonal(50, 2))), &vec![]), 6i128.pow(25) - 2i128.pow(25));
    let stairs = |first: i64, step: i64| {
        let steps = (0..999).map(|row| (Cell { row, col: row + 1 }, first + step));
        Puzzle::new(1000, 1000, (0..1000).map(|at| (Cell { row: at, col: at }, first)).chain(steps))
            .unwrap()
    };
    for (puzzle, words) in [
        (diagonal(1000, 1000), "2·3·4·5·…·998·999·1000·1001 − 1·2·3·4·…·997·998·999·1000"),
        (diagonal(50, 50).with_max(60), "no single product"),
        (stairs(1000, 1), "r1000c1 = 1, by a chain of 1999 givens"),
        (stairs(0, 1), "1999 givens that cannot hold"),
        (Puzzle::new(1_000_000, 1_000_000, []).unwrap(), "row 1 has no given"),
    ] {
        let text = text(&puzzle);
        assert!(text.contains(words) && text.len() < 2500, "{text}");
    }
}
