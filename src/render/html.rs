//! The page to play on: one file that holds its styles, its script, and everything the solver
//! knows.

use serde_json::{Value, json};

use super::book::Design;
use super::drawing::{self, Drawing};
use super::words::Words;
use super::{Options, Puzzle, RenderError, svg};
use crate::bytes::Bytes;
use crate::pinemi::{Rule, Square, Step};
use crate::text::escaped;
use crate::{Budget, Cell, Grid, Verdict};

const TEMPLATE: &str = include_str!("page/page.html");
const RULES: &str = include_str!("page/rules.html");
const STYLES: &str = include_str!("page/page.css");
/// Modules, each after those that it imports.
const SCRIPTS: [&str; 6] = [
    include_str!("page/puzzle.js"),
    include_str!("page/storage.js"),
    include_str!("page/game.js"),
    include_str!("page/advice.js"),
    include_str!("page/board.js"),
    include_str!("page/main.js"),
];
/// A page checks a position against the solutions. With more than this it knows only the rules.
const MAX_SOLUTIONS: usize = 100;

/// A self-contained page on which to play the puzzles, with hints. It makes no network request.
///
/// # Errors
/// If there are no puzzles, the title is unfit, or the budget runs out.
pub fn html(puzzles: &[Puzzle], options: &Options, budget: &Budget) -> Result<String, RenderError> {
    page(&options.checked_title()?, RULES, puzzles, &Words::default(), budget)
}

/// The page of a book, with its title, and its words for the puzzles and the rules.
pub fn book(design: &Design, puzzles: &[Puzzle], budget: &Budget) -> Result<String, RenderError> {
    let words = &design.words;
    let rules = Puzzle::rules(puzzles, words).map(|rule| format!("<li>{}</li>", escaped(&rule)));
    let own = format!(
        "<details open lang=\"{}\"><summary>{}</summary><ol>{}</ol></details>",
        design.language().unwrap_or(""),
        escaped(&words.how_to_play),
        rules.concat()
    );
    page(&design.title, if design.is_reworded() { &own } else { RULES }, puzzles, words, budget)
}

fn page(
    title: &str,
    rules: &str,
    puzzles: &[Puzzle],
    words: &Words,
    budget: &Budget,
) -> Result<String, RenderError> {
    let title = escaped(title);
    puzzles.first().ok_or(RenderError::NoPuzzles)?;
    let (budget, mut records) = (Puzzle::reserve(puzzles, budget)?, String::new());
    for puzzle in puzzles {
        // The records stand a second time in the page.
        let room = budget.reserve(Bytes::of::<u8>(records.len()) * 2)?;
        // No `<` is left, so nothing in the data can end its script element.
        records += &format!("{}\n", record(puzzle, words, &room)?).replace('<', "\\u003c");
    }
    budget.allow(Bytes::of::<u8>(records.len()) * 2)?;
    let strokes = |count| {
        svg::inline_strokes(&drawing::strokes(Cell { row: 0, col: 0 }, count).collect::<Vec<_>>())
    };
    let strokes: String = (1..=3).map(strokes).collect();
    let lines = SCRIPTS
        .iter()
        .flat_map(|script| script.lines())
        .filter(|line| !line.starts_with("import "));
    let script = lines.collect::<Vec<_>>().join("\n");

    // One pass over the template, so that a title that looks like a slot stays text.
    let pieces = TEMPLATE.split('@').map(|piece| match piece {
        "TITLE" => &title,
        "STYLES" => STYLES,
        "RULES" => rules,
        "STROKES" => &strokes,
        "PUZZLES" => &records,
        "SCRIPT" => &script,
        literal => literal,
    });
    Ok(pieces.collect::<Vec<_>>().concat())
}

/// `page/puzzle.js` describes the members.
fn record(puzzle: &Puzzle, words: &Words, budget: &Budget) -> Result<Value, RenderError> {
    /// Its solutions and its hints as JSON values, and the record as text.
    const PER_CELL: Bytes = Bytes(2500);
    let (board, squares) = (&puzzle.board, puzzle.board.squares());
    let budget = &budget.reserve(PER_CELL * board.side().pow(2))?;
    let strokes = |solution: &Grid<u32>| {
        let digit = |(cell, strokes): (Cell, &u32)| {
            if let Square::Clue(_) = squares[cell] { "0".into() } else { strokes.to_string() }
        };
        solution.cells().map(digit).collect::<String>()
    };
    let solutions = match puzzle.verdict {
        Verdict::Several => {
            board.list(budget).take(MAX_SOLUTIONS + 1).collect::<Result<Vec<_>, _>>()?
        }
        _ => puzzle.solution.iter().cloned().collect(),
    };
    let hints = if solutions.is_empty() { Vec::new() } else { board.hints(budget)? };
    let clue = |square: &Square| if let Square::Clue(clue) = *square { clue.into() } else { -1i64 };
    let given = |square: &Square| {
        if let Square::Strokes(strokes) = *square { char::from(b'0' + strokes) } else { '0' }
    };
    Ok(json!({
        "id": board.id(),
        "name": format!("{} · {}", puzzle.name(words), puzzle.remark(words)),
        "side": board.side(),
        "total": board.total(),
        "clues": squares.values().iter().map(clue).collect::<Vec<_>>(),
        "given": squares.values().iter().map(given).collect::<String>(),
        "picture": svg::inline(&Drawing::of(board, None)),
        "solutions": (solutions.len() <= MAX_SOLUTIONS).then(|| solutions.iter().map(strokes).collect::<Vec<_>>()),
        "hints": hints.iter().filter_map(|steps| hint(steps, board.side())).collect::<Vec<_>>(),
    }))
}

fn hint(steps: &[Step], side: usize) -> Option<Value> {
    let (last, earlier) = steps.split_last()?;
    let index = |cell: Cell| cell.row * side + cell.col;
    let rule = |rule: &Rule| match *rule {
        Rule::Clue(cell) => index(cell),
        Rule::Row(row) => side * side + row,
        Rule::Col(col) => side * side + side + col,
    };
    Some(json!({
        "where": Step::whereabouts(steps),
        "earlier": earlier.iter().map(|step| step.text.as_str()).collect::<Vec<_>>(),
        "how": last.reasoning,
        "result": last.text.strip_prefix(last.reasoning.trim_end_matches('.')).unwrap_or(&last.text),
        "rules": steps.iter().flat_map(|step| &step.because).map(rule).collect::<Vec<_>>(),
        "settles": last.narrows.iter().map(|(cell, range)| [index(*cell), usize::from(*range.start())]).collect::<Vec<_>>(),
    }))
}
