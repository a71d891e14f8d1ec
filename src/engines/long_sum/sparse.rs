//! The coefficient for a total of any size: inclusion and exclusion, with equal terms joined.
//!
//! The numerator is multiplied out as a sparse polynomial. If the denominators have a small common
//! multiple, that is done in two halves, which [meet in the middle](super::meeting). Otherwise the
//! total is halved until it is 0, after Bostan and Mori.

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use super::meeting::Denominator;
use super::polynomial::{Multiplier, Polynomial, Power};
use super::product::{Factor, Product};
use crate::base::bytes::Bytes;
use crate::base::ring::Ring;
use crate::engines::portfolio::{Turn, Work};
use crate::{Budget, Stopped};

/// A common multiple is small if it is at most so many times the sum of the denominators' powers.
const SMALL_MULTIPLE: u128 = 4;
/// More would take over 16 GiB.
const MAX_TERMS: u128 = 1 << 29;

/// A count by any ring.
pub trait Coefficient: Send {
    /// `None` if the turn ends first.
    fn advance(
        &mut self,
        work: &mut Work,
        turn: Turn,
        budget: &Budget,
    ) -> Result<Option<UBig>, Stopped>;

    fn bytes(&self) -> Bytes;
}

enum Division {
    Meeting(Denominator),
    /// By 1 − t^w for each w of these.
    Halving(Vec<u128>),
}

pub struct Sparse<R: Ring, P> {
    ring: R,
    total: u128,
    halves: [Polynomial<R, P>; 2],
    /// Equal ones are together, and go to the same half. The last is next.
    waiting: Vec<Vec<Multiplier>>,
    half: usize,
    division: Division,
    /// For the progress: the total's bits and the waiting multipliers at the start.
    start: (u32, usize),
}

impl<R: Ring, P: Power> Sparse<R, P> {
    pub fn new(ring: R, Product { total, factors, .. }: &Product) -> Self {
        let (total, mut waiting, mut lags) = (*total, Vec::new(), Vec::new());
        for &factor @ Factor { below, above } in factors.iter().filter(|it| it.below <= total) {
            // As a fraction it would spread each term over `below` powers.
            let terms = if above > total { Some(total / below + 1) } else { factor.values() };
            match terms.filter(|&terms| terms <= below) {
                Some(terms) => waiting.push(Multiplier::geometric(below, terms)),
                None => {
                    lags.push(below);
                    waiting.extend(
                        (above <= total)
                            .then_some(Multiplier::Binomial { power: above, is_difference: true }),
                    );
                }
            }
        }
        let most = SMALL_MULTIPLE.saturating_mul(lags.iter().sum());
        let multiple =
            |all: u128, &lag: &u128| all.checked_mul(lag / all.gcd(lag)).filter(|&all| all <= most);
        let division = match lags.iter().try_fold(1, multiple) {
            Some(period) => {
                waiting.extend(lags.iter().map(|&lag| Multiplier::geometric(lag, period / lag)));
                Division::Meeting(Denominator { period, power: lags.len() })
            }
            None => Division::Halving(lags),
        };
        waiting.retain(|multiplier| multiplier.terms() > 1);
        waiting.sort_unstable();
        let mut waiting = Vec::from_iter(waiting.chunk_by(|a, b| a == b).map(<[_]>::to_vec));
        waiting.sort_by_key(|equal| (equal.len(), equal[0].terms()));
        let (halves, start) = ([ring; 2].map(Polynomial::one), (bits(total), waiting.len()));
        Self { ring, total, halves, waiting, half: 0, division, start }
    }

