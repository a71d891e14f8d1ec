//! A polytope whose constants are a·n + b.
//!
//! For large n its vertices keep their cones, and only move. So one walk serves every n from the
//! value at which all of them are feasible (Barvinok and Pommersheim, Theorem 4.4).

mod course;
mod lawrence;
mod survey;

pub use course::Course;
