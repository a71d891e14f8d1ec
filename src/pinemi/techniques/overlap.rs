//! Hard: one rule bounds the cells that it shares with another, and so what is left for the other's own cells.

use super::combination::{Combination, pairs};
use crate::sums::State;

pub fn find(state: &State) -> Vec<Combination> {
    pairs(state, |shared, whole_source| shared < whole_source)
}
