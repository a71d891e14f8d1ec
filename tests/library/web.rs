//! The page's engine, without a browser.

use proptest::prelude::*;
use serde_json::{Value, json};
use sumgrid::pinemi::{Board, Generator, Grade, Square};
use sumgrid::{Budget, Cell};

use crate::boards::{self, Dice};
use crate::seeded;

fn ask(request: Value) -> Value {
    serde_json::from_str(&sumgrid::pinemi::page::answer(request.to_string().as_bytes())).unwrap()
}

fn id(board: &str, total: u32) -> String {
    board.parse::<Board>().unwrap().with_total(total).id()
}

#[test]
fn a_clue_tells_how_it_stands() {
    let id = id("7 . .\n. . .\n. . .", 6);
    for (strokes, words) in [
        ("030000000", "has 3 strokes and needs 4 more in 2 empty cells"),
        ("030310000", "has all its strokes"),
        ("030330000", "has 2 strokes too many"),
        ("010110000", "has only 3 strokes, and no empty cell for 4 more"),
        ("010100000", "has 2 strokes, and its 1 empty cell can make at most 5: too few"),
    ] {
        let look = ask(json!({ "verb": "look", "id": id, "strokes": strokes, "selected": 0 }));
        assert_eq!(look["situation"], format!("The 7 at r1c1 {words}."));
    }
}

#[test]
fn a_search_passes_over_a_cell_in_doubt_for_a_forced_one() {
    let id = id(". . .\n. . .\n. . .", 4);
    let reply = ask(json!({ "verb": "reveal", "id": id, "strokes": "000000002" }));
    assert_eq!(reply["steps"][0]["stages"][0]["text"], "A search shows that r1c3 holds 1 stroke.");
}

#[test]
fn what_cannot_be_finished_is_named() {
    let finish = |cell: &str, side: usize, total: u32| {
        let cells: Vec<_> = [cell].into_iter().chain(vec!["."; side * side - 1]).collect();
        ask(json!({ "verb": "finish", "cells": cells, "total": total, "side": side, "seed": 1 }))
    };
    assert_eq!(finish("||", 6, 6)["error"], "erase the strokes in r1c1 to finish it");
    assert_eq!(finish("4", 6, 7)["error"], "only boards with 6 strokes a line can be finished");
    assert_eq!(finish("4", 21, 21)["error"], "only boards up to 20×20 can be finished");
    assert_eq!(finish("10", 6, 6)["obstacle"]["clues"], json!([0]));
    assert_eq!(finish("4", 6, 6)["sheet"]["cells"][0], "4");
}

#[test]
fn a_paste_is_read_as_the_command_reads_it() {
    let rows = "4,4,4,5,,\n,,8,,10,8\n7,,,9,,\n,,,,7,\n,,10,,,4\n,,,,,\n";
    let read = |text: &str| ask(json!({ "verb": "read", "text": text }));
    for title in ["Week 1", "Expert", "Six * six"] {
        assert_eq!(read(&format!("{title},,,,,\n,,,,,\n{rows}"))["id"], id(rows, 6), "{title}");
    }
    assert_eq!(read("X . .\n. . .\n. . ∗")["cells"][8], "*");
    assert_eq!(read("Expert\nX..\n...\n..*")["cells"][8], "*");
    assert!(read("Expert\n0 0 3\n0 0 0\n3 0 0")["error"].as_str().unwrap().contains("0 is a clue"));
    assert!(read("X . .\n. q .\n. . .")["error"].as_str().unwrap().contains("`q`"));
}

