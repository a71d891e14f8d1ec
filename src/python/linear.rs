//! A system as a list of inequalities, which Python builds and pickles.

use crate::linear::{Parametric, System, Unfit, as_scaled, gathered};

/// Terms that add up to at most a bound, and their line or 0. A term is a variable's index and its
/// coefficient.
pub type Inequality = (Vec<(usize, i64)>, i128, u64);

pub fn inequalities(system: &System) -> Vec<Inequality> {
    let sides = system.constraints().flat_map(|it| {
        it.inequalities().map(move |(terms, bound)| (terms.collect(), bound, it.line.unwrap_or(0)))
    });
    sides.collect()
}

/// Takes them as the reader of text would, and none if one is unfit. The error is that one's index,
/// and the end of a sentence about it.
pub fn add_inequalities(
    system: &mut System,
    inequalities: &[Inequality],
    takes_only_differences: bool,
) -> Result<(), (usize, String)> {
    let variables = system.names().len();
    let add = |system: &mut System, (terms, bound, line): &Inequality| {
        let mut terms =
            gathered(terms, variables).map_err(|why| format!("is refused, as {why}"))?;
        if takes_only_differences && as_scaled(&terms, |_| 0).is_none() {
            return Err(format!(
                "{}; any linear constraint is for sumgrid.sums.System",
                Unfit::Kind
            ));
        }
        system.add_inequality(&mut terms, *bound, Some(*line).filter(|&line| line > 0))
    };
    [&mut System::default(), system].into_iter().try_for_each(|system| {
        let mut each = inequalities.iter().enumerate();
        each.try_for_each(|(index, it)| add(system, it).map_err(|why| (index, why)))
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
    Parametric::new(system, parameter).map_err(|(index, unfit)| {
        format!("`{}` {}", system.spell(system.constraint(index)), unfit.for_polynomial(name))
    })
}
