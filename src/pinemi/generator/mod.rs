//! Makes puzzles with exactly one solution and a given grade.

mod climb;
mod filling;
mod order;
mod run;

pub use order::{GenerateError, Generated, Generator};
pub use run::Run;
