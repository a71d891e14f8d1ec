//! Makes puzzles with exactly one solution and a given grade, from nothing or from a template.

mod climb;
mod design;
mod filling;
mod obstacle;
mod order;
mod run;
mod scatter;
mod seen;
mod template;

pub use climb::Generated;
pub use obstacle::Obstacle;
pub use order::{GenerateError, Generator};
pub use run::Run;
pub use seen::Excluded;
pub use template::Template;
pub(crate) use template::{SIDES as GENERATED_SIDES, Wish};
