//! The rows of a table, or its columns: their names, and which of them total which.

use super::labels::Totalling;

/// A line that totals some others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum {
    pub total: usize,
    /// In rising order.
    pub parts: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    /// Each comes after those of its parts.
    sums: Vec<Sum>,
    /// By line, its place in a cell's name. The inner lines come first, and then the grand total.
    numbers: Vec<usize>,
    has_grand_total: bool,
}

impl Axis {
    /// `None` unless the sums make trees, in which each comes after its parts.
    pub fn new(len: usize, sums: Vec<Sum>) -> Option<Self> {
        let (mut is_total, mut is_part) = (vec![false; len], vec![false; len]);
        for Sum { total, parts } in &sums {
            for &part in parts {
                (!std::mem::replace(is_part.get_mut(part)?, true)).then_some(())?;
            }
            let is_new = !*is_part.get(*total)? && !std::mem::replace(&mut is_total[*total], true);
            (is_new && !parts.is_empty()).then_some(())?;
        }
        let has_grand_total = !sums.is_empty() && is_part.iter().filter(|&&it| !it).count() == 1;
        let mut order = Vec::from_iter(0..len);
        order.sort_by_key(|&line| (is_total[line], is_total[line] && is_part[line]));
        let mut numbers = vec![0; len];
        order.into_iter().enumerate().for_each(|(number, line)| numbers[line] = number);
        Some(Self { sums, numbers, has_grand_total })
    }

    pub fn without_totals(len: usize) -> Self {
        Self::new(len, Vec::new()).expect("there is no sum")
    }

    /// One line totals the others, if there are any.
    pub fn with_total(len: usize, total: usize) -> Self {
        let parts = Vec::from_iter((0..len).filter(|&line| line != total));
        Self::new(len, vec![Sum { total, parts }]).unwrap_or_else(|| Self::without_totals(len))
    }

    /// Each way in which lines with these names may total each other. Where no name tells, the last
    /// is the total.
    pub fn readings(names: &[String]) -> Vec<Self> {
        let ranks = Vec::from_iter(names.iter().map(|it| Totalling::of(&it.to_lowercase())));
        let (last, top) = (ranks.len() - 1, ranks.iter().copied().fold(Totalling::No, Ord::max));
        if last == 0 {
            return vec![Self::without_totals(1)];
        }
        let ends =
            |rank| [last, 0].into_iter().filter(|&end| ranks[end] == rank).collect::<Vec<_>>();
        let highest = if top > Totalling::Subtotal { ends(top) } else { Vec::new() };
        let is_settled = !highest.is_empty() && ranks.iter().filter(|&&it| it == top).count() == 1;
        let mut grand_totals = Vec::from_iter(highest.into_iter().map(Some));
        if !is_settled {
            grand_totals.extend(ends(Totalling::Perhaps).into_iter().map(Some));
            match ranks[0].is_sure() || ranks[last].is_sure() {
                true => grand_totals.push(None),
                false if top < Totalling::Bare => grand_totals.push(Some(last)),
                false => {}
            }
        }
        let mut readings = Vec::new();
        for grand in grand_totals {
            for totals_lead in [grand == Some(0), grand != Some(0)] {
                readings.extend(
                    Self::nested(&ranks, grand, totals_lead).filter(|it| !readings.contains(it)),
                );
            }
        }
        readings
    }

    /// A subtotal takes the inner lines since the last one. Right after another, it takes the subtotals
    /// of that one's level.
    fn nested(ranks: &[Totalling], grand: Option<usize>, totals_lead: bool) -> Option<Self> {
        let mut lines = Vec::from_iter((0..ranks.len()).filter(|&line| Some(line) != grand));
        if totals_lead {
            lines.reverse();
        }
        let (mut sums, mut open) = (Vec::new(), Vec::<(usize, usize)>::new());
        let mut add = |total, parts: &[(usize, usize)]| {
            let mut parts = Vec::from_iter(parts.iter().map(|it| it.0));
            parts.sort_unstable();
            sums.push(Sum { total, parts });
        };
        for line in lines {
            let mut own = 0;
            if ranks[line].is_sure() {
                let level = open.last()?.1;
                let start = open.iter().rposition(|it| it.1 != level).map_or(0, |it| it + 1);
                add(line, &open.split_off(start));
                own = level + 1;
            }
            open.push((line, own));
        }
        grand.inspect(|&grand| add(grand, &open));
        Self::new(ranks.len(), sums)
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn sums(&self) -> &[Sum] {
        &self.sums
    }

    pub fn number(&self, line: usize) -> usize {
        self.numbers[line]
    }

    /// How many lines are no totals.
    pub fn inner_len(&self) -> usize {
        self.len() - self.sums.len()
    }

    pub fn is_inner(&self, line: usize) -> bool {
        self.numbers[line] < self.inner_len()
    }

    pub fn inner(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).filter(|&line| self.is_inner(line))
    }

    /// The line that takes in all others.
    pub fn grand_total(&self) -> Option<usize> {
        self.sums.last().filter(|_| self.has_grand_total).map(|sum| sum.total)
    }

    pub fn has_subtotals(&self) -> bool {
        self.sums.len() > usize::from(self.has_grand_total)
    }

    /// Whether the last line totals the others, as in a table of bare numbers.
    pub fn is_plain(&self) -> bool {
        *self == Self::with_total(self.len(), self.len() - 1)
    }
}
