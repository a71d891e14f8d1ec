//! Pages of boards, each with its caption.

use std::cmp::Reverse;

use super::frame::{Binding, Frame};
use super::layout::Layout;
use super::mark::{FAINT, MIN_CELL, MIN_TYPE, MUTED, Mark, Nib, Type};
use crate::pinemi::Grade;
use crate::render::words::{Words, numbered};
use crate::render::{Puzzle, RenderError};
use crate::{Budget, Verdict};

/// Columns and rows. Those after the first six are for answers only.
const ARRANGEMENTS: [[usize; 2]; 9] =
    [[1, 1], [1, 2], [2, 1], [2, 2], [2, 3], [3, 2], [3, 3], [3, 4], [4, 3]];
/// 8 mm, which leaves room for three pencilled strokes.
const WRITING_CELL: f32 = 22.7;
const READING_CELL: f32 = 12.0;
/// On loose sheets an ID shrinks this far to stay on one line.
const MIN_ID_TYPE: f32 = 5.5;
/// The width of the dots that show a grade, with the space before them, in units of the type's
/// size.
const METER: f32 = 3.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Puzzles,
    Solutions,
    /// Small solutions, for looking up.
    Answers,
}

/// How a run of boards is shown.
pub struct BoardPages<'w> {
    pub content: Content,
    pub per_page: Option<usize>,
    pub has_ids: bool,
    pub section: &'w str,
    pub words: &'w Words,
}

/// The text around one board.
struct Caption {
    name: String,
    remark: String,
    grade: Option<Grade>,
    id: String,
}

impl<'w> BoardPages<'w> {
    pub fn answers(words: &'w Words) -> Self {
        Self {
            content: Content::Answers,
            per_page: None,
            has_ids: false,
            section: &words.answers,
            words,
        }
    }

    /// Starts on a new page, and bookmarks each puzzle under the section. If `opens`, that is
    /// bookmarked first.
    pub fn set<'a>(
        &self,
        layout: &mut Layout<'a>,
        mut puzzles: &'a [Puzzle],
        opens: bool,
        budget: &Budget,
    ) -> Result<(), RenderError> {
        let mut before = None;
        while !puzzles.is_empty() {
            layout.check(budget)?;
            layout.start_page(Some(self.section));
            if opens && before.is_none() {
                layout.bookmark(self.section, false);
            }
            let (arrangement, count) = self.arrange(&layout.frame, puzzles, before)?;
            self.fill_page(layout, &puzzles[..count], arrangement)?;
            (puzzles, before) = (&puzzles[count..], Some(arrangement));
        }
        Ok(())
    }

    /// The arrangement that takes the most of the next puzzles, and how many. Of equals it is that
    /// of the page before, or else the one with the largest boards.
    fn arrange(
        &self,
        frame: &Frame,
        puzzles: &[Puzzle],
        before: Option<[usize; 2]>,
    ) -> Result<([usize; 2], usize), RenderError> {
        let (arrangements, least) = match (self.content, self.per_page) {
            (Content::Answers, _) => (&ARRANGEMENTS[..], READING_CELL),
            (_, None) => (&ARRANGEMENTS[..6], WRITING_CELL),
            (_, Some(_)) => (&ARRANGEMENTS[..6], 0.0),
        };
        let text = self.name_type(frame).leading() * if self.has_ids { 2.2 } else { 1.2 };
        let rate = |&arrangement: &[usize; 2]| {
            let ([width, height], slots) =
                (slot(frame, arrangement), arrangement[0] * arrangement[1]);
            let width = width.min(height - text);
            let fits = |puzzle: &&Puzzle| slots == 1 || width >= least * puzzle.board.side() as f32;
            let count = puzzles.iter().take(slots).take_while(fits).count();
            (count, before == Some(arrangement), width as i32, Reverse(slots), arrangement)
        };
        let is_asked =
            |[columns, rows]: &&[usize; 2]| self.per_page.is_none_or(|n| n == columns * rows);
        let (count, .., arrangement) =
            arrangements.iter().filter(is_asked).map(rate).max().ok_or(RenderError::PerPage)?;
        Ok((arrangement, count.max(1)))
    }

    /// The boards of a page are equally wide, and centred in their slots.
    fn fill_page<'a>(
        &self,
        layout: &mut Layout<'a>,
        puzzles: &'a [Puzzle],
        arrangement: [usize; 2],
    ) -> Result<(), RenderError> {
        let (frame, [slot_width, slot_height]) = (layout.frame, slot(&layout.frame, arrangement));
        let mut captions: Vec<_> = puzzles.iter().map(|puzzle| self.caption(puzzle)).collect();
        let (mut below, name) = (0f32, self.name_type(&frame));
        for Caption { id, .. } in &mut captions {
            let height = layout.height_of(id, slot_width, id_type(layout, id, slot_width));
            // That of a very large board would leave the board no room.
            if height < slot_height / 4.0 { below = below.max(height) } else { id.clear() }
        }
        let above = |width| {
            let lines = captions.iter().map(|caption| caption.lines(layout, width, name).len());
            (lines.max().unwrap_or(1) as f32 + 0.2) * name.leading()
        };
        // A narrower board may give its caption more lines.
        let narrow = |width: f32| width.min(slot_height - above(width) - 1.4 * below).max(1.0);
        let width = narrow(narrow(narrow(slot_width)));
        let above = above(width);

        for (index, (puzzle, caption)) in puzzles.iter().zip(&captions).enumerate() {
            if frame.binding == Binding::Bound && width < MIN_CELL * puzzle.board.side() as f32 {
                return Err(RenderError::NoRoom(puzzle.number));
            }
            let [column, row] =
                [index % arrangement[0], index / arrangement[0]].map(|at| at as f32);
            let middle = column * (slot_width + gap(&frame)) + slot_width / 2.0;
            // Facing boards stay level, however many lines their IDs take.
            let spare = slot_height - above - width;
            let sunk = (0.35 * spare).min(spare - 1.4 * below);
            let (left, top) =
                (middle - width / 2.0, row * (slot_height + gap(&frame)) + sunk + above);
            caption.set_above(layout, (left, top), width, name);
            let solution = puzzle.solution.as_ref().filter(|_| self.content != Content::Puzzles);
            layout.put(Mark::Board(&puzzle.board, solution, (left, top), width));
            let style = id_type(layout, &caption.id, slot_width);
            for (line, number) in layout.wrap(&caption.id, slot_width, style).into_iter().zip(1..) {
                layout.text(
                    line,
                    (middle, top + width + 3.0 + number as f32 * style.leading()),
                    style,
                );
            }
            if self.content != Content::Answers {
                layout.bookmark(&caption.name, true);
            }
        }
        Ok(())
    }

    fn name_type(&self, frame: &Frame) -> Type {
        frame.type_of(if self.content == Content::Answers { 0.85 } else { 1.1 }).bold()
    }

    fn caption(&self, puzzle: &Puzzle) -> Caption {
        let id = if self.has_ids { puzzle.board.id() } else { String::new() };
        if self.content == Content::Answers && puzzle.verdict == Verdict::Unique {
            let name = numbered(&self.words.puzzle, puzzle.number);
            return Caption { name, remark: String::new(), grade: None, id };
        }
        let (name, remark) = (puzzle.name(self.words), puzzle.remark(self.words));
        Caption { name, remark, grade: puzzle.grade, id }
    }
}

