//! Checks an answer straight from the constraints. It shares nothing with the solver.

use dashu_int::IBig;

use super::{Constraint, Relation, System, Violation};

impl System {
    /// Everything that is wrong with `answer`: nothing, if it is a solution. Takes linear time.
    ///
    /// ```
    /// let system: sumgrid::sums::System = "a + 2b = 7".parse()?;
    /// assert!(system.check(&[1, 3]).is_empty());
    /// assert_eq!(system.check(&[2, 3])[0].to_string(), "line 1: a + 2*b = 7 fails with a = 2, b = 3");
    /// # Ok::<(), sumgrid::text::ReadError>(())
    /// ```
    pub fn check(&self, answer: &[i128]) -> Vec<Violation> {
        self.violations(answer).collect()
    }

    /// Like `check`, one at a time.
    pub(crate) fn violations(&self, answer: &[i128]) -> impl Iterator<Item = Violation> {
        let (expected, found) = (self.names().len(), answer.len());
        let misfit = (found != expected).then_some(Violation::Size { expected, found });
        let is_broken = move |rule: &Constraint| {
            let term = |&(variable, weight): &(usize, i64)| IBig::from(answer[variable]) * weight;
            let order = rule.terms.iter().map(term).sum::<IBig>().cmp(&rule.constant.into());
            match rule.relation {
                Relation::AtMost => order.is_gt(),
                Relation::Equal => order.is_ne(),
                Relation::AtLeast => order.is_lt(),
            }
        };
        let describe = move |rule: Constraint| {
            let value = |&(index, _): &(usize, i64)| (self.names()[index].clone(), answer[index]);
            let values = rule.terms.iter().map(value).collect();
            Violation::Broken { line: rule.line, constraint: self.spell(rule), values }
        };
        let rules = self.constraints().take_while(move |_| found == expected);
        misfit.into_iter().chain(rules.filter(is_broken).map(describe))
    }
}
