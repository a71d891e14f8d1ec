//! The text of a chapter: paragraphs, lines and lists.

const BULLET: &str = "•";
/// Deeper items would leave their text no room.
const MAX_DEPTH: usize = 2;

/// Text that starts on a new line, and wraps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub opens_paragraph: bool,
    /// How many items of lists it stands within.
    pub depth: usize,
    /// The bullet or number of an item.
    pub marker: Option<String>,
    pub text: String,
}

/// An empty line parts paragraphs, and what is indented under an item belongs to it. Unless it
/// `keeps_lines`, only an item starts a line within a paragraph.
pub fn lines(text: &str, keeps_lines: bool) -> Vec<Line> {
    let (mut lines, mut item_indents, mut opens_paragraph) = (Vec::<Line>::new(), Vec::new(), true);
    for typed in text.lines() {
        if typed.trim().is_empty() {
            opens_paragraph = true;
            continue;
        }
        let mut words: Vec<_> = typed.trim().split_ascii_whitespace().collect();
        let marker = marker(words[0]).filter(|_| words.len() > 1);
        let indent = typed.chars().take_while(|character| character.is_whitespace()).count();
        item_indents.retain(|&outer| outer < indent);
        let runs_on =
            marker.is_none() && !opens_paragraph && !(keeps_lines && item_indents.is_empty());
        match lines.last_mut() {
            Some(last) if runs_on => words.iter().for_each(|word| last.text.extend([" ", word])),
            _ => {
                let depth = item_indents.len().min(MAX_DEPTH);
                if marker.is_some() {
                    item_indents.push(indent);
                    words.remove(0);
                }
                lines.push(Line { opens_paragraph, depth, marker, text: words.join(" ") });
            }
        }
        opens_paragraph = false;
    }
    lines
}

fn marker(word: &str) -> Option<String> {
    let is_number = |digits: &str| {
        (1..=2).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    match word {
        "-" | "*" | BULLET => Some(BULLET.into()),
        _ => word.strip_suffix(['.', ')']).is_some_and(is_number).then(|| word.into()),
    }
}

/// Each paragraph as plain text, with its lines.
pub fn paragraphs(lines: &[Line]) -> Vec<String> {
    let plain = |Line { depth, marker, text, .. }: &Line| {
        let marker = marker.as_ref().map_or(String::new(), |marker| format!("{marker} "));
        format!("{}{marker}{text}", "\u{2003}".repeat(*depth))
    };
    let paragraphs = lines.chunk_by(|_, next| !next.opens_paragraph);
    paragraphs.map(|lines| lines.iter().map(plain).collect::<Vec<_>>().join("\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::{lines, paragraphs};

    #[test]
    fn lists_keep_their_items_however_the_text_is_indented() {
        let text =
            "Yours,\nthe  desk\n\n- One\n  more\n  1. Inner\n* Two\n\n  Still two\n-\n2026. A year";
        for margin in ["", "    ", "\t"] {
            let text: String = text.lines().map(|line| format!("{margin}{line} \r\n")).collect();
            let list = "• One more\n\u{2003}1. Inner\n• Two";
            assert_eq!(
                paragraphs(&lines(&text, true)),
                ["Yours,\nthe desk", list, "\u{2003}Still two\n-\n2026. A year"]
            );
            assert_eq!(paragraphs(&lines(&text, false))[..2], ["Yours, the desk", list]);
        }
    }
}
