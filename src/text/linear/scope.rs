//! Gives names their meaning, and turns comparisons into the inequalities of a system.

use std::ops::Range;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::affine::{Affine, INFINITY, PARAMETER};
use super::subscripts::Subscripts;
use super::tokens::Comparison;
use crate::base::name;
use crate::linear::{System, Unfit};
use crate::text::error::shown;
use crate::text::line::Line;
use crate::text::{Form, Note, ReadError};

/// Each distance doubles the inequalities of its constraint.
pub const MAX_DISTANCES: usize = 8;
/// The parameter is the system's first variable.
pub const PARAMETER_INDEX: usize = 0;
/// Each constraint that may turn out to be no difference keeps an error ready, so only the first do.
const MAX_SUSPECTS: usize = 1000;

/// Each word that must be no name keeps an error ready, so only the first are watched.
const MAX_FORBIDDEN: usize = 10_000;

/// Where a constraint stands.
pub enum Location<'a> {
    Span(Line<'a>, Range<usize>),
    /// A row of a matrix, by its line.
    Row(u64),
}

impl Location<'_> {
    fn line(&self) -> u64 {
        match self {
            Self::Span(line, _) => line.number,
            Self::Row(line) => *line,
        }
    }

    /// `cause` ends a sentence about the constraint.
    #[cold]
    pub fn refuse(&self, cause: &str) -> ReadError {
        match self {
            Self::Span(line, span) => {
                line.error(span.clone(), format!("`{}` {cause}", shown(&line.text[span.clone()])))
            }
            Self::Row(line) => ReadError::on_line(*line, format!("this row {cause}")),
        }
    }
}

struct Constant {
    name: String,
    /// `None` for the parameter.
    value: Option<i64>,
    is_used: bool,
}

pub struct Scope<'a> {
    system: &'a mut System,
    /// The names that the caller gave a value. They become no variables.
    constants: Vec<Constant>,
    /// The variables that an equation fixes. They may stand in a product or a power.
    fixed: HashMap<u32, i64>,
    subscripts: Subscripts,
    /// If only differences are taken: by its index, the error for each constraint that is none
    /// unless equations fix some of its names.
    suspects: Option<HashMap<usize, ReadError>>,
    /// Words such as `e3` in `2e3` or `i` in `h(i)`, with the error if they are names too.
    forbidden: HashMap<String, ReadError>,
    pub notes: Vec<Note>,
}

impl<'a> Scope<'a> {
    pub fn new(
        system: &'a mut System,
        constants: &[(String, Option<i64>)],
        takes_only_differences: bool,
    ) -> Result<Self, ReadError> {
        for (name, _) in constants.iter().filter(|(_, value)| value.is_none()) {
            let refusal =
                |why| format!("`{}` cannot be the parameter, as {why}", shown(name.as_bytes()));
            system.add_variable(name).map_err(|why| ReadError::on_line(1, refusal(why)))?;
        }
        let constant = |(name, value): &(String, Option<i64>)| Constant {
            name: name::key(name).into(),
            value: *value,
            is_used: false,
        };
        Ok(Self {
            system,
            constants: constants.iter().map(constant).collect(),
            fixed: HashMap::default(),
            subscripts: Subscripts::default(),
            suspects: takes_only_differences.then(HashMap::default),
            forbidden: HashMap::default(),
            notes: Vec::new(),
        })
    }

    /// How many variables have appeared.
    pub fn variables(&self) -> usize {
        self.system.names().len() - usize::from(self.parameter().is_some())
    }

    pub fn is_constant(&self, name: &str) -> bool {
        self.constants.iter().any(|constant| constant.name == name::key(name))
    }

    pub fn knows(&self, name: &str) -> bool {
        self.is_constant(name) || self.system.names.index_of(name).is_some()
    }

    /// What a name stands for. A new one becomes a variable.
    pub fn meaning(&mut self, name: &str) -> Result<Affine, String> {
        if let Some(constant) = self.constants.iter_mut().rfind(|it| it.name == name::key(name)) {
            constant.is_used = true;
            let of_value = |value: i64| Affine::of_constant(value.into());
            return Ok(constant.value.map_or(Affine::of_variable(PARAMETER), of_value));
        }
        let variable = self.system.add_variable(name).map_err(|error| error.to_string())?;
        Ok(Affine::of_variable(variable as u32))
    }

