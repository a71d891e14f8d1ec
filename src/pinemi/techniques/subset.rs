//! Medium: if one rule's open cells all lie within another's, the other's remaining cells hold the difference.

use super::combination::{Combination, pairs};
use crate::sums::State;

pub fn find(state: &State) -> Vec<Combination> {
    pairs(state, |shared, whole_source| shared == whole_source)
}
