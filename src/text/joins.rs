//! Joins the words of a table's cell, before its line is cut at spaces.

use super::entry::{SIGNS, is_blank, is_grouped, is_percentage};
use super::numbers::unsigned;

/// Closes the gaps in `< 5`, `1 300` and `177 (98,5 %)`, which would else be cut into several cells. No other
/// cell of the line moves.
pub fn join_words(line: &mut [u8]) {
    let is_marked = line.iter().any(|byte| b",;\t|".contains(byte) || !byte.is_ascii());
    // A single tab may only set off the name, or the total.
    if line.contains(&b';') || line.trim_ascii().split(|&byte| byte == b'\t').nth(2).is_some() {
        line.split_mut(|byte| b";\t".contains(byte)).for_each(join_thousands);
    }
    for at in 0..line.len() {
        if !b"<>(\xE2".contains(&line[at]) {
            continue;
        }
        let spaces = |from: usize| line[from..].iter().take_while(|&&byte| byte == b' ').count();
        if let Some(sign) = SIGNS.into_iter().find(|sign| line[at..].starts_with(sign.as_bytes())) {
            let (gap, end) = (spaces(at + sign.len()), at + sign.len());
            let ends_word = line[..at].last().is_some_and(u8::is_ascii_alphabetic);
            if !ends_word && line.get(end + gap).is_some_and(u8::is_ascii_digit) {
                line[at..end + gap].rotate_right(gap);
            }
        } else if line[at] == b'(' {
            join_percentage(line, at, is_marked);
        }
    }
}

fn join_thousands(cell: &mut [u8]) {
    let length = cell.iter().position(|&byte| byte == b'(').unwrap_or(cell.len());
    if is_grouped(cell[..length].trim_ascii(), b' ') {
        cell[..length].sort_by_key(|&byte| byte == b' ');
    }
}

fn join_percentage(line: &mut [u8], open: usize, is_marked: bool) {
    const LONGEST: usize = 30;
    let Some(length) = line[open..].iter().take(LONGEST).position(|&byte| byte == b')') else {
        return;
    };
    let start = open - line[..open].iter().rev().take_while(|&&byte| byte == b' ').count();
    let before =
        line[start.saturating_sub(LONGEST)..start].rsplit(|byte| b" ,;\t|\"".contains(byte)).next();
    let follows_cell = before.is_some_and(|word| {
        word.last().is_some_and(|last| last.is_ascii_digit() || *last == b'*' || is_blank(word))
    });
    let inside = &line[open + 1..open + length];
    // Between spaces, `10 (5)` may be two cells.
    if follows_cell && is_percentage(inside) && (is_marked || unsigned(inside).is_none()) {
        let closers = line[open + length + 1..].iter().take_while(|byte| b"*\"".contains(byte));
        let end = open + length + 1 + closers.count();
        line[start..end].sort_by_key(|&byte| byte == b' ');
        line[start..end].iter_mut().filter(|byte| **byte == b',').for_each(|byte| *byte = b'.');
    }
}
