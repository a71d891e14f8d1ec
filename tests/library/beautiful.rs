use proptest::prelude::*;
use sumgrid::beautiful::{Analysis, Line, Puzzle, PuzzleError};
use sumgrid::report::Puzzle as _;
use sumgrid::text::{Form, read_beautiful, read_beautiful_sparse};
use sumgrid::{Budget, Cell, Count, Grid, Natural, Verdict};

use crate::boards::{Dice, Rows};
use crate::{assert_uniform, plain, seeded};

/// Every choice of one cell from each row and column of the square on these lines has the same sum.
fn choices_agree(grid: &Rows, rows: &[usize], cols: &[usize]) -> bool {
    fn sums(grid: &Rows, rows: &[usize], cols: &[usize]) -> Vec<i64> {
        let Some((&row, others)) = rows.split_first() else { return vec![0] };
        let without = |col| cols.iter().copied().filter(|&other| other != col).collect::<Vec<_>>();
        cols.iter()
            .flat_map(|&col| {
                sums(grid, others, &without(col)).into_iter().map(move |sum| sum + grid[row][col])
            })
            .collect()
    }
    sums(grid, rows, cols).windows(2).all(|pair| pair[0] == pair[1])
}

/// Every completion with cells up to `largest`, sorted. It tries each value of each blank, and
/// tests the largest square that ends at the cell: for a square grid, finally the definition
/// itself.
pub fn completions(givens: &Rows, largest: i64) -> Vec<Rows> {
    fn fill(givens: &Rows, largest: i64, grid: &mut Rows, next: usize, found: &mut Vec<Rows>) {
        let (row, col) = (next / grid[0].len(), next % grid[0].len());
        if row == grid.len() {
            return found.push(grid.clone());
        }
        let ending_at = |last: usize| (last - row.min(col)..=last).collect::<Vec<_>>();
        for value in
            (0..=largest).filter(|&value| givens[row][col] < 0 || givens[row][col] == value)
        {
            grid[row][col] = value;
            if choices_agree(grid, &ending_at(row), &ending_at(col)) {
                fill(givens, largest, grid, next + 1, found);
            }
        }
    }
    let mut found = Vec::new();
    fill(givens, largest, &mut givens.clone(), 0, &mut found);
    found
}

pub fn random_givens(dice: &mut Dice, longest: usize, largest: i64) -> Rows {
    let mut terms =
        || (0..=dice.below(longest)).map(|_| dice.between(0, largest)).collect::<Vec<_>>();
    let (xs, ys, percent) = (terms(), terms(), dice.between(15, 60));
    let mut cell = |sum: i64| match (dice.between(0, 99) < percent, dice.below(8)) {
        (false, _) => -1,
        (true, 0) => dice.between(0, 2 * largest),
        (true, _) => sum,
    };
    xs.iter().map(|x| ys.iter().map(|y| cell(x + y)).collect()).collect()
}

pub fn puzzle(givens: &Rows, max: Option<u32>) -> Puzzle {
    let grid = Grid::from_rows(givens.clone()).unwrap();
    let given = grid.cells().filter(|(_, value)| **value >= 0).map(|(cell, &value)| (cell, value));
    max.into_iter().fold(Puzzle::new(grid.height(), grid.width(), given).unwrap(), Puzzle::with_max)
}

