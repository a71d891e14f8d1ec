//! New puzzles, and what the editor tells of a draft.

use serde_json::{Value, json};

use super::messages::{Reply, Tone, index, pointing, say};
use super::sheet::Sheet;
use crate::pinemi::{
    Board, Conflict, Edit, Explanation, GenerateError, Generator, Model, Obstacle, Square, wording,
};
use crate::report::pinemi::Worded;
use crate::text::counted;
use crate::{Budget, Verdict};

/// Solutions are counted up to this, which takes no longer than a keystroke.
const MAX_COUNT: u64 = 100;

pub fn generate(generator: Generator, budget: &Budget) -> Reply {
    match generator.generate(1, budget) {
        Err(error @ GenerateError::NotFound(_)) => {
            Err(format!("{error}; every grade exists from 6×6").into())
        }
        made => Ok(Sheet::of(made?.board).record()),
    }
}

/// The finished sheet, or what stands in its way.
pub fn finish(sheet: &Sheet, mut generator: Generator, budget: &Budget) -> Reply {
    generator.template = Some(sheet.template()?);
    Ok(match generator.generate(1, budget) {
        Err(GenerateError::Template(obstacle)) => json!({ "obstacle": blocked(sheet, &obstacle) }),
        made => json!({ "sheet": Sheet::of(made?.board).record() }),
    })
}

/// The quick verdict.
pub fn assess(sheet: &Sheet, budget: &Budget) -> Reply {
    if sheet.is_template() {
        return assess_template(sheet, budget);
    }
    let Explanation { verdict, grade, effort, .. } = sheet.board.explain(budget)?;
    let mut said = match (verdict, grade.zip(effort)) {
        (Verdict::None, _) => say(Tone::Bad, "No solution."),
        (_, Some((grade, effort))) => {
            say(Tone::Good, format!("One solution: {grade}, effort {effort}."))
        }
        (Verdict::Unique, None) => {
            say(Tone::Good, "One solution, but it is beyond the techniques.")
        }
        _ => say(Tone::Hint, "Several solutions."),
    };
    said["verdict"] = verdict.to_string().into();
    Ok(said)
}

fn assess_template(sheet: &Sheet, budget: &Budget) -> Reply {
    let obstacle = sheet.template()?.obstacle(budget)?;
    let mut said = match obstacle {
        Some(_) => say(Tone::Bad, "This template cannot be finished."),
        None => say(Tone::Plain, "This template can be filled. Finish it to get a puzzle."),
    };
    said["verdict"] = "template".into();
    said["obstacle"] = obstacle.map(|obstacle| blocked(sheet, &obstacle)).into();
    Ok(said)
}

/// The rules in conflict; or the values of each blank, as a bit for each, and the cells in doubt.
pub fn analyze(board: &Board, budget: &Budget) -> Reply {
    let (model, budget) = &Model::within(board, budget)?;
    let Some(values) = board.values(model, budget)? else {
        let conflict = Conflict::of(model, budget)?;
        let rules: Vec<_> = conflict.rules().collect();
        return Ok(pointing(say(Tone::Bad, conflict), board, &rules, &[]));
    };
    let mut masks = vec![0; board.side().pow(2)];
    for (&cell, values) in &values {
        masks[index(board, cell)] = values.iter().map(|strokes| 1 << (strokes - 1)).sum();
    }
    let open = values.iter().filter(|(_, values)| values.len() > 1);
    let open: Vec<_> = open.map(|(&cell, _)| cell).collect();
    let count = match board.count_up_to(MAX_COUNT, budget)? {
        MAX_COUNT => format!("{MAX_COUNT}+ solutions"),
        count => counted(count, "solution"),
    };
    let text = format!("{count}, with {} cells in doubt.", open.len());
    let mut said = pointing(say(Tone::Hint, text), board, &[], &open);
    said["values"] = masks.into();
    Ok(said)
}

pub fn mend(board: &Board, budget: &Budget) -> Reply {
    let record = |edit: &Edit| {
        json!({
            "cell": index(board, edit.cell),
            "to": edit.to.map_or(Square::Blank, Square::Clue).to_string(),
            "text": Worded(board, edit).to_string(),
        })
    };
    Ok(board.mend(budget)?.edits.iter().map(record).collect())
}

fn blocked(sheet: &Sheet, obstacle: &Obstacle) -> Value {
    let mut text = wording::capitalised(&obstacle.to_string().replace('`', ""));
    if sheet.is_rigid() {
        text.insert_str(
            0,
            "With an X, the blanks stay blank. “Blanks to ∗” lets them take clues.\n",
        );
    }
    pointing(say(Tone::Bad, text), &sheet.board, &obstacle.rules(), &[])
}
