use std::collections::BTreeSet;

use sumgrid::pinemi::{
    Board, Explanation, GenerateError, Generated, Generator, Grade, Hint, Square, Step,
};
use sumgrid::{Budget, Cell, Verdict};

use crate::boards::{self, Dice, Rows};
use crate::pinemi::board;
use crate::plain;
use crate::rules::{self, Ranges};

pub const GRADES: [Grade; 5] =
    [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert, Grade::Extreme];

pub fn rows(board: &Board) -> Rows {
    plain(
        &board
            .squares()
            .map(|square| if let Square::Clue(clue) = *square { clue.into() } else { -1i64 }),
    )
}

/// Whether brute force over the rules that a step names rules out all that the step does.
fn follows(rows: &Rows, step: &Step, ranges: &Ranges) -> bool {
    step.narrows.iter().all(|(cell, range)| {
        let mut ruled_out = (ranges[cell].0..=ranges[cell].1)
            .filter(|&value| !range.contains(&(value as u8)))
            .peekable();
        let with = |value| ranges.clone().into_iter().chain([(*cell, (value, value))]).collect();
        ruled_out.peek().is_some()
            && ruled_out.all(|value| !rules::can_hold(rows, &step.because, &with(value)))
    })
}

/// Verifies each step, and returns the ranges that they reach.
fn replay(rows: &Rows, steps: &[Step], mut ranges: Ranges) -> Ranges {
    for step in steps {
        assert!(!step.narrows.is_empty() && follows(rows, step, &ranges), "{step:?}");
        assert!(step.text.matches(". ").count() <= 1, "{step:?}");
        ranges.extend(
            step.narrows
                .iter()
                .map(|(cell, range)| (*cell, ((*range.start()).into(), (*range.end()).into()))),
        );
    }
    ranges
}

#[test]
fn generated_puzzles_are_unique_graded_and_explained() {
    let budget = Budget::default();
    for (side, symmetric) in [(6, false), (6, true), (7, true), (9, false), (10, false), (10, true)]
    {
        let mut generator = Generator::new(side as u64);
        (generator.side, generator.symmetric) = (side, symmetric);
        for (number, grade) in (1..=10).zip(GRADES.into_iter().cycle()) {
            let puzzle = generator.generate(number, &budget).unwrap();
            let rows = rows(&puzzle.board);
            assert_eq!(boards::solutions(&rows, side as i64), [plain(&puzzle.solution)]);
            let cells = rows.concat();
            let clues = cells.iter().filter(|&&cell| cell > 0).count();
            assert!(
                (30 * cells.len()..=45 * cells.len()).contains(&(100 * clues))
                    && !cells.contains(&0)
            );
            assert!(
                !symmetric
                    || cells.iter().zip(cells.iter().rev()).all(|(a, b)| (*a < 0) == (*b < 0))
            );

            let explanation = puzzle.board.explain(&budget).unwrap();
            assert_eq!((puzzle.grade, explanation.grade), (grade, Some(grade)));
            assert_eq!(explanation.effort, Some(puzzle.effort));
            assert!(
                replay(&rows, &explanation.steps, rules::open_ranges(&rows))
                    .values()
                    .all(|(low, high)| low == high)
            );
        }
    }
}

#[test]
fn an_explanation_has_no_idle_step_and_its_effort_adds_up() {
    let (generator, budget) = (Generator::new(4), Budget::default());
    for number in 1..=25 {
        let explanation = generator.generate(number, &budget).unwrap().board.explain(&budget);
        let Explanation { steps, effort, .. } = explanation.unwrap();
        let weight = |step: &Step| [1, 5, 10, 20, 40][step.technique as usize];
        assert_eq!(effort, Some(steps.iter().map(weight).sum()));
        for (index, step) in steps.iter().enumerate() {
            for (cell, _) in step.narrows.iter().filter(|(_, range)| range.len() > 1) {
                let mut later = steps[index + 1..].iter().flat_map(|step| &step.because);
                assert!(later.any(|&rule| rules::covers(rule, *cell)), "{step:?}");
            }
        }
    }
}

#[test]
fn a_generated_puzzles_suppositions_have_six_links_at_most() {
    let (mut generator, budget) = (Generator::new(5), Budget::default());
    generator.grade = Some(Grade::Extreme);
    let puzzles = (1..=100).map(|number| generator.generate(number, &budget).unwrap());
    let steps = puzzles.flat_map(|puzzle| puzzle.board.explain(&budget).unwrap().steps);
    assert_eq!(steps.map(|step| step.text.matches(" would ").count()).max(), Some(6));
}

#[test]
fn large_puzzles_have_their_grade() {
    let (mut generator, budget) = (Generator::new(1), Budget::default());
    generator.side = 15;
    for (number, grade) in (1..).zip(GRADES) {
        let puzzle = generator.generate(number, &budget).unwrap();
        assert_eq!(
            (puzzle.board.explain(&budget).unwrap().grade, puzzle.board.count(&budget)),
            (Some(grade), Ok(1.into()))
        );
    }
    generator.side = 21;
    assert_eq!(generator.generate(1, &budget), Err(GenerateError::Side));
}

