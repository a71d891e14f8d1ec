//! New puzzles, and what the editor tells of a draft.

use serde_json::{Value, json};

use super::marks::Values;
use super::messages::{Reply, Tone, index, pointing, say};
use super::sheet::Sheet;
use crate::pinemi::{
    Board, Code, Conflict, Edit, Explanation, GenerateError, Generator, Grade, Model, Obstacle,
    Square, wording,
};
use crate::report::pinemi::Worded;
use crate::text::counted;
use crate::{Budget, Verdict};

/// Solutions are counted up to this, which takes no longer than a keystroke.
const MAX_COUNT: u64 = 100;

/// The grades that puzzles of this side can have.
pub fn grades(side: usize) -> Value {
    let hardest = if side == 3 { Grade::Medium } else { Grade::Extreme };
    Grade::ALL.iter().filter(|&&grade| grade <= hardest).map(Grade::to_string).collect()
}

pub fn generate(generator: Generator, budget: &Budget) -> Reply {
    Ok(Sheet::of(generator.generate(1, budget)?.board).record())
}

/// The finished sheet and the cells of its template, or what stands in its way.
pub fn finish(sheet: &Sheet, mut generator: Generator, budget: &Budget) -> Reply {
    let is_finished = sheet.is_clued() && sheet.board.verdict(budget)? == Verdict::Unique;
    let shape = is_finished.then(|| sheet.shape());
    let template = shape.as_ref().unwrap_or(sheet);
    generator.template = Some(template.template()?);
    Ok(match generator.generate(1, budget) {
        Err(GenerateError::Template(obstacle)) => json!({ "obstacle": blocked(sheet, &obstacle) }),
        made => {
            json!({ "sheet": Sheet::of(made?.board).record(), "template": template.record()["cells"] })
        }
    })
}

/// Whether it is fit to be shared.
pub fn vet(sheet: &Sheet, budget: &Budget) -> Reply {
    if sheet.is_template() {
        return Ok(say(Tone::Hint, "This is a template. Finish it to get a puzzle with a link."));
    }
    Ok(match sheet.board.verdict(budget)? {
        Verdict::Unique => say(Tone::Good, "This puzzle has one solution."),
        Verdict::None => {
            say(Tone::Bad, "This board has no solution. Nobody who gets it can solve it.")
        }
        _ => say(Tone::Bad, "This board has several solutions, so logic alone cannot finish it."),
    })
}

/// The quick verdict.
pub fn assess(sheet: &Sheet, symmetric: bool, budget: &Budget) -> Reply {
    if sheet.is_template() {
        return assess_template(sheet, symmetric, budget);
    }
    let Explanation { verdict, grade, effort, .. } = sheet.board.explain(budget)?;
    let mut said = match (verdict, grade.zip(effort)) {
        (Verdict::None, _) => say(Tone::Bad, "No solution."),
        (Verdict::Unique, _)
            if sheet.board.codes.values().iter().all(|&code| code == Code::BLANK) =>
        {
            say(Tone::Plain, "Choose a cell, and type its clue.")
        }
        (_, Some((grade, effort))) => {
            say(Tone::Good, format!("One solution: {grade}, effort {effort}."))
        }
        (Verdict::Unique, None) => {
            say(Tone::Good, "One solution, but it is beyond the techniques.")
        }
        _ => say(Tone::Hint, "Several solutions."),
    };
    said["verdict"] = verdict.to_string().into();
    said["isFinished"] = (verdict == Verdict::Unique && sheet.is_clued()).into();
    Ok(said)
}

fn assess_template(sheet: &Sheet, symmetric: bool, budget: &Budget) -> Reply {
    let obstacle = sheet.template()?.obstacle(symmetric, budget)?;
    let mut said = match obstacle {
        Some(obstacle) => blocked(sheet, &obstacle),
        None => say(Tone::Plain, "This template can be filled. Finish it to get a puzzle."),
    };
    said["verdict"] = "template".into();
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
        masks[index(board, cell)] = Values::of(values.iter().map(|&value| value.into())).0;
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
        text += "\nWith an X, the blanks stay blank. “Blanks to ∗” lets them take clues.";
    }
    pointing(say(Tone::Bad, text), &sheet.board, &obstacle.rules(), &[])
}