    /// Holds the name of the newest variable against the others.
    pub fn watch(
        &mut self,
        name: &str,
        error: impl Fn(String) -> ReadError,
    ) -> Result<(), ReadError> {
        self.subscripts.add(self.system.names().len() as u32 - 1, name, &self.system.names, error)
    }

    /// The name of the constant that has no value.
    pub fn parameter(&self) -> Option<&str> {
        self.constants.iter().find(|constant| constant.value.is_none()).map(|it| &it.name[..])
    }

    /// The value of a sum whose variables are all fixed.
    pub fn value(&self, sum: &Affine) -> Option<i128> {
        sum.as_constant().or_else(|| self.without_fixed(sum)?.as_constant())
    }

    /// Whether a sum has no variable but fixed ones.
    pub fn is_given(&self, sum: &Affine) -> bool {
        self.without_fixed(sum).is_some_and(|rest| rest.is_given())
    }

    fn without_fixed(&self, sum: &Affine) -> Option<Affine> {
        sum.with_values(|variable| self.fixed.get(&variable).copied())
    }

    /// Records that some text would mean something else if `word` were a name.
    pub fn forbid_name(&mut self, word: &str, error: impl FnOnce() -> ReadError) {
        if !self.forbidden.contains_key(word) && self.forbidden.len() < MAX_FORBIDDEN {
            self.forbidden.insert(word.into(), error());
        }
    }

    pub fn compare(
        &mut self,
        left: &Affine,
        comparison: Comparison,
        right: &Affine,
        place: &Location,
    ) -> Result<(), ReadError> {
        let excess = |lower: &Affine, upper: &Affine, gap: i128| {
            let mut excess = upper.clone().negated();
            excess.add(lower.clone());
            excess.constant += gap;
            excess
        };
        match comparison {
            Comparison::Below => self.at_most_zero(excess(left, right, 1), place),
            Comparison::AtMost => self.at_most_zero(excess(left, right, 0), place),
            Comparison::AtLeast => self.at_most_zero(excess(right, left, 0), place),
            Comparison::Above => self.at_most_zero(excess(right, left, 1), place),
            Comparison::Equal => {
                self.at_most_zero(excess(right, left, 0), place)?;
                self.at_most_zero(excess(left, right, 0), place)?;
                self.learn_zero(&excess(left, right, 0));
                Ok(())
            }
        }
    }

    /// Fixes the one open variable of a sum that is 0.
    pub fn learn_zero(&mut self, sum: &Affine) {
        if let Some(Affine { terms, constant, distances }) =
            self.without_fixed(sum).and_then(Affine::gathered)
            && let ([(variable, coefficient @ (..=-1 | 1..))], []) = (&terms[..], &distances[..])
            && *variable != PARAMETER
            && constant % i128::from(*coefficient) == 0
            && let Ok(value) = i64::try_from(-constant / i128::from(*coefficient))
        {
            self.fixed.insert(*variable, value);
            self.subscripts.accept(*variable);
        }
    }

    /// As |s| is the greater of s and -s, an upper bound on it is a bound on each.
    pub fn at_most_zero(&mut self, mut sum: Affine, place: &Location) -> Result<(), ReadError> {
        if sum.distances.is_empty() {
            return self.add(sum, place);
        }
        if sum.distances.len() > MAX_DISTANCES {
            return Err(place.refuse(&format!("has more than {MAX_DISTANCES} distances")));
        }
        if sum.distances.iter().any(|&(weight, _)| weight < 0) {
            let always_holds = sum.distances.iter().all(|&(weight, _)| weight <= 0)
                && sum.terms.is_empty()
                && sum.constant <= 0;
            let cause =
                "bounds a distance from below, which allows either of two cases; count each apart";
            return if always_holds { Ok(()) } else { Err(place.refuse(cause)) };
        }
        let (weight, inside) = sum.distances.pop().expect("there is a distance");
        let inside = inside.times(weight.into()).ok_or_else(|| place.refuse(TOO_LARGE))?;
        [inside.clone(), inside.negated()].into_iter().try_for_each(|mut case| {
            case.add(sum.clone());
            self.at_most_zero(case, place)
        })
    }