#[test]
fn a_run_has_no_repeats_and_can_be_split() {
    let (mut generator, budget) = (Generator::new(3), Budget::default());
    (generator.side, generator.grade, generator.symmetric) = (5, Some(Grade::Easy), true);
    let id = |puzzle: Generated| puzzle.board.id();
    let run = |numbers| generator.run(numbers, &budget).unwrap().map(|made| id(made.unwrap().1));
    let alone = (1..151).map(|number| id(generator.generate(number, &budget).unwrap()));
    assert!(alone.collect::<BTreeSet<_>>().len() < 150, "no puzzle came up twice");
    assert_eq!(run(1..151).collect::<BTreeSet<_>>().len(), 150);
    assert!(run(1..101).chain(run(101..151)).eq(run(1..151)));
}

#[test]
fn grades_parse_from_their_names() {
    assert_eq!(Grade::ALL, GRADES);
    assert!(GRADES.iter().all(|grade| grade.to_string().to_uppercase().parse() == Ok(*grade)));
}

#[test]
fn a_grade_survives_turning_the_board() {
    let (mut dice, budget) = (Dice::new(1), Budget::default());
    for _ in 0..60 {
        let mut rows = boards::random(8, &mut dice);
        let explanation = board(&rows).explain(&budget).unwrap();
        replay(&rows, &explanation.steps, rules::open_ranges(&rows));
        assert_eq!(
            explanation.verdict,
            [Verdict::None, Verdict::Unique, Verdict::Several]
                [boards::solutions(&rows, 8).len().min(2)]
        );
        for _ in 0..4 {
            rows = (0..8).map(|col| rows.iter().map(|row| row[col]).collect()).collect();
            assert_eq!(board(&rows).grade(&budget), Ok(explanation.grade));
            rows.reverse();
            assert_eq!(board(&rows).grade(&budget), Ok(explanation.grade));
        }
    }
}

#[test]
fn hints_alone_finish_a_puzzle_and_hold_no_spare_step() {
    let (generator, budget) = (Generator::new(2), Budget::default());
    for number in 1..=10 {
        let puzzle = generator.generate(number, &budget).unwrap();
        let (rows, mut squares) = (rows(&puzzle.board), puzzle.board.squares());
        let mut ranges = rules::open_ranges(&rows);
        while let Hint::Steps(steps) = Board::new(&squares).unwrap().hint(&budget).unwrap() {
            replay(&rows, &steps, ranges.clone());
            let (last, earlier) = steps.split_last().unwrap();
            for (index, step) in earlier.iter().enumerate() {
                let counts = |cell: &Cell, later: &Step| {
                    later.because.iter().any(|&rule| rules::covers(rule, *cell))
                };
                assert!(
                    step.narrows.iter().all(|(cell, _)| steps[index + 1..]
                        .iter()
                        .any(|later| counts(cell, later))),
                    "{steps:?}"
                );
            }
            assert!(
                earlier.is_empty() || !follows(&rows, last, &ranges) || last.because.len() > 1,
                "{steps:?}"
            );
            for (cell, range) in &last.narrows {
                assert_eq!(*range, puzzle.solution[*cell] as u8..=puzzle.solution[*cell] as u8);
                squares[*cell] = Square::Strokes(*range.start());
                ranges.insert(*cell, ((*range.start()).into(), (*range.start()).into()));
            }
        }
        assert_eq!(Board::new(&squares).unwrap().hint(&budget), Ok(Hint::Solved));
    }
}

#[test]
fn a_hint_names_mistakes_and_dead_ends() {
    let hint = |text: &str| text.parse::<Board>().unwrap().hint(&Budget::default()).unwrap();
    assert_eq!(hint("|| | 3\n. || .\n3 . ."), Hint::Mistake(vec![Cell { row: 1, col: 1 }]));
    assert_eq!(hint("|| . 9\n. . .\n3 . ."), Hint::Stuck(Verdict::None));
    let empty = board(&vec![vec![-1; 3]; 3]).with_total(6);
    assert_eq!(empty.hint(&Budget::default()), Ok(Hint::Stuck(Verdict::Several)));
}

/// Stored IDs must open in every later release, so these never change.
#[test]
fn ids_are_pinned() {
    let unusual = "0 16 32\n| || |||\n. 31 15".parse::<Board>().unwrap().with_total(7);
    for (board, id) in [
        (
            board(&boards::sample()),
            "p12hjat5aemc6jx5my1jhp3kb4cc0q1dc2yk9ps162yq4qcwbnnr4gb0h9jce4",
        ),
        (unusual, "p10w000007g400000200g40000421gm6g3zr6ppmex"),
    ] {
        assert_eq!((board.id().as_str(), id.parse()), (id, Ok(board)));
    }
}

/// The same on every platform. A release may change it.
#[test]
fn a_seeds_puzzles_and_samples_are_pinned() {
    let (generator, budget) = (Generator::new(1), Budget::default());
    assert_eq!(
        generator.generate(5, &budget).unwrap().board.id(),
        "p12jana186eg1j6nr6e99ba639fcr00dpgb60sbw5383d6n5gnjpvq8y"
    );
    let drawn =
        board(&vec![vec![-1; 4]; 4]).with_total(8).sample(1, &budget).next().unwrap().unwrap();
    assert_eq!(drawn.to_string(), "3 2 1 2\n2 1 3 2\n2 2 1 3\n1 3 3 1");
}
