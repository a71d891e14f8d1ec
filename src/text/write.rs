//! Grids to text.

use std::fmt;

use crate::Grid;

/// Rows on lines of their own, with every column as wide as the widest cell. There is no final
/// newline.
///
/// ```
/// let grid = sumgrid::Grid::from_rows([[1, 12], [3, 4]]).unwrap();
/// assert_eq!(grid.to_string(), " 1 12\n 3  4");
/// ```
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut widest = 0;
        for value in self.values() {
            let mut length = Length(0);
            fmt::write(&mut length, format_args!("{value}"))?;
            widest = widest.max(length.0);
        }
        for (cell, value) in self.cells() {
            f.write_str(cell.separator())?;
            write!(f, "{value:>widest$}")?;
        }
        Ok(())
    }
}

/// Counts the characters written to it.
struct Length(usize);

impl fmt::Write for Length {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.chars().count();
        Ok(())
    }
}