fn count(puzzle: &Puzzle) -> Count {
    puzzle.count(&Budget::default()).unwrap()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_verb_matches_brute_force(seed: u64, max in prop::option::of(0..=5u32)) {
        let givens = random_givens(&mut Dice::new(seed), 3, 2);
        let (puzzle, budget) = (puzzle(&givens, max), Budget::default());
        // Without a cap, a cell of a finite set is at most twice the largest given.
        let expected = completions(&givens, max.map_or(8, i64::from));
        let solution = puzzle.solve(&budget)?;
        prop_assert_eq!(solution.is_some(), !expected.is_empty());
        prop_assert!(solution.is_none_or(|grid| expected.contains(&plain(&grid)) && puzzle.check(&grid).is_empty()));

        let analysis = puzzle.analyze(&budget)?;
        if expected.len() < completions(&givens, max.map_or(9, i64::from)).len() {
            prop_assert_eq!((count(&puzzle), analysis.verdict()), (Count::Infinite, Verdict::Infinite));
            prop_assert!(puzzle.list(&budget).is_err() && puzzle.sample(0, &budget).is_err());
            return Ok(());
        }
        prop_assert_eq!(count(&puzzle), Count::from(expected.len() as u64));
        prop_assert_eq!(puzzle.count_mod(&6.into(), &budget)?, Count::from(expected.len() as u64 % 6));
        let mut listed: Vec<_> = puzzle.list(&budget)?.map(|grid| plain(&grid.unwrap())).collect();
        listed.sort();
        prop_assert_eq!(&listed, &expected);
        prop_assert_eq!(analysis.verdict(), [Verdict::None, Verdict::Unique, Verdict::Several][expected.len().min(2)]);
        match analysis {
            Analysis::Finite { ranges, .. } => for (cell, _) in Grid::from_rows(givens).unwrap().cells() {
                let values: std::collections::BTreeSet<_> = expected.iter().map(|grid| grid[cell.row][cell.col]).collect();
                prop_assert!(ranges.get(cell).unwrap().eq(values), "{}", cell);
            },
            Analysis::None { conflict, .. } => {
                let mut named = vec![vec![-1; puzzle.width()]; puzzle.height()];
                conflict.givens().for_each(|cell| named[cell.row][cell.col] = givens[cell.row][cell.col]);
                prop_assert_eq!(self::puzzle(&named, max).solve(&budget)?, None, "{}", conflict);
            }
            Analysis::Infinite { .. } => unreachable!(),
        }
    }

    #[test]
    fn long_stretches_are_summed_as_listing_counts_them(seed: u64, max in 10..60u32) {
        let puzzle = puzzle(&random_givens(&mut Dice::new(seed), 3, 12), Some(max));
        let listed = puzzle.list(&Budget::default())?.take(2000).count() as u64;
        prop_assert_eq!(count(&puzzle).min(2000.into()), listed.into());
    }

    #[test]
    fn a_grid_and_its_transpose_have_the_same_count(seed: u64, max in 0..3000u32, modulus in 1..u64::MAX) {
        let givens = random_givens(&mut Dice::new(seed), 6, 500);
        let turned: Rows = (0..givens[0].len()).map(|col| givens.iter().map(|row| row[col]).collect()).collect();
        let Count::Finite(exact) = count(&puzzle(&givens, Some(max))) else { unreachable!() };
        prop_assert_eq!(count(&puzzle(&turned, Some(max))), Count::Finite(exact.clone()));
        let digit = |rest: u128, digit: u8| (rest * 10 + u128::from(digit - b'0')) % u128::from(modulus);
        let remainder = exact.to_string().bytes().fold(0, digit) as u64;
        prop_assert_eq!(puzzle(&turned, Some(max)).count_mod(&modulus.into(), &Budget::default())?, remainder.into());
    }

    #[test]
    fn a_puzzle_survives_its_text(seed: u64, largest in prop_oneof![Just(4), Just(500)]) {
        let puzzle = puzzle(&random_givens(&mut Dice::new(seed), 5, largest), None);
        prop_assume!(puzzle.width() > 1 || largest == 4);
        prop_assert_eq!(puzzle.to_string().parse::<Puzzle>()?, puzzle);
    }

    #[test]
    fn check_rejects_any_change_of_one_cell(row in 0..4usize, col in 0..4usize, change in prop_oneof![Just(-1i64), 1..9i64]) {
        let puzzle: Puzzle = DIAGONAL.parse()?;
        let mut grid = puzzle.solve(&Budget::default())?.unwrap();
        grid[Cell { row, col }] += change;
        prop_assert!(!puzzle.check(&grid).is_empty());
    }

    #[test]
    fn readers_survive_any_text(text in "[-0-9 ,;\t\n\"{}:?.xé]{0,24}", bytes: Vec<u8>) {
        for source in [text.as_bytes(), &bytes] {
            for (puzzle, _) in [read_beautiful(source), read_beautiful_sparse(source)].into_iter().flatten() {
                prop_assert_eq!(&Puzzle::new(puzzle.height(), puzzle.width(), puzzle.givens())?, &puzzle);
            }
            if let Err(error) = DIAGONAL.parse::<Puzzle>()?.read_answer(source) {
                prop_assert!(error.line() >= 1 && !error.message().is_empty());
            }
        }
    }
}

