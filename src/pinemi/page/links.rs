//! The puzzle ID in a link or a message, as mail and chat programs pass it on.

use percent_encoding::percent_decode_str;

use super::messages::Fallible;
use crate::pinemi::Board;
use crate::text::decode_id;

/// The shortest ID has 12 letters, and other words seldom start with `p1` and have this many.
const TELLTALE_LENGTH: usize = 7;
/// Each start is joined with ever more of what follows it. These keep that quick in any text, and
/// hold a board of 100×100 in the lines of a mail.
const MAX_STARTS: usize = 20;
const MAX_PIECES: usize = 200;

/// The board that the text names, or why it names none. `None` if it has neither an ID nor a link.
pub fn named(text: &str) -> Option<Fallible<Board>> {
    // A link that has passed through two programs is encoded twice.
    let once = percent_decode_str(text).decode_utf8_lossy();
    let text = percent_decode_str(&once).decode_utf8_lossy();
    let (mut words, mut signs, mut before) = (Vec::new(), Vec::new(), "");
    for piece in text.split_inclusive(|letter: char| !letter.is_ascii_alphanumeric()) {
        let (word, sign) =
            piece.split_at(piece.bytes().take_while(u8::is_ascii_alphanumeric).count());
        if !word.is_empty() {
            words.push(word);
            signs.push(before);
        }
        before = sign;
    }
    let is_start = |&at: &usize| {
        matches!(words[at].as_bytes(), [b'p' | b'P'] | [b'p' | b'P', b'1'..=b'9', ..])
    };
    let (mut boards, mut fault) = (Vec::new(), None);
    for at in (0..words.len()).filter(is_start).take(MAX_STARTS) {
        // In a link an ID follows the `#`, and what follows a slash is a folder.
        let is_meant = signs[at] == "#" || (signs[at] != "/" && words[at].len() >= TELLTALE_LENGTH);
        match joined(&words[at..]) {
            Ok(board) if boards.contains(&board) => {}
            Ok(board) => boards.push(board),
            Err(cause) => fault = fault.or(is_meant.then_some(cause)),
        }
    }
    // A comment may name the source of a grid, whose own fault then matters.
    let is_link =
        |line: &str| (line.contains("://") || line.contains("www.")) && !line.starts_with('#');
    let cause = match (boards.pop(), fault) {
        (Some(board), None) if boards.is_empty() => return Some(Ok(board)),
        (Some(_), _) => "the text names more than one puzzle; paste one link or ID at a time",
        (None, Some(cause)) => cause,
        (None, None) if text.lines().any(is_link) => {
            "the link has no puzzle ID, which starts with `p1`; Share gives one that has"
        }
        (None, None) => return None,
    };
    Some(Err(cause.into()))
}

/// The ID that starts with the first word, and may be wrapped. Its checksum tells where it ends.
fn joined(words: &[&str]) -> Result<Board, &'static str> {
    let mut id = words[0].as_bytes().to_vec();
    let alone = decode_id(&id);
    // No ID has these letters, so the next word of a sentence soon ends the search.
    let is_piece = |word: &&&str| !word.contains(['i', 'l', 'o', 'u', 'I', 'L', 'O', 'U']);
    let mut longer = words[1..].iter().take(MAX_PIECES).take_while(is_piece).map(|piece| {
        id.extend(piece.as_bytes());
        decode_id(&id)
    });
    alone.or_else(|cause| longer.find_map(Result::ok).ok_or(cause))
}
