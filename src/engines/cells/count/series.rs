//! Evaluates a circuit in generating functions, to count the solutions that also meet one
//! more sum.
//!
//! A solution's *degree* is how far it takes that sum from one end of its reach. A further free
//! cell takes up the sum's leeway, so just one degree is wanted.

use dashu_int::UBig;

use super::circuit::{Choice, Circuit};
use super::factor::Factor;
use crate::base::ring::{Exact, Ring};
use crate::base::rng::Rng;
use crate::engines::cells::residual::Residual;
use crate::engines::cells::{Range, Slack, Sum};
use crate::engines::portfolio::Goal;
use crate::{Budget, Stopped};

/// Besides the nodes' series, a product, its quotient and a copy are held at one time.
const WORKING_SERIES: usize = 3;

/// How a cell moves the degree.
#[derive(Clone, Copy)]
struct Grade {
    stride: usize,
    /// Whether it does so by falling from its width.
    falls: bool,
    width: u32,
}

impl Grade {
    fn least(self, range: Range) -> usize {
        let steps = if self.falls { self.width - range.high } else { range.low };
        self.stride.saturating_mul(steps as usize)
    }

    /// The value that adds this to the least degree.
    fn value(self, range: Range, degree: usize) -> u32 {
        let steps = (degree / self.stride) as u32;
        if self.falls { range.high - steps } else { range.low + steps }
    }
}

/// The coefficients from degree `low` on. In an exact count the first is not 0, if there is one.
#[derive(Clone, Default)]
struct Series<V> {
    low: usize,
    terms: Vec<V>,
}

impl<V: Clone + Default> Series<V> {
    fn at(&self, degree: usize) -> Option<&V> {
        self.terms.get(degree.checked_sub(self.low)?)
    }

    fn add(&mut self, ring: impl Ring<Value = V>, mut other: Self) {
        if self.terms.is_empty() || other.low < self.low {
            std::mem::swap(self, &mut other);
        }
        if !other.terms.is_empty() {
            let shift = other.low - self.low;
            self.terms.resize(self.terms.len().max(shift + other.terms.len()), V::default());
            self.terms[shift..]
                .iter_mut()
                .zip(other.terms)
                .for_each(|(sum, term)| ring.add(sum, &term));
        }
    }
}

/// What a factor of a choice stands for.
#[derive(Clone, Copy)]
enum Source {
    Part(usize),
    Cell(usize, Range),
    Leeway,
}

pub struct CircuitSeries<V> {
    grades: Vec<Grade>,
    wanted: usize,
    leeway: usize,
    /// By node, its generating function and its choices.
    nodes: Vec<(Series<V>, Vec<usize>)>,
    whole: Series<V>,
}

