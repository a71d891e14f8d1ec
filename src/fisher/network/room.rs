//! Vectors that grow within a budget.

use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// Makes room for so many more items. The budget is for this vector alone, and must hold the old
/// block beside the new.
#[inline]
pub fn make_room<T>(vector: &mut Vec<T>, more: usize, budget: &Budget) -> Result<(), Stopped> {
    let needed = vector.len() + more;
    if needed > vector.capacity() {
        let capacity = needed + needed / 2;
        budget.allow(Bytes::block::<T>(capacity) + Bytes::held(vector))?;
        vector.reserve_exact(capacity - vector.len());
    }
    budget.allow(Bytes::held(vector))
}
