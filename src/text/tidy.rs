//! Makes a line's spaces, minus signs and quotes plain, and finds its comment.

/// What spreadsheets put in a cell whose formula failed. As comments they would hide cells.
const FORMULA_ERRORS: [&[u8]; 7] =
    [b"#N/A", b"#REF!", b"#DIV/0!", b"#VALUE!", b"#NAME?", b"#NUM!", b"#NULL!"];

/// Whether a place in a line is within quotes, and what opened them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    Outside,
    Straight,
    Curly,
}

/// Rewrites a line in place and returns its new length. The rest is filled with spaces, so that
/// tidying it again, after looking ahead, changes nothing.
#[cold]
pub fn tidy(line: &mut [u8]) -> usize {
    if line.iter().fold(true, |plain, byte| plain & matches!(byte, b'\t' | b' '..=b'~')) {
        return line.len();
    }
    let last_straight = line.iter().rposition(|&byte| byte == b'"').unwrap_or(0);
    let (mut read, mut written, mut quoting) = (0, 0, Quoting::Outside);
    while read < line.len() {
        let (replacement, used) = match line[read..] {
            // Vertical tab, form feed, and the end-of-file mark of old editors.
            [0x0B | 0x0C | 0x1A, ..] => (Some(b' '), 1),
            [0xC2, 0xA0, ..] => (Some(b' '), 2),
            [0xE2, 0x80, 0x80..=0x8A | 0xAF, ..] | [0xE3, 0x80, 0x80, ..] => (Some(b' '), 3),
            [0xE2, 0x88, 0x92, ..] | [0xE2, 0x80, 0x90..=0x95, ..] => (Some(b'-'), 3),
            [0xE2, 0xB8, 0xBA | 0xBB, ..] | [0xEF, 0xBC, 0x8D, ..] => (Some(b'-'), 3),
            // Between straight quotes, curly ones are part of the string.
            [0xE2, 0x80, 0x9C | 0x9D, ..]
                if quoting != Quoting::Straight || read > last_straight =>
            {
                (Some(b'"'), 3)
            }
            // A byte order mark from joined files, and the zero-width space.
            [0xEF, 0xBB, 0xBF, ..] | [0xE2, 0x80, 0x8B, ..] => (None, 3),
            _ => (Some(line[read]), 1),
        };
        if let Some(byte) = replacement {
            line[written] = byte;
            if is_quote(line, written) {
                quoting = match quoting {
                    Quoting::Outside if used == 1 => Quoting::Straight,
                    Quoting::Outside => Quoting::Curly,
                    _ => Quoting::Outside,
                };
            }
            written += 1;
        }
        read += used;
    }
    line[written..].fill(b' ');
    written
}

/// Where the comment of a tidy line starts, or else its length.
pub fn comment_start(line: &[u8]) -> usize {
    // A comment that a spreadsheet quoted, or the fence of a Markdown code block.
    if line.starts_with(b"\"# ") || line.starts_with(b"```") {
        return 0;
    }
    if !line.contains(&b'#') {
        return line.len();
    }
    let last_letter = line.iter().rposition(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    let mut quoted = false;
    let starts_here = |&at: &usize| {
        quoted ^= is_quote(line, at);
        line[at] == b'#' && !quoted && starts_comment(line, at, last_letter > Some(at))
    };
    (0..line.len()).find(starts_here).unwrap_or(line.len())
}

/// Whether the byte at `at` is a quote that no backslash escapes.
fn is_quote(line: &[u8], at: usize) -> bool {
    line[at] == b'"' && line[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0
}

/// Whether the `#` at `at` starts a comment. Touching a cell, with no words after it, it is more
/// likely a mistyped cell, which must not cut its row short in silence.
fn starts_comment(line: &[u8], at: usize, has_words: bool) -> bool {
    let (before, rest) = line.split_at(at);
    let touches_cell = before.last().is_some_and(|last| !last.is_ascii_whitespace());
    let heads_markdown =
        before.trim_ascii_end() == b"|" && rest[1..].trim_ascii_start().starts_with(b"|");
    (has_words || !touches_cell)
        && !heads_markdown
        && !FORMULA_ERRORS.iter().any(|error| rest.starts_with(error))
}
