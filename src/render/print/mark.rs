//! What can stand on a page.

use crate::Grid;
use crate::pinemi::Board;
use crate::pinemi::picture::drawing::Segment;

/// For text that should recede, and still print well.
pub const MUTED: u8 = 0x55;
pub const FAINT: u8 = 0xC4;
/// Printers on demand may lose a thinner line.
pub const MIN_LINE: f32 = 0.75;

pub type Point = (f32, f32);

/// How text looks, and which share of its width lies left of its position.
#[derive(Clone, Copy)]
pub struct Type {
    pub size: f32,
    pub is_bold: bool,
    pub grey: u8,
    pub anchor: f32,
}

impl Type {
    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn muted(self) -> Self {
        Self { grey: MUTED, ..self }
    }

    pub fn centred(self) -> Self {
        Self { anchor: 0.5, ..self }
    }

    pub fn flush_right(self) -> Self {
        Self { anchor: 1.0, ..self }
    }

    /// From one baseline to the next. Large type is set closer.
    pub fn leading(self) -> f32 {
        (1.4 * self.size).min(1.1 * self.size + 4.0)
    }
}

#[derive(Clone, Copy)]
pub struct Nib {
    pub width: f32,
    pub grey: u8,
    pub is_round: bool,
}

impl Nib {
    pub const HAIRLINE: Self = Self { width: MIN_LINE, grey: MUTED, is_round: false };
}

pub enum Mark<'a> {
    /// One line, by its baseline.
    Text(String, Point, Type),
    Lines(Vec<Segment>, Nib),
    /// Squares of one width and grey, by their corners.
    Squares(Vec<Point>, f32, u8),
    /// With its corner and its width.
    Board(&'a Board, Option<&'a Grid<u32>>, Point, f32),
}
