//! A drawing as PNG.

use rustybuzz::ttf_parser::OutlineBuilder;
use tiny_skia::{Color, FillRule, LineCap, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::font::{Fonts, Typeface};
use super::{Options, Puzzle, RenderError};
use crate::Budget;
use crate::base::bytes::Bytes;
use crate::pinemi::picture::drawing::{BLEED, Drawing, Number, SHADE};

/// A cell of 8.5 mm at 300 dots an inch.
const CELL_PIXELS: usize = 100;
const MAX_PIXELS: usize = 4000;
/// The canvas, the encoder's copy, and the file in a vector that doubles.
const PER_PIXEL: Bytes = Bytes(10);

pub fn png(puzzle: &Puzzle, options: &Options, budget: &Budget) -> Result<Vec<u8>, RenderError> {
    let drawing = Drawing::of(&puzzle.board, puzzle.solution.as_ref().filter(|_| options.solution));
    let unit = CELL_PIXELS.min(MAX_PIXELS / drawing.side) as f32;
    let margin = (unit * BLEED).round();
    let pixels = (unit * drawing.side as f32 + 2.0 * margin) as u32;
    budget.allow(PER_PIXEL * (pixels as usize).pow(2))?;
    budget.step()?;
    let mut canvas = Pixmap::new(pixels, pixels).expect("a board has cells");
    canvas.fill(Color::WHITE);
    let cells = Transform::from_row(unit, 0.0, 0.0, unit, margin, margin);

    let square = |cell: &crate::Cell| Rect::from_xywh(cell.col as f32, cell.row as f32, 1.0, 1.0);
    for square in drawing.shaded.iter().filter_map(square) {
        canvas.fill_rect(square, &paint(SHADE), cells, None);
    }
    for (pen, segments) in &drawing.lines {
        let line_cap = if pen.is_round() { LineCap::Round } else { LineCap::Square };
        let stroke = Stroke { width: pen.width(), line_cap, ..Stroke::default() };
        // One path of them all would have every scanline sort thousands of edges.
        for [from, to] in segments {
            let mut path = PathBuilder::new();
            path.move_to(from.0, from.1);
            path.line_to(to.0, to.1);
            let path = path.finish().expect("a segment has a length");
            canvas.stroke_path(&path, &paint(pen.grey()), &stroke, cells, None);
        }
    }
    let fonts = Fonts::load()?;
    drawing.numbers.iter().for_each(|number| write(&mut canvas, number, &fonts.bold, cells));
    Ok(canvas.encode_png().expect("a canvas encodes into memory"))
}

fn paint(grey: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(grey, grey, grey, u8::MAX);
    paint
}

fn write(canvas: &mut Pixmap, number: &Number, face: &Typeface, cells: Transform) {
    let mut x = number.at.0 - face.width(&number.text, number.size) / 2.0;
    for glyph in face.glyphs(&number.text) {
        let mut outline = Outline(PathBuilder::new());
        let scale = number.size / face.trace(&glyph, &mut outline);
        let place = cells.pre_translate(x, number.at.1).pre_scale(scale, -scale);
        let path = outline.0.finish().expect("a digit has an outline");
        canvas.fill_path(&path, &paint(0), FillRule::Winding, place, None);
        x += number.size * glyph.x_advance;
    }
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
