//! What the portfolio asks of a part, and how parts make up a system.

use std::ops::RangeInclusive;
use std::sync::Arc;

use dashu_int::UBig;

use super::method::{Goal, Method, Outlook, Work};
use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::engines::particles::Scheme;
use crate::{Budget, MethodName, Stopped};

/// Variables that are linked by constraints, and to no others. Each runs from 0 to its width.
pub trait Part: Send + Sync {
    fn variables(&self) -> usize;

    fn constraints(&self) -> usize;

    /// How many variables its constraints have in all.
    fn terms(&self) -> usize;

    fn width(&self, variable: usize) -> i128;

    fn bytes(&self) -> Bytes;

    /// What a method may take in its turn for copies and plans, without counting them.
    fn working_bytes(&self) -> Bytes;

    /// The methods that could count it, in the order of their turns.
    fn members(self: Arc<Self>, goal: &Goal) -> Vec<Member>;

    /// The ways to estimate it. There may be none, if its numbers are too large.
    fn schemes(self: Arc<Self>, budget: &Budget) -> Result<Vec<Box<dyn Scheme>>, Stopped>;

    /// For each variable, roughly how many others one step of it can force to move.
    fn influences(&self) -> Vec<u64>;

    /// What is left of it within a cut, or `None` if that turns out to be nothing.
    fn narrowed(&self, cut: &Cut, budget: &Budget) -> Result<Option<Parts>, Stopped>;

    fn lister(self: Arc<Self>) -> Box<dyn Lister>;

    /// `None` if its numbers are too large, or it turns out to have no solution.
    fn envelope(&self, budget: &Budget) -> Result<Option<Box<dyn Envelope>>, Stopped>;

    fn is_free_variable(&self) -> bool {
        self.variables() == 1 && self.constraints() == 0
    }

    /// How often its ranges must be halved to leave one point.
    fn halvings(&self) -> u64 {
        (0..self.variables())
            .map(|variable| u64::from(self.width(variable).max(1).ilog2()) + 1)
            .sum()
    }

    /// For each variable, the first that is known to have the same marginals.
    fn representatives(&self) -> Vec<usize> {
        (0..self.variables()).collect()
    }

    /// Whether it is worth trying to sample from the envelope without any count.
    fn may_skip_counting(&self) -> bool {
        false
    }
}

/// Keeps a variable within a range. Only a part whose own envelope asks for it gets a cut on the
/// variable `less` another.
#[derive(Clone)]
pub struct Cut {
    pub variable: usize,
    pub less: Option<usize>,
    pub range: RangeInclusive<i128>,
}

/// Steps through a part's solutions.
pub trait Lister: Send {
    /// Moves to the first solution, or the next. After the last it says false, and starts again.
    fn advance(&mut self, budget: &Budget) -> Result<bool, Stopped>;

    fn values(&self) -> &[i128];

    fn bytes(&self) -> Bytes;
}

/// A set around a part's solutions whose points are easy to draw, for rejection sampling.
pub trait Envelope: Send {
    /// How many points it has.
    fn volume(&self) -> UBig;

    /// A uniformly drawn point, if that is a solution.
    fn try_point(&mut self, rng: &mut Rng) -> Option<Vec<i128>>;

    /// Its longest axis, if that is no single variable.
    fn longest_axis(&self) -> Option<Cut> {
        None
    }
}

/// A method in a part's portfolio. It is made at its first turn, which most never get.
pub struct Member {
    pub name: MethodName,
    pub share: Share,
    /// It has no turn until its allowance covers this.
    pub least_work: Work,
    /// What the part's shape says of its outlook. The method may know worse.
    pub outlook: Outlook,
    pub start: Box<dyn Fn() -> Box<dyn Method> + Send>,
}

/// How much of the work a member gets. A wrong guess costs a factor, and never the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Share {
    /// For a method that knows its cost, and for the likeliest of the others.
    Full,
    LessLikely,
    Unlikely,
    /// It runs only if the budget names it.
    OnRequest,
    /// It takes the share of this method, if that turns out not to suit the part.
    InPlaceOf(MethodName),
}

impl Member {
    pub fn new<I: Clone + Send + 'static, M: Method + 'static>(
        (name, share): (MethodName, Share),
        input: &I,
        goal: &Goal,
        new: fn(I, Goal) -> M,
    ) -> Self {
        let (input, goal) = (input.clone(), goal.clone());
        let start = Box::new(move || Box::new(new(input.clone(), goal.clone())) as _);
        Self { name, share, least_work: 0, outlook: Outlook::Good, start }
    }

    pub fn taking_at_least(self, least_work: Work) -> Self {
        Self { least_work, ..self }
    }

    pub fn poor_if(self, is_poor: bool) -> Self {
        Self { outlook: if is_poor { Outlook::Poor } else { self.outlook }, ..self }
    }
}

/// A bounded system as independent parts. Its solutions are the combinations of theirs.
pub struct Parts {
    pub parts: Vec<Arc<dyn Part>>,
    /// For each variable of the system.
    pub origins: Vec<Origin>,
}

/// A variable is this offset, plus or minus a variable of a part unless it is fixed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    pub offset: i128,
    pub is_negated: bool,
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub part: u32,
    pub index: u32,
}

impl Origin {
    /// The variable's value, given that of each variable of each part.
    pub fn value(self, of: impl Fn(usize, usize) -> i128) -> i128 {
        let own = self.place.map_or(0, |place| of(place.part as usize, place.index as usize));
        self.offset + if self.is_negated { -own } else { own }
    }
}

impl Parts {
    /// With a solution, and what a verb keeps for each part besides its tables.
    pub fn bytes(&self) -> Bytes {
        const PER_PART: Bytes = Bytes(320);
        let parts = self.parts.iter().map(|part| part.bytes() + PER_PART).sum();
        Bytes::of::<(Origin, [i128; 2])>(self.origins.len()) + parts
    }
}
