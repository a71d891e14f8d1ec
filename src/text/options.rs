//! What a caller can tell the readers of grids, where text alone has two readings.

/// What a dash in a table with totals stands for. Publishers use it both ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    /// Nothing was counted.
    Zero,
    /// The figure is withheld.
    Unknown,
}

/// Reads grids with options. Each settles a [`Doubt`](super::Doubt) for which text is refused,
/// and `None` leaves it open.
///
/// ```
/// use sumgrid::text::{Doubt, GridReader};
///
/// let (text, reader) = ("2 2\n1 ?\n? 3".as_bytes(), GridReader::default());
/// assert_eq!(reader.read_beautiful(text).unwrap_err().doubt(), Some(Doubt::Header));
/// assert_eq!(reader.with_header(true).read_beautiful(text)?.0.height(), 2);
/// assert_eq!(reader.with_header(false).read_beautiful(text)?.0.height(), 3);
/// # Ok::<(), sumgrid::text::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct GridReader {
    pub(super) header: Option<bool>,
    pub(super) row_names: Option<bool>,
    pub(super) dash: Option<Dash>,
    pub(super) totals: Option<bool>,
    rounding: u32,
}

impl GridReader {
    pub(super) const UNTOLD: Self =
        Self { header: None, row_names: None, dash: None, totals: None, rounding: 0 };

    /// The same reader, for which the first row is a header, or is not.
    #[must_use]
    pub fn with_header(self, is_header: impl Into<Option<bool>>) -> Self {
        Self { header: is_header.into(), ..self }
    }

    /// The same reader, for which the first column names the rows, or does not.
    #[must_use]
    pub fn with_row_names(self, are_names: impl Into<Option<bool>>) -> Self {
        Self { row_names: are_names.into(), ..self }
    }

    /// The same reader, which takes a dash in a table with totals.
    #[must_use]
    pub fn with_dash(self, dash: impl Into<Option<Dash>>) -> Self {
        Self { dash: dash.into(), ..self }
    }

    /// The same reader, for which an observed table has totals wherever a first or last line adds
    /// up, or has none.
    #[must_use]
    pub fn with_totals(self, has_totals: impl Into<Option<bool>>) -> Self {
        Self { totals: has_totals.into(), ..self }
    }

    /// The same reader, for which every figure of a table with totals is rounded to the nearest
    /// multiple of `base`. With 0 or 1 they are exact.
    #[must_use]
    pub fn with_rounding(self, base: u32) -> Self {
        Self { rounding: base, ..self }
    }

    pub(crate) fn rounding(&self) -> u32 {
        self.rounding.max(1)
    }
}
