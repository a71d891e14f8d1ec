//! The algorithms. They know no names, no text and no geometry.

pub mod cells;
pub mod cubes;
pub mod graph;
pub mod polytope;
pub mod portfolio;
