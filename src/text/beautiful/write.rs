//! A partly filled grid as text that reads back to it.

use std::fmt;

use crate::beautiful::Puzzle;

/// Every cell, with `?` for a blank and without a final newline. It does not show the cap.
///
/// It parses back, unless it passes the reader's limit, its first row could be a header or a size,
/// or it is one column with a given above 9, which looks like packed rows.
///
/// ```
/// let puzzle: sumgrid::beautiful::Puzzle = "0,,?\n,12,?".parse()?;
/// assert_eq!(puzzle.to_string(), " 0  ?  ?\n ? 12  ?");
/// # Ok::<(), sumgrid::text::ReadError>(())
/// ```
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.givens().map(|(_, value)| value).fold(0, i64::max).to_string().len();
        for (cell, given) in self.cells() {
            f.write_str(cell.separator())?;
            match given {
                Some(value) => write!(f, "{value:>width$}"),
                None => write!(f, "{:>width$}", '?'),
            }?;
        }
        Ok(())
    }
}
