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
}

impl GridReader {
    pub(super) const UNTOLD: Self = Self { header: None, row_names: None, dash: None };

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
}
