//! The ladder of techniques by which people solve a board.
//!
//! Each technique only narrows ranges, and what it finds it still finds after others have narrowed
//! them further. So the ranges that a level reaches, and with them the grade, do not depend on the
//! order of the steps or on how the board is turned.

mod combination;
mod deduction;
mod ladder;
mod method;
mod narration;
mod next;
mod overlaps;
mod patterns;
mod route;
mod sentences;
mod slice;
mod supposition;

pub(super) use deduction::{Deduction, exhaust};
pub use ladder::{Grade, ParseGradeError, Technique};
pub(super) use method::method;
pub(super) use narration::{Moment, describe, walk};
pub(super) use next::next_deductions;
pub(super) use route::Route;
