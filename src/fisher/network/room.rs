//! Vectors that grow within a budget.

use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// Makes room for so many more items, while so much else is held. The old block must fit beside
/// the new.
#[inline]
pub fn make_room<T>(
    vector: &mut Vec<T>,
    more: usize,
    beside: Bytes,
    budget: &Budget,
) -> Result<(), Stopped> {
    let (needed, held) = (vector.len() + more, beside + Bytes::held(vector));
    if needed <= vector.capacity() {
        return budget.allow(held);
    }
    let capacity = needed + needed / 4;
    budget.allow(held + Bytes::block::<T>(capacity))?;
    vector.reserve_exact(capacity - vector.len());
    Ok(())
}
