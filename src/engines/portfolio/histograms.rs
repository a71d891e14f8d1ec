//! Marginals from a method that only counts: by listing the solutions if they are few, and else by
//! a count for each value. That goes on within the method's turns, so tables can still win.

use std::sync::Arc;

use dashu_int::UBig;

use super::method::{Counted, Histograms, Method, Outlook, Progress, Turn, Work};
use super::part::{Cut, Part};
use super::recounts::Recounts;
use super::tuning::TUNING;
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring};
use crate::{Budget, Stopped};

pub struct WithMarginals {
    part: Arc<dyn Part>,
    wanted: Arc<[bool]>,
    /// `None` once it has counted.
    method: Option<Box<dyn Method>>,
    count: UBig,
    /// What each way is expected to take.
    listing: Work,
    recounting: Work,
    /// The counts so far.
    histograms: Histograms,
    bytes: Bytes,
    /// With the work of the method and of listing.
    recounts: Recounts,
}

impl WithMarginals {
    pub fn new(method: Box<dyn Method>, part: &Arc<dyn Part>, wanted: &Arc<[bool]>) -> Self {
        Self {
            part: part.clone(),
            wanted: wanted.clone(),
            method: Some(method),
            count: UBig::ZERO,
            listing: 0,
            recounting: 0,
            histograms: Vec::new(),
            bytes: Bytes::ZERO,
            recounts: Recounts::of(&**part),
        }
    }

    /// For each variable, how many counts are wanted.
    fn sizes(&self) -> impl Iterator<Item = usize> + use<> {
        let (part, wanted) = (self.part.clone(), self.wanted.clone());
        (0..wanted.len()).map(move |it| if wanted[it] { part.width(it) as usize + 1 } else { 0 })
    }

    fn plan(&mut self, count: &UBig) {
        let values: usize = self.sizes().sum();
        let each = TUNING.listed_value * self.part.variables() as Work;
        self.listing = Work::try_from(count * each).unwrap_or(Work::MAX);
        self.recounting = (self.recounts.work + self.recounts.each).saturating_mul(values as Work);
        self.bytes = Exact.bytes(count) * values;
    }

    fn list(&self, budget: &Budget) -> Result<Histograms, Stopped> {
        let mut histograms = Vec::from_iter(self.sizes().map(|size| vec![UBig::ZERO; size]));
        let mut lister = self.part.clone().lister();
        while lister.advance(budget)? {
            budget.step()?;
            let wanted = histograms.iter_mut().zip(lister.values()).filter(|it| !it.0.is_empty());
            wanted.for_each(|(counts, &value)| counts[value as usize] += 1u8);
        }
        Ok(histograms)
    }

    fn recount(&mut self, limit: Work, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        self.histograms.resize(self.wanted.len(), Vec::new());
        for (variable, size) in self.sizes().enumerate() {
            budget.set_progress(variable as f64 / self.wanted.len() as f64);
            let done = self.histograms[variable].len();
            self.histograms[variable].reserve_exact(size - done);
            for value in done as i128..size as i128 {
                if value + 1 == size as i128 {
                    let rest = &self.count - self.histograms[variable].iter().sum::<UBig>();
                    self.histograms[variable].push(rest);
                    break;
                }
                let cut = Cut { variable, less: None, range: value..=value };
                let narrow = |budget: &Budget| self.part.narrowed(&cut, budget);
                match self.recounts.count(narrow, None, limit, budget)? {
                    Progress::Counted(count) => self.histograms[variable].push(count),
                    Progress::Paused => return Ok(Progress::Paused),
                    Progress::Unsuited => return Ok(Progress::Unsuited),
                }
            }
        }
        Ok(Progress::Counted(Counted::of_histograms(std::mem::take(&mut self.histograms))))
    }
}

impl Method for WithMarginals {
    fn advance(&mut self, turn: Turn, budget: &Budget) -> Result<Progress<Counted>, Stopped> {
        if let Some(method) = &mut self.method {
            let progress = method.advance(turn, budget);
            self.recounts.work = method.work();
            match progress? {
                Progress::Counted(Counted { count, marginals: None, .. }) if !count.is_zero() => {
                    self.method = None;
                    self.plan(&count);
                    self.count = count;
                }
                other => return Ok(other),
            }
        }
        let budget = &budget.reserve(self.bytes)?;
        let limit = turn.expecting(self.listing.min(self.recounting));
        if self.listing < self.recounting {
            if self.listing > limit {
                return Ok(Progress::Paused);
            }
            // A search can take far longer for each solution than is usual.
            let most = limit.min(self.recounting);
            let (listed, looks) =
                budget.within(most / TUNING.listing_look, |budget| self.list(budget))?;
            self.recounts.work += looks * TUNING.listing_look;
            if listed.is_some() || most < self.recounting {
                return Ok(listed.map(Counted::of_histograms).into());
            }
            self.listing = Work::MAX;
        }
        self.recount(limit, budget)
    }

    fn work(&self) -> Work {
        self.recounts.work
    }

    fn bytes(&self) -> Bytes {
        self.method.as_ref().map_or(self.bytes, |method| method.bytes())
    }

    fn outlook(&self) -> Outlook {
        self.method.as_ref().map_or(Outlook::Good, |method| method.outlook())
    }
}