const DIAGONAL: &str = "0 ? ? ?\n? 1 ? ?\n? ? 2 ?\n? ? ? 3\n";

#[test]
fn samples_are_uniform() {
    let diagonal = vec![vec![1, -1, -1], vec![-1, 2, -1], vec![-1, -1, 3]];
    for (givens, max) in
        [(&diagonal, None), (&diagonal, Some(4)), (&vec![vec![2, -1], vec![-1, -1]], Some(12))]
    {
        let drawn = puzzle(givens, max).sample(1, &Budget::default()).unwrap();
        assert_uniform(
            drawn.map(|grid| plain(&grid.unwrap())),
            &completions(givens, max.map_or(6, i64::from)),
        );
    }
}

#[test]
fn large_values_do_not_overflow() {
    let big = 10i64.pow(18);
    let huge = puzzle(&vec![vec![big, -1], vec![-1, big]], None);
    assert_eq!(count(&huge), Count::from(2 * big as u64 + 1));
    let modulus: Natural = "100000000000000000000".parse().unwrap();
    assert_eq!(huge.count_mod(&modulus, &Budget::default()), Ok(count(&huge)));
    // A staircase of givens that rises by 10^18 a step, far past 64 bits.
    let stairs =
        (0..40).flat_map(|row| [(Cell { row, col: row }, 0), (Cell { row, col: row + 1 }, big)]);
    let Ok(Analysis::None { conflict, .. }) =
        Puzzle::new(40, 41, stairs).unwrap().analyze(&Budget::default())
    else {
        panic!()
    };
    assert!(conflict.to_string().ends_with("= -39000000000000000000"), "{conflict}");
}

#[test]
fn an_empty_row_with_a_cap_is_free_in_every_cell() {
    let row = Puzzle::new(1, 3, []).unwrap();
    assert_eq!(count(&row.clone().with_max(999_999)), Count::from(10u64.pow(18)));
    assert_eq!(
        count(&Puzzle::new(3, 1, []).unwrap().with_max(999_999)),
        Count::from(10u64.pow(18))
    );
    assert!(matches!(
        row.analyze(&Budget::default()),
        Ok(Analysis::Infinite { line: Line::Row(0), .. })
    ));
}

#[test]
fn bad_givens_make_no_puzzle() {
    let cell = Cell { row: 0, col: 1 };
    assert_eq!(Puzzle::new(0, 1, []), Err(PuzzleError::Shape));
    assert_eq!(Puzzle::new(1, 1, [(cell, 1)]), Err(PuzzleError::OffGrid(cell)));
    assert_eq!(Puzzle::new(1, 2, [(cell, -1)]), Err(PuzzleError::Value(cell)));
    assert_eq!(Puzzle::new(1, 2, [(cell, 1), (cell, 2)]), Err(PuzzleError::TwoValues(cell)));
}