impl<V: Clone + Default + PartialEq + 'static> CircuitSeries<V> {
    /// The residual's ranges must not break the sum already.
    pub fn new(sum: &Sum, residual: &Residual) -> Self {
        let size = |number: i64| usize::try_from(number).unwrap_or(usize::MAX - 1);
        let slack = Slack::of(sum, &residual.ranges);
        let mut weights = vec![0; residual.ranges.len()];
        sum.terms().for_each(|(cell, weight)| weights[cell] = weight);
        let grade = |&cell: &usize| Grade {
            stride: size(weights[cell].abs()),
            falls: (weights[cell] < 0) != (slack.excess < slack.spare),
            width: residual.ranges[cell].width(),
        };
        let (grades, wanted) = (residual.cells.iter().map(grade).collect(), size(slack.least()));
        Self {
            grades,
            wanted,
            leeway: size(sum.leeway()),
            nodes: Vec::new(),
            whole: Series::default(),
        }
    }

    /// The free cells that move the degree, with equal ones together.
    fn free_factors(&self, choice: &Choice) -> Vec<(Source, Factor<'static, V>)> {
        let cells = choice.settled.iter().map(|&(cell, range)| (cell as usize, range));
        let mut free: Vec<_> = cells
            .filter(|&(cell, range)| range.is_open() && self.grades[cell].stride > 0)
            .collect();
        free.sort_by_key(|&(cell, range)| (self.grades[cell].stride, range.width()));
        let factor = |(cell, range): (usize, Range)| {
            let (stride, values) = (self.grades[cell].stride, range.width() as usize + 1);
            (Source::Cell(cell, range), Factor::Geometric { stride, values })
        };
        let leeway = (Source::Leeway, Factor::Geometric { stride: 1, values: self.leeway + 1 });
        free.into_iter().map(factor).chain(choice.owner.is_none().then_some(leeway)).collect()
    }

    fn factors(&self, choice: &Choice) -> Vec<(Source, Factor<'_, V>)> {
        let part = |&part: &u32| {
            (Source::Part(part as usize), Factor::Terms(&self.nodes[part as usize].0.terms))
        };
        choice.parts.iter().map(part).chain(self.free_factors(choice)).collect()
    }

    /// The settled cells that are no factors.
    fn constants<'a>(&'a self, choice: &Choice<'a>) -> impl Iterator<Item = (usize, Range)> {
        let cells = choice.settled.iter().map(|&(cell, range)| (cell as usize, range));
        cells.filter(|&(cell, range)| !range.is_open() || self.grades[cell].stride == 0)
    }

    /// Bounds on the operations on coefficients, and on the coefficients that are held. They include the
    /// pass back for marginals, and the top choice of a first draw.
    pub fn cost(&self, circuit: &Circuit, goal: &Goal) -> (u64, usize) {
        let (mut ends, mut operations) = (vec![0usize; circuit.nodes()], 0u64);
        let (most, mut whole) = (self.wanted + 1, 0);
        let times = |length: usize, passes: usize| (length as u64).saturating_mul(passes as u64);
        for choice in (0..circuit.len()).map(|index| circuit.choice(index)) {
            let parts = choice.parts.iter().map(|&part| (ends[part as usize], ends[part as usize]));
            let free = self.free_factors(&choice).into_iter().map(|(_, factor)| (factor.len(), 2));
            let (mut length, mut all_passes) = (1usize, 0usize);
            for (more, passes) in parts.chain(free) {
                let longer = length.saturating_add(more - 1).min(most);
                operations = operations.saturating_add(times(length, passes).max(longer as u64));
                (length, all_passes) = (longer, all_passes.saturating_add(passes));
            }
            // Each factor is divided out of the whole product, which is quadratic even for the first.
            if matches!((goal, choice.owner), (Goal::Marginals(_), _) | (Goal::Draws, None)) {
                operations = operations.saturating_add(times(length, all_passes));
            }
            let end = choice.owner.map_or(&mut whole, |node| &mut ends[node as usize]);
            *end = length.saturating_add(self.settled_degree(&choice)).min(most).max(*end);
        }
        // The pass back has a series for each node too.
        let held = ends.into_iter().fold(0, usize::saturating_add).saturating_mul(2);
        (operations, held.saturating_add(whole.saturating_mul(WORKING_SERIES)))
    }

    fn settled_degree(&self, choice: &Choice) -> usize {
        let least = |&(cell, range): &(u32, Range)| self.grades[cell as usize].least(range);
        choice.settled.iter().map(least).fold(0, usize::saturating_add)
    }

    /// The generating function of a choice, up to the wanted degree.
    fn product(
        &self,
        ring: impl Ring<Value = V>,
        choice: &Choice,
        budget: &Budget,
    ) -> Result<Series<V>, Stopped> {
        let parts = choice.parts.iter().map(|&part| &self.nodes[part as usize].0);
        let low = parts
            .clone()
            .map(|part| part.low)
            .fold(self.settled_degree(choice), usize::saturating_add);
        if low > self.wanted || parts.clone().any(|part| part.terms.is_empty()) {
            return Ok(Series { low: usize::MAX, terms: Vec::new() });
        }
        let values =
            self.constants(choice).map(|(_, range)| ring.of(u128::from(range.width()) + 1));
        let constant = values.fold(ring.of(1), |product, factor| ring.multiply(&product, &factor));
        let multiply = |terms, (_, factor): (Source, Factor<V>)| {
            factor.multiply(ring, terms, self.wanted - low + 1, budget)
        };
        let terms = self.factors(choice).into_iter().try_fold(vec![constant], multiply)?;
        Ok(Series { low, terms })
    }

    /// The pass up the circuit. It returns the count.
    pub fn evaluate(
        &mut self,
        ring: impl Ring<Value = V>,
        circuit: &Circuit,
        budget: &Budget,
    ) -> Result<UBig, Stopped> {
        self.nodes.resize(circuit.nodes(), Default::default());
        for index in 0..circuit.len() {
            let choice = circuit.choice(index);
            let product = self.product(ring, &choice, budget)?;
            match choice.owner.map(|node| &mut self.nodes[node as usize]) {
                Some((series, choices)) => {
                    series.add(ring, product);
                    choices.push(index);
                }
                None => self.whole = product,
            }
        }
        Ok(ring.to_big(self.whole.at(self.wanted).cloned().unwrap_or_default()))
    }
}

