//! A system as lists of inequalities and of other rules, which Python builds and pickles.

use std::collections::BTreeMap;

use crate::linear::{Parametric, System, Unfit, as_scaled, gathered};
use crate::text::{self, ConstraintReader, Form, ReadError};

/// Terms that add up to at most a bound, and their line or 0. A term is a variable's index and its
/// coefficient.
pub type Inequality = (Vec<(usize, i64)>, i128, u64);

pub fn inequalities(system: &System) -> Vec<Inequality> {
    let sides = system.constraints().flat_map(|it| {
        it.inequalities().map(move |(terms, bound)| (terms.collect(), bound, it.line.unwrap_or(0)))
    });
    sides.collect()
}

/// Each constraint that is not linear as text, with its line or 0.
pub fn rules(system: &System) -> Vec<(String, u64)> {
    system.rules.iter().map(|(rule, line)| (system.spell_rule(rule), line.unwrap_or(0))).collect()
}

/// Takes them as the reader of text would, and none if one is unfit. The error is that one's index,
/// counted on through the rules, and the end of a sentence about it.
pub fn add_constraints(
    system: &mut System,
    (inequalities, rules): (&[Inequality], &[(String, u64)]),
    takes_only_differences: bool,
) -> Result<(), (usize, String)> {
    const ADVICE: &str = "any other constraint is for sumgrid.sums.System";
    let (variables, mark) = (system.names().len(), system.mark());
    let mut add = |index: usize| {
        let Some((terms, bound, line)) = inequalities.get(index) else {
            let (text, line) = &rules[index - inequalities.len()];
            return system.add_text(text, *line, takes_only_differences).map_err(
                |error| match error.likely_form() {
                    Some(Form::Sums) => format!("{}; {ADVICE}", Unfit::Kind),
                    _ => format!("is refused: {}", error.message()),
                },
            );
        };
        let mut terms =
            gathered(terms, variables).map_err(|why| format!("is refused, as {why}"))?;
        if takes_only_differences && as_scaled(&terms, |_| 0).is_none() {
            return Err(format!("{}; {ADVICE}", Unfit::Kind));
        }
        system.add_inequality(&mut terms, *bound, Some(*line).filter(|&line| line > 0))
    };
    let mut all = 0..inequalities.len() + rules.len();
    all.try_for_each(|index| add(index).map_err(|why| (index, why)))
        .inspect_err(|_| system.undo(mark))
}

/// The constants and the lists that it was read with, as text.
pub fn givens(system: &System) -> BTreeMap<String, String> {
    let constants = system.givens.constants.iter().map(|it| (it.0.clone(), it.1.to_string()));
    constants.chain(system.givens.lists.iter().map(|it| (it.0.clone(), it.1.to_string()))).collect()
}

/// Gives it those again.
pub fn give(system: &mut System, givens: &BTreeMap<String, String>) -> Result<(), ReadError> {
    reader(givens).map(|reader| system.givens = reader.givens.into())
}

/// A reader with constants and lists, each as text.
pub fn reader(givens: &BTreeMap<String, String>) -> Result<ConstraintReader, ReadError> {
    givens.iter().try_fold(ConstraintReader::default(), |reader, (name, value)| {
        Ok(match value.starts_with('[') {
            true => reader.with_list(name, text::read_list(value)?),
            false => reader.with_constant(name, text::read_constant(value)?),
        })
    })
}

/// Takes back the last variable, which no constraint may use.
pub fn pop_variable(system: &mut System) {
    system.names.pop();
}

/// The system with this variable as its parameter. The error is a sentence.
pub fn parametric(system: &System, name: &str) -> Result<Parametric, String> {
    let parameter =
        system.names.index_of(name).ok_or(format!("{name} is no variable of this system"))?;
    Ok(Parametric::new(system.clone(), parameter))
}
