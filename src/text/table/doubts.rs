//! Notes on a grid that people could have meant otherwise. Each names the edit that would say so.

use super::above::Above;
use super::choice::Choice;
use super::family::Extent;
use super::filler::Shape;
use super::header::Corner;
use super::layout::{Labels, Layout};
use super::outline::Outline;
use super::style::Style;
use crate::text::Note;
use crate::text::error::counted;

const ROW_OF_BLANKS: &str = "read this row of only separators as blanks; if it is a gap, remove it";
const LAST_COLUMN: &str =
    "read the separator at the end of every row as a column of blanks; if it is padding, remove it";
const FIRST_COLUMN: &str = "read the separator at the start of every row as a column of blanks; \
                            if it is a margin, remove it";

/// The notes on all that was skipped or decided. `first` is the first line of the layout.
pub fn notes(above: Above, choice: &Choice, first: &Outline, shape: &Shape) -> Vec<Note> {
    let layout = &choice.layout;
    let mut notes = skipped(&above, layout);
    let unusual = choice.is_unusual.then_some(Layout { margin: 0, padding: 0, ..*layout });
    let mut doubts: Vec<_> = (choice.rival.or(unusual).iter())
        .filter_map(|rival| difference(layout, rival))
        .map(|message| Note::new(layout.line, message))
        .collect();
    doubts.extend(counting_row(layout, first, shape).map(|message| Note::new(first.line, message)));
    if above.dialect.extent == Extent::Rest && layout.style != Style::Packed {
        doubts.extend(size_line(first, shape).map(|message| Note::new(first.line, message)));
        doubts.extend(empty_edges(layout, shape));
    }
    for doubt in
        doubts.into_iter().chain(above.hashes.note).chain(above.totals.and_then(|it| it.note))
    {
        if !notes.contains(&doubt) {
            notes.push(doubt);
        }
    }
    notes
}

fn skipped(above: &Above, layout: &Layout) -> Vec<Note> {
    let mut notes = above.notes.clone();
    let has_labels = layout.labels != Labels::None;
    let is_used = |corner| has_labels || (corner != Corner::Prose && above.has_title());
    match above.header.as_ref().filter(|header| is_used(header.corner)) {
        Some(header) => {
            notes.pop_if(|title| title.line() == header.line);
            let labels = match layout.labels {
                Labels::None => "",
                _ if above.has_row_names() => " and the first column, which names the rows",
                _ => {
                    " and the first column, which labels the rows; if it holds cells, remove the \
                     header"
                }
            };
            notes.push(Note::new(
                header.line,
                format!("skipped the header {}{labels}", header.text),
            ));
        }
        None if has_labels => {
            let verb = if above.has_row_names() { "names" } else { "numbers" };
            notes.push(Note::new(
                layout.line,
                format!("skipped the first column, which {verb} the rows"),
            ));
        }
        None => {}
    }
    notes
}

fn difference(chosen: &Layout, rival: &Layout) -> Option<String> {
    Some(if chosen.style != rival.style {
        match chosen.style {
            Style::Plain => {
                "read the bars at the ends of the rows as strokes; if they are a frame, remove them"
            }
            _ => "read the bars as a frame; if they are strokes, write those as I, II or III",
        }
        .into()
    } else if chosen.labels != rival.labels {
        (chosen.labels == Labels::None)
            .then_some(
                "read the first column as cells; if it numbers the rows, give it the heading `Row`",
            )?
            .into()
    } else if chosen.gap < rival.gap && chosen.gap == 0 {
        ROW_OF_BLANKS.into()
    } else if chosen.gap != rival.gap {
        let rows = counted(chosen.gap, "row");
        format!(
            "skipped {rows} of only separators as a gap; to keep a row of blanks, write them as `.`"
        )
    } else if chosen.margin + chosen.padding > 0 {
        let columns = counted(chosen.margin + chosen.padding, "empty column");
        format!("skipped {columns} beside the grid; to keep a column of blanks, write them as `.`")
    } else if rival.padding > 0 {
        LAST_COLUMN.into()
    } else {
        FIRST_COLUMN.into()
    })
}

/// A first row such as `0,1,2` or `,0,1`, which is how pandas heads its columns, or `| 1 | 2 |`.
fn counting_row(layout: &Layout, first: &Outline, shape: &Shape) -> Option<&'static str> {
    let has_index = first.margin == 1 && first.counts_from(1).is_some();
    let counts = has_index
        || first.counts_from(0).is_some_and(|start| start == 0 || layout.style.has_walls());
    let is_first_row = layout.labels == Labels::None && layout.style != Style::Packed;
    // Many a small grid starts with `0 1`.
    let is_telling = first.used > 2 || shape.height != shape.width;
    (counts && is_first_row && is_telling && first.used >= shape.width && shape.height > 1)
        .then_some(if has_index {
            "read this line as the first row; if it is a header, remove it and the first column"
        } else {
            "read this line as the first row; if it is a header, remove it"
        })
}

/// A first row that is also the size of the rest.
fn size_line(first: &Outline, shape: &Shape) -> Option<&'static str> {
    let [height, width] = [shape.height - 1, shape.width].map(|count| Some(count as u64));
    match first.used {
        1 if shape.width > 1 && first.numbers[0] == width && height == width => Some(
            "read this line as the first row; if it is a size line, remove the separators \
             after the number",
        ),
        2 if first.numbers == [height, width] => {
            Some("read this line as the first row; if it is a size line, remove it")
        }
        _ => None,
    }
}

/// An edge of nothing but empty cells, which a sheet has around its grid.
fn empty_edges(layout: &Layout, shape: &Shape) -> Vec<Note> {
    let Some((least, greatest)) = shape.written else { return Vec::new() };
    let is_sheet = layout.style == Style::Plain;
    let edges = [
        (least.row > 0, shape.first_line, ROW_OF_BLANKS),
        (least.col > 0 && is_sheet && layout.labels == Labels::None, layout.line, FIRST_COLUMN),
        (greatest.col + 1 < shape.width && is_sheet, layout.line, LAST_COLUMN),
        (greatest.row + 1 < shape.height, shape.last_line, ROW_OF_BLANKS),
    ];
    let empty = edges.into_iter().filter(|&(is_empty, ..)| is_empty);
    empty.map(|(_, line, message)| Note::new(line, message)).collect()
}
