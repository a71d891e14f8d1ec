//! What the name of a row or a column says about it.

const TOTALS: [&str; 9] =
    ["total", "totals", "totale", "totaal", "totalt", "summe", "gesamt", "insgesamt", "σ"];
const SUBTOTALS: [&str; 5] = ["subtotal", "subtotals", "subtotaal", "subtotale", "zwischensumme"];

/// How surely a name is that of a total, and then how much it takes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Totalling {
    No,
    /// `All ages` and `Row sum`, but also `All others` and `Lump sum`.
    Perhaps,
    Subtotal,
    /// `Total farms`, but also `North total`.
    Qualified,
    Bare,
    Grand,
}

impl Totalling {
    /// For a name in lower case.
    pub fn of(name: &str) -> Self {
        let words = name.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty());
        let words = Vec::from_iter(words);
        let has = |list: &[&str]| words.iter().any(|word| list.contains(word));
        // `Total 2024` and `Total A` are qualified.
        let is_alone = !name.contains(|it: char| it.is_ascii_digit());
        match words[..] {
            _ if has(&SUBTOTALS) || (has(&["sub"]) && has(&TOTALS)) => Self::Subtotal,
            ["grand" | "overall", _] if has(&TOTALS) => Self::Grand,
            [only] if is_alone && (has(&TOTALS) || ["all", "overall", "sum"].contains(&only)) => {
                Self::Bare
            }
            _ if has(&TOTALS) => Self::Qualified,
            ["all"] | ["sum", ..] => Self::Qualified,
            ["all" | "overall", ..] | [.., "sum"] => Self::Perhaps,
            _ => Self::No,
        }
    }

    pub fn is_sure(self) -> bool {
        self > Self::Perhaps
    }
}

/// Whether there are several words, and they go on like `A B C`, `Col1 Col2` or `2024 2025`.
pub fn is_series(words: &[impl AsRef<[u8]>]) -> bool {
    let number = |digits: &[u8]| str::from_utf8(digits).ok()?.parse::<u64>().ok();
    let follows = |word: &[u8], next: &[u8]| {
        let digits = word.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let (stem, end) = word.split_at(word.len().saturating_sub(digits.max(1)));
        match (end, next.strip_prefix(stem)) {
            ([b'0'..=b'9', ..], Some(next)) => {
                number(end).is_some_and(|it| number(next) == Some(it.saturating_add(1)))
            }
            // Boards often leave out the letter I.
            (&[end], Some(&[next])) => {
                next.wrapping_sub(end) == 1 || [end | 32, next | 32] == *b"hj"
            }
            _ => false,
        }
    };
    words.len() > 1 && words.windows(2).all(|pair| follows(pair[0].as_ref(), pair[1].as_ref()))
}
