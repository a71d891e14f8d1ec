//! A booklet of loose sheets: a cover with the rules, the puzzles and the answer key.

use std::collections::BTreeMap;

use super::board_pages::{BoardPages, Content};
use super::frame::Frame;
use super::layout::Layout;
use super::pdf::{self, Imprint};
use super::{memory, rules};
use crate::Budget;
use crate::render::font::Fonts;
use crate::render::words::Words;
use crate::render::{Options, Puzzle, RenderError};

/// A booklet: a title page with the rules and an example, the puzzles, and the answer key.
/// It is vector art in black and grey, with its fonts embedded.
///
/// # Errors
/// If there are no puzzles, an option is unfit, or the budget runs out.
pub fn pdf(puzzles: &[Puzzle], options: &Options, budget: &Budget) -> Result<Vec<u8>, RenderError> {
    let fonts = Fonts::load()?;
    let title = options.printable_title(&fonts)?;
    let words = &words_for(puzzles).ok_or(RenderError::NoPuzzles)?;
    let budget = &memory::reserve(puzzles, budget)?;
    let mut layout = Layout::new(Frame::loose(options.paper), &fonts);

    layout.keep_to_one_page(|layout| {
        layout.start_page(None);
        layout.title(&title, 4.0, 0.12);
        layout.paragraph(&summary(puzzles), 0.0, layout.frame.type_of(1.1).muted().centred());
        layout.skip(3.0);
        rules::set(layout, puzzles, words, 1.3);
    });

    let (content, section) = match options.solution {
        true => (Content::Solutions, "Solutions"),
        false => (Content::Puzzles, &words.puzzles[..]),
    };
    let pages = BoardPages { content, per_page: options.per_page, has_ids: true, section, words };
    pages.set(&mut layout, puzzles, true, budget)?;
    if options.key && !options.solution {
        BoardPages::answers(words).set(&mut layout, puzzles, true, budget)?;
    }
    pdf::write(layout, &Imprint::english(&title), budget)
}

/// If all puzzles have the same total, the rules can name it.
fn words_for(puzzles: &[Puzzle]) -> Option<Words> {
    let (total, mut words) = (puzzles.first()?.board.total(), Words::default());
    if puzzles.iter().all(|puzzle| puzzle.board.total() == total) {
        words.rule_lines = format!("Each row and each column holds {total} strokes in all.");
        words.other_totals.clear();
    }
    Some(words)
}

/// "12 puzzles: 5 easy, 7 hard".
fn summary(puzzles: &[Puzzle]) -> String {
    let mut grades = BTreeMap::new();
    puzzles.iter().for_each(|puzzle| *grades.entry(puzzle.grade).or_insert(0) += 1);
    let count =
        if puzzles.len() == 1 { "1 puzzle".into() } else { format!("{} puzzles", puzzles.len()) };
    let graded: Option<Vec<_>> =
        grades.into_iter().map(|(grade, count)| Some(format!("{count} {}", grade?))).collect();
    graded.map_or_else(|| count.clone(), |graded| format!("{count}: {}", graded.join(", ")))
}
