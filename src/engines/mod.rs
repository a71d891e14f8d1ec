//! The algorithms. They know no names, no text and no geometry.

pub mod cells;
