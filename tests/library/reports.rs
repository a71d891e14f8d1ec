//! The reports, as another front end sees them.

use serde_json::json;
use sumgrid::pinemi::Board;
use sumgrid::report::pinemi::{self, Reveal, Strokes};
use sumgrid::report::{self, Format, Outcome, Refusal, Report};
use sumgrid::text::PinemiReader;
use sumgrid::{Budget, Stopped};

use crate::boards::{self, Dice};

fn assert_writes_what_it_shows(report: &impl Report) {
    let shown = [
        (Format::Text, report.to_string()),
        (Format::Json, serde_json::to_string(report).unwrap()),
    ];
    for (format, expected) in shown {
        let mut bytes = Vec::new();
        report.write(format, &mut bytes).unwrap();
        assert_eq!(String::from_utf8(bytes).unwrap(), expected + "\n");
    }
}

#[test]
fn the_fast_path_for_solutions_gives_the_same_bytes() {
    let (mut dice, budget) = (Dice::new(1), Budget::default());
    let rows: Vec<_> =
        (3..=18).chain([10; 20]).map(|side| boards::random(side, &mut dice)).collect();
    let huge_label = format!("1\n{}\n{}", 1u64 << 53, boards::text(&boards::sample()));
    for text in [boards::contest(&rows), rows.iter().map(boards::text).collect(), huge_label] {
        for entry in PinemiReader::new(text.as_bytes()).map(Result::unwrap) {
            for strokes in [Strokes::Numbers, Strokes::Drawn] {
                assert_writes_what_it_shows(&pinemi::solve(&entry, strokes, &budget));
                assert_writes_what_it_shows(&pinemi::solve(&entry.board, strokes, &budget));
            }
        }
    }
}

#[test]
fn many_boards_get_the_reports_that_each_would_alone() {
    fn shown(report: impl Report) -> (String, serde_json::Value, Outcome, Option<String>) {
        (report.to_string(), json!(report), report.outcome(), report.note().map(String::from))
    }
    let mut dice = Dice::new(2);
    let sides = [10, 3, 12, 7, 16].into_iter();
    let rows: Vec<_> = sides.map(|side| boards::random(side, &mut dice)).collect();
    let text = boards::contest(&rows);
    let entries: Vec<_> = PinemiReader::new(text.as_bytes()).map(Result::unwrap).collect();
    let cancelled = Budget::default();
    cancelled.cancel();
    for budget in [&Budget::default(), &cancelled] {
        let alone = entries.iter().map(|it| shown(pinemi::solve(it, Strokes::Drawn, budget)));
        assert!(pinemi::solve_each(&entries, Strokes::Drawn, budget).map(shown).eq(alone));
    }
}

#[test]
fn a_board_alone_has_no_label() {
    let (board, budget): (Board, _) = ("|| . 3\n. . .\n3 . .".parse().unwrap(), Budget::default());
    let hint = pinemi::hint(&board, Reveal::Where, &budget);
    let steps = json!([{"technique": "single", "because": ["r1"]}]);
    assert_eq!(json!(hint), json!({"status": "hint", "text": "Look at row 1.", "steps": steps}));
    let check = pinemi::check(&board, None, &budget);
    assert!(check.to_string().starts_with("wrong\n  ") && check.outcome() == Outcome::No);
}

#[test]
fn stopped_work_is_never_an_answer() {
    let system: sumgrid::sums::System = "0 <= a <= b <= 9".parse().unwrap();
    let budget = Budget::default().with_max_steps(0);
    let reports: Vec<_> = report::list(&system, &budget).unwrap().collect();
    let [stopped] = &reports[..] else { panic!() };
    assert_eq!(stopped.outcome(), Outcome::Stopped(Stopped::Steps));
    assert_eq!(
        (stopped.to_string(), json!(stopped)),
        ("stopped".into(), json!({"stopped": "steps"}))
    );
}

#[test]
fn a_cancellation_is_no_timeout() {
    let system: sumgrid::sums::System = "0 <= a <= b <= 9".parse().unwrap();
    for (stop, reason) in
        [(Budget::cancel as fn(&Budget), "cancelled"), (Budget::time_out, "timeout")]
    {
        let budget = Budget::default();
        stop(&budget);
        assert_eq!(json!(report::solve(&system, &budget).unwrap()), json!({"stopped": reason}));
    }
}

#[test]
fn a_refusal_gives_its_reason() {
    let grid: sumgrid::beautiful::Puzzle = "1 ?\n? ?".parse().unwrap();
    let refusal = report::list(&grid, &Budget::default()).err();
    assert_eq!(
        refusal,
        Some(Refusal::Infinite("row r2 has no given, so it can grow without end".into()))
    );
}

#[test]
fn checking_a_filled_board_heeds_the_budget() {
    let (board, budget) = (". . .\n. . .\n. . .".parse::<Board>().unwrap(), Budget::default());
    let answer = board.solve(&budget).unwrap();
    budget.cancel();
    assert_eq!(pinemi::check(&board, answer.as_ref(), &budget).to_string(), "stopped");
}
