//! Hints and checks, from the player's own position.

use serde_json::{Value, json};

use super::messages::{Reply, Tone, pointing, say};
use super::rule_status::SOLVED;
use super::sheet::Sheet;
use crate::pinemi::picture::drawing::Drawing;
use crate::pinemi::picture::svg;
use crate::pinemi::{Board, Guidance, Mistakes, Model, Rule, Square, wording};
use crate::report::pinemi::{Hinted, Reveal};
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

/// The command's hint at each stage, with the name of the button that leads on.
pub fn hint(puzzle: &Board, position: &Board, budget: &Budget) -> Reply {
    let guidance = position.guidance(puzzle, budget)?;
    let (tone, rules, targets, stages): (_, Vec<_>, Vec<_>, &[_]) = match &guidance {
        Guidance::Steps { steps, .. } => (
            Tone::Hint,
            steps.iter().flat_map(|step| step.because.iter().copied()).collect(),
            steps[steps.len() - 1].narrows.iter().map(|(cell, _)| *cell).collect(),
            &[(Reveal::Where, "Show how"), (Reveal::How, "Show value"), (Reveal::Value, "Hint")],
        ),
        Guidance::Mistake(Mistakes { cells, .. }) => (
            Tone::Bad,
            cells.iter().map(|cell| Rule::Row(cell.row)).collect(),
            cells.clone(),
            &[(Reveal::Where, "Show where"), (Reveal::Value, "Hint")],
        ),
        Guidance::Solved => (Tone::Good, vec![], vec![], &[(Reveal::Value, "Hint")]),
        Guidance::Stuck(Verdict::None) => (Tone::Bad, vec![], vec![], &[(Reveal::Value, "Hint")]),
        Guidance::Stuck(_) => (Tone::Plain, vec![], vec![], &[(Reveal::Value, "Search")]),
    };
    let may_search = matches!(guidance, Guidance::Stuck(verdict) if verdict != Verdict::None);
    let mut hinted = Hinted { guidance, reveal: Reveal::Where };
    let stage = |&(reveal, next): &(Reveal, &str)| {
        hinted.reveal = reveal;
        let targets = if reveal == Reveal::Where { &[] } else { &targets[..] };
        let mut said = pointing(say(tone, &hinted), position, &rules, targets);
        said["next"] = next.into();
        said
    };
    Ok(json!({ "stages": stages.iter().map(stage).collect::<Value>(), "maySearch": may_search }))
}

pub fn check(puzzle: &Board, position: &Board, budget: &Budget) -> Reply {
    if position.solve(budget)?.is_some() {
        let is_open = position.squares().values().contains(&Square::Blank);
        return Ok(say(
            Tone::Good,
            if is_open { "Yes, everything so far is right." } else { SOLVED },
        ));
    }
    let Some(Mistakes { cells, are_fewest }) = Mistakes::of(position, puzzle, budget)? else {
        return Ok(say(Tone::Bad, "This puzzle has no solution."));
    };
    let cells = counted(cells.len(), "cell");
    let cure = match are_fewest {
        true => format!("{cells} must change"),
        false => format!("up to {cells} must change"),
    };
    Ok(say(Tone::Bad, format_args!("Not quite: {cure}. A hint will show where.")))
}

/// Where the techniques end: a cell that is forced all the same, or else a free choice.
pub fn reveal(position: &Board, budget: &Budget) -> Reply {
    let (model, budget) = &Model::within(position, budget)?;
    let values = position.values(model, budget)?.ok_or("the position has no solution")?;
    let fewest = values.iter().min_by_key(|(_, values)| values.len());
    let (&cell, values) = fewest.ok_or("the board is full")?;
    let text = match values[..] {
        [strokes] => format!("A search shows that {cell} holds {}.", counted(strokes, "stroke")),
        _ => format!(
            "No empty cell is forced, so the choice is yours: {cell} has {} strokes in different \
             solutions.",
            wording::list(values)
        ),
    };
    Ok(pointing(say(Tone::Hint, text), position, &[], &[cell]))
}
