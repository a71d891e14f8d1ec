//! A worked solution: the steps of an explanation, beside pictures of the board.

use super::diagram::Diagram;
use super::frame::Frame;
use super::layout::Layout;
use super::mark::{FAINT, Mark, Nib};
use super::memory;
use super::pdf::{self, Imprint};
use crate::pinemi::{Board, Explanation, Position, Step, Technique};
use crate::render::font::Fonts;
use crate::render::words::Words;
use crate::render::{Options, Puzzle, RenderError};
use crate::{Budget, Verdict};

/// So many steps of single rules share a picture.
const SINGLES_A_PICTURE: usize = 5;
/// With its strokes and its steps, a picture takes the memory of so many plain ones.
const MARKED_UP: usize = 2;
/// The narrowest cell in which "1/2" has air around it.
const PENCIL_CELL: f32 = 14.0;
/// The narrowest that holds it at all.
const MIN_CELL: f32 = 10.3;
const LEGEND: &str = "The name r2c3 means row 2, column 3. Each picture shows the board after the \
    steps beside it. The clues that they use are dark, and the rows and columns have an arrow. What \
    they find is black and boxed, and what was known before is grey. A cell marked 1/2 holds one or \
    two strokes.";
const UNSOLVABLE: &str = "The rules cannot all hold on this board, so there are no steps to show.";
const BRIEFLY: &str = "Steps that need only one clue, row or column are left out.";

/// A PDF that solves each puzzle step by step, with pictures. Of the options it takes the title,
/// the paper and [`Options::brief`].
///
/// # Errors
/// If there are no puzzles, the title is unfit, a board is too large for the paper, or the budget
/// runs out.
pub fn worked_solutions(
    puzzles: &[Puzzle],
    options: &Options,
    budget: &Budget,
) -> Result<Vec<u8>, RenderError> {
    let fonts = Fonts::load()?;
    let title = options.printable_title(&fonts)?;
    puzzles.first().ok_or(RenderError::NoPuzzles)?;
    let (mut budget, words) = (memory::reserve(puzzles, budget)?, Words::default());
    let mut layout = Layout::new(Frame::loose(options.paper), &fonts);
    for puzzle in puzzles {
        let worked = Worked::fit(&layout.frame, puzzle)?;
        let explanation =
            puzzle.board.explain(&budget.reserve(memory::PER_PAGE * layout.pages.len())?)?;
        let groups =
            groups(&explanation.steps).filter(|steps| !(options.brief && is_single(&steps[0])));
        budget = budget.reserve(memory::pictures(puzzle, MARKED_UP * (groups.count() + 2)))?;
        layout.start_page(Some(&puzzle.name(&words)));
        layout.bookmark(&puzzle.name(&words), false);
        worked.introduce(&mut layout, &explanation, options.brief, &words);
        worked.follow(&mut layout, &explanation, options.brief, &words, &budget)?;
    }
    pdf::write(layout, &Imprint::english(&title), &budget)
}

fn is_single(step: &Step) -> bool {
    step.technique == Technique::Single
}

/// The steps that share each picture.
fn groups(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    let runs = steps.chunk_by(|one, next| is_single(one) && is_single(next));
    runs.flat_map(|run| run.chunks(run.len().div_ceil(run.len().div_ceil(SINGLES_A_PICTURE))))
}

/// A puzzle, and where its pictures and their text go.
struct Worked<'a> {
    puzzle: &'a Puzzle,
    unit: f32,
    /// Where the text starts. At 0 it stands below the picture.
    text_left: f32,
}

impl<'a> Worked<'a> {
    fn fit(frame: &Frame, puzzle: &'a Puzzle) -> Result<Self, RenderError> {
        let (side, labels) = (puzzle.board.side() as f32, Diagram::LABELS * frame.em);
        let unit =
            |width: f32, height: f32| ((width.min(height) - labels) / side).min(2.6 * frame.em);
        // Three pictures to a page, if they can be read at that size.
        let beside = unit(0.5 * frame.width, frame.height / 3.0 - 1.9 * frame.em).max(PENCIL_CELL);
        let text_left = labels + beside * side + 2.4 * frame.em;
        if frame.width - text_left >= 15.0 * frame.em && beside * side + labels <= frame.height {
            return Ok(Self { puzzle, unit: beside, text_left });
        }
        match unit(frame.width, frame.height).min(1.4 * PENCIL_CELL) {
            unit @ MIN_CELL.. => Ok(Self { puzzle, unit, text_left: 0.0 }),
            _ => Err(RenderError::NoRoom(puzzle.number)),
        }
    }

