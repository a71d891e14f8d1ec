//! A polytope in coordinates for which any integers will do, and better coordinates for it.

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest};

use super::basis_reduction::{self, Vector};
use super::bounds::Bounds;
use super::problem::{HIGH, LOW, Problem, Range, Row};
use super::simplex::Tableau;
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// A narrow form weighs at most 2 to this power times as much as the widest, for the floats' sake.
const MAX_WEIGHT_BITS: usize = 36;
/// With less room for the weights, a reduction would make the coordinates worse.
const MIN_WEIGHT_BITS: usize = 24;
/// A form that lacks a bound counts as so many bits wider than any other.
const OPEN_BITS: usize = 8;
/// With its weight, no coefficient has more bits.
const MAX_ENTRY_BITS: usize = 60;

/// A bounded sum or variable, as a function of how far each coordinate has moved.
#[derive(Clone)]
pub struct Form {
    /// By the coordinates' indices.
    pub terms: Vec<(usize, IBig)>,
    pub start: IBig,
    pub bounds: Bounds,
}

impl Form {
    pub fn starts_within_bounds(&self) -> bool {
        let Self { start, bounds: [low, high], .. } = self;
        low.iter().all(|low| low <= start) && high.iter().all(|high| start <= high)
    }

    /// Of its range, if it has both bounds.
    pub fn bits(&self) -> Option<usize> {
        Some((self.bounds[HIGH].as_ref()? - self.bounds[LOW].as_ref()?).bit_len())
    }
}

#[derive(Clone)]
pub struct Forms {
    pub all: Vec<Form>,
    pub dimension: usize,
}

impl Forms {
    /// Its variables are the forms, and then the coordinates.
    pub fn tableau(&self) -> Tableau {
        let row = |Form { terms, start, bounds }: &Form| {
            let terms =
                terms.iter().map(|(index, weight)| (self.all.len() + index, weight.clone()));
            (terms.collect(), start.clone(), bounds.clone())
        };
        Tableau::of_rows(self.all.iter().map(row), self.dimension)
    }

    /// Changes to coordinates whose steps are short beside the forms' ranges, so that the polytope
    /// is no needle across them (Aardal, Hurkens and Lenstra). If the numbers are too large, the
    /// coordinates stay, and it says false.
    pub fn reduce(&mut self) -> bool {
        let (shifts, blank) = (self.shifts(), vec![0; self.all.len()]);
        let mut steps = vec![Vector { entries: blank.into(), offsets: [0; 2] }; self.dimension];
        for (index, (form, &shift)) in self.all.iter().zip(&shifts).enumerate() {
            for (coordinate, weight) in &form.terms {
                let Ok(entry) = (weight << shift).try_into() else { return false };
                steps[*coordinate].entries[index] = entry;
            }
        }
        basis_reduction::shorten(&mut steps, 1);
        for (index, (form, shift)) in self.all.iter_mut().zip(shifts).enumerate() {
            let weights = steps.iter().map(|step| step.entries[index] >> shift).enumerate();
            form.terms = weights.filter(|it| it.1 != 0).map(|(at, it)| (at, it.into())).collect();
        }
        true
    }

    /// For each form, by how many bits it is narrower than the widest. Where that is too much, the
    /// largest gaps between the widths shrink, which keeps their order.
    fn shifts(&self) -> Vec<usize> {
        let bits = |form: &Form| form.bits().unwrap_or(usize::MAX);
        let mut levels = Vec::from_iter(self.all.iter().map(bits));
        levels.sort_unstable();
        levels.dedup();
        let shift = |form: &Form, most: usize| -> usize {
            let above = &levels[levels.partition_point(|&level| level < bits(form))..];
            above
                .windows(2)
                .map(|pair| {
                    most.min(if pair[1] < usize::MAX { pair[1] - pair[0] } else { OPEN_BITS })
                })
                .sum()
        };
        let fits = |&most: &usize| {
            let size = |form: &Form| form.terms.iter().map(|it| it.1.bit_len()).fold(0, usize::max);
            self.all.iter().all(|form| {
                shift(form, most)
                    <= MAX_ENTRY_BITS
                        .saturating_sub(size(form))
                        .clamp(MIN_WEIGHT_BITS, MAX_WEIGHT_BITS)
            })
        };
        let most = Vec::from_iter(1..=MAX_WEIGHT_BITS).partition_point(fits);
        self.all.iter().map(|form| shift(form, most)).collect()
    }

