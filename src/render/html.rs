//! The page to play on: one file that holds its styles, its script, the library as WebAssembly, and
//! the IDs of its puzzles.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use super::book::{Design, paragraphs};
use super::words::Words;
use super::{Options, Puzzle, RenderError};
use crate::Budget;
use crate::base::bytes::Bytes;
use crate::text::escaped;

const TEMPLATE: &str = include_str!("page/page.html");
const RULES: &str = include_str!("page/rules.html");
const STYLES: &str = concat!(include_str!("page/page.css"), include_str!("page/board.css"));
/// `web/build` bundles it from `web/page/`.
const SCRIPT: &str = include_str!("page/bundle.js");
/// `web/build` makes it.
const ENGINE: &[u8] = include_bytes!("page/engine.wasm.gz");
/// What the licences of the engine's crates require. `notices/build` makes it.
const NOTICES: &str = include_str!("../../notices/page.txt");
/// The engine in base 64, the script, and the page that holds both.
const FIXED_PARTS: Bytes = Bytes((3 * ENGINE.len() + NOTICES.len()) as u64 + (256 << 10));

/// A self-contained page on which to play the puzzles, with hints. It makes no network request, and
/// holds no answer.
///
/// # Errors
/// If there are no puzzles, the title is unfit, or the budget runs out.
pub fn html(puzzles: &[Puzzle], options: &Options, budget: &Budget) -> Result<String, RenderError> {
    let (title, words) = (options.checked_title()?, Words::default());
    Ok(page(&title, RULES, &records(puzzles, &words, String::new(), budget)?))
}

/// The page without a set of puzzles, on which to play new ones, open any ID, or design one.
///
/// # Errors
/// If the title is unfit.
pub fn studio(options: &Options) -> Result<String, RenderError> {
    Ok(page(&options.checked_title()?, RULES, ""))
}

/// The page of a book, with its title, its chapters, and its words for the puzzles and the rules.
pub fn book(design: &Design, puzzles: &[Puzzle], budget: &Budget) -> Result<String, RenderError> {
    let (words, language) = (&design.words, design.language().unwrap_or(""));
    let rules = Puzzle::rules(puzzles, words).map(|rule| format!("<li>{}</li>", escaped(&rule)));
    let own = format!(
        "<h2 lang=\"{language}\">{}</h2><ol lang=\"{language}\">{}</ol>",
        escaped(&words.how_to_play),
        rules.concat(),
    );
    let rules = if design.is_reworded() { &own } else { RULES };
    let chapters = design.chapters.iter().map(|chapter| {
        let (name, count) = (chapter.name(words).unwrap_or_default(), chapter.len());
        let text = paragraphs(&chapter.text);
        line(&json!({ "chapter": name, "text": text, "count": count, "language": language }))
    });
    Ok(page(&design.title, rules, &records(puzzles, words, chapters.collect(), budget)?))
}

/// No `<` is left, so nothing in the data can end its script element.
fn line(record: &Value) -> String {
    format!("{record}\n").replace('<', "\\u003c")
}

/// Adds a line of JSON for each puzzle.
fn records(
    puzzles: &[Puzzle],
    words: &Words,
    mut records: String,
    budget: &Budget,
) -> Result<String, RenderError> {
    puzzles.first().ok_or(RenderError::NoPuzzles)?;
    let budget = Puzzle::reserve(puzzles, budget)?;
    for puzzle in puzzles {
        budget.step()?;
        let name = format!("{} · {}", puzzle.name(words), puzzle.remark(words));
        records += &line(&json!({ "id": puzzle.board.id(), "name": name }));
        // The records stand in a string that doubles, and again in the page.
        budget.allow(FIXED_PARTS + Bytes::of::<u8>(records.len()) * 3)?;
    }
    Ok(records)
}

fn page(title: &str, rules: &str, records: &str) -> String {
    let (title, engine) = (escaped(title), BASE64_STANDARD.encode(ENGINE));
    // One pass over the template, so that a title that looks like a slot stays text.
    let pieces = TEMPLATE.split('@').map(|piece| match piece {
        "TITLE" => &title,
        "STYLES" => STYLES,
        "RULES" => rules,
        "PUZZLES" => records,
        "ENGINE" => &engine,
        "NOTICES" => NOTICES,
        "SCRIPT" => SCRIPT,
        literal => literal,
    });
    pieces.collect::<Vec<_>>().concat()
}
