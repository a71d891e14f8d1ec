//! Opens a puzzle, grades it, and checks the player's own position.

use serde_json::{Value, json};

use super::marks::Marks;
use super::messages::{Reply, Tone, say};
use super::rule_status::SOLVED;
use super::sheet::Sheet;
use crate::pinemi::picture::drawing::Drawing;
use crate::pinemi::picture::svg;
use crate::pinemi::{Board, Mistakes, Square};
use crate::text::counted;
use crate::{Budget, Verdict};

/// Far more than a generated puzzle takes, and some seconds on the largest board.
const GRADING_STEPS: u64 = 20_000;

pub fn open(puzzle: &Board) -> Value {
    let given = |square: &Square| if let Square::Strokes(strokes) = *square { strokes } else { 0 };
    let mut record = Sheet::of(puzzle.clone()).record();
    record["given"] = puzzle.squares().values().iter().map(given).collect();
    record["picture"] = svg::inline(&Drawing::of(puzzle, None)).into();
    record
}

/// What stands beside a puzzle's name. Nobody has asked for it, so it gives up early.
pub fn grade(puzzle: &Board, budget: &Budget) -> Reply {
    let budget = &budget.clone().with_max_steps(GRADING_STEPS);
    let grade = puzzle.grade(budget)?.map(|grade| grade.to_string());
    let remark = match puzzle.verdict(budget)? {
        Verdict::Unique => grade.as_deref().unwrap_or("ungraded"),
        Verdict::None => "no solution",
        Verdict::Several | Verdict::Infinite => "several solutions",
    };
    Ok(json!({ "grade": grade, "remark": remark }))
}

pub fn check(puzzle: &Board, position: &Board, marks: &Marks, budget: &Budget) -> Reply {
    let cure = match marks.wrong(position, budget)?.as_deref() {
        Some([]) => {
            let is_open = position.squares().values().contains(&Square::Blank);
            let words = if is_open { "Yes, everything so far is right." } else { SOLVED };
            return Ok(say(Tone::Good, words));
        }
        Some(cells) => {
            let cells = counted(cells.len(), "cell");
            format!("the pencil marks of {cells} rule out a value that is needed")
        }
        None => {
            let Some(Mistakes { cells, are_fewest }) = Mistakes::of(position, puzzle, budget)?
            else {
                return Ok(say(Tone::Bad, "This puzzle has no solution."));
            };
            let bound = if are_fewest { "" } else { "up to " };
            format!("{bound}{} must change", counted(cells.len(), "cell"))
        }
    };
    Ok(say(Tone::Bad, format_args!("Not quite: {cure}. A hint will show where.")))
}
