//! Gives names their meaning, and watches for those that could mean something else.

use std::ops::Range;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::affine::PARAMETER;
use super::subscripts::Subscripts;
use crate::base::name::{self, Member};
use crate::linear::{Expression, Givens, List, System};
use crate::text::error::shown;
use crate::text::line::Line;
use crate::text::{Note, ReadError};

/// The parameter is the system's first variable.
pub const PARAMETER_INDEX: usize = 0;
/// Each name that is watched keeps an error ready, so only the first are.
const MAX_WATCHED: usize = 10_000;

type Members = Vec<(name::Subscripts, u32)>;
type Place<'a> = (Line<'a>, &'a Range<usize>);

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
    is_closed: bool,
    pub subscripts: Subscripts,
    /// If only differences are taken: by its index, the error for each constraint that is none
    /// unless equations fix some of its names.
    pub suspects: Option<HashMap<usize, ReadError>>,
    /// Words such as `e3` in `2e3` or `i` in `h(i)`, with the error if they are names too.
    forbidden: HashMap<String, ReadError>,
    /// The variables that have only stood where a unit would.
    units: HashMap<u32, ReadError>,
    /// By array, variables such as `x[n]`. They become members once it has others.
    waiting: HashMap<String, Vec<(usize, Numbered, ReadError)>>,
    /// The arrays that have been taken whole, with the error if they gain a member.
    taken: HashMap<String, (Members, ReadError)>,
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

    fn add_variable(&mut self, name: &str) -> Result<u32, String> {
        self.system.add_variable(name).map(|it| it as u32).map_err(|error| error.to_string())
    }

    /// Makes a new name a variable, and holds it against the others.
    pub fn declare(
        &mut self,
        (name, numbered): (&str, Option<Numbered>),
        is_spaced: bool,
        (line, span): Place,
    ) -> Result<Expression, ReadError> {
        let error = |message: String| line.error(span.clone(), message);
        let about = |cause: &str| error(format!("`{}` {cause}", shown(name.as_bytes())));
        if self.is_closed {
            return Err(about("is no variable of the system"));
        } else if self.is_set {
            return Err(line.expected(span.clone(), "a name that the set declares"));
        } else if self.admit_waiting(name)?
            && let Some(known) = self.known(name, is_spaced)
        {
            return Ok(known);
        }
        let variable = self.add_variable(name).map_err(error)?;
        if let Some(numbered) =
            numbered.filter(|it| !self.has_members(&it.name) || self.parameter.is_none())
        {
            let array = Member::of(&numbered.name).expect("it is numbered").array.into();
            self.waiting.entry(array).or_default().push((
                variable as usize,
                numbered,
                about(AMBIGUOUS),
            ));
            return Ok(Expression::of_variable(variable));
        }
        if self.parameter.is_some() && self.numbered(name).is_some() {
            return Err(about(AMBIGUOUS));
        }
        for index in name::arguments(name) {
            let what = format_args!("a number as the subscript, as `{index}` is a name of its own");
            self.forbid_name(index, || line.expected(span.clone(), what));
        }
        let could_be_unit =
            name.chars().all(char::is_alphabetic) && !["x", "y", "z"].contains(&name);
        if is_spaced && could_be_unit && self.units.len() < MAX_WATCHED {
            self.units.insert(variable, about(UNIT));
        }
        self.subscripts.add(variable, name, &self.system.names, error)?;
        Ok(Expression::of_variable(variable))
    }

    /// Renames the variables that have waited for this first member of their array. True if any have.
    fn admit_waiting(&mut self, name: &str) -> Result<bool, ReadError> {
        let member = (!self.waiting.is_empty()).then(|| Member::of(name)).flatten();
        let Some(waiting) = member.and_then(|it| self.waiting.remove(it.array)) else {
            return Ok(false);
        };
        for (variable, Numbered { name, has_parameter }, error) in waiting {
            if has_parameter || self.knows(&name) {
                return Err(error);
            }
            self.system.names.rename(variable, &name);
            self.subscripts.add(variable as u32, &name, &self.system.names, |_| error.clone())?;
        }
        Ok(true)
    }

    /// `None` unless the name has words as subscripts, which all have values.
    pub fn numbered(&mut self, name: &str) -> Option<Numbered> {
        let is_mark = |it: char| !it.is_alphanumeric();
        let has_values =
            self.parameter.is_some() || self.givens.constants.len() + self.fixed.len() > 0;
        let (stem, mut rest) = name.split_at(name.find(is_mark).filter(|_| has_values)?);
        rest.contains(char::is_alphabetic).then_some(())?;
        let mut numbered = Numbered { name: stem.into(), has_parameter: false };
        while let Some(start) = rest.find(char::is_alphabetic) {
            let end = rest[start..].find(is_mark).map_or(rest.len(), |length| start + length);
            let (before, word) = (&rest[..start], &rest[start..end]);
            numbered.has_parameter |= self.parameter() == Some(word);
            let value = self.value_of(word).or((self.parameter() == Some(word)).then_some(0))?;
            (before.ends_with(is_mark) && !before.ends_with('-')).then_some(())?;
            numbered.name += &format!("{before}{value}");
            self.use_up(|name| name == word);
            rest = &rest[end..];
        }
        numbered.name = name::key(&(numbered.name + rest)).into();
        (name::is_valid(&numbered.name) && Member::of(&numbered.name).is_some()).then_some(numbered)
    }

    /// Whether there are variables that differ from this one only in their numbers.
    pub fn has_members(&self, name: &str) -> bool {
        self.subscripts.has_numbered(name) || self.knows(name)
    }

    /// The variables of an array whose subscripts go on from these. The array may gain no more.
    pub fn members(&mut self, array: &str, first: &[i64], (line, span): Place) -> Vec<u32> {
        let take = || {
            let message = "this array gains a member only here or in a later use of a whole array; bound it first";
            (self.system.names.members(array), line.error(span.clone(), message))
        };
        let (all, _) = self.taken.entry(array.into()).or_insert_with(take);
        let later = &all[all.partition_point(|it| it.0[..] <= *first)..];
        later.iter().take_while(|it| it.0.starts_with(first)).map(|it| it.1).collect()
    }

    /// Adds data. The error is a sentence.
    pub fn define(&mut self, name: &str, list: List) -> Result<(), String> {
        let is_taken = self.knows(name) || !self.system.names.members(name).is_empty();
        match self.givens.lists.insert(name.into(), list.into()) {
            Some(_) => Err(format!("`{name}` is given twice")),
            None if is_taken => {
                Err(format!("`{name}` is in use already; data comes before its first use"))
            }
            None => Ok(()),
        }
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

    /// Records that some text would mean something else if `word` were a name.
    pub fn forbid_name(&mut self, word: &str, error: impl FnOnce() -> ReadError) {
        if !self.forbidden.contains_key(word) && self.forbidden.len() < MAX_WATCHED {
            self.forbidden.insert(word.into(), error());
        }
    }

    /// Refuses the first name that has turned out to mean two things.
    pub fn expect_clear(&self) -> Result<(), ReadError> {
        let forbidden =
            self.forbidden.iter().filter(|it| self.knows(it.0) || self.list(it.0).is_some());
        let grown = self
            .taken
            .iter()
            .filter(|(array, it)| self.system.names.members(array).len() > it.0.len());
        // `h(n)` could be a function or a product.
        let calls =
            self.waiting.values().flatten().filter(|it| it.1.name.contains('(')).map(|it| &it.2);
        let errors = forbidden
            .map(|it| it.1)
            .chain(self.units.values())
            .chain(calls)
            .chain(grown.map(|it| &it.1.1));
        errors
            .min_by_key(|error| (error.line(), error.column()))
            .map_or(Ok(()), |it| Err(it.clone()))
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

const UNIT: &str = "only ever follows a number and a space, so it could be a unit; remove it, or write \
                    `*` before it";
const AMBIGUOUS: &str = "could be a name of its own, or stand for another by the value of its subscript; \
                         write a number there, or rename it";
