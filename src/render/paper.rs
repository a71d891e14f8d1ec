//! Ink on one page of a PDF. Lengths are points, from the top left.

use krilla::color::luma;
use krilla::geom::{PathBuilder, Point, Rect};
use krilla::paint::{Fill, LineCap, Stroke};
use krilla::surface::Surface;

use super::drawing::{Drawing, SHADE, Segment};
use super::font::{Fonts, Typeface};

/// For text that should recede, and still print well.
pub const MUTED: u8 = 0x55;

/// The space within the margins, or a part of it.
#[derive(Clone, Copy)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

/// How text looks, and which share of its width lies left of its position.
#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub face: &'a Typeface,
    pub size: f32,
    pub grey: u8,
    pub anchor: f32,
}

impl<'a> Type<'a> {
    pub fn new(face: &'a Typeface, size: f32) -> Self {
        Self { face, size, grey: 0, anchor: 0.0 }
    }

    pub fn muted(self) -> Self {
        Self { grey: MUTED, ..self }
    }

    pub fn centred(self) -> Self {
        Self { anchor: 0.5, ..self }
    }

    pub fn flush_right(self) -> Self {
        Self { anchor: 1.0, ..self }
    }
}

pub struct Sheet<'a> {
    pub surface: Surface<'a>,
    pub fonts: &'a Fonts,
}

impl Sheet<'_> {
    fn fill(&mut self, grey: u8) {
        self.surface.set_stroke(None);
        self.surface
            .set_fill(Some(Fill { paint: luma::Color::new(grey).into(), ..Fill::default() }));
    }

    /// One line, with its baseline at `y`.
    pub fn text(&mut self, text: &str, (x, y): (f32, f32), style: Type) {
        let glyphs = style.face.glyphs(text);
        let width = style.size * glyphs.iter().map(|glyph| glyph.x_advance).sum::<f32>();
        self.fill(style.grey);
        self.surface.draw_glyphs(
            Point::from_xy(x - style.anchor * width, y),
            &glyphs,
            style.face.font.clone(),
            text,
            style.size,
            false,
        );
    }

    /// Wrapped text below `top`. Returns where it ends.
    pub fn paragraph(
        &mut self,
        text: &str,
        (x, mut top): (f32, f32),
        width: f32,
        style: Type,
    ) -> f32 {
        for line in style.face.wrap(text, style.size, width) {
            self.text(line, (x, top + style.size), style);
            top += 1.38 * style.size;
        }
        top
    }

    pub fn lines(
        &mut self,
        segments: impl IntoIterator<Item = Segment>,
        width: f32,
        grey: u8,
        round: bool,
    ) {
        let mut path = PathBuilder::new();
        for [from, to] in segments {
            path.move_to(from.0, from.1);
            path.line_to(to.0, to.1);
        }
        let line_cap = if round { LineCap::Round } else { LineCap::Square };
        self.surface.set_fill(None);
        self.surface.set_stroke(Some(Stroke {
            paint: luma::Color::new(grey).into(),
            width,
            line_cap,
            ..Stroke::default()
        }));
        path.finish().iter().for_each(|path| self.surface.draw_path(path));
    }

    pub fn board(&mut self, drawing: &Drawing, (left, top): (f32, f32), width: f32) {
        let unit = width / drawing.side as f32;
        let place = |(x, y): (f32, f32)| (left + unit * x, top + unit * y);
        let mut shade = PathBuilder::new();
        for (x, y) in drawing.shaded.iter().map(|cell| place((cell.col as f32, cell.row as f32))) {
            Rect::from_xywh(x, y, unit, unit)
                .into_iter()
                .for_each(|square| shade.push_rect(square));
        }
        self.fill(SHADE);
        shade.finish().iter().for_each(|path| self.surface.draw_path(path));
        for (pen, segments) in &drawing.lines {
            self.lines(
                segments.iter().map(|segment| segment.map(place)),
                unit * pen.width(),
                pen.grey(),
                pen.is_round(),
            );
        }
        for number in &drawing.numbers {
            self.text(
                &number.text,
                place(number.at),
                Type::new(&self.fonts.bold, unit * number.size).centred(),
            );
        }
    }
}
