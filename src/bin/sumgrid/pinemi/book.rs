//! `sumgrid pinemi book`.

use std::path::{Path, PathBuf};

use clap::Args;
use sumgrid::Budget;
use sumgrid::render::{self, Edition, Format, RenderError};

use super::boards::excluded;
use super::render::{asked_format, not_rendered};
use crate::ending::{Ending, Failure};
use crate::input::Input;
use crate::session::Session;
use crate::{extension, messages};

pub const FILE_HELP: &str = "\
-o FILE.pdf or FILE.html makes the book. -o FILE.toml pins it: it writes the description with every
puzzle's ID, so that any later release prints the same puzzles. A description looks like this:

  title = \"Sunday puzzles\"
  author = \"The puzzle desk\"
  paper = \"6x9in\"
  seed = 7

  [[chapter]]
  title = \"Warming up\"
  size = 6
  grade = \"easy\"
  count = 12

docs/books.md has the other keys.";

#[derive(Args)]
pub struct Book {
    /// The book's description, in TOML [default: standard input]
    file: Option<PathBuf>,
}

impl Book {
    pub fn run(self, session: &Session) -> Result<Ending, Failure> {
        let format = asked_format(session);
        let pins = extension::of(session.output_path.as_deref()) == Some("toml");
        if !pins && format.is_none() {
            return Err(Failure::plain(
                "a book needs -o with a file that ends in .pdf, .html or .toml",
            ));
        }
        let open = if pins { Input::open_to_rewrite } else { Input::open };
        let input = open(self.file.as_deref())?;
        let (name, mut book) = (input.name.clone(), input.read(render::Book::read)?);
        if let Some(format) = format {
            book.check(format).map_err(|error| name.blame(error))?;
            book.notes(format).into_iter().for_each(messages::note);
        }
        let folder = self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let files: Vec<_> = book.exclusions().iter().map(|name| folder.join(name)).collect();
        match excluded(&files, &session.budget)? {
            Ok(excluded) => book.exclude(excluded),
            Err(why) => return not_rendered(why.into(), session),
        }
        let seed = || book.default_seed();
        let made = book.edition(seed, &session.budget).and_then(|edition| match format {
            Some(format) => rendered(&edition, format, &session.budget),
            None => Ok(edition.pinned().into_bytes()),
        });
        match made {
            Ok(bytes) => session.write(&bytes),
            Err(RenderError::Book(error)) => Err(name.blame(error)),
            Err(error) => not_rendered(error, session),
        }
    }
}

/// Also tells what its editor should know.
fn rendered(edition: &Edition, format: Format, budget: &Budget) -> Result<Vec<u8>, RenderError> {
    edition.untranslated(format).iter().for_each(|warning| messages::warn(warning));
    if format != Format::Pdf {
        return edition.render(format, budget);
    }
    let interior = edition.interior(budget)?;
    messages::note(format_args!("the book has {} pages", interior.pages));
    interior.warnings().iter().for_each(|warning| messages::warn(warning));
    Ok(interior.bytes)
}
