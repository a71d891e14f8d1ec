//! Makes a line's spaces, minus signs and quotes plain, and drops its comment.

/// What spreadsheets put in a cell whose formula failed. As comments they would hide cells.
const FORMULA_ERRORS: [&[u8]; 7] =
    [b"#N/A", b"#REF!", b"#DIV/0!", b"#VALUE!", b"#NAME?", b"#NUM!", b"#NULL!"];

/// Whether the `#` that opens `rest` starts a comment. Touching a cell, with no words after it, it
/// is more likely a mistyped cell, which must not cut its row short in silence.
fn starts_comment(before: &[u8], rest: &[u8]) -> bool {
    let touches_cell = before.last().is_some_and(|last| !last.is_ascii_whitespace());
    let has_words = rest.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    (has_words || !touches_cell) && !FORMULA_ERRORS.iter().any(|error| rest.starts_with(error))
}

/// Rewrites a line in place and returns its new length. The rest is filled with spaces,
/// so that tidying it again, after looking ahead, gives the same cells.
#[cold]
pub fn tidy(line: &mut [u8]) -> usize {
    let (mut read, mut written, mut quoted) = (0, 0, false);
    while read < line.len() {
        let (replacement, used) = match line[read..] {
            // A comment that a spreadsheet quoted, or the fence of a Markdown code block.
            [b'"', b'#', b' ', ..] | [b'`', b'`', b'`', ..] if written == 0 => break,
            [b'#', ..] if !quoted && starts_comment(&line[..written], &line[read..]) => break,
            // Vertical tab, form feed, and the end-of-file mark of old editors.
            [0x0B | 0x0C | 0x1A, ..] => (Some(b' '), 1),
            [0xC2, 0xA0, ..] => (Some(b' '), 2),
            [0xE2, 0x80, 0x80..=0x8A | 0xAF, ..] | [0xE3, 0x80, 0x80, ..] => (Some(b' '), 3),
            [0xE2, 0x88, 0x92, ..] | [0xE2, 0x80, 0x90..=0x94, ..] => (Some(b'-'), 3),
            [0xE2, 0x80, 0x9C | 0x9D, ..] => (Some(b'"'), 3),
            // A byte order mark from joined files, and the zero-width space.
            [0xEF, 0xBB, 0xBF, ..] | [0xE2, 0x80, 0x8B, ..] => (None, 3),
            _ => (Some(line[read]), 1),
        };
        if let Some(byte) = replacement {
            line[written] = byte;
            written += 1;
            quoted ^= byte == b'"';
        }
        read += used;
    }
    line[written..].fill(b' ');
    written
}
