//! Sizes of paper.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// In millimetres: from what still holds the rules, to beyond A0.
const LENGTHS: RangeInclusive<f64> = 75.0..=1200.0;
const INCH: f64 = 25.4;
const UNITS: [(&str, f64); 3] = [("in", INCH), ("mm", 1.0), ("cm", 10.0)];

/// A size of paper. It parses from its name, or from a width, a height and a unit.
///
/// ```
/// use sumgrid::render::Paper;
///
/// assert_eq!("A5".parse(), Ok(Paper::A5));
/// assert_eq!("6x9in".parse::<Paper>(), "152.4 × 228.6 mm".parse());
/// assert!("6x9".parse::<Paper>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    A4,
    /// 8.5 × 11 inches.
    Letter,
    /// 148 × 210 mm.
    A5,
    /// Any other size, as it was parsed.
    Trimmed(Trim),
}

/// A width and a height, each from 75 to 1,200 mm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trim {
    micrometres: [u32; 2],
}

impl Paper {
    /// The width and the height.
    pub(super) fn points(self) -> [f32; 2] {
        let micrometres = match self {
            Self::A4 => [210_000, 297_000],
            Self::Letter => [215_900, 279_400],
            Self::A5 => [148_000, 210_000],
            Self::Trimmed(trim) => trim.micrometres,
        };
        micrometres.map(|length| ((f64::from(length) * 7.2 / INCH).round() / 100.0) as f32)
    }
}

impl FromStr for Paper {
    type Err = ParsePaperError;

    fn from_str(text: &str) -> Result<Self, ParsePaperError> {
        let text = text.trim().to_lowercase();
        match &text[..] {
            "a4" => Ok(Self::A4),
            "a5" => Ok(Self::A5),
            "letter" => Ok(Self::Letter),
            size => trim(size).map(Self::Trimmed).ok_or(ParsePaperError),
        }
    }
}

fn trim(text: &str) -> Option<Trim> {
    let (lengths, unit) =
        UNITS.iter().find_map(|(name, unit)| Some((text.strip_suffix(name)?, unit)))?;
    let length = |text: &str| {
        let millimetres = text.trim().parse::<f64>().ok()? * unit;
        LENGTHS.contains(&millimetres).then(|| (millimetres * 1000.0).round() as u32)
    };
    let (width, height) = lengths.split_once(['x', '×'])?;
    Some(Trim { micrometres: [length(width)?, length(height)?] })
}

/// The text was no size of paper.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected a4, a5, letter, or a size such as 6x9in or 170x240mm, with sides from {} to {} mm",
    LENGTHS.start(),
    LENGTHS.end()
)]
#[non_exhaustive]
pub struct ParsePaperError;
