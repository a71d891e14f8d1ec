//! Books: the file that describes one, and the puzzles that fill it.

mod design;
mod edition;
mod keys;
mod messages;
mod pin;
mod prose;
mod read;
mod untranslated;
mod values;

use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

pub use design::{Chapter, Design};
pub use edition::Edition;
pub use prose::{Line, paragraphs};

use super::Format;
use crate::base::rng::Rng;
use crate::pinemi::Excluded;
use crate::text::ReadError;

/// A book, as a TOML file describes it. `docs/books.md` lists the keys.
///
/// ```
/// use sumgrid::{Budget, render::{Book, Format}};
///
/// let book: Book = "title = 'Sunday'\n[[chapter]]\nsize = 6\ncount = 4".parse()?;
/// let budget = Budget::default();
/// let edition = book.edition(|| book.default_seed(), &budget)?;
/// assert!(edition.render(Format::Pdf, &budget)?.starts_with(b"%PDF-"));
/// assert_eq!(edition.pinned().matches("\"p1").count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    design: Design,
    source: toml_edit::Document<String>,
    /// The first text that the PDF's font cannot set.
    unprintable: Option<ReadError>,
    excluded: Arc<Excluded>,
}

impl Book {
    /// Reads a book file.
    ///
    /// # Errors
    /// If it is not TOML, has an unknown key or an unfit value, or lists a puzzle twice.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        let source = read::document(source)?;
        let (design, unprintable) = read::design(&source)?;
        Ok(Self { design, source, unprintable, excluded: Arc::default() })
    }

    /// The files that `exclude` names, relative to the book's own. A book opens no file, so read
    /// them and pass their boards to [`Book::exclude`].
    pub fn exclusions(&self) -> &[String] {
        &self.design.exclusions
    }

    /// Keeps these puzzles out of the book, in place of its [exclusions](Book::exclusions).
    pub fn exclude(&mut self, excluded: Excluded) {
        self.excluded = Arc::new(excluded);
        self.design.exclusions.clear();
    }

    /// The IDs of a pinned book's puzzles, in their order.
    ///
    /// # Errors
    /// If some are still to be made.
    pub fn ids(&self) -> Result<Vec<String>, ReadError> {
        let chapters = &self.design.chapters;
        if let Some(order) = chapters.iter().find_map(|chapter| chapter.order.as_ref()) {
            let message = "this book is not pinned, so it does not name its puzzles; `sumgrid \
                           pinemi book` pins it with -o pinned.toml";
            return Err(messages::fault(self.source.raw().as_bytes(), order.span.clone(), message));
        }
        let listed = chapters.iter().flat_map(|chapter| &chapter.listed);
        Ok(listed.map(|listed| listed.board.id()).collect())
    }

    /// The seed for a file that has none. It comes from the title, the subtitle and the author, so
    /// another book has other puzzles, and a change to a chapter or to the layout keeps the seed.
    pub fn default_seed(&self) -> u64 {
        let Design { title, subtitle, author, .. } = &self.design;
        let lines = [Some(title), subtitle.as_ref(), author.as_ref()];
        let name = lines.map(|line| line.map_or("", String::as_str)).join("\n");
        // Editors differ in how they store an accent.
        name.nfc().fold(0, |seed, letter| Rng::stream(seed, letter.into()).next_u64())
    }

    /// Tests the book's text, so that it can be refused before its puzzles are made.
    ///
    /// # Errors
    /// If this format cannot show it.
    pub fn check(&self, format: Format) -> Result<(), ReadError> {
        self.unprintable.clone().filter(|_| format == Format::Pdf).map_or(Ok(()), Err)
    }

    /// What the file asks for and this format does not give.
    pub fn notes(&self, format: Format) -> Vec<&'static str> {
        let Design { has_cover, has_contents, has_rules, has_ids, has_key, .. } = self.design;
        let Design { has_lessons, is_large_print, .. } = self.design;
        let is_whole = has_cover && has_contents && has_rules && has_ids && has_key;
        let notes = [
            (self.design.is_reworded(), "[words] does not change a page's buttons and hints"),
            (!is_whole, "`cover`, `contents`, `rules`, `ids` and `key` only change a PDF"),
            (has_lessons || is_large_print, "`lessons` and `large_print` only change a PDF"),
        ];
        let applies = |(applies, note)| (applies && format == Format::Html).then_some(note);
        notes.into_iter().filter_map(applies).collect()
    }
}

impl FromStr for Book {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}
