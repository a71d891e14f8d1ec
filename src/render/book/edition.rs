//! A book with all its puzzles.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::Range;

use super::design::{Chapter, Listed, Order};
use super::messages::fault;
use super::{Book, pin, untranslated};
use crate::pinemi::{Board, GenerateError, Generated, Generator};
use crate::render::{Format, Interior, Puzzle, RenderError, html, print};
use crate::{Budget, Verdict};

/// Each chapter has its own puzzles of the seed, so that changing one leaves the others alone. It
/// is a multiple of five, so each starts its round of the grades at easy.
const NUMBERS_A_CHAPTER: u64 = 1_000_000;

/// A [`Book`] with all its puzzles, numbered straight through.
#[derive(Clone, Debug)]
pub struct Edition<'a> {
    book: &'a Book,
    puzzles: Vec<Puzzle>,
}

impl Book {
    /// Makes the puzzles that the chapters order. In each, they follow the listed ones, from the
    /// least effort. `seed` is called if one is needed and the file has none.
    ///
    /// # Errors
    /// If a listed puzzle has no solution or several, or is excluded; if an order cannot be met; if
    /// the [exclusions](Book::exclusions) have not been read; or if the budget runs out.
    pub fn edition(
        &self,
        seed: impl FnOnce() -> u64,
        budget: &Budget,
    ) -> Result<Edition<'_>, RenderError> {
        if !self.exclusions().is_empty() {
            let span = self.source["exclude"].span().unwrap_or(0..0);
            return Err(self.fault(&span, "pass the boards of these files to `Book::exclude`"));
        }
        let chapters = &self.design.chapters;
        let (count, cells) =
            (chapters.iter().map(Chapter::len).sum(), chapters.iter().map(Chapter::cells).sum());
        // The boards stand a second time among those that are taken.
        let budget = &budget.reserve(Puzzle::bytes(count, cells) * 2 + self.excluded.bytes())?;
        let listed = || chapters.iter().flat_map(|chapter| &chapter.listed);
        let solved: Result<Vec<_>, _> = listed().map(|listed| self.solve(listed, budget)).collect();
        let (mut solved, mut puzzles) = (solved?.into_iter(), Vec::with_capacity(count));
        let mut taken = listed().map(|listed| listed.board.clone()).collect();
        let has_orders = chapters.iter().any(|chapter| chapter.order.is_some());
        let seed = self.design.seed.or_else(|| has_orders.then(seed)).unwrap_or(0);
        // A chapter of prose does not move the others.
        for (chapter, index) in chapters.iter().filter(|chapter| !chapter.is_prose()).zip(0..) {
            puzzles.extend(solved.by_ref().take(chapter.listed.len()));
            if let Some(order) = &chapter.order {
                let made =
                    self.make(order, (seed, index * NUMBERS_A_CHAPTER), &mut taken, budget)?;
                puzzles.extend(made.into_iter().map(|made| Puzzle::generated(0, made)));
            }
        }
        puzzles.iter_mut().zip(1..).for_each(|(puzzle, number)| puzzle.number = number);
        Ok(Edition { book: self, puzzles })
    }

    fn fault(&self, span: &Range<usize>, message: impl Display) -> RenderError {
        RenderError::Book(fault(self.source.raw().as_bytes(), span.clone(), message))
    }

    fn solve(&self, listed: &Listed, budget: &Budget) -> Result<Puzzle, RenderError> {
        if self.excluded.contains(&listed.board) {
            let message = "a file in `exclude` has this puzzle, perhaps turned or mirrored";
            return Err(self.fault(&listed.span, message));
        }
        let puzzle = Puzzle::new(0, listed.board.clone(), budget)?;
        let solutions = match puzzle.verdict {
            Verdict::Unique => return Ok(Puzzle { title: listed.title.clone(), ..puzzle }),
            Verdict::None => "no solution",
            Verdict::Several | Verdict::Infinite => "several solutions",
        };
        let advice = "`sumgrid pinemi mend` looks for the edits that leave exactly one";
        Err(self.fault(&listed.span, format_args!("this puzzle has {solutions}; {advice}")))
    }

    fn make(
        &self,
        order: &Order,
        (seed, skipped): (u64, u64),
        taken: &mut HashSet<Board>,
        budget: &Budget,
    ) -> Result<Vec<Generated>, RenderError> {
        let generator =
            Generator { seed, excluded: self.excluded.clone(), ..order.generator.clone() };
        let mut made = Vec::with_capacity(order.count);
        for number in (skipped + 1..).take(order.count) {
            let next = generator.generate_unless(number, |board| taken.contains(board), budget);
            let next = next.map_err(|error| match error {
                GenerateError::Stopped(why) => why.into(),
                error => self.fault(
                    &order.span,
                    format_args!(
                        "{error}; try a larger `size`, another `grade` or a smaller `count`"
                    ),
                ),
            })?;
            taken.insert(next.board.clone());
            made.push(next);
        }
        made.sort_by_key(|puzzle| (puzzle.effort, puzzle.grade));
        Ok(made)
    }
}

impl Edition<'_> {
    /// The bytes of a PDF for print on demand, or of a page to play on.
    ///
    /// # Errors
    /// If the format is a picture or cannot show the book's text, a board is too large for the
    /// paper, or the budget runs out.
    pub fn render(&self, format: Format, budget: &Budget) -> Result<Vec<u8>, RenderError> {
        match format {
            Format::Pdf => Ok(self.interior(budget)?.bytes),
            Format::Html => Ok(html::book(&self.book.design, &self.puzzles, budget)?.into_bytes()),
            Format::Svg | Format::Png | Format::BarePdf => Err(RenderError::OneBoard),
        }
    }

    /// The PDF, with its number of pages.
    ///
    /// # Errors
    /// As for [`Edition::render`].
    pub fn interior(&self, budget: &Budget) -> Result<Interior, RenderError> {
        self.book.check(Format::Pdf).map_err(RenderError::Book)?;
        print::book(&self.book.design, &self.puzzles, budget)
    }

    /// For a book in another language, a warning that lists the words which this format shows and
    /// which are still English.
    pub fn untranslated(&self, format: Format) -> Option<String> {
        untranslated::warning(&self.book.design, &self.puzzles, format)
    }

    /// The book's file with its version, and with every puzzle's ID in place of the orders. Any
    /// later release prints the same puzzles from it, in the same order.
    pub fn pinned(&self) -> String {
        pin::pinned(&self.book.source, &self.book.design, &self.puzzles)
    }
}
