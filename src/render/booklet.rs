//! The pages of a PDF booklet: the cover, the puzzles and the answer key.

use krilla::Document;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;

use super::drawing::Drawing;
use super::font::Fonts;
use super::paper::{Area, MUTED, Sheet, Type};
use super::{Options, Paper, Puzzle, RenderError, cover};
use crate::Budget;
use crate::bytes::Bytes;

/// 16 mm, which every printer reaches and a stapler leaves readable.
const MARGIN: f32 = 45.0;
const GAP: f32 = 22.0;
/// The room for the running head, and for the page number.
const HEAD: f32 = 26.0;
const FOOT: f32 = 14.0;
const MIN_ID_SIZE: f32 = 5.5;
const MAX_ID_SIZE: f32 = 6.5;

/// A run of pages with boards in a grid.
struct Section {
    name: &'static str,
    columns: usize,
    rows: usize,
    solved: bool,
    is_key: bool,
}

impl Section {
    /// The PDF writer holds every page until the end, and then copies them twice. The figures are a
    /// little above its measured peak.
    fn bytes(&self, puzzles: &[Puzzle]) -> Bytes {
        const PER_PAGE: Bytes = Bytes(8000);
        const PER_BOARD: Bytes = Bytes(1000);
        const PER_CELL: Bytes = Bytes(50);
        let cells = puzzles.iter().map(|puzzle| puzzle.board.side().pow(2)).sum();
        PER_PAGE * puzzles.len().div_ceil(self.columns * self.rows)
            + PER_BOARD * puzzles.len()
            + PER_CELL * cells
    }
}

/// A booklet: a title page with the rules and an example, the puzzles, and the answer key.
/// It is vector art in black and grey, with its fonts embedded.
///
/// # Errors
/// If there are no puzzles, an option is unfit, or the budget runs out.
pub fn pdf(puzzles: &[Puzzle], options: &Options, budget: &Budget) -> Result<Vec<u8>, RenderError> {
    let (title, fonts) = (options.checked_title()?, Fonts::load()?);
    fonts.check(&title)?;
    let sections = sections(puzzles, options)?;
    let held = sections.iter().map(|section| section.bytes(puzzles)).sum();
    let budget = &Puzzle::reserve(puzzles, budget)?.reserve(held)?;
    let (width, height) =
        if options.paper == Paper::A4 { (595.28, 841.89) } else { (612.0, 792.0) };
    let area = Area {
        left: MARGIN,
        top: MARGIN,
        width: width - 2.0 * MARGIN,
        height: height - 2.0 * MARGIN,
    };
    let settings = || PageSettings::from_wh(width, height).expect("paper has an area");

    let mut document = Document::new();
    document.set_metadata(
        Metadata::new().title(title.clone()).language("en".into()).creator("sumgrid".into()),
    );
    cover::draw(
        &mut Sheet { surface: document.start_page_with(settings()).surface(), fonts: &fonts },
        area,
        &title,
        puzzles,
        budget,
    )?;
    let pages = sections.iter().flat_map(|section| {
        puzzles.chunks(section.columns * section.rows).map(move |chunk| (section, chunk))
    });
    for ((section, chunk), number) in pages.zip(2..) {
        budget.step()?;
        let mut page = document.start_page_with(settings());
        let mut sheet = Sheet { surface: page.surface(), fonts: &fonts };
        draw_margins(&mut sheet, area, &title, section.name, number);
        let [columns, rows] = [section.columns, section.rows].map(|count| count as f32);
        let (width, height) =
            ((area.width + GAP) / columns - GAP, (area.height - HEAD - FOOT + GAP) / rows - GAP);
        for (index, puzzle) in chunk.iter().enumerate() {
            let (column, row) =
                ((index % section.columns) as f32, (index / section.columns) as f32);
            let slot = Area {
                left: area.left + column * (width + GAP),
                top: area.top + HEAD + row * (height + GAP),
                width,
                height,
            };
            draw_puzzle(&mut sheet, slot, puzzle, section);
        }
    }
    document.finish().map_err(|error| RenderError::Pdf(error.to_string()))
}