    fn add(&mut self, sum: Affine, place: &Location) -> Result<(), ReadError> {
        let mut sum = sum.gathered().ok_or_else(|| place.refuse(TOO_LARGE))?;
        match sum.terms.last() {
            Some((INFINITY, ..0)) => return Ok(()),
            Some((INFINITY, _)) => return Err(place.refuse(NO_NAME)),
            _ => {}
        }
        self.subscripts.link(&sum.terms);
        sum.terms.retain(|(_, coefficient)| *coefficient != 0);
        let index =
            |variable| if variable == PARAMETER { PARAMETER_INDEX } else { variable as usize };
        let mut terms: SmallVec<[_; 4]> =
            sum.terms.iter().map(|&(it, weight)| (index(it), weight)).collect();
        if sum.terms.last().is_some_and(|term| term.0 == PARAMETER) {
            terms.rotate_right(1);
        }
        let added = self.system.constraints().len();
        self.system
            .add_inequality(&mut terms, -sum.constant, Some(place.line()))
            .map_err(|cause| place.refuse(&cause))?;
        if self.suspects.as_ref().is_some_and(|suspects| suspects.len() < MAX_SUSPECTS)
            && added < self.system.constraints().len()
            && let Err(unfit) = self
                .system
                .constraint(added)
                .as_difference(self.parameter().and(Some(PARAMETER_INDEX)), |_| None)
        {
            let refusal = self.refusal(unfit, |cause| place.refuse(cause));
            if unfit != Unfit::Kind {
                return Err(refusal);
            }
            self.suspects.get_or_insert_default().insert(added, refusal);
        }
        Ok(())
    }

    /// `refuse` takes the end of a sentence about the constraint.
    fn refusal(&self, unfit: Unfit, refuse: impl Fn(&str) -> ReadError) -> ReadError {
        match (unfit, self.parameter()) {
            (_, Some(name)) => refuse(&unfit.for_polynomial(name)),
            (Unfit::Kind, None) => refuse(&unfit.to_string()).suggesting(Form::Sums),
            (_, None) => refuse(&unfit.to_string()),
        }
    }

    /// Refuses the first constraint that is no difference, now that all equations are known.
    fn expect_differences(&mut self) -> Result<(), ReadError> {
        let Some(mut suspects) = self.suspects.take().filter(|it| !it.is_empty()) else {
            return Ok(());
        };
        let Some((index, unfit)) =
            self.system.first_unfit(self.parameter().and(Some(PARAMETER_INDEX)))
        else {
            return Ok(());
        };
        let line = self.system.constraint(index).line.expect("it was read");
        let on_line =
            |cause: &str| ReadError::on_line(line, format!("a constraint on this line {cause}"));
        let pointed = suspects.remove(&index).filter(|_| unfit == Unfit::Kind);
        Err(pointed.unwrap_or_else(|| self.refusal(unfit, on_line)))
    }

    /// Settles what had to wait for the end. `ended` makes an error there.
    pub fn finish(mut self, ended: impl Fn(String) -> ReadError) -> Result<Vec<Note>, ReadError> {
        let taken = self.forbidden.iter().filter(|(name, _)| self.knows(name));
        if let Some((_, error)) = taken.min_by_key(|(_, error)| (error.line(), error.column())) {
            return Err(error.clone());
        }
        self.subscripts.expect_bound()?;
        self.expect_differences()?;
        if self.variables() == 0 && !self.constants.iter().any(|it| it.is_used) {
            let message = "expected a constraint on a variable, such as `0 <= x <= 9`, but the \
                           input has none";
            return Err(ended(message.into()));
        }
        if let Some(Constant { name, .. }) = self.constants.iter().find(|it| !it.is_used) {
            let name = shown(name.as_bytes());
            return Err(ended(format!(
                "`{name}` is to be a constant, but the input has no such name"
            )));
        }
        Ok(self.notes)
    }
}

pub const NO_NAME: &str = "bounds infinity; `inf`, `infinity` and `∞` are never names, so give the \
                           variable another";
const TOO_LARGE: &str = "has a coefficient of more than 10^18";
