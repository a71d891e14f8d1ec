//! The page's engine, without a browser.

use proptest::prelude::*;
use serde_json::{Value, json};
use sumgrid::pinemi::Board;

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
    assert_eq!(reply["text"], "A search shows that r1c3 holds 1 stroke.");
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
    assert_eq!(read("Expert\nX..\n...\n..*")["cells"][8], "*");
    assert!(read("Expert\n0 0 3\n0 0 0\n3 0 0")["error"].as_str().unwrap().contains("0 is a clue"));
    assert!(read("X . .\n. q .\n. . .")["error"].as_str().unwrap().contains("`q`"));
}

proptest! {
    #![proptest_config(seeded(300))]

    /// A panic would end the page's engine.
    #[test]
    fn any_draft_and_position_get_a_reply(
        cells in prop::collection::vec(r"\.|\.|\.|[0-9]|[X*]|\|{1,3}|999999999", 9),
        total in prop_oneof![0..10u32, Just(u32::MAX)],
        strokes in "[0-3]{9}",
        selected in 0..9,
    ) {
        let is_template = cells.iter().any(|cell| cell == "X" || cell == "*");
        for verb in ["draw", "export", "assess", "analyze", "mend"] {
            let reply = ask(json!({ "verb": verb, "cells": cells, "total": total }));
            prop_assert!(reply["error"].is_null() || verb == "assess" && is_template, "{reply}");
        }
        let rows: Vec<_> = cells.chunks(3).map(|row| row.join(" ")).collect();
        let id = id(&rows.join("\n").replace(['X', '*'], "."), total);
        for verb in ["open", "look", "hint", "check"] {
            let request = json!({ "verb": verb, "id": id, "strokes": strokes, "selected": selected });
            prop_assert!(ask(request)["error"].is_null());
        }
    }
}
