//! Counts the parts that can be counted, and estimates the rest until their product is close enough.

use std::sync::Arc;

use dashu_int::UBig;

use super::hard::{Hard, Step};
use super::part::{Cut, Part, Parts};
use crate::base::bytes::Bytes;
use crate::base::estimate::Near;
use crate::base::ring::{Exact, Ring};
use crate::base::rng::Rng;
use crate::{Budget, Count, Estimate, MethodName, Stopped, Unfinished};

impl Parts {
    pub fn estimate(&self, error: f64, seed: u64, budget: &Budget) -> Result<Estimate, Unfinished> {
        if budget.method().is_some_and(|method| method != MethodName::MONTE_CARLO) {
            return Ok(Count::exactly(self.count(None, budget)?.0).into());
        }
        let (least, most) = Estimate::ERRORS.into_inner();
        let (error, rng) = (error.max(least).min(most), &mut Rng::new(seed));
        budget.set_estimate(None);
        let mut product = Product::of(self, 0, rng, budget)?;
        let so_far = |product: &Product| product.near().filter(|near| near.error <= most);
        let mut ending = Ok(());
        while ending.is_ok() && product.near().is_none_or(|near| near.error > error) {
            let room = budget.reserve(self.bytes() + product.bytes());
            ending = room.and_then(|room| product.refine(error, rng, &room));
            budget.set_estimate(so_far(&product));
            budget.set_progress(so_far(&product).map_or(0.0, |near| (error / near.error).powi(2)));
        }
        product.record(ending.is_ok(), budget);
        match ending {
            Err(why) => Err(Unfinished { why, so_far: so_far(&product).map(Estimate::from) }),
            Ok(()) if product.factors.is_empty() => Ok(Count::exactly(product.exact).into()),
            Ok(()) => Ok(product.near().expect("it is close enough").into()),
        }
    }
}

/// The count of some independent parts. If the exact factor is 0, there are no others.
#[derive(Default)]
struct Product {
    exact: UBig,
    factors: Vec<Factor>,
}

enum Factor {
    Hard(Box<Hard>),
    /// A part whose runs have missed some of its mass: that, and the rest.
    Cases([Product; 2]),
}

impl Product {
    fn of(parts: &Parts, depth: u32, rng: &mut Rng, budget: &Budget) -> Result<Self, Stopped> {
        let (mut counts, mut factors) = (Vec::new(), Vec::new());
        let visit = |_, part: &Arc<dyn Part>, budget: &Budget| {
            let mut hard = Hard::new(part.clone(), depth, rng.next_u64());
            let Some(count) = hard.count(budget)? else {
                factors.push(Factor::Hard(hard.into()));
                return Ok(Some(Bytes::of::<Hard>(2)));
            };
            let held = (!count.is_zero()).then(|| Exact.heap_bytes(&count));
            counts.push(count);
            Ok(held)
        };
        Ok(match parts.visit_all(visit, budget)? {
            Some(budget) => Self { exact: Exact.product(counts.into_iter(), &budget)?, factors },
            None => Self::default(),
        })
    }

    fn within(hard: &Hard, cut: &Cut, rng: &mut Rng, budget: &Budget) -> Result<Self, Stopped> {
        let Some(parts) = hard.part.narrowed(cut, budget)? else { return Ok(Self::default()) };
        Self::of(&parts, hard.depth + 1, rng, budget)
    }

    /// `None` while some part has no interval.
    fn near(&self) -> Option<Near> {
        let exact = Near::exactly(&self.exact);
        self.factors.iter().try_fold(exact, |product, factor| Some(product.times(factor.near()?)))
    }

    /// Takes a step in each factor that has more than its share of the error. Errors add as squares.
    fn refine(&mut self, error: f64, rng: &mut Rng, budget: &Budget) -> Result<(), Stopped> {
        let share = 0.9999 * error / (self.factors.len() as f64).sqrt();
        let mut budget = budget.clone();
        for index in (0..self.factors.len()).rev() {
            let factor = &mut self.factors[index];
            if factor.near().is_some_and(|near| near.error <= share) {
                continue;
            }
            let held = factor.bytes();
            let Some(count) = factor.refine(share, rng, &budget)? else {
                budget = budget.reserve(factor.bytes().max(held) - held)?;
                continue;
            };
            self.factors.remove(index);
            self.exact *= count;
            if self.exact.is_zero() {
                self.factors.clear();
                break;
            }
        }
        Ok(())
    }

    fn bytes(&self) -> Bytes {
        self.factors.iter().map(Factor::bytes).sum()
    }

    fn record(&self, has_won: bool, budget: &Budget) {
        for factor in &self.factors {
            match factor {
                Factor::Hard(hard) => budget.record(true, || hard.stats(has_won)),
                Factor::Cases(cases) => cases.iter().for_each(|case| case.record(has_won, budget)),
            }
        }
    }
}

impl Factor {
    fn near(&self) -> Option<Near> {
        match self {
            Self::Hard(hard) => hard.near(),
            Self::Cases([one, other]) => Some(one.near()?.plus(other.near()?)),
        }
    }

    fn bytes(&self) -> Bytes {
        match self {
            Self::Hard(hard) => hard.bytes(),
            Self::Cases(cases) => cases.iter().map(Product::bytes).sum(),
        }
    }

    /// It gives the count, if that has turned up.
    fn refine(
        &mut self,
        error: f64,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<UBig>, Stopped> {
        let whole = self.near();
        match self {
            Self::Hard(hard) => match hard.advance(error, budget)? {
                Step::Going => {}
                Step::Counted(count) => return Ok(Some(count)),
                Step::Split(cuts) => {
                    budget.record(true, || hard.stats(false));
                    let [one, other] = cuts.map(|it| Product::within(hard, &it, rng, budget));
                    *self = Self::Cases([one?, other?]);
                }
            },
            Self::Cases(cases) => {
                for case in cases {
                    // A case with a small share of the count may be less precise.
                    match whole.zip(case.near()) {
                        Some((whole, own)) => {
                            let allowed = error / (own.bits - whole.bits).exp2().sqrt();
                            case.refine(allowed, rng, budget)?;
                        }
                        None => case.refine(f64::INFINITY, rng, budget)?,
                    }
                }
            }
        }
        Ok(match self {
            Self::Cases(cases) if cases.iter().all(|case| case.factors.is_empty()) => {
                Some(cases.iter().map(|case| &case.exact).sum())
            }
            _ => None,
        })
    }
}