fn sections(puzzles: &[Puzzle], options: &Options) -> Result<Vec<Section>, RenderError> {
    let side =
        puzzles.iter().map(|puzzle| puzzle.board.side()).max().ok_or(RenderError::NoPuzzles)?;
    // By default a cell is at least 8 mm wide, which leaves room for three pencilled strokes.
    let (columns, rows) = match (options.per_page, side) {
        (Some(6), _) | (None, ..=7) => (2, 3),
        (Some(4), _) | (None, ..=10) => (2, 2),
        (Some(2), _) | (None, ..=13) => (1, 2),
        (Some(1) | None, _) => (1, 1),
        _ => return Err(RenderError::PerPage),
    };
    let name = if options.solution { "Solutions" } else { "Puzzles" };
    let mut sections =
        vec![Section { name, columns, rows, solved: options.solution, is_key: false }];
    let (columns, rows) = match side {
        ..=11 => (3, 4),
        12..=18 => (2, 3),
        19..=28 => (1, 2),
        _ => (1, 1),
    };
    sections.extend((options.key && !options.solution).then_some(Section {
        name: "Answers",
        columns,
        rows,
        solved: true,
        is_key: true,
    }));
    Ok(sections)
}

fn draw_margins(sheet: &mut Sheet, area: Area, title: &str, section: &str, number: usize) {
    let (right, style) = (area.left + area.width, Type::new(&sheet.fonts.regular, 9.0).muted());
    let lines = style.face.wrap(title, style.size, area.width - 90.0);
    sheet.text(
        &format!("{}{}", lines[0], if lines.len() > 1 { " …" } else { "" }),
        (area.left, area.top + 2.0),
        style,
    );
    sheet.text(section, (right, area.top + 2.0), Type::new(&sheet.fonts.bold, 9.0).flush_right());
    sheet.lines([[(area.left, area.top + 8.0), (right, area.top + 8.0)]], 0.4, MUTED, false);
    sheet.text(
        &number.to_string(),
        (area.left + area.width / 2.0, area.top + area.height + 10.0),
        style.centred(),
    );
}

/// The number and the grade, the board, and below it the ID, centred in the slot.
fn draw_puzzle(sheet: &mut Sheet, slot: Area, puzzle: &Puzzle, section: &Section) {
    let (fonts, size) = (sheet.fonts, if section.is_key { 9.0 } else { 12.0 });
    let (caption, id) =
        (1.6 * size, if section.is_key { String::new() } else { puzzle.board.id() });
    // A usual ID shrinks a little to stay on one line. That of a very large board would leave the
    // board no room.
    let id_size = (0.99 * slot.width / fonts.regular.width(&id, 1.0).max(1.0))
        .clamp(MIN_ID_SIZE, MAX_ID_SIZE);
    let id_lines = fonts.regular.wrap(&id, id_size, slot.width).len() as f32;
    let below = Some(id_lines * 1.4 * MAX_ID_SIZE).filter(|&height| height < slot.height / 4.0);
    let width = slot.width.min(slot.height - caption - below.unwrap_or(0.0));
    let (left, spare) = (
        slot.left + (slot.width - width) / 2.0,
        slot.height - width - caption - below.unwrap_or(0.0),
    );
    let top = slot.top + spare / 2.0 + caption;

    sheet.text(
        &format!("Puzzle {}", puzzle.number),
        (left, top - 0.6 * size),
        Type::new(&fonts.bold, size),
    );
    sheet.text(
        &puzzle.remark(),
        (left + width, top - 0.6 * size),
        Type::new(&fonts.regular, 0.85 * size).muted().flush_right(),
    );
    sheet.board(
        &Drawing::of(&puzzle.board, puzzle.solution.as_ref().filter(|_| section.solved)),
        (left, top),
        width,
    );
    if below.is_some() {
        sheet.paragraph(
            &id,
            (left + width / 2.0, top + width + 4.0),
            slot.width,
            Type::new(&fonts.regular, id_size).muted().centred(),
        );
    }
}
