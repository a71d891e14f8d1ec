//! The lessons of a book: each technique's idea, and one step beside its picture.

use super::caption::Caption;
use super::diagram::Diagram;
use super::frame::{Frame, Legibility};
use super::layout::Layout;
use crate::render::lessons::{LESSONS, Lesson};
use crate::render::words::Words;

/// The narrowest column for a step's text, in ems. With less, it stands below the picture.
const MIN_COLUMN: f32 = 12.0;

/// `ems` is the size of the first heading.
pub fn set(layout: &mut Layout, words: &Words, ems: f32) {
    layout.heading(&words.techniques, ems);
    layout.bookmark(&words.techniques, false);
    layout.paragraph(&words.techniques_intro, 0.0, layout.frame.type_of(1.0));
    for lesson in LESSONS.iter() {
        layout.skip(1.5);
        layout.keep_together(|layout| teach(layout, lesson, words));
    }
}

fn teach(layout: &mut Layout, lesson: &'static Lesson, words: &Words) {
    let (frame, technique) = (layout.frame, lesson.step.technique);
    let ([name, idea, reasoning], grade) = (words.lesson(technique), technique.grade());
    let caption =
        Caption { name: name.into(), remark: words.grade(grade).into(), grade: Some(grade) };
    let heading = frame.type_of(1.1).bold();
    let height = caption.height(layout, frame.width, heading);
    layout.make_room(height + 3.0 * heading.leading());
    layout.y += height;
    caption.set_above(layout, (0.0, layout.y), frame.width, heading);
    layout.bookmark(name, true);
    layout.paragraph(idea, 0.0, frame.type_of(1.0));
    layout.skip(0.7);
    layout.keep_together(|layout| example(layout, lesson, reasoning));
}

fn example(
    layout: &mut Layout,
    Lesson { board, step, position }: &'static Lesson,
    reasoning: &str,
) {
    let (Frame { width, height, em, .. }, side) = (layout.frame, board.side() as f32);
    // An arrow takes over half of a cell.
    let (labels, cells) = (Diagram::LABELS * em, side + 0.6);
    let usual = (1.9 * em).max(Legibility::USUAL.writing_cell);
    let unit = ((width.min(height) - labels) / cells).min(usual);
    let size = labels + unit * cells;
    let is_beside = width - size - em >= MIN_COLUMN * em;
    layout.make_room(labels + unit * side);
    let (page, top) = (layout.page(), layout.y + labels);
    let corner = (labels + if is_beside { 0.0 } else { (width - size) / 2.0 }, top);
    Diagram { board, position, steps: std::slice::from_ref(step) }.draw(layout, corner, unit);
    layout.y = top + if is_beside { -0.3 * em } else { unit * cells };
    layout.paragraph(reasoning, if is_beside { size + em } else { 0.0 }, layout.frame.type_of(1.0));
    if layout.page() == page {
        layout.y = layout.y.max(top + unit * side);
    }
}
