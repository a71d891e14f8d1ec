//! The forms of a grid, which are the same in every family.

use proptest::prelude::*;
use sumgrid::beautiful::Puzzle;
use sumgrid::report::Puzzle as _;
use sumgrid::text::{
    Doubt, Form, GridReader, PinemiAnswers, PinemiReader, ReadError, read_beautiful,
    read_beautiful_answers, read_template,
};
use sumgrid::{Budget, Grid};

use crate::beautiful::puzzle;
use crate::boards::{self, Dice, Rows};
use crate::dress::dressed;
use crate::pinemi::board;
use crate::pinemi_sheets::boards_in;
use crate::{plain, seeded};

/// The grid with `/` between its rows, and all notes as one text.
fn grid_in(text: &str) -> Result<(String, String), ReadError> {
    let (puzzle, notes) = read_beautiful(text.as_bytes())?;
    let rows: Vec<_> = puzzle
        .to_string()
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    Ok((rows.join("/"), notes.iter().map(|note| format!("{note}\n")).collect()))
}

fn planted(dice: &mut Dice) -> Rows {
    let side = 5 + dice.below(4);
    boards::planted(side, side * side * 2 / 5, side as i64, dice)
}

/// A grid with a given in every row and column, so that no edge could be padding.
fn givens(dice: &mut Dice) -> Rows {
    let (height, width) = (2 + dice.below(4), 2 + dice.below(4));
    let mut cell = |row, col| match row == col % height || col == row % width || dice.below(3) == 0
    {
        true => dice.between(2, 40),
        false => -1,
    };
    (0..height).map(|row| (0..width).map(|col| cell(row, col)).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn dressed_grids_are_the_same(seed: u64) {
        let mut dice = Dice::new(seed);
        let all: Vec<_> = (0..1 + dice.below(2)).map(|_| givens(&mut dice)).collect();
        let text = all.iter().map(|rows| dressed(rows, &mut dice)).collect::<Vec<_>>().join("\n\n");
        match GridReader::default().read_beautiful_all(text.as_bytes()) {
            Ok(read) => prop_assert!(read.into_iter().map(|it| it.0).eq(all.iter().map(|rows| puzzle(rows, None))), "{}", text),
            // An empty row under a title may make a square, and a first row may give the size of the rest.
            Err(error) => {
                let is_open = |rows: &Rows| rows.len() + 1 == rows[0].len() || rows[0][0] == rows.len() as i64 - 1;
                prop_assert!((all.iter().any(is_open) || error.message().contains("could part") || text.contains("week\n")) && error.doubt().is_some(), "{}{}", text, error);
            }
        }
    }

    #[test]
    fn dressed_boards_are_the_same(seed: u64) {
        let mut dice = Dice::new(seed);
        let all: Vec<_> = (0..1 + dice.below(3)).map(|_| planted(&mut dice)).collect();
        let text = all.iter().map(|rows| dressed(rows, &mut dice)).collect::<Vec<_>>().join("\n");
        let read = boards_in(&text).map(|(boards, _)| boards);
        prop_assert_eq!(read, Ok(all.iter().map(board).collect()), "\n{}", text);
    }

    #[test]
    fn dressed_answers_are_the_same(seed: u64) {
        let mut dice = Dice::new(seed);
        let entry = PinemiReader::new(boards::text(&planted(&mut dice)).as_bytes()).next().unwrap()?;
        let solution = entry.board.solve(&Budget::default())?.unwrap();
        let text = dressed(&plain(&solution), &mut dice);
        let mut answers = PinemiAnswers::new(text.as_bytes());
        prop_assert_eq!(answers.answer_to(&entry), Ok(Some(solution.clone())), "\n{}", text);
        prop_assert_eq!(answers.finish(), Ok(()), "\n{}", text);

        let blank = Puzzle::new(solution.height(), solution.width(), [])?;
        let read = blank.read_answer(text.as_bytes()).map(|(grid, _)| grid);
        prop_assert_eq!(read, Ok(Grid::from_rows(plain(&solution))), "\n{}", text);
    }

    #[test]
    fn a_dressed_grid_with_a_bad_cell_is_refused(seed: u64, typo in prop::sample::select(&["#", "x", "1O", "*", "2.5", "#REF!"][..])) {
        let mut dice = Dice::new(seed);
        let is_board = dice.below(2) == 0;
        let mut rows = if is_board { planted(&mut dice) } else { givens(&mut dice) };
        let (row, col) = (dice.below(rows.len()), dice.below(rows[0].len()));
        rows[row][col] = 7777;
        let text = dressed(&rows, &mut dice).replace("7777", typo);
        prop_assert!(!is_board || boards_in(&text).is_err(), "{}", text);
        prop_assert!(grid_in(&text).is_err(), "{}", text);
    }

    #[test]
    fn any_lines_give_a_grid_or_an_error(lines in prop::collection::vec(r#"(0|1|2|3|x|\?|Row|A|B|Total|#|\||---|\+-\+|\[|\]|"| |,|,|,|\t){0,7}"#, 0..8), told: Option<(bool, bool)>) {
        let text = lines.join("\n");
        let reader = told.map_or_else(GridReader::default, |(header, names)| GridReader::default().with_header(header).with_row_names(names));
        let errors = [
            reader.read_beautiful_all(text.as_bytes()).err(),
            reader.read_table(text.as_bytes()).err(),
            reader.read_pinemi(text.as_bytes()).find_map(Result::err),
            read_template(text.as_bytes()).err(),
            Puzzle::new(2, 2, [])?.read_answer(text.as_bytes()).err(),
        ];
        for error in errors.into_iter().flatten() {
            prop_assert!((1..=lines.len().max(1) as u64).contains(&error.line()), "{}\n{}", text, error);
        }
    }
}

#[test]
fn grids_and_their_notes() {
    let cases = [
        ("| 4 |   |\n|---|---|\n|   | 2 |", "4 ?/? 2", ""),
        ("A | B\n--|--\n4 |\n  | 2", "4 ?/? 2", "header `A | B`"),
        ("|A|B|\n|-|-|\n|4|-|\n|-|2|", "4 ?/? 2", "header"),
        ("| - | - |\n| - | - |", "? ?/? ?", ""),
        ("    A B\n  +-----+\n1 | 4 . |\n2 | . 2 |\n  +-----+", "4 ?/? 2", "names the rows"),
        ("1 . | 3 .\n----+----\n. 2 | . 4", "1 ? 3 ?/? 2 ? 4", ""),
        ("+--+\n|4-|\n|--|\n+--+", "4 ?/? ?", ""),
        ("Grid\n====\n4 ?\n? 2\n----", "4 ?/? 2", "title"),
        ("[[ 4. nan]\n [nan  2.]]", "4 ?/? 2", ""),
        ("[4 ?]\n[? 2]", "4 ?/? 2", ""),
        ("{{4, Null}, {Null, 2}}", "4 ?/? 2", ""),
        ("['4-', '-2']", "4 ?/? 2", ""),
        ("[Easy]\n4 ?\n? 2", "4 ?/? 2", "title"),
        ("   0  1\n0  4  .\n1  .  2", "4 ?/? 2", "names the rows"),
        ("Area,0,1\nNorth,4.0,\nSouth,,2.0", "4 ?/? 2", "names the rows"),
        ("|   | 0 | 1 |\n|--:|--:|--:|\n| 0 | 4 | ? |\n| 1 | ? | 2 |", "4 ?/? 2", "names the rows"),
        (
            "Area   1    2\n-----  ---  ---\nNorth  4    ?\nSouth  ?    2",
            "4 ?/? 2",
            "names the rows",
        ),
        ("Row,1,2\nA,4,\nB,,2", "4 ?/? 2", "names the rows"),
        ("    A  B\nid\n0   4  ?\n1   ?  2", "4 ?/? 2", "names the rows"),
        (
            "| | Day 1 | Day 2 |\n|--|--|--|\n| 1 | 4 | ? |\n| 2 | ? | 2 |",
            "4 ?/? 2",
            "names the rows",
        ),
        ("Row,1,2\n1,4,\n2,,2", "4 ?/? 2", "names the rows"),
        ("#,A,B\n1,4,\n2,,2", "4 ?/? 2", "names the rows"),
        (",left,right\nMonday,,\nTuesday,,2", "? ?/? 2", "names the rows"),
        ("Day,A,B\n1,4,\n2,,2", "4 ?/? 2", "names the rows"),
        ("Région;Blé;Orge\nÎle;4;\nRhône;;2", "4 ?/? 2", "names the rows"),
        ("Region,2023,2024\nNorth,4,\nSouth,,2", "4 ?/? 2", "names the rows"),
        ("North,4,\nSouth,,2", "4 ?/? 2", "names the rows"),
        (",A,,B,\n,4,,,\n,,,2,", "4 ?/? 2", "header"),
        ("2 3\n4 ? ?\n? 2 1", "4 ? ?/? 2 1", ""),
        ("4,?,,\n?,2,,", "4 ?/? 2", ""),
        ("A,B,\n1,,\n,2,", "1 ?/? 2", "header"),
        ("Row,A,B,\n1,4,,\n2,,2,", "4 ?/? 2", "names the rows"),
        ("|   |   |\n| - | - |\n| 4 | ? |\n| ? | 2 |", "4 ?/? 2", ""),
        ("_________\n| 4 | ? |\n| ? | 2 |\n---------", "4 ?/? 2", ""),
        ("┌     ┐\n│ 4 ? │\n│ ? 2 │\n└     ┘", "4 ?/? 2", ""),
        ("  1   2\n+---+---+\n| 4 |   |\n+---+---+\n|   | 2 |\n+---+---+", "4 ?/? 2", "header"),
        ("['?', 4]\n[2, '?']", "? 4/2 ?", ""),
        ("{4, _},\n{_, 2}", "4 ?/? 2", ""),
        ("+-+-+\n|4|2|\n| | |\n+-+-+", "4 2/? ?", ""),
        ("A,B\n1,4\n2,", "1 4/2 ?", "header"),
        ("A,B,C\n1,5,?\n2,?,7", "1 5 ?/2 ? 7", "header"),
        ("# A B\n1 5 ?\n2 ? 7", "1 5 ?/2 ? 7", ""),
        ("Sunday Special\nWeek 3\n4 ? 1\n? 2 1", "4 ? 1/? 2 1", "Week 3"),
        ("My grid\n1 ?\n2 5", "1 ?/2 5", "title"),
        (",My grid,\n1,,\n2,5,6", "1 ? ?/2 5 6", "My grid"),
        ("A,B,C\n4,?,\n?,2,", "4 ? ?/? 2 ?", "header"),
        ("0,1,2\n1,,\n,,5", "0 1 2/1 ? ?/? ? 5", ""),
        ("1,2\n,\n3,4", "1 2/? ?/3 4", ""),
        ("4 ?\n\n? 2\n\n1 1", "4 ?/? 2/1 1", ""),
        ("A B\n\n4 ?\n? 2", "4 ?/? 2", "header"),
        ("4 ? # a\n# 1 2 3\n? 2 # b", "4 ?/? 2", ""),
        ("# my grid\n1 ? ?\n? 2 ?", "1 ? ?/? 2 ?", ""),
    ];
    for (text, grid, note) in cases {
        let (read, notes) = grid_in(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(read, grid, "{text}");
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{text}\n{notes}");
    }
}

#[test]
fn numbers_that_could_be_headings_are_refused_until_the_caller_says() {
    for (text, doubt, whole) in [
        ("0,1\n4,\n,2", Doubt::Header, (3, 2)),
        ("2023,2024\n4,\n,2", Doubt::Header, (3, 2)),
        ("2 2\n4 ?\n? 2", Doubt::Header, (3, 2)),
        ("2\t\n4\t\n\t2", Doubt::Header, (3, 2)),
        ("Dose,10,20\nNorth,4,\nSouth,,2", Doubt::Header, (3, 2)),
        ("day,apples,pears\n1,4,\n2,,2", Doubt::RowNames, (2, 3)),
        ("code,A,B\n20,4,\n30,,2", Doubt::RowNames, (2, 3)),
        ("day apples pears\n1 4 ?\n2 ? 2", Doubt::RowNames, (2, 3)),
        ("Year Jan Feb\n2019 4 ?\n2020 ? 2", Doubt::RowNames, (2, 3)),
        ("apples pears\n20 4 ?\n30 ? 2", Doubt::RowNames, (2, 3)),
        ("apples,pears\n20,4,\n30,,2", Doubt::RowNames, (2, 3)),
        // R's write.table and a printed data frame lack the corner, and need not be sorted.
        ("\"Apples\" \"pears\"\n\"30\" 4 ?\n\"20\" ? 2", Doubt::RowNames, (2, 3)),
        ("    apples  pears\n30     4.0      ?\n20       ?    2.0", Doubt::RowNames, (2, 3)),
        ("Dose low high\n30 4 ?\n20 ? 2", Doubt::RowNames, (2, 3)),
        ("\"Day 1\" \"Day 2\"\n\"1\" 4 ?\n\"0\" ? 2", Doubt::RowNames, (2, 3)),
        ("    Day 1  Day 2\n0       4      ?\n1       ?      2", Doubt::RowNames, (2, 3)),
        ("1 | 4 ?\n2 | ? 2", Doubt::RowNames, (2, 3)),
        ("Dose,10,20\n5,4,\n7,,2", Doubt::RowNames, (2, 3)),
        ("A 1 2\nB 4 ?\nC ? 2", Doubt::Header, (3, 2)),
        ("| 10 | 20 |\n|---|---|\n| 4 | ? |\n| ? | 2 |", Doubt::Header, (3, 2)),
        (",0,1\n0,4,\n1,,2", Doubt::Headings, (3, 3)),
        (",10,20\n5,4,?\n7,?,2", Doubt::Headings, (3, 3)),
    ] {
        assert_eq!(grid_in(text).unwrap_err().doubt(), Some(doubt), "{text}");
        let read = |skips| {
            let reader = match doubt {
                Doubt::Header => GridReader::default().with_header(skips),
                Doubt::RowNames => GridReader::default().with_row_names(skips),
                _ => GridReader::default().with_header(skips).with_row_names(skips),
            };
            reader.read_beautiful(text.as_bytes()).unwrap().0
        };
        assert_eq!(read(true), "4 ?\n? 2".parse().unwrap(), "{text}");
        assert_eq!((read(false).height(), read(false).width()), whole, "{text}");
    }
}

#[test]
fn a_board_may_be_numbered_from_below() {
    let numbered = boards_in(",1,2,3\n3,.,2,.\n2,.,.,.\n1,4,.,.").unwrap().0;
    assert_eq!(numbered, boards_in(". 2 .\n. . .\n4 . .").unwrap().0);
}

#[test]
fn empty_lines_part_grids_and_their_answers() {
    let puzzles = ["1 ?\n? 2", "2 ?\n? 3"].map(|text| text.parse::<Puzzle>().unwrap());
    for text in [
        "1 ?\n? 2\n\n2 ?\n? 3",
        "1 ?\n\n? 2\n\n\n2 ?\n\n? 3",
        "2\n1-\n-2\n\n2\n2-\n-3",
        "[1 ?]\n[? 2]\n\n[2 ?]\n[? 3]",
        "[[1, None], [None, 2]]\n[[2, None], [None, 3]]",
        "First\n1,\n,2\n\nSecond\n2,\n,3",
    ] {
        let read = GridReader::default().read_beautiful_all(text.as_bytes()).unwrap();
        assert!(read.iter().map(|it| &it.0).eq(&puzzles), "{text}");
        assert!(grid_in(text).unwrap_err().message().contains("a second starts"), "{text}");
    }
    let answers = read_beautiful_answers(&b"1 0\n3 2\n\nno solution\n"[..], &puzzles).unwrap();
    assert_eq!([&answers[0].0, &answers[1].0], [&Grid::from_rows([[1, 0], [3, 2]]), &None]);
}

#[test]
fn a_text_tells_its_family() {
    for (text, form) in [
        (include_str!("../../examples/small.txt"), Some(Form::Pinemi)),
        (include_str!("../../examples/sample.in"), Some(Form::Pinemi)),
        (include_str!("../../examples/diagonal.txt"), Some(Form::Beautiful)),
        (include_str!("../../examples/sheet.csv"), Some(Form::Beautiful)),
        (include_str!("../../examples/schedule.txt"), Some(Form::Difference)),
        (include_str!("../../examples/minesweeper.txt"), Some(Form::Sums)),
        (include_str!("../../examples/totals.csv"), Some(Form::Table)),
        (include_str!("../../examples/book.toml"), Some(Form::Book)),
        (include_str!("../../examples/typo.txt"), None),
    ] {
        assert_eq!(Form::of(text.as_bytes()), form, "{text}");
    }
}

#[test]
fn faults_name_their_place_and_cause() {
    let cases = [
        ("0 # #\n# 1 #\n# # 2", (1, Some(3)), "`#` starts no comment"),
        ("1 ? ?\n# 4 5\n? ? 7", (2, Some(1)), "`#` starts no comment"),
        ("# 1 2\n3 4 5\n6 7 8", (1, Some(1)), "`#` starts no comment"),
        ("#12\n345\n678", (1, Some(1)), "`#` starts no comment"),
        ("1 # 3\n4 5 6", (1, Some(3)), "`#` starts no comment"),
        ("xxx\n123", (1, Some(1)), "found `x`"),
        ("***\n123", (1, Some(1)), "found `*`"),
        ("1 2\n---\n3 4", (3, Some(1)), "after the rule on line 2"),
        ("1 2\n- --\n3 4", (2, Some(3)), "found `--`"),
        ("1,2\n,3,", (2, Some(4)), "to end after 2 cells"),
        ("| 1 000 | 2 |\n| 3 | 4 000 |", (1, Some(3)), "found `1 000`"),
        ("| A | B |\n|---|---|\n| 1 | 2 |\n| 3 |", (4, Some(1)), "expected 2 cells"),
        ("[[1, 2], [3]]", (1, Some(12)), "expected 2 cells"),
        ("[[1, ..., 2]]", (1, Some(6)), "found `...`"),
        ("[[1,, 2]]", (1, Some(5)), "a cell"),
        ("[[1,\n #], [2,\n 3]]", (2, Some(2)), "`#` starts no comment"),
        ("[[[1]]]", (1, Some(3)), "two deep"),
        ("[[1, 2]] [[3, 4]]", (1, Some(10)), "after the list"),
        ("one two ?\n3 1 ?\n? ? 2", (1, Some(1)), "found `one`"),
        ("R,A,B\nNorth,x\nSouth,1,2", (2, Some(7)), "found `x`"),
        ("1,,\n,2,", (1, Some(1)), "padding or a column of blanks"),
        (",1\n,2", (1, Some(1)), "padding or a column of blanks"),
        ("1,\n,2\n,", (3, Some(1)), "a gap or a row of blanks"),
        ("1,\n,2\n,\n2,\n,3", (3, Some(1)), "a gap or a row of blanks"),
        ("Title,,\n,,\n1,2,3\n4,5,", (2, Some(1)), "a gap or a row of blanks"),
        ("2 2\n\n1 ?\n? 3\n4 4", (3, Some(1)), "could part two grids"),
        ("1 ?\n? 3\n\n4 4", (4, None), "could part two grids"),
        ("0 ? ? ?\n? 1 ? ?\n\n? ? 2 ?\n? ? ? 3", (4, None), "could part two grids"),
        ("Row,A\n1,4\n2,?\n\n3,5\n4,?", (5, None), "could part two grids"),
        ("0,1,2\n2.0,,4.0\n,5.0,", (1, Some(1)), "could be a header"),
        ("2020,2021,2022\n2,,4\n,5,", (1, Some(1)), "could be a header"),
        ("A,B,Row\n4,,1\n,2,2", (1, Some(1)), "only the first column may name"),
        ("Row,A,B\n-,-,-\n1,4,\n2,,2", (2, Some(1)), "if it holds units"),
        ("Row,A,B\n\"North\nEast\",4,\nSouth,,2", (2, Some(1)), "a quote is not closed"),
        ("R,A,B,Total\nN,,,3\nTotal,1,2,3", (1, Some(1)), "ends in a total"),
        ("[[1, 2],\n [3, 4]", (2, None), "`]`"),
    ];
    for (text, place, cause) in cases {
        let error = grid_in(text).expect_err(text);
        assert!(
            (error.line(), error.column()) == place && error.message().contains(cause),
            "{text}\n{error:?}"
        );
    }
    for text in ["5 # #\n# # 3\n# 2 #", ". . 3\n# . .\n3 . .", "1\n1\n. # 3\n. . .\n3 . ."] {
        assert!(boards_in(text).unwrap_err().message().contains("`#` starts"), "{text}");
    }
}

#[test]
fn the_puzzle_settles_the_shape_of_its_answer() {
    for (puzzle, width) in [("1 ? ?\n? 3 4", 3), ("2 ?\n? 4", 2)] {
        let answer =
            puzzle.parse::<Puzzle>().unwrap().read_answer(&b"day,low,high\n1,2,3\n2,3,4"[..]);
        assert_eq!(answer.unwrap().0.unwrap().width(), width);
    }
}

#[test]
fn a_large_grid_is_dressed_like_a_small_one() {
    let row = |index: usize| {
        format!("{},{}7,{}\n", index + 1, "?,".repeat(index), "?,".repeat(599 - index))
    };
    let header: String = (1..=600).map(|col| format!(",c{col}")).collect();
    let text = format!("Row{header},\n{}", (0..600).map(row).collect::<String>());
    let puzzle: Puzzle = text.parse().unwrap();
    assert!(puzzle.givens().all(|(cell, value)| cell.row == cell.col && value == 7));
    assert_eq!((puzzle.height(), puzzle.width(), puzzle.givens().len()), (600, 600, 600));
}