impl Caption {
    fn remark_type(name: Type) -> Type {
        Type::new(0.82 * name.size).muted().flush_right()
    }

    fn meter_width(&self, name: Type) -> f32 {
        self.grade.map_or(0.0, |_| METER * Self::remark_type(name).size)
    }

    /// What stands on the left and on the right of each line. The remark shares the name's last
    /// line if it fits there.
    fn lines(&self, layout: &Layout, width: f32, name: Type) -> Vec<[&str; 2]> {
        let (style, room) = (Self::remark_type(name), width - self.meter_width(name));
        let mut lines: Vec<_> =
            layout.wrap(&self.name, width, name).into_iter().map(|line| [line, ""]).collect();
        let remark = layout.measure(&self.remark, style) + style.size;
        match lines.last_mut() {
            Some([left, right]) if layout.measure(left, name) + remark <= room => {
                *right = &self.remark;
            }
            _ => lines
                .extend(layout.wrap(&self.remark, room, style).into_iter().map(|line| ["", line])),
        }
        lines
    }

    fn set_above(&self, layout: &mut Layout, (left, top): (f32, f32), width: f32, name: Type) {
        let (style, right, last) = (Self::remark_type(name), left + width, top - 0.6 * name.size);
        for (up, [start, end]) in self.lines(layout, width, name).into_iter().rev().enumerate() {
            let y = last - up as f32 * name.leading();
            layout.text(start, (left, y), name);
            layout.text(end, (right - self.meter_width(name), y), style);
        }
        let Some(grade) = self.grade else { return };
        let dot = |&level: &Grade| {
            let from_right = (Grade::ALL.len() - level as usize) as f32;
            let (x, y) = (right - (0.62 * from_right - 0.42) * style.size, last - 0.3 * style.size);
            // Not every viewer draws a line of no length.
            [(x - 0.01, y), (x, y)]
        };
        let (reached, beyond) = Grade::ALL.split_at(grade as usize + 1);
        for (levels, grey) in [(reached, MUTED / 2), (beyond, FAINT)] {
            let nib = Nib { width: 0.44 * style.size, grey, is_round: true };
            layout.put(Mark::Lines(levels.iter().map(dot).collect(), nib));
        }
    }
}

fn gap(frame: &Frame) -> f32 {
    1.8 * frame.em
}

fn slot(frame: &Frame, [columns, rows]: [usize; 2]) -> [f32; 2] {
    [(frame.width, columns), (frame.height, rows)]
        .map(|(length, count)| (length + gap(frame)) / count as f32 - gap(frame))
}

fn id_type(layout: &Layout, id: &str, width: f32) -> Type {
    let usual = layout.frame.type_of(0.6).muted().centred();
    let least = if layout.frame.binding == Binding::Loose { MIN_ID_TYPE } else { MIN_TYPE };
    let shrunk = usual.size * 0.99 * width / layout.measure(id, usual).max(1.0);
    Type { size: shrunk.clamp(least, usual.size), ..usual }
}