#[test]
fn a_link_opens_however_it_was_passed_on_or_its_fault_is_named() {
    let (id, other) =
        (id(include_str!("../../examples/small.txt"), 6), id("3 . .\n. . .\n. . .", 3));
    let read = |text: &str| ask(json!({ "verb": "read", "text": text }));
    let (link, (start, end)) = (format!("https://example.org/p.html#{id}"), id.split_at(5));
    for text in [
        format!("See {link}."),
        format!("[{link}]({link})"),
        format!("{start}\n{end}"),
        format!("> Try #{start}=\r\n> {}\r\n> {} at 9", &end[..9], &end[9..]),
        format!("https://example.org/go?to=https%3A%2F%2Fexample.org%2Fp1.html%23{id}&by=p2"),
        format!("%70%31{}%0A{end}", &start[2..]),
        format!("https://example.org/p1archive/%2523{id}"),
        format!("www.example.org/#p\n{}", &id[1..]),
    ] {
        assert_eq!(read(&text)["id"], id, "{text}");
    }
    let typo = format!("{}{}", &id[..id.len() - 1], if id.ends_with('0') { 1 } else { 0 });
    for (text, cause) in [
        (format!("{link}\nhttps://example.org/#{other}"), "more than one puzzle"),
        (format!("{id} or {other}?"), "more than one puzzle"),
        (format!("{other} or {typo}?"), "more than one puzzle"),
        (format!("https://example.org/#{start}\n{}", &typo[5..]), "mistyped or cut off"),
        ("www.example.org/p1archive/#design".into(), "no puzzle ID"),
        (format!("Try https://example.org/#{typo} today"), "mistyped or cut off"),
        (format!("My puzzle: {}", &id[..14]), "mistyped or cut off"),
        (format!("{start}o{end}"), "no i, l, o or u"),
        (link.replace("#p1", "#pl"), "no puzzle ID"),
        ("# From https://example.org\n. . 3\n. B .\n3 . .".into(), "`B`"),
    ] {
        let error = read(&text)["error"].to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_grid_that_is_not_square_is_called_so() {
    for (height, width) in (1..=9).flat_map(|height| (3..=5).map(move |width| (height, width))) {
        for (clue, blank, gap) in
            [("4", ".", " "), ("4", "", "\t"), ("4", "", ","), ("X", "*", " ")]
        {
            let row = |at: usize| {
                let cell = |col: usize| {
                    if col == at % width || col == (at + 2) % width { clue } else { blank }
                };
                (0..width).map(cell).collect::<Vec<_>>().join(gap)
            };
            let text = (0..height).map(row).collect::<Vec<_>>().join("\n");
            let error = ask(json!({ "verb": "read", "text": text }))["error"].to_string();
            assert_eq!(error.contains("square"), height != width, "{text}: {error}");
        }
    }
}

#[test]
fn the_grades_on_offer_are_those_that_can_be_made() {
    for side in 3..=5 {
        let make = |grade: &String| {
            ask(json!({ "verb": "generate", "side": side, "grade": grade, "seed": 1 }))
        };
        let grades = Grade::ALL.iter().map(Grade::to_string);
        let made: Value = grades.filter(|grade| make(grade)["error"].is_null()).collect();
        assert_eq!(ask(json!({ "verb": "grades", "side": side })), made);
    }
}

fn digits(values: &[u64]) -> String {
    values.iter().map(u64::to_string).collect()
}

/// The cells of a step's result, each with a bit for each of its values.
fn result(step: &Value) -> Vec<(usize, u64)> {
    serde_json::from_value(step["result"].clone()).unwrap()
}

#[test]
fn marks_are_wrong_just_where_no_solution_fits_them() {
    let (dice, mut seen) = (&mut Dice::new(31), [0; 2]);
    for round in 0..300 {
        let (side, total) = (4 + round % 2, dice.between(5, 7));
        let rows = boards::planted(side, side - 3 + dice.below(3), total, dice);
        let solutions: Vec<_> =
            boards::solutions(&rows, total).iter().map(|rows| rows.concat()).collect();
        let (mut marks, cells) = (vec![0; side * side], rows.concat());
        for at in dice.shuffled(side * side).into_iter().take(6).filter(|&at| cells[at] < 0) {
            marks[at] = [1, 2, 3, 3, 4, 5, 5, 6, 7][dice.below(9)];
        }
        let fits = |marks: &[u64]| {
            let allows =
                |(&marks, &value): (&u64, &i64)| marks == 0 || marks >> (value - 1) & 1 == 1;
            solutions.iter().any(|solution| marks.iter().zip(solution).all(allows))
        };
        let id = crate::pinemi::board(&rows).with_total(total as u32).id();
        let about = |verb: &str| {
            ask(
                json!({ "verb": verb, "id": id, "strokes": "0".repeat(side * side), "marks": digits(&marks) }),
            )
        };
        assert_eq!(about("check")["tone"] == "good", fits(&marks), "{id} {marks:?}");
        seen[usize::from(fits(&marks))] += 1;
        let wrong: Vec<_> =
            result(&about("hint")["steps"][0]).into_iter().filter(|pair| pair.1 == 0).collect();
        let without = |kept: Option<usize>| {
            let mut marks = marks.clone();
            wrong.iter().filter(|pair| Some(pair.0) != kept).for_each(|pair| marks[pair.0] = 0);
            fits(&marks)
        };
        assert!(without(None) && !wrong.iter().any(|pair| without(Some(pair.0))), "{id} {marks:?}");
    }
    assert!(seen[0] > 30 && seen[1] > 30, "{seen:?}");
}

#[test]
fn every_step_that_is_taken_is_progress_and_no_chain_grows() {
    let (mut generator, budget, dice) = (Generator::new(4), Budget::default(), &mut Dice::new(5));
    (generator.side, generator.grade) = (8, Some(Grade::Extreme));
    for number in 1..=30 {
        let made = generator.generate(number, &budget).unwrap();
        let explained = made.board.explain(&budget).unwrap().steps;
        let longest =
            explained.iter().map(|step| step.text.matches("would").count()).max().unwrap();
        let place = |cell: usize| Cell { row: cell / 8, col: cell % 8 };
        let truth = |cell: usize| 1 << (made.solution[place(cell)] - 1);
        let (mut strokes, mut marks) = (vec![0; 64], vec![0; 64]);
        let is_blank = |&cell: &usize| made.board.squares()[place(cell)] == Square::Blank;
        for cell in dice.shuffled(64).into_iter().take(6).filter(is_blank) {
            marks[cell] = truth(cell) | 1 << dice.below(3);
        }
        loop {
            let request = json!({ "verb": "hint", "id": made.board.id(), "strokes": digits(&strokes), "marks": digits(&marks) });
            let step = &ask(request)["steps"][0];
            let stages = step["stages"].as_array().unwrap();
            // The supposition itself is no link.
            assert!(
                stages.iter().filter(|stage| stage["supposed"].is_array()).count() <= 1 + longest
            );
            if result(step).is_empty() {
                assert_eq!(stages[0]["text"], "The board is solved.");
                break;
            }
            for (cell, bits) in result(step) {
                assert!(bits & truth(cell) != 0 && strokes[cell] == 0, "{step}");
                let left = if marks[cell] == 0 { bits } else { bits & marks[cell] };
                if bits.is_power_of_two() {
                    strokes[cell] = u64::from(bits.ilog2()) + 1;
                } else {
                    assert_ne!(std::mem::replace(&mut marks[cell], left), left, "{step}");
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// A panic would end the page's engine.
    #[test]
    fn any_draft_and_position_get_a_reply(
        cells in prop::collection::vec(r"\.|\.|\.|[0-9]|[X*]|\|{1,3}|999999999", 9),
        total in prop_oneof![0..10u32, Just(u32::MAX)],
        strokes in "[0-3]{9}",
        marks in "[0-7]{9}",
        selected in 0..9,
    ) {
        let is_template = cells.iter().any(|cell| cell == "X" || cell == "*");
        for verb in ["draw", "export", "assess", "analyze", "mend", "vet"] {
            let reply = ask(json!({ "verb": verb, "cells": cells, "total": total }));
            prop_assert!(reply["error"].is_null() || verb == "assess" && is_template, "{reply}");
        }
        let rows: Vec<_> = cells.chunks(3).map(|row| row.join(" ")).collect();
        let id = id(&rows.join("\n").replace(['X', '*'], "."), total);
        for verb in ["open", "look", "hint", "check"] {
            let request = json!({ "verb": verb, "id": id, "strokes": strokes, "marks": marks, "selected": selected });
            prop_assert!(ask(request)["error"].is_null());
        }
    }
}
