//! Counts, estimates, lists and samples independent parts, whatever their kind.
//!
//! A [`Part`] names the [`Method`]s that could count it, and they take turns until one has. What
//! the winner does not give besides the count comes from a fallback, which needs only to narrow the
//! part and count again.

mod count;
mod estimate;
mod hard;
mod histograms;
mod list;
mod marginals;
mod method;
mod part;
mod probes;
pub mod race;
mod recounts;
mod sample;
mod tuning;
mod turns;

pub use method::{Counted, Goal, Headroom, Histograms, Method, Outlook, Progress, Turn, Work};
pub use part::{Cut, Envelope, Lister, Member, Origin, Part, Parts, Place, Share};
pub use recounts::Recounts;
pub use tuning::TUNING;
