//! Templates, mending and converting.

use std::collections::BTreeSet;

use proptest::prelude::*;
use sumgrid::pinemi::{Board, GenerateError, Generated, Generator, Grade, Template};
use sumgrid::report::pinemi::{Notation, converted};
use sumgrid::{Budget, Verdict};

use crate::boards::{self, Dice, Rows};
use crate::pinemi::board;
use crate::pinemi_setting::{GRADES, rows};
use crate::{dress, plain, seeded};

const HEART: &str = include_str!("../../examples/heart.txt");

fn generator(template: &str) -> Generator {
    let mut generator = Generator::new(1);
    generator.template = Some(template.parse().unwrap());
    generator
}

fn finish(generator: &Generator, count: u64) -> Result<Vec<Generated>, GenerateError> {
    generator.run(1..count + 1, &Budget::default())?.map(|made| Ok(made?.1)).collect()
}

fn assert_finished(template: &str, puzzles: &[Generated]) {
    for puzzle in puzzles {
        let rows = rows(&puzzle.board);
        assert_eq!(boards::solutions(&rows, rows.len() as i64), [plain(&puzzle.solution)]);
        assert_eq!(puzzle.board.grade(&Budget::default()), Ok(Some(puzzle.grade)));
        assert_eq!(template.split_whitespace().count(), rows.len().pow(2));
        for (wish, cell) in template.split_whitespace().zip(rows.concat()) {
            let is_kept = match wish {
                "*" => cell != 0,
                "X" => cell > 0,
                "." => cell == -1,
                clue => clue.parse() == Ok(cell),
            };
            assert!(is_kept, "{cell} for {wish} in\n{template}");
        }
    }
    let different: BTreeSet<_> = puzzles.iter().map(|puzzle| puzzle.board.id()).collect();
    assert_eq!(different.len(), puzzles.len());
}

/// A template that this puzzle meets.
fn loosened(rows: &Rows, dice: &mut Dice) -> String {
    let mut wish = |&cell: &i64| match (dice.below(5), cell) {
        (0 | 1, -1) => ".".into(),
        (0, _) => "X".into(),
        (1, _) => cell.to_string(),
        _ => "*".to_string(),
    };
    rows.iter().map(|row| row.iter().map(&mut wish).collect::<Vec<_>>().join(" ") + "\n").collect()
}

#[test]
fn a_finished_template_is_unique_and_keeps_what_was_asked() {
    let (mut source, mut dice) = (Generator::new(9), Dice::new(1));
    for number in 1..=40 {
        (source.side, source.symmetric) = (6 + number as usize % 3, number % 4 == 0);
        let known = source.generate(number, &Budget::default()).unwrap();
        let template = loosened(&rows(&known.board), &mut dice);
        let mut generator = generator(&template);
        generator.symmetric = source.symmetric;
        let made = finish(&generator, 1).unwrap();
        assert_finished(&template, &made);
        let cells = rows(&made[0].board).concat();
        let is_symmetric = cells.iter().zip(cells.iter().rev()).all(|(a, b)| (*a < 0) == (*b < 0));
        assert!(is_symmetric || !source.symmetric, "{template}");
    }
}

#[test]
fn a_shape_is_finished_in_every_grade() {
    let mut generator = generator(HEART);
    for grade in &GRADES[1..] {
        generator.grade = Some(*grade);
        let made = finish(&generator, 2).unwrap();
        assert!(made.iter().all(|puzzle| puzzle.grade == *grade));
        assert_finished(HEART, &made);
    }
}

#[test]
fn a_zero_stands_where_it_is_asked_for() {
    let template = format!("0 * * * * * *\n{}", "* * * * * * *\n".repeat(6));
    assert_finished(&template, &finish(&generator(&template), 5).unwrap());
}

