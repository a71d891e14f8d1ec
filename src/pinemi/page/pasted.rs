//! What is pasted into the studio: a board, a template, or a message with an ID or a link in it.

use super::links;
use super::messages::{Fallible, Reply};
use super::sheet::Sheet;
use crate::Budget;
use crate::text::{self, Note, PinemiReader};

pub fn read(pasted: &str, budget: &Budget) -> Reply {
    let (sheet, notes) =
        grid(pasted, budget).or_else(|error| named(pasted).unwrap_or(Err(error)))?;
    let mut record = sheet.record();
    record["notes"] = notes.into();
    Ok(record)
}

type Read = Fallible<(Sheet, Vec<String>)>;

/// A board as the command reads it, or else a template as `generate --from` does.
fn grid(pasted: &str, budget: &Budget) -> Read {
    let worded = |notes: Vec<Note>| notes.iter().map(Note::to_string).collect();
    let error = match PinemiReader::new(pasted.as_bytes()).with_budget(budget).only() {
        Ok(entry) => return Ok((Sheet::of(entry.board), worded(entry.notes))),
        Err(error) => error,
    };
    let is_open = |text: &str| ["x", "X", "*", "∗"].contains(&text);
    let faults_open_cell = error.excerpt().is_some_and(|(text, span)| is_open(&text[span]));
    match text::read_template(pasted.as_bytes()) {
        Ok((template, notes)) => {
            let sheet = Sheet::of_template(&template)?;
            if sheet.is_template() { Ok((sheet, worded(notes))) } else { Err(error.into()) }
        }
        Err(fault) if faults_open_cell => Err(fault.into()),
        Err(_) => Err(error.into()),
    }
}

/// The board of the one ID among other words. `None` if there is neither an ID nor a link.
fn named(pasted: &str) -> Option<Read> {
    let is_lone_line = pasted.trim().lines().count() == 1;
    let note = (!is_lone_line).then(|| "only the puzzle ID in the text was read".into());
    Some(links::named(pasted)?.map(|board| (Sheet::of(board), Vec::from_iter(note))))
}
