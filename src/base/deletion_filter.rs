//! Makes a conflict minimal.

use crate::Stopped;

/// A deletion filter: drops rules from the back while the rest still conflict, in runs that grow on
/// success and shrink on failure.
pub fn shrink<T: Clone>(
    kept: &mut Vec<T>,
    conflicts: impl Fn(&[T]) -> Result<bool, Stopped>,
) -> Result<(), Stopped> {
    let (mut untested, mut run) = (kept.len(), 1);
    while untested > 0 {
        let start = untested.saturating_sub(run);
        let without = [&kept[..start], &kept[untested..]].concat();
        if conflicts(&without)? {
            (*kept, untested, run) = (without, start, 2 * (untested - start));
        } else if untested - start > 1 {
            run = (untested - start) / 2;
        } else {
            untested = start;
        }
    }
    Ok(())
}