#[test]
fn a_template_that_fails_says_why() {
    let free = |rows| "* * * * * *\n".repeat(rows);
    let cases = [
        (
            format!("{}X X X X X *\n{}", free(2), free(3)),
            None,
            1,
            "r3: the row needs 6 strokes in r3c6, which can hold 0 to 3",
        ),
        (format!("{}* 2 0 2 6 *\n{}", free(2), free(3)), None, 1, "6 strokes in r3c1 and r3c6"),
        (format!("10 * * * * *\n{}", free(5)), None, 1, "r1c1: the clue needs 10 strokes"),
        (". . 3\n. . .\n3 . .".into(), None, 2, "no further puzzle"),
        (". . 3\n. . .\n3 . .".into(), Some(Grade::Hard), 1, "but easier ones"),
        (boards::text(&boards::sample()), None, 1, "10 cells, from r4c9 to r10c10"),
    ];
    for (template, grade, count, why) in cases {
        let mut generator = generator(&template);
        generator.grade = grade;
        let error = finish(&generator, count).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn a_template_reads_in_every_form() {
    let clean: Template = "X * .\n* 3 *\n. * X".parse().unwrap();
    for text in [
        "x*.\n*3*\n.*x",
        "X,*,\r\n*,3,*\r\n,*,X\r\n",
        "\u{feff}Next box\nX;*;-1\n*;3;*\n?;*;X",
        "| A | B | C |\n|---|---|---|\n| X | \\* | |\n| \\* | 3 | \\* |\n| | \\* | X |",
        "+-------+\n| X * . |\n| * 3 * |\n| . * X |\n+-------+",
    ] {
        assert_eq!(text.parse(), Ok(clean.clone()), "{text}");
    }
    for (text, line) in [("X * .\n* Y *\n. * X", 2), ("X * .\n* 3 *\n. * X\n\n* * *", 5)] {
        assert_eq!(text.parse::<Template>().unwrap_err().line(), line, "{text}");
    }
}

#[test]
fn mending_finds_what_trying_every_edit_finds() {
    let (mut dice, budget, mut verdicts) = (Dice::new(1), Budget::default(), Vec::new());
    for case in 0..60 {
        let (side, total) = [(4, 4), (5, 5), (4, 6), (5, 7)][case % 4];
        let mut rows = boards::planted(side, side * side / 4 + dice.below(2), total, &mut dice);
        if case % 3 == 0 {
            boards::misprint(&mut rows, &mut dice);
        }
        let mending = board(&rows).with_total(total as u32).mend(&budget).unwrap();
        let count = boards::solutions(&rows, total).len().min(2);
        assert_eq!(mending.verdict, [Verdict::None, Verdict::Unique, Verdict::Several][count]);
        let mut expected = Vec::new();
        for (row, col) in (0..side * side).map(|at| (at / side, at % side)).filter(|_| count != 1) {
            for to in -1..=24 {
                let mut edited = rows.clone();
                edited[row][col] = to;
                if boards::solutions(&edited, total).len() == 1 {
                    let grade = board(&edited).with_total(total as u32).grade(&budget).unwrap();
                    expected.push((row, col, u32::try_from(to).ok(), grade));
                }
            }
        }
        let found = mending.edits.iter().map(|e| (e.cell.row, e.cell.col, e.to, e.grade));
        assert_eq!(found.collect::<Vec<_>>(), expected, "{rows:?}");
        verdicts.extend(expected.first().map(|_| mending.verdict));
    }
    assert!(verdicts.contains(&Verdict::None) && verdicts.contains(&Verdict::Several));
}

#[test]
fn mending_can_erase_a_wrong_stroke() {
    let mending = "||| . 3\n. . .\n3 . .".parse::<Board>().unwrap().mend(&Budget::default());
    let edit = mending.unwrap().edits[0];
    assert_eq!((edit.cell.to_string(), edit.to), ("r1c1".into(), None));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_board_in_any_form_is_a_template(seed: u64, side in 4..9usize) {
        let mut dice = Dice::new(seed);
        let rows = boards::random(side, &mut dice);
        let text = dress::dressed(&rows, &mut dice);
        prop_assert_eq!(text.parse::<Template>(), boards::text(&rows).parse(), "{}", text);
    }

    #[test]
    fn every_notation_reads_back(cells in prop::collection::vec(0..8usize, 9..50)) {
        let side = cells.len().isqrt();
        let spelled = cells.iter().map(|&cell| [".", ".", ".", "|", "||", "|||", "0", "12"][cell]);
        let spelled: Vec<_> = spelled.map(|cell| cell.replace('|', "I")).collect();
        let rows: Vec<_> = spelled.chunks(side).take(side).map(|row| row.join(" ")).collect();
        let board: Board = rows.join("\n").parse().unwrap();
        for notation in
            [Notation::Id, Notation::Grid, Notation::Csv, Notation::Contest { opens: Some(1) }]
        {
            let text = converted(&board, notation).to_string();
            prop_assert_eq!(text.parse(), Ok(board.clone()), "{}", text);
        }
    }
}
