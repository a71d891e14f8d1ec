//! A part as cells, for the engines that try values one by one.

use crate::engines::cells::{self, MAX_SWING, Sum};
use crate::engines::polytope::problem::Problem;
use crate::engines::shifted::{Row, Shifted};

/// The most values that a part may have in all to be counted in that way.
pub const MAX_COUNTED: u64 = 1 << 25;

/// Each cell is a variable, less its lower bound. `None` if they have more values than this in all,
/// or a range or a sum can vary too much.
pub fn cells(part: &Shifted, max_values: u64) -> Option<cells::System> {
    part.widths.iter().try_fold(max_values, |left, &width| left.checked_sub(width))?;
    let range = |&width: &u64| Some(cells::Range { low: 0, high: width.try_into().ok()? });
    let sum = |Row { terms, swing, spare, leeway }: &Row| {
        let least = -terms.iter().filter(|it| it.1 < 0).map(|&it| part.swing(it)).sum::<i128>();
        let [low, high] = [leeway.map_or(0, |it| spare - it), *spare].map(|it| (least + it) as i64);
        (*swing <= MAX_SWING.into()).then(|| Sum::weighted(terms.iter().copied(), low, high))
    };
    let ranges = part.widths.iter().map(range).collect::<Option<_>>()?;
    Some(cells::System::new(ranges, part.rows.iter().map(sum).collect::<Option<_>>()?))
}

/// The variables' values, given the cells'.
pub fn lift(problem: &Problem, values: &[u32]) -> Vec<i64> {
    problem.ranges.iter().zip(values).map(|(range, &rise)| range.low + i64::from(rise)).collect()
}