#[test]
fn every_form_reads_the_same_grid() {
    let expected: Puzzle = DIAGONAL.parse().unwrap();
    let forms = [
        "4\n0 - - -\n. 1 . .\n_ _ 2 _\n? ? ? 3",
        "Grid\n4\n0---\n-1--\n--2-\n---3",
        "{\"0---\",\n \"-1--\", \"--2-\", \"---3\"}",
        "\u{feff}A;B;C;D\r\n0,0;;;\r\n;1;;\r\n;;\"2\";\r\n;;;3\r\n",
        "0\t\t\t\n\t1\t\t\n\t\t2\t\n\t\t\t3",
    ];
    forms.iter().for_each(|text| assert_eq!(text.parse().as_ref(), Ok(&expected), "{text}"));
    for text in
        ["4 4\n5\n4 4 3\n1 1 0\n2 2 1\n3 3 2\n1 1 0", "4,4,\n4,,\n1,1,0\n2,2,1\n3,3,2\n4,4,3\n,,"]
    {
        assert_eq!(read_beautiful_sparse(text.as_bytes()).unwrap().0, expected);
    }
    let shape = |text: &str| {
        text.parse::<Puzzle>().map(|puzzle| (puzzle.height(), puzzle.width())).unwrap()
    };
    assert_eq!(
        ["7", "12\n34", "2\n1\n3", "2\n12\n34", "2\n1,2\n,"].map(shape),
        [(1, 1), (2, 2), (3, 1), (2, 2), (2, 2)]
    );
}

#[test]
fn an_error_names_another_form_and_no_flag() {
    let errors = [
        (read_beautiful("2 2\n1\n1 1 5".as_bytes()).unwrap_err(), Form::Sparse),
        (read_beautiful("99999\n1 2".as_bytes()).unwrap_err(), Form::Sparse),
        ("1 3\n4 -1 1".parse::<sumgrid::difference::System>().unwrap_err(), Form::Latte),
    ];
    for (error, form) in errors {
        assert!(error.likely_form() == Some(form) && !error.message().contains("--"), "{error}");
    }
}

#[test]
fn faults_name_their_line_and_cause() {
    let dense = [
        ("1 2\n3", 2, "expected 2 cells"),
        ("12\n3 4", 2, "packed"),
        ("1 -1\n3 4", 1, "`?`"),
        ("1 2\n3 -4", 2, "negative"),
        ("1 2\n3 4.5", 2, "fraction"),
        ("1;2\n3;1.000", 2, "fraction"),
        ("1 abc\n3 4", 1, "found `abc`"),
        ("O---\n-1--", 1, "found `O`"),
        ("0xx\n-1-\n--2", 1, "found `x`"),
        ("1 2 O O\n1 2 3\n2 3 4", 1, "found `O`"),
        ("1,#\n3,4", 1, "found `#`"),
        ("1 1000000000000000001", 1, "10^18"),
        ("3\n1 2 3\n1 2 3", 3, "size as 3"),
        ("2\n1 2\n1 2\n1 2", 4, "size as 2"),
        ("99999999\n1 2", 1, "at most 5000"),
        ("{\"1-\", \"-\"}", 1, "expected 2 cells"),
        ("{\"1-\"", 1, "`,` or `}`"),
    ];
    let sparse = [
        ("10000001 1\n0", 1, "number of rows"),
        ("2 2\n99999999999", 2, "number of givens"),
        ("2 2\n1\n3 1 0", 3, "a row, from 1 to 2"),
        ("2 2\n1\n1 0 0", 3, "a column"),
        ("2 2\n2\n1 1\n5", 3, "three numbers"),
        ("2 2\n3\n1 1 5\n2 2 1\n1 1 6", 5, "as 5 on line 3"),
        ("2 2\n2\n1 1 5", 3, "ends after 1 given"),
        ("2 2\n0\n1 1 5", 3, "end of the input"),
    ];
    let dense = dense.map(|(text, line, cause)| (read_beautiful(text.as_bytes()), line, cause));
    let sparse =
        sparse.map(|(text, line, cause)| (read_beautiful_sparse(text.as_bytes()), line, cause));
    for (result, line, cause) in dense.into_iter().chain(sparse) {
        let error = result.expect_err(cause);
        assert!(error.line() == line && error.message().contains(cause), "{cause}: {error}");
    }
}
