//! A bounded part with every variable counted from its lower bound, for the methods that go by values.

mod part;
mod twins;

pub use part::{Row, Shifted};
pub use twins::Twins;
