//! The ways to a coefficient that small systems would never take, against plain products.

use dashu_int::UBig;

use super::dense;
use super::product::{Factor, Product};
use super::sparse::{Coefficient, Sparse};
use crate::Budget;
use crate::base::ring::{Modular, Signed};
use crate::base::rng::Rng;
use crate::engines::portfolio::Turn;

fn plainly(items: &[(usize, usize)], total: usize) -> UBig {
    let mut ways = vec![UBig::ZERO; total + 1];
    ways[0] = UBig::ONE;
    for &(weight, most) in items {
        let after = |sum: usize| {
            (0..=most.min(sum / weight)).map(|times| &ways[sum - times * weight]).sum()
        };
        ways = (0..=total).map(after).collect();
    }
    ways.swap_remove(total)
}

/// In turns that double.
fn finish(mut sparse: impl Coefficient) -> UBig {
    let (mut work, budget) = (0, Budget::default());
    let mut turns = (0..).map(|round| Turn { allowance: 1 << round, to_finish: 2 << round });
    turns.find_map(|turn| sparse.advance(&mut work, turn, &budget).unwrap()).unwrap()
}

#[test]
fn meeting_halving_and_the_recurrence_match_the_plain_product() {
    let mut rng = Rng::new(1);
    for _ in 0..1500 {
        let (total, heaviest, most) =
            (rng.index(250), [1, 2, 3, 12, 90][rng.index(5)], [1, 5, 40, 300][rng.index(4)]);
        let kinds = Vec::from_iter(
            (0..=rng.index(8)).map(|_| (1 + rng.index(heaviest), rng.index(most + 1))),
        );
        let items = Vec::from_iter((0..=rng.index(14)).map(|_| kinds[rng.index(kinds.len())]));
        let factor = |&(weight, most): &(usize, usize)| Factor {
            below: weight as u128,
            above: (weight * (most + 1)) as u128,
        };
        let (factors, terms, chains) = (items.iter().map(factor).collect(), Vec::new(), Vec::new());
        let (product, expected) =
            (Product { total: total as u128, factors, terms, chains }, plainly(&items, total));
        let lags =
            product.factors.iter().flat_map(|it| [(it.below as usize, 1), (it.above as usize, -1)]);
        let series = dense::recurrence(&Vec::from_iter(lags), total, &Budget::default()).unwrap();
        assert_eq!(series[total], expected, "{items:?} {total}");
        assert_eq!(finish(Sparse::<_, u128>::new(Signed, &product)), expected, "{items:?} {total}");
        assert_eq!(
            finish(Sparse::<_, u64>::new(Modular(12), &product)),
            (expected % 12u8).into(),
            "{items:?} {total}"
        );
    }
}
