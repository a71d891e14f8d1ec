//! The one drawing of a board, and its SVG. Both the printer and the page's engine need them.

pub mod drawing;
pub mod svg;
