//! What is pasted into the studio: a board, a template, or a message with an ID or a link in it.

use super::advice::{Fallible, Reply};
use super::sheet::Sheet;
use crate::text::{self, Note, PinemiReader, ReadError};

pub fn read(pasted: &str) -> Reply {
    let (sheet, notes) = grid(pasted).or_else(|error| named(pasted).unwrap_or(Err(error)))?;
    let mut record = sheet.record();
    record["notes"] = notes.into();
    Ok(record)
}

type Read = Fallible<(Sheet, Vec<String>)>;

/// Whatever the command reads.
fn grid(pasted: &str) -> Read {
    let worded = |notes: Vec<Note>| notes.iter().map(Note::to_string).collect();
    let place = |error: &ReadError| (error.line(), error.column());
    let leaves_cells = pasted.contains(['*', 'X', 'x']);
    let template = leaves_cells.then(|| text::read_template(pasted.as_bytes()));
    match (template, PinemiReader::new(pasted.as_bytes()).only()) {
        (Some(Ok((template, notes))), _) => Ok((Sheet::of_template(&template)?, worded(notes))),
        (_, Ok(entry)) => Ok((Sheet::of(entry.board), worded(entry.notes))),
        // The reader that got further has the better idea of what was meant.
        (Some(Err(one)), Err(other)) if place(&one) > place(&other) => Err(one.into()),
        (_, Err(error)) => Err(error.into()),
    }
}

/// The one ID among other words, or what is wrong with a link. `None` if there is neither.
fn named(pasted: &str) -> Option<Read> {
    let words = pasted.split(|letter: char| !letter.is_ascii_alphanumeric());
    let mut boards: Vec<_> =
        words.filter_map(|word| text::decode_id(word.as_bytes()).ok()).collect();
    boards.dedup();
    if let [board] = &boards[..] {
        let is_lone_line = pasted.trim().lines().count() == 1;
        let note = (!is_lone_line).then(|| "only the puzzle ID in the text was read".into());
        return Some(Ok((Sheet::of(board.clone()), note.into_iter().collect())));
    }
    let has_link = boards.is_empty() && pasted.contains("://");
    has_link.then(|| Err("the link has no whole puzzle ID; Share gives one that has".into()))
}
