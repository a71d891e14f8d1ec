//! Where the text block lies on the paper, and how large its type and its cells are.

use super::mark::{Point, Type};
use crate::render::Paper;

/// Printers ask for half an inch. The rest is for ink that overhangs the text block.
const MIN_MARGIN: f32 = 37.5;
/// The inner margin is at least so much wider than the outer one.
const MIN_GUTTER: f32 = 16.5;
/// The least inner margin of a book of up to so many pages. A thick book does not open as far.
const INNER_MARGINS: [(usize, f32); 4] =
    [(150, 55.5), (400, 73.5), (600, 82.5), (usize::MAX, 91.5)];
/// On narrow paper it takes no more than this share of the width, which is all of it at 5 inches.
const MAX_INNER_SHARE: f32 = 0.255;
/// What Amazon's printer asks of its thickest books. Even the narrowest paper gives that.
const NEEDED_INNER_MARGIN: f32 = 64.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    /// Single sheets, with equal margins.
    Loose,
    /// Facing pages, with mirrored margins.
    Bound,
}

/// The least sizes for a kind of reader.
#[derive(Clone, Copy)]
pub struct Legibility {
    pub least_type: f32,
    /// The narrowest cell that holds two digits.
    pub least_cell: f32,
    /// The cells of an answer.
    pub reading_cell: f32,
    /// The cells of a puzzle, which take three pencilled strokes.
    pub writing_cell: f32,
}

impl Legibility {
    /// Printers on demand refuse smaller type. The narrowest cells take condensed digits, and one to
    /// write in has 8 mm.
    pub const USUAL: Self =
        Self { least_type: 7.0, least_cell: 8.4, reading_cell: 12.0, writing_cell: 22.7 };
    pub const LARGE: Self =
        Self { least_type: 16.0, least_cell: 22.0, reading_cell: 22.5, writing_cell: 39.0 };
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub paper: [f32; 2],
    pub binding: Binding,
    pub legibility: Legibility,
    /// The text block's.
    pub width: f32,
    pub height: f32,
    /// The size of running text, of which most other lengths are multiples.
    pub em: f32,
    margin: f32,
}

impl Frame {
    /// The room for the running head, and for the page number, in ems.
    pub const HEAD: f32 = 2.8;
    pub const FOOT: f32 = 2.2;

    pub fn loose(paper: Paper) -> Self {
        Self::new(paper.points(), Binding::Loose, Legibility::USUAL)
    }

    /// For a book of so many pages.
    pub fn bound(paper: Paper, legibility: Legibility, pages: usize) -> Self {
        let frame @ Self { paper, margin, .. } =
            Self::new(paper.points(), Binding::Bound, legibility);
        let (_, inner) =
            INNER_MARGINS.into_iter().find(|&(most, _)| pages <= most).expect("one fits");
        let inner = inner
            .min((MAX_INNER_SHARE * paper[0]).max(NEEDED_INNER_MARGIN))
            .max(margin + MIN_GUTTER);
        Self { width: paper[0] - margin - inner, ..frame }
    }

    fn new(paper: [f32; 2], binding: Binding, legibility: Legibility) -> Self {
        let shorter = paper[0].min(paper[1]);
        let margin = match binding {
            Binding::Loose => (shorter / 14.0).clamp(MIN_MARGIN, 42.0),
            Binding::Bound => (shorter / 12.0).clamp(MIN_MARGIN, 54.0),
        };
        let em = ((14.0 + shorter / 76.0).round() / 2.0).max(legibility.least_type);
        let (width, height) =
            (paper[0] - 2.0 * margin, paper[1] - 2.0 * margin - (Self::HEAD + Self::FOOT) * em);
        Self { paper, binding, legibility, width, height, em, margin }
    }

    /// A page with nothing around its text block but this margin.
    pub fn bare(side: f32, margin: f32) -> Self {
        let (paper, legibility) = ([side + 2.0 * margin; 2], Legibility::USUAL);
        Self {
            paper,
            binding: Binding::Loose,
            legibility,
            width: side,
            height: side,
            em: 0.0,
            margin,
        }
    }

    /// Whether the page with this index, from 0, lies on the left of an open book.
    pub fn is_verso(&self, page: usize) -> bool {
        self.binding == Binding::Bound && page % 2 == 1
    }

    /// The text block's corner on the paper.
    pub fn origin(&self, page: usize) -> Point {
        let inner = self.paper[0] - self.margin - self.width;
        (if self.is_verso(page) { self.margin } else { inner }, self.margin + Self::HEAD * self.em)
    }

    pub fn type_of(&self, ems: f32) -> Type {
        self.type_in_points(ems * self.em)
    }

    /// Type of this size, or of the least that is legible.
    pub fn type_in_points(&self, size: f32) -> Type {
        Type { size: size.max(self.legibility.least_type), is_bold: false, grey: 0, anchor: 0.0 }
    }
}