    /// For a bounded polytope: reduced by how far each form can really move. Then the polytope is
    /// about as round as its box. `None` if it turns out to have no integer point.
    pub fn fitted(mut self, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let mut tableau = self.tableau();
        if !tableau.repair(budget)? {
            return Ok(None);
        }
        let stated = Vec::from_iter(self.all.iter().map(|form| form.bounds.clone()));
        for (index, form) in self.all.iter_mut().enumerate() {
            form.bounds = tableau.ends(index, budget)?;
            if super::bounds::are_crossed(&form.bounds) {
                return Ok(None);
            }
        }
        self.reduce();
        self.all.iter_mut().zip(stated).for_each(|(form, bounds)| form.bounds = bounds);
        Ok(Some(self))
    }

    /// For a bounded polytope: moves the start so that each coordinate runs from 0, and gives how
    /// far. `None` if it turns out to have no integer point.
    pub fn widths(&mut self, budget: &Budget) -> Result<Option<Vec<IBig>>, Stopped> {
        let mut tableau = self.tableau();
        budget.allow(tableau.bytes() * 3)?;
        if !tableau.repair(budget)? {
            return Ok(None);
        }
        let (mut lows, mut widths) = (Vec::new(), Vec::new());
        for coordinate in self.all.len()..self.all.len() + self.dimension {
            let [low, high] =
                tableau.ends(coordinate, budget)?.map(|end| end.expect("it is bounded"));
            if low > high {
                return Ok(None);
            }
            widths.push(high - &low);
            lows.push(low);
        }
        for Form { terms, start, .. } in &mut self.all {
            *start += terms.iter().map(|(index, weight)| weight * &lows[*index]).sum::<IBig>();
        }
        Ok(Some(widths))
    }

    /// With one coordinate fixed. The later ones move up.
    pub fn slice(&self, axis: usize, value: &IBig) -> Self {
        let mut all = self.all.clone();
        for Form { terms, start, .. } in &mut all {
            terms
                .extract_if(.., |term| term.0 == axis)
                .for_each(|(_, weight)| *start += weight * value);
            terms.iter_mut().for_each(|term| term.0 -= usize::from(term.0 > axis));
        }
        Self { all, dimension: self.dimension - 1 }
    }

    /// In its coordinates, unless a coefficient is too large.
    pub fn into_problem(self) -> Option<Problem> {
        let row = |Form { terms, start, bounds }: Form| {
            let terms = terms.into_iter().map(|(it, weight)| Some((it, Range::value(weight)?)));
            Some(Row {
                terms: terms.collect::<Option<_>>()?,
                limits: bounds.map(|it| Some(it? - &start)),
            })
        };
        let rows = self.all.into_iter().map(row).collect::<Option<_>>()?;
        Some(Problem { ranges: vec![Range::OPEN; self.dimension], rows })
    }

    /// Without the forms that have no bound, and the directions in which no other changes.
    pub fn without_idle_directions(mut self, budget: &Budget) -> Result<Self, Stopped> {
        self.all.retain(|form| form.bounds.iter().any(Option::is_some));
        self.dimension = self.echelon(0..self.all.len(), budget)?;
        Ok(self)
    }

    /// Changes to coordinates of which some forms have only the first few, by Euclid's algorithm on
    /// the columns, and tells how many those are.
    pub fn echelon(
        &mut self,
        rows: impl IntoIterator<Item = usize>,
        budget: &Budget,
    ) -> Result<usize, Stopped> {
        budget.allow(Bytes::of::<[IBig; 4]>(self.all.len()) * self.dimension)?;
        let (mut columns, mut kept) = (vec![vec![IBig::ZERO; self.all.len()]; self.dimension], 0);
        for (row, form) in self.all.iter_mut().enumerate() {
            form.terms.drain(..).for_each(|(column, weight)| columns[column][row] = weight);
        }
        for row in rows {
            loop {
                budget.step()?;
                columns[kept..].sort_by_cached_key(|it| (it[row].is_zero(), (&it[row]).abs()));
                let [least, others @ ..] = &mut columns[kept..] else { break };
                if others.first().is_none_or(|next| next[row].is_zero()) {
                    kept += usize::from(!least[row].is_zero());
                    break;
                }
                for other in others.iter_mut().take_while(|other| !other[row].is_zero()) {
                    let times = &other[row] / &least[row];
                    other.iter_mut().zip(&*least).for_each(|(own, step)| *own -= &times * step);
                }
            }
        }
        for (row, form) in self.all.iter_mut().enumerate() {
            let weights = columns.iter().map(|column| column[row].clone()).enumerate();
            form.terms = weights.filter(|(_, weight)| !weight.is_zero()).collect();
        }
        Ok(kept)
    }
}