    /// Takes the next multiplier, or a whole power of it. False if the turn is too short.
    fn multiply(&mut self, work: &mut Work, turn: Turn, budget: &Budget) -> Result<bool, Stopped> {
        let (held, own) = (self.bytes(), &mut self.halves[self.half]);
        let equal = self.waiting.last_mut().expect("one is waiting");
        let is_power = matches!(equal[0], Multiplier::Binomial { .. }) && own.is_one(self.ring);
        let (terms, each) = match is_power {
            true => (
                (self.total / equal[0].degree()).min(equal.len() as u128) + 1,
                own.each(self.ring) + Bytes(equal.len() as u64 / 7),
            ),
            false => (own.len_times(equal[0], self.total), own.each(self.ring)),
        };
        (terms <= MAX_TERMS).then_some(()).ok_or(Stopped::OutOfReach)?;
        let passes = u128::from(equal[0].terms().ilog2());
        let cost = Work::try_from(terms.saturating_mul(passes * u128::from(each.0)) / 48 + 10)
            .unwrap_or(Work::MAX);
        if work.saturating_add(cost) > turn.allowance {
            return Ok(false);
        }
        *work += cost;
        budget.allow(held + each * terms as usize * (passes.min(2) as usize + 1))?;
        match equal.pop().expect("no run is empty") {
            Multiplier::Binomial { power, is_difference } if is_power => {
                *own = Polynomial::power(
                    self.ring,
                    (power, is_difference),
                    equal.drain(..).count() + 1,
                    self.total,
                );
            }
            multiplier => own.multiply(self.ring, multiplier, self.total),
        }
        if self.waiting.pop_if(|equal| equal.is_empty()).is_some() {
            let is_second_shorter = self.halves[1].len() < self.halves[0].len();
            self.half =
                usize::from(matches!(self.division, Division::Meeting(_)) && is_second_shorter);
        }
        Ok(true)
    }

    fn progress(&self) -> f64 {
        match self.division {
            // Where nothing joins, each multiplier takes about half as long as the next two.
            Division::Meeting(_) => {
                0.5f64.powi(1 + self.waiting.len().min(self.start.1) as i32 / 2)
            }
            Division::Halving(_) => 1.0 - f64::from(bits(self.total)) / f64::from(self.start.0 + 1),
        }
    }
}

fn bits(number: u128) -> u32 {
    u128::BITS - number.leading_zeros()
}

impl<R: Ring, P: Power> Coefficient for Sparse<R, P> {
    fn advance(
        &mut self,
        work: &mut Work,
        turn: Turn,
        budget: &Budget,
    ) -> Result<Option<UBig>, Stopped> {
        loop {
            while !self.waiting.is_empty() {
                budget.step()?;
                budget.set_progress(self.progress());
                if !self.multiply(work, turn, budget)? {
                    return Ok(None);
                }
            }
            let (ring, total, [numerator, other]) = (self.ring, self.total, &mut self.halves);
            let lags = match &mut self.division {
                Division::Halving(lags) => lags,
                Division::Meeting(denominator) => {
                    let cost = denominator.work([numerator, other], total);
                    if work.saturating_add(cost) > turn.to_finish {
                        return Ok(None);
                    }
                    *work += cost;
                    let count = denominator.coefficient(ring, [numerator, other], total, budget)?;
                    return Ok(Some(ring.to_big(count)));
                }
            };
            if lags.iter().all(|lag| lag % 2 == 0) {
                // Only every other power can reach the total.
                numerator.0.retain(|term| term.0.into() % 2 == total % 2);
                numerator.0.iter_mut().for_each(|term| term.0 = P::of(term.0.into() / 2));
                lags.iter_mut().for_each(|lag| *lag /= 2);
                self.total /= 2;
            }
            if total == 0 {
                return Ok(Some(numerator.0.pop().map_or(UBig::ZERO, |term| ring.to_big(term.1))));
            }
            // 1 / (1 − t^w) = (1 + t^w) / (1 − t^2w).
            for lag in lags.iter_mut().filter(|lag| **lag % 2 == 1) {
                self.waiting.push(vec![Multiplier::geometric(*lag, 2)]);
                *lag *= 2;
            }
        }
    }

    fn bytes(&self) -> Bytes {
        self.halves.iter().map(|half| half.each(self.ring) * half.0.capacity()).sum()
    }
}
