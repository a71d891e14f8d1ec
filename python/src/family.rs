//! A puzzle of any family.

use sumgrid::{beautiful, pinemi, sums};

#[derive(Clone)]
pub enum Family {
    Pinemi(pinemi::Board),
    Beautiful(beautiful::Puzzle),
    /// Of sums or of differences. The Python class says which constraints it takes.
    System(sums::System),
    Table(sums::Table),
}

/// Evaluates an expression on the [`Puzzle`](sumgrid::report::Puzzle) in a `Family`. A closure
/// cannot be generic.
macro_rules! of_any {
    ($family:expr, $puzzle:ident => $work:expr) => {
        match $family {
            Family::Pinemi($puzzle) => $work,
            Family::Beautiful($puzzle) => $work,
            Family::System($puzzle) => $work,
            Family::Table($puzzle) => $work,
        }
    };
}
pub(crate) use of_any;
