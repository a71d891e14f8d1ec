//! Where the text block lies on the paper.

use super::mark::{Point, Type};
use crate::render::Paper;

/// What a binding hides. With the least margin, it is what printers ask for up to 700 pages.
const GUTTER: f32 = 27.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    /// Single sheets, with equal margins.
    Loose,
    /// Facing pages, with mirrored margins.
    Bound,
}

#[derive(Clone, Copy)]
pub struct Frame {
    pub paper: [f32; 2],
    pub binding: Binding,
    /// The text block's.
    pub width: f32,
    pub height: f32,
    /// The size of running text, of which most other lengths are multiples.
    pub em: f32,
    margin: f32,
}

impl Frame {
    /// The room for the running head, and for the page number, in ems.
    pub const HEAD: f32 = 2.6;
    pub const FOOT: f32 = 2.0;

    pub fn new(paper: Paper, binding: Binding) -> Self {
        let paper = paper.points();
        let shorter = paper[0].min(paper[1]);
        let (margin, gutter) = match binding {
            Binding::Loose => ((shorter / 14.0).clamp(27.0, 42.0), 0.0),
            Binding::Bound => ((shorter / 12.0).clamp(27.0, 54.0), GUTTER),
        };
        let em = (14.0 + shorter / 76.0).round() / 2.0;
        let (width, height) = (
            paper[0] - 2.0 * margin - gutter,
            paper[1] - 2.0 * margin - (Self::HEAD + Self::FOOT) * em,
        );
        Self { paper, binding, width, height, em, margin }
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
        Type::new(ems * self.em)
    }
}
