//! Pages of boards, each with its caption.

use std::cmp::Reverse;

use super::caption::Caption;
use super::frame::{Binding, Frame};
use super::layout::Layout;
use super::mark::{Mark, Type};
use crate::pinemi::picture::drawing::BLEED;
use crate::render::words::{Words, numbered};
use crate::render::{Puzzle, RenderError};
use crate::{Budget, Verdict};

/// Columns and rows. Those after the first six are for answers only.
const ARRANGEMENTS: [[usize; 2]; 9] =
    [[1, 1], [1, 2], [2, 1], [2, 2], [2, 3], [3, 2], [3, 3], [3, 4], [4, 3]];
/// On loose sheets an ID shrinks this far to stay on one line.
const MIN_ID_TYPE: f32 = 5.5;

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
            let (mut per_page, mut slots) = (self.per_page, usize::MAX);
            let (arrangement, count) = loop {
                let pages = Self { per_page, ..*self };
                let (arrangement, count) = pages.arrange(&layout.frame, puzzles, before, slots)?;
                slots = arrangement[0] * arrangement[1] - 1;
                match self.fill_page(layout, &puzzles[..count], arrangement) {
                    Err(RenderError::NoRoom(number)) if slots > 0 => {
                        layout.first_crowded =
                            layout.first_crowded.or(per_page.take().and(Some(number)));
                    }
                    filled => break filled.map(|()| (arrangement, count))?,
                }
            };
            (puzzles, before) = (&puzzles[count..], Some(arrangement));
        }
        Ok(())
    }

    /// The arrangement of up to `slots` that takes the most of the next puzzles, and how many. Of
    /// equals it is that of the page before, or else the one with the largest boards.
    fn arrange(
        &self,
        frame: &Frame,
        puzzles: &[Puzzle],
        before: Option<[usize; 2]>,
        slots: usize,
    ) -> Result<([usize; 2], usize), RenderError> {
        let (arrangements, least) = match (self.content, self.per_page) {
            (Content::Answers, _) => (&ARRANGEMENTS[..], frame.legibility.reading_cell),
            (_, None) => (&ARRANGEMENTS[..6], frame.legibility.writing_cell),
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
        let is_asked = |[columns, rows]: &&[usize; 2]| {
            self.per_page.map_or(columns * rows <= slots, |n| n == columns * rows)
        };
        let (count, .., arrangement) =
            arrangements.iter().filter(is_asked).map(rate).max().ok_or(RenderError::PerPage)?;
        Ok((arrangement, count.max(1)))
    }

    /// The boards of a page are equally wide, and centred in their slots. In a book, it sets
    /// nothing if one would be too small to read.
    fn fill_page<'a>(
        &self,
        layout: &mut Layout<'a>,
        puzzles: &'a [Puzzle],
        arrangement: [usize; 2],
    ) -> Result<(), RenderError> {
        let (frame, [slot_width, slot_height]) = (layout.frame, slot(&layout.frame, arrangement));
        let captions: Vec<_> = puzzles.iter().map(|puzzle| self.caption(puzzle)).collect();
        let id = |puzzle: &Puzzle| if self.has_ids { puzzle.board.id() } else { String::new() };
        let mut ids: Vec<_> = puzzles.iter().map(id).collect();
        let (mut below, name) = (0f32, self.name_type(&frame));
        for id in &mut ids {
            let height = layout.height_of(id, slot_width, id_type(layout, id, slot_width));
            // That of a very large board would leave the board no room.
            if height < slot_height / 4.0 { below = below.max(height) } else { id.clear() }
        }
        let above = |width| {
            captions.iter().map(|caption| caption.height(layout, width, name)).fold(0.0, f32::max)
        };
        // A narrower board may give its caption more lines.
        let narrow = |width: f32| width.min(slot_height - above(width) - 1.4 * below).max(1.0);
        // Half of a board's frame lies outside its cells.
        let side = puzzles.iter().map(|puzzle| puzzle.board.side()).min().unwrap_or(1) as f32;
        let width = narrow(narrow(narrow(slot_width / (1.0 + 2.0 * BLEED / side))));
        let above = above(width);
        let is_cramped =
            |puzzle: &&Puzzle| width < frame.legibility.least_cell * puzzle.board.side() as f32;
        if let Some(puzzle) =
            puzzles.iter().find(is_cramped).filter(|_| frame.binding == Binding::Bound)
        {
            return match self.has_ids && arrangement == [1, 1] {
                true => Self { has_ids: false, ..*self }.fill_page(layout, puzzles, arrangement),
                false => Err(RenderError::NoRoom(puzzle.number)),
            };
        }

        for (index, (puzzle, caption)) in puzzles.iter().zip(&captions).enumerate() {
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
            let style = id_type(layout, &ids[index], slot_width);
            for (line, number) in layout.wrap(&ids[index], slot_width, style).into_iter().zip(1..) {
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
        if self.content == Content::Answers && puzzle.verdict == Verdict::Unique {
            let name = numbered(&self.words.puzzle, puzzle.number);
            return Caption { name, remark: String::new(), grade: None };
        }
        let (name, remark) = (puzzle.name(self.words), puzzle.remark(self.words));
        Caption { name, remark, grade: puzzle.grade }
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
    let Frame { binding, legibility, .. } = layout.frame;
    let least = if binding == Binding::Loose { MIN_ID_TYPE } else { legibility.least_type };
    let shrunk = usual.size * 0.99 * width / layout.measure(id, usual).max(1.0);
    Type { size: shrunk.clamp(least, usual.size), ..usual }
}
