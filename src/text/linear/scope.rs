//! What the names of a text mean so far.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::affine::PARAMETER;
use super::subscripts::Subscripts;
use crate::base::name;
use crate::linear::{Expression, Givens, List, System};
use crate::text::error::shown;
use crate::text::{Note, ReadError};

type Members = Vec<(name::Subscripts, u32)>;

/// A name such as `x[n]`, with the values of its subscripts in their places.
pub struct Numbered {
    pub name: String,
    /// Then the name has 0 for that.
    pub has_parameter: bool,
}

pub struct Scope<'a> {
    pub system: &'a mut System,
    pub givens: Givens,
    parameter: Option<String>,
    /// The variables that an equation fixes. They may stand wherever a constant must.
    pub fixed: HashMap<u32, i64>,
    /// The names that the caller has given a value, and that have not yet appeared.
    unused: Vec<String>,
    has_used: bool,
    /// Whether this is in an isl set, which declares every name.
    pub is_set: bool,
    /// Whether the system has all its variables already.
    pub is_closed: bool,
    pub subscripts: Subscripts,
    /// If only differences are taken: by its index, the error for each constraint that is none
    /// unless equations fix some of its names.
    pub suspects: Option<HashMap<usize, ReadError>>,
    /// Words such as `e3` in `2e3` or `i` in `h(i)`, with the error if they are names too.
    pub forbidden: HashMap<String, ReadError>,
    /// The variables that have only stood where a unit would.
    pub units: HashMap<u32, ReadError>,
    /// By array, variables such as `x[n]`. They become members once it has others.
    pub waiting: HashMap<String, Vec<(usize, Numbered, ReadError)>>,
    /// The arrays that have been taken whole, with the error if they gain a member.
    pub taken: HashMap<String, (Members, ReadError)>,
    /// Those that stand under a `for`, which may have no rounds.
    pub arrays: HashSet<String>,
    /// How many values indices and dots have taken.
    pub tries: u64,
    pub notes: Vec<Note>,
}

impl<'a> Scope<'a> {
    pub fn new(
        system: &'a mut System,
        givens: Givens,
        parameter: Option<String>,
        takes_only_differences: bool,
    ) -> Result<Self, ReadError> {
        if let Some(name) = &parameter {
            let refusal =
                |why| format!("`{}` cannot be the parameter, as {why}", shown(name.as_bytes()));
            system.add_variable(name).map_err(|why| ReadError::on_line(1, refusal(why)))?;
        }
        let mut unused = Vec::from_iter(
            givens.constants.keys().chain(givens.lists.keys()).chain(&parameter).cloned(),
        );
        unused.sort_unstable();
        let scope = Self::closed(system, takes_only_differences);
        Ok(Self { givens, parameter, unused, is_closed: false, ..scope })
    }

    /// For text about the variables that a system has.
    pub fn closed(system: &'a mut System, takes_only_differences: bool) -> Self {
        let (subscripts, forbidden, units, waiting, taken, arrays) = Default::default();
        Self {
            givens: Givens::clone(&system.givens),
            system,
            parameter: None,
            fixed: HashMap::default(),
            unused: Vec::new(),
            has_used: false,
            is_set: false,
            is_closed: true,
            suspects: takes_only_differences.then(HashMap::default),
            subscripts,
            forbidden,
            units,
            waiting,
            taken,
            arrays,
            tries: 0,
            notes: Vec::new(),
        }
    }

    /// How many variables have appeared.
    pub fn variables(&self) -> usize {
        self.system.names().len() - usize::from(self.parameter.is_some())
    }

    /// The name of the constant that has no value.
    pub fn parameter(&self) -> Option<&str> {
        self.parameter.as_deref()
    }

    pub fn is_constant(&self, name: &str) -> bool {
        let (key, constants) = (|| name::key(name), &self.givens.constants);
        self.parameter().is_some_and(|it| it == key())
            || (!constants.is_empty() && constants.contains_key(&*key()))
    }

    pub fn knows(&self, name: &str) -> bool {
        self.is_constant(name) || self.system.names.index_of(name).is_some()
    }

    pub fn list(&self, name: &str) -> Option<&Arc<List>> {
        self.givens.lists.get(name)
    }

    /// Counts the caller's names in some text as used, whether or not it is ever worked out.
    pub fn mention(&mut self, text: &str) {
        self.use_up(|name| name::occurrences(name, text) > 0);
    }

    pub fn use_up(&mut self, is_used: impl Fn(&str) -> bool) {
        let before = self.unused.len();
        self.unused.retain(|name| !is_used(name));
        self.has_used |= self.unused.len() < before;
    }

    /// What a constant or a variable stands for. `is_spaced` says that it stands where a unit would.
    pub fn known(&mut self, name: &str, is_spaced: bool) -> Option<Expression> {
        if self.is_constant(name) {
            let key = name::key(name);
            self.use_up(|name| name == key);
            let value =
                self.givens.constants.get(&*key).map(|&it| Expression::of_constant(it.into()));
            return Some(value.unwrap_or(Expression::of_variable(PARAMETER)));
        }
        let variable = self.system.names.index_of(name)? as u32;
        if !is_spaced && !self.units.is_empty() {
            self.units.remove(&variable);
        }
        Some(Expression::of_variable(variable))
    }

    /// What a name stands for. A new one becomes a variable, and is not watched.
    pub fn meaning(&mut self, name: &str) -> Result<Expression, String> {
        self.known(name, false)
            .map_or_else(|| self.add_variable(name).map(Expression::of_variable), Ok)
    }

    pub fn add_variable(&mut self, name: &str) -> Result<u32, String> {
        self.system.add_variable(name).map(|it| it as u32).map_err(|error| error.to_string())
    }

    /// That of a constant, or of a variable that an equation has fixed.
    pub fn value_of(&self, name: &str) -> Option<i64> {
        let fixed = || self.fixed.get(&(self.system.names.index_of(name)? as u32));
        self.givens.constants.get(&*name::key(name)).or_else(fixed).copied()
    }

    /// The value of an expression whose variables are all fixed, as a fraction in lowest terms.
    pub fn value(&self, expression: &Expression) -> Option<(i128, i128)> {
        let numerator = expression.value(&|variable| self.fixed.get(&variable).copied())?;
        let value = Expression {
            denominator: expression.denominator,
            ..Expression::of_constant(numerator)
        }
        .reduced();
        Some((value.constant, value.denominator.into()))
    }

    /// Whether a sum has no variable but fixed ones.
    pub fn is_given(&self, sum: &Expression) -> bool {
        self.without_fixed(sum).is_some_and(|rest| rest.is_given())
    }

    pub fn without_fixed(&self, sum: &Expression) -> Option<Expression> {
        sum.with_values(|variable| self.fixed.get(&variable).copied())
    }

    /// Settles what had to wait for the end. `ended` makes an error there.
    pub fn finish(mut self, ended: impl Fn(String) -> ReadError) -> Result<Vec<Note>, ReadError> {
        self.expect_clear()?;
        self.subscripts.expect_bound()?;
        self.expect_differences()?;
        if self.variables() == 0 && self.arrays.is_empty() && !self.has_used {
            let message = "expected a constraint on a variable, such as `0 <= x <= 9`, but the \
                           input has none";
            return Err(ended(message.into()));
        }
        if let Some(name) = self.unused.first() {
            let name = shown(name.as_bytes());
            return Err(ended(format!(
                "`{name}` is to be a constant, but the input has no such name"
            )));
        }
        self.system.givens = self.givens.into();
        Ok(self.notes)
    }
}
