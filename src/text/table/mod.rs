//! Finds the cells of a grid, whatever its family. `docs/reading.md` states the rules.
//!
//! [`Above`] skips the titles, and a [`Survey`] outlines the rows below them. The header, the rows'
//! names and the area of the cells follow from those outlines, and only then are the cells read.

mod above;
mod answer;
mod edges;
mod family;
mod filler;
mod hashes;
mod headings;
mod lists;
mod outline;
mod rows;
mod sheet;
mod size;
mod style;
mod survey;
mod title;
mod totals;
mod word;

use std::fmt::Display;
use std::io::Read;

use super::line::Separator;
use super::lines::Lines;
use super::{Doubt, Note, ReadError};
pub use above::Above;
pub use answer::read_answer;
pub use edges::PARTED;
pub use family::{Dialect, Extent, Family};
use filler::Filler;
pub use lists::opens as opens_list;
pub use outline::Outline;
pub use size::{MAX_CELLS, expect_room};
pub use style::Style;
use survey::Survey;
pub use title::is_row;

const SHORT_HEADER: &str = "this row has one cell more than the header, which could lack its corner, \
                            or a comma could set off thousands; add the heading, or remove that comma";

/// A grid that has been read.
pub struct Table<F> {
    pub cells: F,
    pub height: usize,
    pub width: usize,
    /// Where its first row is.
    pub line: u64,
    /// Whether a title, a header, a size, a rule or a bracket shows that it starts there.
    pub is_introduced: bool,
    /// Whether it has a header or the rows' names.
    pub has_headings: bool,
    /// Those of the columns of a table, if its header lines up with them.
    pub headings: Vec<String>,
    pub notes: Vec<Note>,
}

/// Reads the grid that starts on the next line into `family`. `name` is for messages.
pub fn read<R: Read, F: Family>(
    lines: &mut Lines<R>,
    mut above: Above,
    family: F,
    name: &dyn Display,
) -> Result<Table<F>, ReadError> {
    let mut filler = Filler::new(family, above.dialect.extent, name);
    let (has_headings, headings) =
        fill(lines, &mut above, &mut filler).map_err(|it| above.explain(it))?;
    lines.forget_hashes();
    let Filler { family: cells, height, width, first_line: line, .. } = filler;
    let is_introduced = above.is_introduced || above.size.is_some();
    Ok(Table {
        cells,
        height,
        width,
        line,
        is_introduced,
        has_headings,
        headings,
        notes: above.notes,
    })
}

/// Says whether the grid has a header or names, and gives the headings of its columns.
fn fill<R: Read, F: Family>(
    lines: &mut Lines<R>,
    above: &mut Above,
    filler: &mut Filler<F>,
) -> Result<(bool, Vec<String>), ReadError> {
    above.skip_asides(lines)?;
    above.size = size::read(lines, &above.dialect)?;
    above.skip_asides(lines)?;
    if above.size.is_none() && lines.peek(|line| opens_list(line, &above.dialect))? == Some(true) {
        above.is_introduced = true;
        return lists::read(lines, &above.dialect, filler).map(|()| (false, Vec::new()));
    }
    let mut survey = Survey::of(lines, above, filler)?;
    let is_header = headings::is_header(&survey, above.header.as_ref(), &above.dialect);
    if is_header.map_err(|doubt| refusal(lines, &survey, doubt))? {
        above.take(&lines.skip_to(survey.first_line())?, survey.style, survey.width)?;
        above.skip_asides(lines)?;
        survey = Survey::of(lines, above, filler)?;
    }
    let has_names = headings::has_names(&survey, above.header.as_ref(), &above.dialect);
    let has_names = has_names.map_err(|doubt| refusal(lines, &survey, doubt))?;
    // No totals would show such a misreading.
    let may_have_thousands = above.dialect.extent == Extent::Counts
        && survey.filled().all(|row| row.separator == Separator::Mark(b','));
    if may_have_thousands && above.header.as_ref().is_some_and(|it| it.falls_short(survey.width)) {
        return Err(lines.error_on(survey.first_line(), SHORT_HEADER).doubting(Doubt::Layout));
    }
    let area = match above.dialect.extent {
        Extent::Square { .. } => sheet::area(lines, &survey, above, has_names, filler)?,
        _ => edges::area(&survey, above, has_names)
            .map_err(|(line, why)| lines.error_on(line, why).doubting(Doubt::Layout))?,
    };
    rows::read(lines, &survey, &area, filler)?;
    above.size.map_or(Ok(()), |size| size.expect(lines, filler.height))?;
    let headings = above.header.as_ref().map_or(Vec::new(), |it| it.above(&area.columns));
    let has_header = above.note_headings(has_names.then(|| survey.first_line()));
    above.notes.extend(survey.footnote);
    Ok((has_header || has_names, headings))
}

fn refusal<R: Read>(lines: &mut Lines<R>, survey: &Survey, doubt: Doubt) -> ReadError {
    let message = match doubt {
        Doubt::RowNames => "the numbers of the first column could name the rows, or be cells",
        Doubt::Headings => {
            "the numbers of this row and of the first column could be headings, or cells"
        }
        _ => "this line could be a header or a size, or else the first row",
    };
    lines.error_on(survey.first_line(), message).doubting(doubt)
}
