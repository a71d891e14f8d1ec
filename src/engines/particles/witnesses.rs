//! Solutions that runs have drawn, which show where those have found the mass.

use std::ops::RangeInclusive;

use crate::base::bytes::Bytes;

/// For each variable, its values in the same solutions. They are rounded, as they only guide a search.
#[derive(Clone, Default)]
pub struct Witnesses(pub Vec<Vec<f32>>);

impl Witnesses {
    pub fn extend(&mut self, more: &Self) {
        self.0.resize(self.0.len().max(more.0.len()), Vec::new());
        self.0.iter_mut().zip(&more.0).for_each(|(own, more)| own.extend(more));
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::nested(&self.0)
    }

    /// A variable's least and greatest value, without so great a share of the witnesses at each end.
    pub fn range(&self, variable: usize, trimmed: f64) -> [i128; 2] {
        let mut values = self.0[variable].clone();
        let rank = (trimmed * values.len() as f64) as usize;
        [rank, values.len() - 1 - rank]
            .map(|rank| *values.select_nth_unstable_by(rank, f32::total_cmp).1 as i128)
    }

    /// The share in which a variable's value lies in a range.
    pub fn share(&self, variable: usize, range: &RangeInclusive<i128>) -> f64 {
        let values = &self.0[variable];
        values.iter().filter(|&&value| range.contains(&(value as i128))).count() as f64
            / values.len() as f64
    }

    /// The variable that tells these best from some others, and a value between their means.
    pub fn parting(&self, others: &Self) -> Option<(usize, i128)> {
        let moments = |values: &[f32]| {
            let average = |of: &dyn Fn(f64) -> f64| {
                values.iter().map(|&it| of(it.into())).sum::<f64>() / values.len() as f64
            };
            let mean = average(&|it| it);
            (mean, average(&|it| (it - mean).powi(2)))
        };
        let each = self.0.iter().zip(&others.0).enumerate().map(|(variable, (own, others))| {
            let [(one, spread), (other, more)] = [moments(own), moments(others)];
            let score = (one - other).powi(2) / (spread + more).max(f64::MIN_POSITIVE);
            (score, variable, one.midpoint(other) as i128)
        });
        each.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, variable, value)| (variable, value))
    }
}
