//! Finds the cells of a grid, whatever its family: under titles and headers, in frames and lists,
//! between gaps and padding.
//!
//! [`Above`] skips what precedes a grid. The first rows then give the layouts in which it could
//! lie. If there are several, each is tried, and the best is read again for good. So the text is
//! read a bounded number of times, and only the start of a large grid is held in memory.

mod above;
mod answer;
mod choice;
mod doubts;
mod family;
mod filler;
mod hashes;
mod header;
mod layout;
mod lists;
mod outline;
mod rows;
mod size;
mod style;
mod title;
mod totals;

use std::fmt::Display;
use std::io::Read;

use super::line::Line;
use super::lines::Lines;
use super::{Note, ReadError};
pub use above::Above;
pub use answer::read_answer;
use choice::Chooser;
pub use family::{Content, Dialect, Extent, Family, Merit};
use filler::Filler;
pub use lists::opens as opens_list;
pub use outline::Outline;
use size::Size;
pub use size::{MAX_CELLS, expect_room};
pub use style::Style;
pub use title::is_row;

/// A grid that has been read.
pub struct Table<F> {
    pub cells: F,
    pub height: usize,
    pub width: usize,
    /// Where its first row is.
    pub line: u64,
    pub notes: Vec<Note>,
}

/// Reads the grid that starts on the next line into `family`. `name` is for messages.
pub fn read<R: Read, F: Family>(
    lines: &mut Lines<R>,
    above: Above,
    family: F,
    name: &dyn Display,
) -> Result<Table<F>, ReadError> {
    let titles = above.has_title().then(|| above.clone());
    read_below(lines, above, family, name).map_err(|error| match titles {
        Some(above) => above.explain(error),
        None => error,
    })
}

fn read_below<R: Read, F: Family>(
    lines: &mut Lines<R>,
    mut above: Above,
    family: F,
    name: &dyn Display,
) -> Result<Table<F>, ReadError> {
    let dialect = above.dialect;
    let mut filler = Filler::new(family, dialect.extent, name);
    above.skip_asides(lines)?;
    let size = Size::read(lines, &dialect)?;
    above.skip_asides(lines)?;
    let notes = if size.is_none() && lines.peek(|line| opens_list(line, &dialect))? == Some(true) {
        lists::read(lines, &dialect, &mut filler)?;
        above.into_notes()
    } else {
        let layouts = layout::candidates(lines, &above)?;
        if layouts.is_empty() {
            filler.expect_whole(lines)?;
        }
        let choice =
            Chooser { above: &above, family: &filler.family, name }.choose(lines, &layouts)?;
        let first = lines.peek(|line: &Line| Outline::of(line, choice.layout.style))?;
        let (mut hashes, max_rows) =
            (above.hashes.clone(), size.map_or(usize::MAX, |size| size.height));
        let reach = rows::read(lines, &above, &choice.layout, &mut filler, &mut hashes, max_rows)?;
        size.map_or(Ok(()), |size| size.expect(lines, &filler.shape, reach))?;
        let first = first.expect("a layout has a line");
        doubts::notes(Above { hashes, ..above }, &choice, &first, &filler.shape)
    };
    let Filler { family: cells, shape, .. } = filler;
    Ok(Table { cells, height: shape.height, width: shape.width, line: shape.first_line, notes })
}
