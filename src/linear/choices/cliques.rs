//! Gathers pairs that must differ into sets that all must, which say the same in fewer states.

use foldhash::HashMap;

use super::{Choice, Form, Model};
use crate::base::bytes::Bytes;
use crate::{Budget, Stopped};

/// A clique stops growing once so many candidates have not fitted.
const MAX_MISFITS: usize = 200;

/// A variable plus a constant.
type Item = (usize, i128);

impl Choice {
    /// The two items, if it says that x differs from y plus a constant.
    fn as_pair(&self) -> Option<[Item; 2]> {
        let Self::Gap(Form { terms, constant }, [below, above]) = self else { return None };
        let [(x, sign @ (-1 | 1)), (y, other)] = terms[..] else { return None };
        (other == -sign && above - below == 2)
            .then(|| [(x, 0), (y, i128::from(sign) * (below + 1 - constant))])
    }
}

/// Two items must differ just if any two do that are shifted alike.
fn key(one: Item, other: Item) -> (usize, Item) {
    let (first, second) = (one.min(other), one.max(other));
    (first.0, (second.0, second.1 - first.1))
}

impl Model {
    /// Covers the pairs by cliques, each grown greedily from the first pair that is left.
    pub(super) fn gather_cliques(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let pairs = Vec::from_iter(self.choices.iter().filter_map(Choice::as_pair));
        self.choices.retain(|choice| choice.as_pair().is_none());
        let (mut partners, mut is_covered) =
            (HashMap::<_, Vec<Item>>::default(), HashMap::default());
        for &[one, other] in &pairs {
            if is_covered.insert(key(one, other), false).is_none() {
                partners.entry(one.0).or_default().push(other);
                partners.entry(other.0).or_default().push((one.0, -other.1));
            }
        }
        let mut held = Bytes::of::<[Item; 8]>(pairs.len());
        for [one, other] in pairs {
            if is_covered[&key(one, other)] {
                continue;
            }
            let (mut clique, mut misfits) = (vec![one, other], 0);
            for &candidate in &partners[&one.0] {
                if clique.iter().all(|&member| is_covered.contains_key(&key(member, candidate))) {
                    clique.push(candidate);
                } else if misfits == MAX_MISFITS {
                    break;
                } else {
                    misfits += 1;
                }
            }
            budget.step()?;
            held += Bytes::block::<Form>(2) * clique.len();
            budget.allow(held)?;
            for (index, &member) in clique.iter().enumerate() {
                clique[..index]
                    .iter()
                    .for_each(|&earlier| _ = is_covered.insert(key(member, earlier), true));
            }
            let form = |(variable, constant)| Form { constant, ..Form::of_variable(variable) };
            self.choices.push(Choice::Distinct(clique.into_iter().map(form).collect()));
        }
        Ok(())
    }
}
