//! The text of a chapter: paragraphs, lines and lists.

const BULLET: char = '•';
/// Word processors' bullets. The first is Word's, from its Symbol font.
const OTHER_BULLETS: [char; 6] = ['\u{F0B7}', '▪', '◦', '●', '‣', '·'];
/// Deeper items would leave their text no room.
const MAX_DEPTH: usize = 2;
/// In characters. A line of verse or of an address is shorter, and one that an editor broke is not.
const LONG_LINE: usize = 60;
/// No editor breaks lines at this length, so such a line is a paragraph from a word processor.
const WHOLE_PARAGRAPH: usize = 160;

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

/// A line of the file that is not empty.
struct Typed<'a> {
    indent: usize,
    text: &'a str,
}

impl<'a> Typed<'a> {
    fn new(line: &'a str) -> Self {
        let indent = line.chars().take_while(|character| character.is_whitespace()).count();
        Self { indent, text: line.trim() }
    }

    /// The bullet or number that would make it an item, and the rest.
    fn item(&self) -> Option<(String, &'a str)> {
        let (word, rest) = self.text.split_once(char::is_whitespace)?;
        let is_number = |digits: &str| {
            (1..=2).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        let marker = match word.parse() {
            Ok('-' | '*' | '+' | BULLET) => BULLET.into(),
            _ => word.strip_suffix(['.', ')']).is_some_and(is_number).then(|| word.into())?,
        };
        // `* * *` parts two scenes.
        rest.contains(char::is_alphanumeric).then_some((marker, rest.trim_start()))
    }

    fn is_long(&self) -> bool {
        self.text.chars().count() >= LONG_LINE
    }

    /// Whether it was broken within a sentence, only because it was full.
    fn breaks_off(&self, next: &Self) -> bool {
        self.is_long()
            && self.text.ends_with(|last: char| last.is_alphanumeric() || last == ',')
            && next.text.starts_with(char::is_lowercase)
    }
}

/// The text with the one bullet that the PDF's font has.
pub fn with_plain_bullets(text: &str) -> String {
    let plain = |line: &str| match line.trim_start().starts_with(OTHER_BULLETS) {
        true => line.replacen(OTHER_BULLETS, &BULLET.to_string(), 1),
        false => line.into(),
    };
    text.split_inclusive('\n').map(plain).collect()
}

/// An empty line parts paragraphs, and what is indented under an item belongs to it. Unless it
/// `keeps_lines`, only an item starts a line within a paragraph.
pub fn lines(text: &str, keeps_lines: bool) -> Vec<Line> {
    let typed: Vec<_> = text.lines().map(Typed::new).collect();
    let paragraphs: Vec<_> =
        typed.split(|line| line.text.is_empty()).filter(|lines| !lines.is_empty()).collect();
    let mut reader = Reader { keeps_lines, ..Reader::default() };
    for (index, paragraph) in paragraphs.iter().enumerate() {
        let near = &paragraphs[index.saturating_sub(1)..paragraphs.len().min(index + 2)];
        let markers = near.iter().copied().flatten().filter_map(|line| Some(line.item()?.0));
        let (bullets, numbers): (Vec<_>, Vec<_>) = markers.partition(|it| it.starts_with(BULLET));
        (reader.has_bullets, reader.has_numbers) = (bullets.len() > 1, numbers.len() > 1);
        reader.is_wrapped = paragraph.windows(2).any(|pair| pair[0].breaks_off(&pair[1]));
        for (at, line) in paragraph.iter().enumerate() {
            reader.read(line, paragraph[..at].last());
        }
    }
    reader.lines
}

#[derive(Default)]
struct Reader {
    keeps_lines: bool,
    lines: Vec<Line>,
    /// Those of the items that the next line may belong to.
    item_indents: Vec<usize>,
    /// Whether this paragraph and its neighbours have several lines that start so.
    has_bullets: bool,
    has_numbers: bool,
    /// Whether an editor broke this paragraph into lines.
    is_wrapped: bool,
}

impl Reader {
    /// `before` is the line above it in its paragraph.
    fn read(&mut self, line: &Typed, before: Option<&Typed>) {
        self.item_indents.retain(|&outer| outer < line.indent);
        let item = line.item().filter(|(marker, _)| self.is_in_list(marker));
        let (marker, rest) = item.map_or((None, line.text), |(marker, rest)| (Some(marker), rest));
        let text = rest.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        if marker.is_none() && before.is_some_and(|before| self.runs_on(before, line)) {
            return self.lines.last_mut().expect("one stands before").text.extend([" ", &text]);
        }
        let is_whole = |before: &Typed| before.text.chars().count() >= WHOLE_PARAGRAPH;
        let opens_paragraph = before.is_none_or(|before| marker.is_none() && is_whole(before));
        let depth = self.item_indents.len().min(MAX_DEPTH);
        self.item_indents.extend(marker.as_ref().map(|_| line.indent));
        self.lines.push(Line { opens_paragraph, depth, marker, text });
    }

    /// A lone dash or date that happens to start a line makes no list.
    fn is_in_list(&self, marker: &str) -> bool {
        (if marker.starts_with(BULLET) { self.has_bullets } else { self.has_numbers })
            || !self.item_indents.is_empty()
            || self.lines.last().is_some_and(|last| last.text.ends_with(':'))
    }

    fn runs_on(&self, before: &Typed, line: &Typed) -> bool {
        let follows_item = self.lines.last().is_some_and(|last| last.marker.is_some());
        !self.keeps_lines
            || !self.item_indents.is_empty()
            || (follows_item && line.text.starts_with(char::is_lowercase))
            || (self.is_wrapped && before.is_long())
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
    use super::{lines, paragraphs, with_plain_bullets};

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

    #[test]
    fn prose_as_people_type_it() {
        let long = "A line that its author's editor broke because it was full, and";
        let whole = "A sentence of a word processor's paragraph. ".repeat(4);
        for (typed, expected) in [
            (
                format!("{long}\nso {long}.\nThe end.\nYours"),
                format!("{long} so {long}. The end.\nYours"),
            ),
            (format!("{long}\n{long}"), format!("{long}\n{long}")),
            ("roses are red,\nand short".into(), "roses are red,\nand short".into()),
            (format!("- {long}\nmore\n- Two"), format!("• {long} more\n• Two")),
            ("- One\nmore\n- Two\nYours".into(), "• One more\n• Two\nYours".into()),
            (format!("{whole}\nNext"), format!("{}¶Next", whole.trim())),
            ("\u{F0B7}\tOne\n  ◦\u{A0}Two\n+ Three".into(), "• One\n\u{2003}• Two\n• Three".into()),
            (
                "Bring:\n- tea\n\nThen\n\n- one\n\n- two".into(),
                "Bring:\n• tea¶Then¶• one¶• two".into(),
            ),
            ("* * *\n\n* * *".into(), "* * *¶* * *".into()),
        ] {
            assert_eq!(paragraphs(&lines(&with_plain_bullets(&typed), true)).join("¶"), expected);
        }
        let stored = "Am\n3. Oktober, and ten\n- never more - in a line.";
        assert_eq!(paragraphs(&lines(stored, false)), [stored.replace('\n', " ")]);
    }
}
