//! Counts the integer points of a polytope by Brion's theorem, at a cost that does not depend on
//! its size.
//!
//! The points are the sum of the cones at the vertices, as rational functions. A [`Polytope`]
//! walks its vertices by Avis and Fukuda's reverse search and gives unimodular cones, and a
//! [`Search`] adds those up.

mod groups;
mod levels;
pub mod primes;
mod search;
mod todd;
mod waves;

pub use groups::{ConeSum, Groups};
pub use levels::Levels;
pub use search::{Accumulator, Search};
pub use waves::Waves;

use crate::base::bytes::Bytes;
use crate::engines::portfolio::Work;
use crate::{Budget, Stopped};
use primes::Field;

/// A polytope whose vertices form a tree below the lowest, by some height of its points.
pub trait Polytope: Sync {
    type Vertex: Send;

    fn measures(&self) -> Measures;

    /// Raises each constant by a small random amount, which keeps the integer points and makes
    /// every vertex simple. Gives the lowest vertex, unless there is none.
    fn perturb(&mut self, seed: u64, budget: &Budget) -> Result<Option<Self::Vertex>, Halt>;

    /// Describes the vertex's cone, and adds its children in the search to `stack`.
    fn visit(
        &self,
        vertex: Self::Vertex,
        cone: &mut Cone,
        stack: &mut Vec<Self::Vertex>,
    ) -> Result<Found, Halt>;
}

pub enum Found {
    Cone,
    /// The cone was not unimodular, so its pieces are among the children. Splitting it took this.
    Pieces(Work),
}

/// A vertex's cone: if each point gives q^height, its points give ±q^`apex` / ∏(1 - q^size).
#[derive(Clone, Default)]
pub struct Cone {
    pub is_negative: bool,
    pub apex: i128,
    /// One for each dimension, and none 0. Cones with the same list share most of their work.
    pub sizes: Vec<u64>,
    /// For marginals: a variable's value at the apex, and what each edge adds to that.
    pub level: i32,
    pub rises: Vec<i32>,
    /// If the polytope moves with a parameter: what the apex gains at each step of that. They repeat.
    pub steps: Vec<i128>,
}

impl Cone {
    /// With room for its sizes, and for twice that.
    pub const MAX_APEX: u128 = 1 << 125;
    /// Below every prime, so that it has an inverse.
    pub const MAX_SIZE: u64 = 1 << 61;
}

/// Why a walk ends early.
pub enum Halt {
    /// Two random amounts tied. With others, the walk is exact.
    Tie,
    /// A number outgrows its type, or a cone would have too many pieces.
    Unsuited,
    Stopped(Stopped),
}

impl From<Stopped> for Halt {
    fn from(why: Stopped) -> Self {
        Self::Stopped(why)
    }
}

/// What decides the cost of a polytope.
#[derive(Clone, Copy)]
pub struct Measures {
    pub dimension: usize,
    /// The count is at most 2 to this power.
    pub bits: u64,
    /// What finding one vertex takes.
    pub step: Work,
    /// Whether many cones have the same sizes.
    pub repeats_sizes: bool,

    pub vertex_bytes: Bytes,
}

impl Measures {
    fn fields(self) -> usize {
        Field::needed(self.bits)
    }

    /// What each vertex takes.
    pub fn visit(self) -> Work {
        self.step + (self.fields() * (self.dimension + 1)) as Work / 3
    }

    /// What each new list of sizes takes, for its Todd polynomial.
    pub fn polynomial(self) -> Work {
        (self.fields() as Work).saturating_mul((self.dimension as Work + 1).pow(2)) / 3
    }

    /// What a simplex would take at least, which has the fewest vertices.
    pub fn least_work(self) -> Work {
        self.polynomial().saturating_mul(self.dimension as Work + 1)
    }
}