    fn board(&self) -> &'a Board {
        &self.puzzle.board
    }

    fn introduce(
        &self,
        layout: &mut Layout<'a>,
        explained: &Explanation,
        brief: bool,
        words: &Words,
    ) {
        let Frame { em, .. } = layout.frame;
        let mut facts = vec![format!("{0}×{0}", self.board().side()), self.puzzle.remark(words)];
        facts.extend(explained.effort.map(|effort| format!("effort {effort}")));
        let rules = format!(
            "Every white cell holds one, two or three strokes, and each row and column holds {}. {}",
            self.board().total(),
            words.rule_clues
        );
        self.panel(layout, &Position::of(self.board()), &[], 0.0, |layout, left| {
            let (body, small) = (layout.frame.type_of(0.9), layout.frame.type_of(0.6).muted());
            layout.paragraph(&self.puzzle.name(words), left, layout.frame.type_of(1.8).bold());
            layout.paragraph(&facts.join("  ·  "), left, body.muted());
            let notes = match explained.verdict {
                Verdict::None => vec![&rules[..], UNSOLVABLE],
                _ => [&rules, LEGEND].into_iter().chain(brief.then_some(BRIEFLY)).collect(),
            };
            for (text, style) in
                notes.into_iter().map(|note| (note, body)).chain([(&self.board().id()[..], small)])
            {
                layout.y += 0.5 * em;
                layout.paragraph(text, left, style);
            }
        });
    }

    fn follow(
        &self,
        layout: &mut Layout<'a>,
        explanation: &Explanation,
        brief: bool,
        words: &Words,
        budget: &Budget,
    ) -> Result<(), RenderError> {
        let (mut position, mut done) = (Position::of(self.board()), 0);
        let (heading, body) = (layout.frame.type_of(1.05).bold(), layout.frame.type_of(0.9));
        for steps in groups(&explanation.steps) {
            layout.check(budget)?;
            steps.iter().for_each(|step| position.take(step));
            if brief && is_single(&steps[0]) {
                continue;
            }
            let numbered = steps.iter().zip(done + 1..);
            done += steps.len();
            let height =
                |(step, n): (&Step, _)| layout.item_height(n, &step.text, self.text_left, body);
            let height = 1.3 * heading.leading() + numbered.clone().map(height).sum::<f32>();
            self.panel(layout, &position, steps, height, |layout, left| {
                layout.paragraph(words.lesson(steps[0].technique)[0], left, heading);
                layout.y += 0.3 * heading.leading();
                numbered.for_each(|(step, number)| layout.item(number, &step.text, left, body));
            });
        }
        let (name, remark) = match explanation.grade {
            Some(_) if brief => ("The solution", "Single rules do the rest."),
            Some(_) => ("The solution", "Every clue, row and column has its strokes."),
            None if self.puzzle.solution.is_none() => return Ok(()),
            None if explanation.verdict == Verdict::Unique => {
                ("The techniques end here", "The board has one solution, which is beyond them.")
            }
            None => ("The techniques end here", "The board has several solutions."),
        };
        let ending = |layout: &mut Layout, left| {
            layout.paragraph(name, left, heading);
            layout.y += 0.3 * heading.leading();
            layout.paragraph(remark, left, body);
        };
        self.panel(layout, &position, &[], 4.0 * body.leading(), ending);
        Ok(())
    }

    /// A picture, and what `write` sets beside or below it, which is about so high.
    fn panel(
        &self,
        layout: &mut Layout<'a>,
        position: &Position,
        steps: &[Step],
        text_height: f32,
        write: impl FnOnce(&mut Layout<'a>, f32),
    ) {
        let Frame { width, em, .. } = layout.frame;
        let (labels, size) = (Diagram::LABELS * em, self.unit * self.board().side() as f32);
        let is_below = self.text_left == 0.0;
        layout.make_room(
            labels + if is_below { size + em + text_height } else { size.max(text_height) },
        );
        if layout.y > 0.0 {
            let rule = [0.0, width].map(|x| (x, layout.y - 0.7 * em));
            layout.put(Mark::Lines(vec![rule], Nib { grey: FAINT, ..Nib::HAIRLINE }));
        }
        let (page, top) = (layout.page(), layout.y + labels);
        Diagram { board: self.board(), position, steps }.draw(layout, (labels, top), self.unit);
        layout.y = if is_below { top + size + em } else { top - 0.3 * em };
        write(layout, self.text_left);
        layout.y = if layout.page() == page { layout.y.max(top + size) } else { layout.y };
        layout.skip(1.8);
    }
}
