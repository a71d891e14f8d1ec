//! What each verb of the command finds, as values that display as its text and serialise to its
//! JSON.
//!
//! ```
//! use sumgrid::report::{self, Outcome, Report};
//! use sumgrid::{Budget, difference::System};
//!
//! let system: System = "0 <= x < y = 3".parse()?;
//! let analysis = report::difference::analyze(&system, &Budget::default());
//! assert_eq!(analysis.outcome(), Outcome::Answered);
//! assert_eq!(analysis.to_string(), "several\n0 <= x <= 2\ny = 3");
//! assert_eq!(
//!     serde_json::to_string(&analysis)?,
//!     r#"{"verdict":"several","ranges":{"x":[0,2],"y":[3,3]}}"#
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The functions here take any [`Puzzle`], and [`pinemi`] has the further verbs of Pinemi.
//!
//! Work that runs out of its budget gives a report too, which says `stopped`. Only
//! [`Report::outcome`] tells it from an answer.

mod answer;
mod beautiful;
pub mod difference;
pub(crate) mod estimate;
mod explanation;
mod findings;
mod fisher;
mod formula;
mod json;
mod linear;
mod marginals;
pub mod pinemi;
mod puzzle;
pub(crate) mod questions;
mod sequence;
mod stats;
mod table;
pub(crate) mod verbs;

pub use answer::{Format, Outcome, Report};
pub use beautiful::reduce;
pub use estimate::estimate;
pub use explanation::explain;
pub use findings::Refusal;
pub use fisher::{estimate_fisher, fisher};
pub use formula::{polynomial, volume};
pub use puzzle::Puzzle;
pub use questions::{analyze_of, marginals, maximize, minimize};
pub use sequence::{sequence, stopped_sequence};
pub use stats::stopped;
pub use verbs::{analyze, check, count, list, sample, solve};
