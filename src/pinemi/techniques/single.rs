//! Easy: a rule whose cells are nearly at their least, or their most, leaves each of them little room.

use super::combination::{Combination, Group};
use crate::sums::State;

pub fn find(state: &State) -> Vec<Combination> {
    let singles =
        (0..state.system().sums.len()).map(|sum| Combination { target: Group::one(sum), source: Group::default() });
    singles.filter(|single| single.is_useful(0, state)).collect()
}
