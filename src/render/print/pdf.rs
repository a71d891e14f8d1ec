//! Writes pages as a PDF: vector art in black and grey, with its fonts embedded.

use krilla::Document;
use krilla::color::luma;
use krilla::destination::XyzDestination;
use krilla::geom::{self, PathBuilder, Rect, Transform};
use krilla::metadata::{Metadata, PageLayout};
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, Stroke};
use krilla::surface::Surface;

use super::frame::{Binding, Frame};
use super::layout::{Bookmark, Layout};
use super::mark::{MIN_LINE, Mark, Nib, Point, Type};
use crate::Budget;
use crate::pinemi::picture::drawing::{DIGIT_HEIGHT, Drawing, Pen, SHADE, Segment};
use crate::render::RenderError;
use crate::render::font::Fonts;

/// The width of a digit, as a share of the font's size.
const DIGIT_WIDTH: f32 = 0.572;

/// What a PDF says of itself.
pub struct Imprint<'a> {
    pub title: &'a str,
    pub author: Option<&'a str>,
    pub language: Option<&'a str>,
}

impl<'a> Imprint<'a> {
    pub fn english(title: &'a str) -> Self {
        Self { title, author: None, language: Some("en") }
    }
}

pub fn write(
    mut layout: Layout,
    imprint: &Imprint,
    budget: &Budget,
) -> Result<Vec<u8>, RenderError> {
    layout.check(budget)?;
    layout.add_margins(imprint.title);
    let Layout { frame, fonts, pages, bookmarks, .. } = layout;
    let mut document = Document::new();
    document.set_metadata(metadata(imprint, frame.binding));
    if !bookmarks.is_empty() {
        document.set_outline(outline(bookmarks));
    }
    let [width, height] = frame.paper;
    let settings = PageSettings::from_wh(width, height)
        .expect("paper has an area")
        .with_trim_box(Rect::from_xywh(0.0, 0.0, width, height));
    for (index, page) in pages.into_iter().enumerate() {
        budget.step()?;
        let mut sheet = document.start_page_with(settings.clone());
        let (mut ink, (left, top)) =
            (Ink { surface: sheet.surface(), fonts, frame }, frame.origin(index));
        ink.surface.push_transform(&Transform::from_translate(left, top));
        page.marks.into_iter().for_each(|mark| ink.draw(mark));
        ink.surface.pop();
    }
    document.finish().map_err(|error| RenderError::Pdf(error.to_string()))
}

fn metadata(imprint: &Imprint, binding: Binding) -> Metadata {
    let metadata = Metadata::new()
        .title(imprint.title.into())
        .creator("sumgrid".into())
        .page_layout(match binding {
            Binding::Loose => PageLayout::OneColumn,
            Binding::Bound => PageLayout::TwoPageRight,
        });
    let metadata =
        imprint.author.map(|name| vec![name.into()]).into_iter().fold(metadata, Metadata::authors);
    imprint.language.map(String::from).into_iter().fold(metadata, Metadata::language)
}

fn outline(bookmarks: Vec<Bookmark>) -> Outline {
    let mut sections: Vec<OutlineNode> = Vec::new();
    for Bookmark { text, page, is_nested } in bookmarks {
        let node =
            OutlineNode::new(text, XyzDestination::new(page, geom::Point::from_xy(0.0, 0.0)));
        match sections.last_mut() {
            Some(section) if is_nested => section.push_child(node),
            _ => sections.push(node),
        }
    }
    let mut outline = Outline::new();
    sections.into_iter().for_each(|section| outline.push_child(section));
    outline
}

struct Ink<'a> {
    surface: Surface<'a>,
    fonts: &'a Fonts,
    frame: Frame,
}

impl Ink<'_> {
    fn draw(&mut self, mark: Mark) {
        match mark {
            Mark::Text(text, at, style) => self.text(&text, at, style),
            Mark::Lines(segments, nib) => {
                self.lines(segments, Nib { width: nib.width.max(MIN_LINE), ..nib })
            }
            Mark::Squares(corners, width, grey) => self.squares(corners, width, grey),
            Mark::Board(board, solution, at, width) => {
                self.board(&Drawing::of(board, solution), at, width);
            }
        }
    }

    fn fill(&mut self, grey: u8) {
        self.surface.set_stroke(None);
        self.surface
            .set_fill(Some(Fill { paint: luma::Color::new(grey).into(), ..Fill::default() }));
    }

    fn text(&mut self, text: &str, (x, y): Point, style: Type) {
        let face = self.fonts.face(style.is_bold);
        let glyphs = face.glyphs(text);
        let width = style.size * glyphs.iter().map(|glyph| glyph.x_advance).sum::<f32>();
        self.fill(style.grey);
        let start = geom::Point::from_xy(x - style.anchor * width, y);
        self.surface.draw_glyphs(start, &glyphs, face.font.clone(), text, style.size, false);
    }

    fn lines(&mut self, segments: impl IntoIterator<Item = Segment>, nib: Nib) {
        let mut path = PathBuilder::new();
        for [from, to] in segments {
            path.move_to(from.0, from.1);
            path.line_to(to.0, to.1);
        }
        self.surface.set_fill(None);
        self.surface.set_stroke(Some(Stroke {
            paint: luma::Color::new(nib.grey).into(),
            width: nib.width,
            line_cap: if nib.is_round { LineCap::Round } else { LineCap::Square },
            ..Stroke::default()
        }));
        path.finish().iter().for_each(|path| self.surface.draw_path(path));
    }

    fn squares(&mut self, corners: impl IntoIterator<Item = Point>, width: f32, grey: u8) {
        let mut path = PathBuilder::new();
        let squares = corners.into_iter().filter_map(|(x, y)| Rect::from_xywh(x, y, width, width));
        squares.for_each(|square| path.push_rect(square));
        self.fill(grey);
        path.finish().iter().for_each(|path| self.surface.draw_path(path));
    }

    fn board(&mut self, drawing: &Drawing, (left, top): Point, width: f32) {
        let unit = width / drawing.side as f32;
        let place = |(x, y): Point| (left + unit * x, top + unit * y);
        let corners = drawing.shaded.iter().map(|cell| place((cell.col as f32, cell.row as f32)));
        self.squares(corners, unit, SHADE);
        // Loose sheets take boards with narrower cells than the least, and there all else shrinks too.
        let scale = (unit / self.frame.legibility.least_cell).min(1.0);
        for (pen, segments) in &drawing.lines {
            let least = scale * MIN_LINE * if *pen == Pen::Frame { 1.6 } else { 1.0 };
            let width = (unit * pen.width()).max(least);
            let nib = Nib { width, grey: pen.grey(), is_round: pen.is_round() };
            self.lines(segments.iter().map(|segment| segment.map(place)), nib);
        }
        for number in &drawing.numbers {
            // In a small cell, digits take more of the room, and at last are condensed.
            let least = if number.text.len() > 2 { 0.0 } else { self.frame.legibility.least_type };
            let (usual, (x, y)) = (unit * number.size, place(number.at));
            let size = usual.max(scale * least);
            let style = Type { size, ..self.frame.type_in_points(size).bold().centred() };
            let y = y + DIGIT_HEIGHT * (size - usual) / 2.0;
            match 0.82 * unit / (DIGIT_WIDTH * size * number.text.len() as f32) {
                1.0.. => self.text(&number.text, (x, y), style),
                squeeze => {
                    self.surface.push_transform(&Transform::from_row(squeeze, 0.0, 0.0, 1.0, x, y));
                    self.text(&number.text, (0.0, 0.0), style);
                    self.surface.pop();
                }
            }
        }
    }
}