impl CircuitSeries<UBig> {
    /// The pass back. For each node and degree, it finds in how many ways all other cells complete
    /// a solution of the node that has this degree.
    pub fn marginals(&self, circuit: &Circuit, budget: &Budget) -> Result<Vec<Vec<UBig>>, Stopped> {
        let zeros = |length| vec![UBig::ZERO; length];
        let mut credits: Vec<_> =
            self.grades.iter().map(|grade| zeros(grade.width as usize + 1)).collect();
        let mut outside: Vec<_> =
            self.nodes.iter().map(|(series, _)| zeros(series.terms.len())).collect();
        for choice in (0..circuit.len()).rev().map(|index| circuit.choice(index)) {
            let product = self.product(Exact, &choice, budget)?;
            // Here degrees count from the product's lowest.
            let completions: Vec<(usize, UBig)> = match choice.owner.map(|node| node as usize) {
                _ if product.terms.is_empty() => continue,
                None => vec![(self.wanted - product.low, UBig::ONE)],
                Some(node) => {
                    let ways =
                        outside[node][product.low - self.nodes[node].0.low..].iter().enumerate();
                    let ways = ways.take(product.terms.len()).filter(|(_, ways)| !ways.is_zero());
                    ways.map(|(degree, ways)| (degree, ways.clone())).collect()
                }
            };
            let completing = |rest: &[UBig], own: usize| -> UBig {
                let term = |(degree, ways): &(usize, UBig)| {
                    Some(ways * rest.get(degree.checked_sub(own)?)?)
                };
                completions.iter().filter_map(term).sum()
            };
            let through = completing(&product.terms, 0);
            for (cell, range) in self.constants(&choice) {
                let each = &through / (u64::from(range.width()) + 1);
                range.values().for_each(|value| credits[cell][value as usize] += &each);
            }
            for equal in self.factors(&choice).chunk_by(|a, b| a.1 == b.1) {
                let factor = &equal[0].1;
                let rest = factor.divide(product.terms.clone(), budget)?;
                for (degree, _) in factor.terms(rest.len()) {
                    budget.check()?;
                    let ways = completing(&rest, degree);
                    for &(source, _) in equal {
                        match source {
                            Source::Part(part) => outside[part][degree] += &ways,
                            Source::Cell(cell, range) => {
                                credits[cell][self.grades[cell].value(range, degree) as usize] +=
                                    &ways
                            }
                            Source::Leeway => {}
                        }
                    }
                }
            }
        }
        Ok(credits)
    }

    /// Each node picks a choice, and each choice shares its degree among its factors.
    pub fn draw(
        &self,
        circuit: &Circuit,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Vec<u32>, Stopped> {
        let mut values = vec![0; self.grades.len()];
        let mut pending = vec![(circuit.len() - 1, self.whole.clone(), self.wanted)];
        while let Some((index, Series { low, mut terms }, degree)) = pending.pop() {
            let choice = circuit.choice(index);
            for (cell, range) in self.constants(&choice) {
                values[cell] = range.low + rng.below(u64::from(range.width()) + 1) as u32;
            }
            terms.truncate(degree - low + 1);
            for (source, factor) in self.factors(&choice) {
                let left = terms.len() - 1;
                let total = terms[left].clone();
                terms = factor.divide(terms, budget)?;
                let shares =
                    factor.terms(left + 1).map(|(own, ways)| Ok((own, ways * &terms[left - own])));
                let own = pick(shares, &total, rng)?;
                terms.truncate(left - own + 1);
                match source {
                    Source::Part(part) => {
                        pending.push(self.choose(part, own, circuit, rng, budget)?)
                    }
                    Source::Cell(cell, range) => values[cell] = self.grades[cell].value(range, own),
                    Source::Leeway => {}
                }
            }
        }
        Ok(values)
    }

    /// A choice of a node whose degree is to lie so far above its lowest, its product, and that
    /// degree.
    fn choose(
        &self,
        node: usize,
        above: usize,
        circuit: &Circuit,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<(usize, Series<UBig>, usize), Stopped> {
        let (series, choices) = &self.nodes[node];
        let degree = series.low + above;
        let share = |&index: &usize| {
            let product = self.product(Exact, &circuit.choice(index), budget)?;
            let ways = product.at(degree).cloned().unwrap_or(UBig::ZERO);
            Ok(((index, product, degree), ways))
        };
        pick(choices.iter().map(share), &series.terms[above], rng)
    }
}

/// One of some items, in proportion to their weights, which add up to `total`.
fn pick<T>(
    items: impl Iterator<Item = Result<(T, UBig), Stopped>>,
    total: &UBig,
    rng: &mut Rng,
) -> Result<T, Stopped> {
    let mut drawn = rng.below_big(total);
    for item in items {
        let (item, weight) = item?;
        if drawn < weight {
            return Ok(item);
        }
        drawn -= weight;
    }
    unreachable!("the weights add up to the total")
}
