//! How to render.

use super::Paper;
use super::error::{MAX_TITLE, RenderError, is_text};
use super::font::Fonts;

/// How to render. Start from the default and set what you need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Plain text of up to 200 characters. It is "Pinemi" at first.
    pub title: String,
    /// For a PDF: the size of the paper.
    pub paper: Paper,
    /// For a PDF: 1, 2, 4 or 6 puzzles a page, or `None` to suit the boards' size.
    pub per_page: Option<usize>,
    /// For a PDF or a picture: draw the solutions in place of the puzzles.
    pub solution: bool,
    /// For a PDF: end with the answer key. It is true at first.
    pub key: bool,
    /// For a worked solution: leave out the steps of single rules.
    pub brief: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            title: "Pinemi".into(),
            paper: Paper::A4,
            per_page: None,
            solution: false,
            key: true,
            brief: false,
        }
    }
}

impl Options {
    /// The title on one line.
    pub(super) fn checked_title(&self) -> Result<String, RenderError> {
        let title = self.title.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        match title.chars().find(|&character| !is_text(character)) {
            Some(control) => Err(RenderError::Unprintable(control)),
            None if title.is_empty() || title.chars().count() > MAX_TITLE => {
                Err(RenderError::TitleLength)
            }
            None => Ok(title),
        }
    }

    /// The same, if it would print no empty box in a PDF.
    pub(super) fn printable_title(&self, fonts: &Fonts) -> Result<String, RenderError> {
        let title = self.checked_title()?;
        fonts.missing(&title).map_or(Ok(title), |missing| Err(RenderError::Unprintable(missing)))
    }
}
