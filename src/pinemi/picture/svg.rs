//! A drawing as SVG.

use super::drawing::{BLEED, Drawing, Pen, SHADE, Segment};
use crate::text::escaped;

/// The width of a cell when nothing else sets the picture's size.
const CELL_PIXELS: f32 = 40.0;
/// Renderers mishandle tiny fonts, so a cell is this many user units wide.
const SCALE: f32 = 100.0;

/// A drawing as a document of its own.
pub fn document(drawing: &Drawing, title: &str) -> String {
    let (start, extent) = (units(-BLEED), units(drawing.side as f32 + 2.0 * BLEED));
    let pixels = (extent / SCALE * CELL_PIXELS).round();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{start} {start} {extent} {extent}\" width=\"{pixels}\" height=\"{pixels}\" role=\"img\">\n\
         <title>{}</title>\n<rect width=\"{inner}\" height=\"{inner}\" fill=\"#fff\"/>\n{}</svg>\n",
        escaped(title),
        shapes(drawing),
        inner = units(drawing.side as f32),
    )
}

/// A drawing for a page, exactly as large as its cells. Its classes let a style sheet recolour it.
pub fn inline(drawing: &Drawing) -> String {
    format!("<svg viewBox=\"0 0 {0} {0}\">{1}</svg>", units(drawing.side as f32), shapes(drawing))
}

/// Strokes alone in one cell, for a page.
pub fn inline_strokes(segments: &[Segment]) -> String {
    format!(
        "<svg viewBox=\"0 0 {SCALE} {SCALE}\" aria-hidden=\"true\">{}</svg>",
        path(Pen::Stroke, segments)
    )
}

fn units(length: f32) -> f32 {
    (length * SCALE * 10.0).round() / 10.0
}

fn colour(grey: u8) -> String {
    format!("#{grey:02x}{grey:02x}{grey:02x}")
}

fn shapes(drawing: &Drawing) -> String {
    let squares = drawing.shaded.iter().map(|cell| {
        format!("M{} {}h{SCALE}v{SCALE}h-{SCALE}z", units(cell.col as f32), units(cell.row as f32))
    });
    let mut svg = format!(
        "<path class=\"shade\" fill=\"{}\" d=\"{}\"/>\n",
        colour(SHADE),
        squares.collect::<String>()
    );
    svg.extend(
        drawing
            .lines
            .iter()
            .filter(|(_, segments)| !segments.is_empty())
            .map(|(pen, segments)| path(*pen, segments)),
    );
    svg += "<g class=\"clues\" font-family=\"'Noto Sans', Helvetica, Arial, sans-serif\" font-weight=\"bold\" text-anchor=\"middle\">\n";
    svg.extend(drawing.numbers.iter().map(|number| {
        format!(
            "<text x=\"{}\" y=\"{}\" font-size=\"{}\">{}</text>\n",
            units(number.at.0),
            units(number.at.1),
            units(number.size),
            number.text
        )
    }));
    svg + "</g>\n"
}

fn path(pen: Pen, segments: &[Segment]) -> String {
    let class = match pen {
        Pen::Grid => "grid",
        Pen::Frame => "frame",
        Pen::Stroke => "strokes",
    };
    let moves = segments.iter().map(|[from, to]| {
        format!("M{} {}L{} {}", units(from.0), units(from.1), units(to.0), units(to.1))
    });
    format!(
        "<path class=\"{class}\" stroke=\"{}\" stroke-width=\"{}\" stroke-linecap=\"{}\" d=\"{}\"/>\n",
        colour(pen.grey()),
        units(pen.width()),
        if pen.is_round() { "round" } else { "square" },
        moves.collect::<String>()
    )
}
