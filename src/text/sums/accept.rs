//! Takes any linear constraint.

use crate::sums::{Constraint, Relation, System};
use crate::text::linear::{Inequality, Sink, Unfit};

impl Sink for System {
    fn find(&self, name: &str) -> Option<u32> {
        self.names.index_of(name).map(|index| index as u32)
    }

    fn add_variable(&mut self, name: &str) -> Result<u32, String> {
        self.names.add(name).map(|index| index as u32).map_err(|error| error.to_string())
    }

    fn add(&mut self, Inequality { terms, bound, line, .. }: Inequality) -> Result<(), Unfit> {
        // With its first term positive, a constraint reads as it was most likely written.
        let (sign, relation) = match terms.first() {
            Some((_, ..0)) => (-1, Relation::AtLeast),
            None if bound >= 0 => return Ok(()),
            _ => (1, Relation::AtMost),
        };
        let terms = Vec::from_iter(terms.iter().map(|&(index, it)| (index as usize, sign * it)));

        let constant = (bound * i128::from(sign)).try_into().map_err(|_| Unfit::too_large())?;
        let line = (line > 0).then_some(line);
        let constraint = Constraint { terms: &terms, relation, constant, line };
        let last = self.constraints().next_back();
        match last.filter(|&last| Constraint { relation, ..last } == constraint) {
            Some(last) if last.relation == relation => {}
            Some(_) => self.equate_last(),
            None => self.push(constraint).map_err(Unfit::too_many)?,
        }
        Ok(())
    }
}
