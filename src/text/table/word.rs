//! What the text of one cell is like.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::family::Dialect;
use super::style::Style;
use crate::linear::table::Totalling;
use crate::text::entry;
use crate::text::line::Line;
use crate::text::numbers::whole;

/// Enough of a line to judge it by.
pub const MAX_WORDS: usize = 1000;
/// What people write above the rows' names, and above no cells.
const CORNER_WORDS: [&str; 6] = ["row", "#", "no.", "nr", "id", "index"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Empty,
    /// A blank that is written out.
    Blank,
    Number(u64),
    /// Such as `<5` or `18-24` in a table, with its ends. It may be a class of values too.
    Bound(u32, u32),
    /// Any other cell, such as strokes.
    Value,
    /// No cell, but perhaps a mistyped one. The number tells different texts apart.
    Slip {
        is_lettered: bool,
        text: u32,
    },
    Text {
        totalling: Totalling,
        text: u32,
    },
}

impl Word {
    pub fn of(text: &[u8], dialect: &Dialect) -> Self {
        match whole(text) {
            Some(number) => Self::Number(number),
            None if text.is_empty() => Self::Empty,
            None if (dialect.is_blank)(text) => Self::Blank,
            None if (dialect.is_cell)(text) => entry::bounds(text).map_or(Self::Value, Self::bound),
            None => Self::stray(&String::from_utf8_lossy(text).to_lowercase()),
        }
    }

    fn bound((low, high): (u64, Option<u64>)) -> Self {
        let [low, high] = [low, high.unwrap_or(u64::MAX)].map(|it| it.min(u32::MAX.into()) as u32);
        Self::Bound(low, high)
    }

    /// A slip is short, at least half digits, or what a program puts in an empty cell.
    fn stray(word: &str) -> Self {
        let (text, totalling) = (fingerprint(word), Totalling::of(word));
        let like_cell = word.chars().filter(|&it| it.is_ascii_digit() || "-.|?_".contains(it));
        let is_slip = word.chars().count() <= 2.max(2 * like_cell.count())
            || (word.starts_with('#') && !word.contains(' '))
            || ["nan", "n/a", "null", "none"].contains(&word);
        match is_slip && totalling == Totalling::No {
            true => Self::Slip { is_lettered: word.starts_with(char::is_alphabetic), text },
            false => Self::Text { totalling, text },
        }
    }

    /// The first cells of a line, up to the last that is not empty.
    pub fn all(line: &Line, style: Style, dialect: &Dialect) -> Vec<Self> {
        let mut cells = style.cells(line, MAX_WORDS);
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells.into_iter().map(|cell| Self::of(cell, dialect)).collect()
    }

    pub fn is_stray(self) -> bool {
        matches!(self, Self::Slip { .. } | Self::Text { .. })
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Text { .. })
    }

    pub fn could_be_name(self) -> bool {
        matches!(self, Self::Text { .. } | Self::Slip { is_lettered: true, .. })
    }

    pub fn is_corner(self) -> bool {
        let (Self::Slip { text, .. } | Self::Text { text, .. }) = self else { return false };
        CORNER_WORDS.map(fingerprint).contains(&text)
    }

    pub fn number(self) -> Option<u64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// The least and the greatest value of a number or a bound.
    pub fn ends(self) -> Option<[u64; 2]> {
        match self {
            Self::Bound(low, high) => Some([low.into(), high.into()]),
            _ => self.number().map(|number| [number; 2]),
        }
    }

    pub fn is_bound(self) -> bool {
        matches!(self, Self::Bound(..))
    }

    pub fn is_total(self) -> bool {
        self.totalling() > Totalling::No
    }

    pub fn totalling(self) -> Totalling {
        if let Self::Text { totalling, .. } = self { totalling } else { Totalling::No }
    }
}

fn fingerprint(word: &str) -> u32 {
    FixedState::default().hash_one(word) as u32
}

/// How many of the first words count up from 0 or 1.
pub fn counting(words: impl IntoIterator<Item = Word>) -> usize {
    let mut words = words.into_iter().peekable();
    let Some(&Word::Number(start @ ..=1)) = words.peek() else { return 0 };
    words.zip(start..).take_while(|&(word, number)| word == Word::Number(number)).count()
}

/// Whether each number or bound lies above the one before, as the classes of a heading do.
pub fn rise(words: &[Word]) -> bool {
    let ends = words.iter().filter_map(|word| word.ends());
    ends.is_sorted_by(|[low, high], [next_low, _]| low < next_low && high <= next_low)
}
