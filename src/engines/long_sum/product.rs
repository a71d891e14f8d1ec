//! A part as one coefficient of a product of factors (1 − t^above) / (1 − t^below).

use crate::engines::shifted::{Row, Shifted};

/// For a variable, `below` is its weight, and `above` is that times its number of values.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Factor {
    pub below: u128,
    pub above: u128,
}

impl Factor {
    /// Beyond any total.
    const ENDLESS: u128 = 1 << 126;

    fn of(weight: u128, width: u128) -> Self {
        Self { below: weight, above: weight.saturating_mul(width + 1).min(Self::ENDLESS) }
    }

    /// How many terms it has, if it is a geometric series that ends.
    pub fn values(self) -> Option<u128> {
        self.above.is_multiple_of(self.below).then(|| self.above / self.below)
    }
}

pub struct Product {
    /// The power of t whose coefficient is the count.
    pub total: u128,
    /// One for each variable, and then one for the leeway.
    pub factors: Vec<Factor>,
    /// For each variable, its term in the sum.
    pub terms: Vec<(usize, i64)>,
    /// In runs, each of which must rise. A variable's factor is for how far it lies above the last.
    pub chains: Vec<Vec<usize>>,
}

impl Product {
    /// `None` unless one row has all variables, and any others only put them in order.
    pub fn of(part: &Shifted) -> Option<Self> {
        let long = (0..part.rows.len()).max_by_key(|&row| part.rows[row].terms.len())?;
        let row = &part.rows[long];
        (row.terms.len() == part.len() && row.spare >= 0).then_some(())?;
        let mut both_ways = [row.clone(), row.mirrored()];
        both_ways.sort_by_key(|row| row.spare);
        let links = || part.rows[..long].iter().chain(&part.rows[long + 1..]);
        both_ways.into_iter().find_map(|row| Self::along(part, chains(part, &row, links())?, row))
    }

    fn along(part: &Shifted, chains: Vec<Vec<usize>>, row: Row) -> Option<Self> {
        let total = row.spare as u128;
        let weight = |variable: usize| u128::from(row.terms[variable].1.unsigned_abs());
        let width = |variable: usize| u128::from(part.widths[variable]);
        let mut factors =
            vec![Factor::of(1, row.leeway.unwrap_or(row.spare) as u128); part.len() + 1];
        for chain in &chains {
            let is_even = chain
                .windows(2)
                .all(|it| (weight(it[0]), width(it[0])) == (weight(it[1]), width(it[1])));
            let mut later = 0;
            for &variable in chain.iter().rev() {
                later += weight(variable);
                factors[variable] = match is_even {
                    // Together these are Gauss's binomial coefficient.
                    true => {
                        Factor { below: later, above: later + weight(variable) * width(variable) }
                    }
                    // The total alone keeps it within its range.
                    false if total / later <= width(variable) => {
                        Factor { below: later, above: Factor::ENDLESS }
                    }
                    false => return None,
                };
            }
        }
        Some(Self { total, factors, terms: row.terms, chains })
    }

    /// Whether most variables have a weight above their number of values, so that few sums are equal.
    pub fn is_scattered(&self) -> bool {
        let scattered = self.factors.iter().filter(|it| it.above / it.below <= it.below).count();
        !self.has_chains() && 2 * scattered > self.terms.len()
    }

    pub fn has_chains(&self) -> bool {
        self.chains.len() < self.terms.len()
    }
}

/// All variables in runs, if the other rows say just that each has risen no more than the next, in
/// the direction of the long row.
fn chains<'a>(
    part: &Shifted,
    long: &Row,
    links: impl Iterator<Item = &'a Row>,
) -> Option<Vec<Vec<usize>>> {
    // For each variable, those that it holds up and whether tightly, and how many hold it up.
    let (mut uppers, mut lowers) = (vec![Vec::new(); part.len()], vec![0; part.len()]);
    for link in links {
        let along = |&(variable, weight): &(usize, i64)| {
            (weight * long.terms[variable].1.signum(), variable)
        };
        let [one, other] = &link.terms[..] else { return None };
        let ((-1, upper), (1, lower)) =
            (along(one).min(along(other)), along(one).max(along(other)))
        else {
            return None;
        };
        let slack = link.spare - i128::from(part.widths[upper]);
        (link.leeway.is_none() && slack >= 0).then_some(())?;
        uppers[lower].push((upper, slack == 0));
        lowers[upper] += 1;
    }
    let (firsts, mut chains) =
        (Vec::from_iter((0..part.len()).filter(|&it| lowers[it] == 0)), Vec::new());
    let mut chain_of = vec![usize::MAX; part.len()];
    for first in firsts {
        let (mut chain, mut next) = (Vec::new(), Some(first));
        while let Some(variable) = next {
            chain_of[variable] = first;
            chain.push(variable);
            uppers[variable].iter().for_each(|it| lowers[it.0] -= 1);
            next = uppers[variable]
                .iter()
                .find(|&&(it, is_tight)| is_tight && lowers[it] == 0)
                .map(|it| it.0);
        }
        chains.push(chain);
    }
    // A run implies every link within it, as none leads back.
    let stays = |lower: usize| {
        chain_of[lower] < usize::MAX
            && uppers[lower].iter().all(|it| chain_of[it.0] == chain_of[lower])
    };
    (0..part.len()).all(stays).then_some(chains)
}
