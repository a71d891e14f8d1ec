//! An order's marginals, by the forward-backward algorithm over its levels.
//!
//! Between two levels, the ways to reach an ideal times the ways to go on from it are the solutions
//! in which just its variables lie that low. A pass can be undone, so no earlier table is kept.

use dashu_int::UBig;

use super::lattice::Lattice;
use super::order::{Order, Stretch};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::engines::portfolio::{Histograms, Work};

use crate::{Budget, Stopped};

/// Whether a count for each wanted value would be quicker than a pass for each level.
pub fn are_too_many(widths: &[i128], wanted: &[bool]) -> bool {
    let values: i128 = widths.iter().zip(wanted).filter(|it| *it.1).map(|it| it.0 + 1).sum();
    widths.iter().any(|&width| width > values * widths.len() as i128)
}

pub fn histograms(
    (order, lattice): (&Order, &Lattice),
    widths: &[i128],
    wanted: &[bool],
    budget: &Budget,
) -> Result<Histograms, Stopped> {
    let budget = budget.reserve(Bytes::of::<[u32; 2]>(lattice.total_covers()))?;
    budget.allow(Bytes::of::<UBig>(lattice.ideals()) * 3)?;
    let pairs = lattice.by_element();
    let moving =
        |stretch: Stretch| order.labelled.iter().filter(move |&&it| order.allows(it, stretch));
    let values =
        |(&width, &is_wanted): (&i128, &bool)| if is_wanted { width as usize + 1 } else { 0 };

    let (passes, mut done) = (passes(order) as f64, 0.0);

    let mut before = vec![UBig::ZERO; lattice.ideals()];
    before[0] = UBig::ONE;
    for (stretch, _) in levels(order) {
        for &element in moving(stretch) {
            budget.step()?;
            for &[without, with] in &pairs[element] {
                let (lower, upper) = before.split_at_mut(with as usize);
                upper[0] += &lower[without as usize];
            }
        }
        budget.allow(before.iter().map(|ways| Exact.bytes(ways)).sum::<Bytes>() * 4)?;
        done += 1.0;
        budget.set_progress(done / passes);
    }

    let sizes = || widths.iter().zip(wanted).map(values);
    let tables = before.iter().map(|ways| Exact.bytes(ways)).sum::<Bytes>() * 4;
    budget.allow(tables + Exact.bytes(&before[lattice.ideals() - 1]) * sizes().sum::<usize>())?;
    let mut histograms: Histograms = sizes().map(|size| vec![UBig::ZERO; size]).collect();
    let mut after = vec![UBig::ZERO; lattice.ideals()];
    after[lattice.ideals() - 1] = UBig::ONE;
    for (stretch, level) in levels(order).rev() {
        for (element, at_most) in
            holding(lattice, &before, &after, widths.len()).into_iter().enumerate()
        {
            let rise = usize::try_from(level - order.shifts[element]).ok();
            if let Some(rise) = rise.filter(|&rise| rise < histograms[element].len()) {
                histograms[element]
                    .get_mut(rise + 1)
                    .into_iter()
                    .for_each(|above| *above -= &at_most);
                histograms[element][rise] = at_most;
            }
        }
        for &element in moving(stretch).rev() {
            budget.step()?;
            for &[without, with] in &pairs[element] {
                let (lower, upper) = before.split_at_mut(with as usize);
                upper[0] -= &lower[without as usize];
                let (lower, upper) = after.split_at_mut(with as usize);
                lower[without as usize] += &upper[0];
            }
        }
        done += 2.0;
        budget.set_progress(done / passes);
    }
    Ok(histograms)
}

fn levels(order: &Order) -> impl DoubleEndedIterator<Item = (Stretch, i128)> {
    let of = |&stretch: &Stretch| {
        (stretch.start..stretch.start + stretch.length).map(move |level| (stretch, level))
    };
    order.stretches.iter().flat_map(of)
}

/// One pass forward for each level, and two back.
pub fn passes(order: &Order) -> Work {
    let levels: i128 = order.stretches.iter().map(|stretch| stretch.length).sum();
    Work::try_from(3 * levels).unwrap_or(Work::MAX)
}

/// For each element, the solutions that pass through an ideal that holds it. Each ideal was built
/// from another by adding one element, so these are sums over subtrees.
fn holding(lattice: &Lattice, before: &[UBig], after: &[UBig], elements: usize) -> Vec<UBig> {
    let (mut totals, mut subtrees) =
        (vec![UBig::ZERO; elements], vec![UBig::ZERO; lattice.ideals()]);
    for ideal in (1..lattice.ideals()).rev() {
        let through = std::mem::take(&mut subtrees[ideal]) + &before[ideal] * &after[ideal];
        let origin = lattice.origin(ideal);
        totals[origin.element as usize] += &through;
        subtrees[origin.rest as usize] += through;
    }
    totals
}
