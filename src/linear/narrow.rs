//! A part as cells, for the engines that try values one by one.

use dashu_int::IBig;

use crate::engines::cells::{self, MAX_SWING, Sum};
use crate::engines::polytope::problem::{Problem, Range, Row};

/// The most values that a part may have in all to be counted in that way.
pub const MAX_COUNTED: u64 = 1 << 25;

/// Each cell is a variable, less its lower bound. `None` if they have more values than this in all,
/// or a range or a sum can vary too much.
pub fn cells(problem: &Problem, max_values: u64) -> Option<cells::System> {
    let mut widths = problem.ranges.iter().map(|range| range.width());
    widths
        .try_fold(max_values, |left, width| left.checked_sub(u32::try_from(width).ok()?.into()))?;
    let range = |range: &Range| cells::Range { low: 0, high: range.width() as u32 };
    let sum = |Row { terms, limits }: &Row| {
        let (mut base, mut least, mut most) = (IBig::ZERO, 0, 0);
        for &(variable, weight) in terms {
            let (range, weight) = (problem.ranges[variable], i128::from(weight));
            let swing = weight * i128::from(range.width());
            base += weight * i128::from(range.low);
            (least, most) = (least + swing.min(0), most + swing.max(0));
        }
        // One beyond the reach is as good as any limit that cannot be met.
        let within = |limit: &Option<IBig>, open: i128, [first, last]: [i128; 2]| {
            let limit = limit.as_ref().map_or(open.into(), |limit| limit - &base);
            i64::try_from(limit.clamp(first.into(), last.into())).ok()
        };
        let low = within(&limits[0], least, [least, most + 1])?;
        let high = within(&limits[1], most, [least - 1, most])?;
        (most - least <= MAX_SWING.into()).then(|| Sum::weighted(terms.iter().copied(), low, high))
    };
    let sums = problem.rows.iter().map(sum).collect::<Option<_>>()?;
    Some(cells::System::new(problem.ranges.iter().map(range).collect(), sums))
}

/// The variables' values, given the cells'.
pub fn lift(problem: &Problem, values: &[u32]) -> Vec<i64> {
    problem.ranges.iter().zip(values).map(|(range, &rise)| range.low + i64::from(rise)).collect()
}
