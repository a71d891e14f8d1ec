//! The cones at the vertices of any polytope.
//!
//! A point's height is a random positive mix of the slacks that are tight at the first vertex, so
//! that is the lowest. A vertex's parent in the search is reached by loosening its first inequality
//! that leads down. Where all pivots are ±1, each vertex gives one cone. Otherwise its cone is
//! split further, as a subtree of the same search.

mod barvinok;
mod dictionary;

use dashu_int::IBig;
use dashu_int::ops::{DivEuclid, Gcd, UnsignedAbs};

use super::cones::{Cone, Found, Halt, Measures, Polytope};
use super::forms::{Form, Forms};
use super::lattice::Lattice;
use super::problem::{HIGH, LOW, Problem};
use crate::base::bytes::Bytes;
use crate::base::rng::Rng;
use crate::engines::portfolio::Work;
use crate::{Budget, Stopped};
use barvinok::SignedCone;
pub use dictionary::Dictionary;
use dictionary::{FREE, Gauge, Rescaling, Slack, entry_of};

const MAX_DIMENSION: usize = 511;
/// In more dimensions, a cone falls into too many pieces.
const MAX_SPLIT_DIMENSION: usize = 30;
/// Of the random amounts and weights. More would make ties rarer, and overflows commoner.
const AMOUNT_BITS: u32 = 36;
const WEIGHT_BITS: u32 = 36;
const LEAST_WEIGHT_BITS: u32 = 16;
/// After so many perturbations have failed, the numbers do not suit the cones.
const MAX_SEEDS: u64 = 20;

#[derive(Clone)]
pub struct Walk {
    /// Its columns are the coordinates of the lattice, and it is not perturbed.
    first: Dictionary,
    measures: Measures,
    /// Whether it has a parameter, and from which value of that the inequalities that it has dropped are implied.
    is_moving: bool,
    pub implied_from: i128,
}

pub enum Node {
    Vertex(Dictionary),
    Piece(SignedCone),
}

impl Walk {
    /// What is known of the cost before the equations are solved.
    pub fn estimate(problem: &Problem) -> Measures {
        let equations = problem.rows.iter().filter(|row| row.is_equation()).count();
        measures(problem, problem.len().saturating_sub(equations))
    }

    /// The first vertex takes a step for each inequality that may be implied, and cannot pause.
    pub fn least_work(problem: &Problem) -> Work {
        let measures = Self::estimate(problem);
        measures
            .least_work()
            .max(measures.step.saturating_mul((problem.len() + problem.rows.len()) as Work) / 2)
    }

    /// False if it is plain without solving the equations that the part is too large.
    pub fn may_suit(problem: &Problem) -> bool {
        Self::estimate(problem).dimension <= MAX_DIMENSION
            && 2 * (problem.len() + problem.rows.len()) < FREE.into()
    }

    /// `None` if the numbers are too large. There is at least one coordinate.
    pub fn new(
        problem: &Problem,
        lattice: &Lattice,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let measures = measures(problem, lattice.coordinates.len());
        if measures.dimension > MAX_DIMENSION {
            return Ok(None);
        }
        budget.allow(lattice.tableau.bytes() * 2 + measures.vertex_bytes)?;
        let first = dictionary(&lattice.forms().all, measures.dimension);
        Ok(first.map(|first| Self { first, measures, is_moving: false, implied_from: 0 }))
    }

    /// The same for a polytope at large values of a parameter, which is the forms' last coordinate.
    pub fn moving(problem: &Problem, forms: &Forms) -> Option<Self> {
        let measures = Measures { bits: 0, ..measures(problem, forms.dimension - 1) };
        let first = dictionary(&forms.all, measures.dimension)?;
        Some(Self { first, measures, is_moving: true, implied_from: 0 })
    }

    /// No count that is wanted of it has more bits.
    pub fn with_bits(self, bits: u64) -> Self {
        Self { measures: Measures { bits, ..self.measures }, ..self }
    }

    /// Makes each cone tell how far this form lies above its lower bound. False if that is too large.
    pub fn measure_level(&mut self, Form { terms, start, bounds }: &Form) -> bool {
        let mut slopes = vec![0; self.measures.dimension];
        let fits = terms
            .iter()
            .all(|(column, weight)| weight.try_into().map(|it| slopes[*column] = it).is_ok());
        self.first.level =
            bounds[LOW].as_ref().map(|low| Gauge { value: start - low, drift: IBig::ZERO, slopes });
        fits
    }
}

/// A row for each bound, in its lowest terms. A coordinate beyond the width is the parameter.
fn dictionary(forms: &[Form], width: usize) -> Option<Dictionary> {
    let (mut entries, mut slacks) = (Vec::new(), Vec::new());
    for Form { terms, start, bounds } in forms {
        let sizes = terms.iter().map(|(_, weight)| weight.unsigned_abs());
        let factor = sizes.reduce(Gcd::gcd).map_or(IBig::ONE, IBig::from);
        for (side, sign) in [(LOW, 1i8), (HIGH, -1)] {
            let Some(bound) = &bounds[side] else { continue };
            let whole = ((start - bound) * sign).div_euclid(&factor).try_into().ok()?;
            let (row, mut drift) = (entries.len(), 0);
            entries.resize(row + width, 0);
            for (column, weight) in terms {
                let weight = (weight / &factor * sign).try_into().ok()?;
                match *column < width {
                    true => entries[row + column] = entry_of(weight).ok()?,
                    false => drift = weight,
                }
            }
            slacks.push(Slack { drift, whole, amounts: 0 });
        }
    }
    let labels = std::iter::repeat_n(FREE, width).chain(0..slacks.len() as u16).collect();
    Some(Dictionary {
        entries,
        slacks,
        labels,
        height: Gauge { value: IBig::ZERO, drift: IBig::ZERO, slopes: vec![0; width] },
        level: None,
        scale: 1,
    })
}

fn measures(problem: &Problem, dimension: usize) -> Measures {
    // Some so many variables decide all the others.
    let bits = problem.ranges.iter().map(|range| u64::BITS - range.width().leading_zeros());
    let mut bits: Vec<_> = bits.map(u64::from).collect();
    bits.sort_unstable();
    let (step, vertex_bytes) = node_costs(2 * (problem.len() + problem.rows.len()), dimension);
    let bits = bits.iter().rev().take(dimension).sum();
    Measures { dimension, bits, step, repeats_sizes: false, vertex_bytes }
}

/// The work and the memory of a node with so many rows.
fn node_costs(rows: usize, dimension: usize) -> (Work, Bytes) {
    let numbers =
        Bytes::of::<i64>(dimension + 10) * (rows.max(dimension.min(MAX_SPLIT_DIMENSION)) + 4);
    (30 + (rows * dimension / 3) as Work, Bytes::of::<Node>(2) + numbers)
}

impl Polytope for Walk {
    type Vertex = Node;

    fn measures(&self) -> Measures {
        self.measures
    }

    fn perturb(&mut self, seed: u64, budget: &Budget) -> Result<Option<Node>, Halt> {
        if seed == MAX_SEEDS {
            return Err(Halt::Unsuited);
        }
        let (mut vertex, mut rng) = (self.first.clone(), Rng::new(seed));
        let mut draw = |bits: u32| 1 + i128::from(rng.below(1 << bits));
        vertex.slacks.iter_mut().for_each(|slack| slack.amounts = draw(AMOUNT_BITS));
        vertex.enter_slacks(budget)?;
        vertex.shed();
        if !vertex.reach_vertex(budget)? {
            return Ok(None);
        }
        // An implied inequality that touches the polytope would cut off many needless corners.
        for label in (0..self.first.slacks.len() as u16).rev() {
            if let Some((without, least)) = vertex.without(label, budget)? {
                (vertex, self.implied_from) = (without, self.implied_from.max(least.settled()));
            }
        }
        vertex.shed();
        // Long edges make ties rare by themselves, and leave less room for the weights.
        let longest = vertex.entries.iter().map(|entry| entry.abs()).fold(vertex.scale, i64::max);
        let bits = WEIGHT_BITS.saturating_sub(longest.ilog2()).max(LEAST_WEIGHT_BITS);
        vertex.height.slopes.fill_with(|| draw(bits) * i128::from(vertex.scale));
        (self.measures.step, self.measures.vertex_bytes) =
            node_costs(vertex.slacks.len(), vertex.width());
        Ok(Some(Node::Vertex(vertex)))
    }

    fn visit(&self, node: Node, cone: &mut Cone, stack: &mut Vec<Node>) -> Result<Found, Halt> {
        cone.steps.clear();
        let signed = match node {
            Node::Piece(piece) => piece,
            Node::Vertex(vertex) => {
                add_children(&vertex, stack)?;
                match vertex.scale {
                    1 => {
                        if self.is_moving {
                            cone.steps.push(
                                (&vertex.height.drift).try_into().map_err(|_| Halt::Unsuited)?,
                            );
                        }
                        return describe(cone, (vertex.height, vertex.level), false);
                    }
                    _ if vertex.width() > MAX_SPLIT_DIMENSION => return Err(Halt::Unsuited),
                    _ => SignedCone::of(&vertex),
                }
            }
        };
        if signed.index == 1 {
            if self.is_moving {
                signed.steps(&mut cone.steps)?;
            }
            let is_negative = signed.is_negative;
            return describe(cone, signed.gauges(), is_negative);
        }
        stack.extend(signed.pieces()?.into_iter().map(Node::Piece));
        Ok(Found::Pieces((self.measures.dimension as Work + 2).pow(3) / 2))
    }
}

pub fn add_children(vertex: &Dictionary, stack: &mut Vec<Node>) -> Result<(), Halt> {
    if vertex.height.slopes.contains(&0) {
        return Err(Halt::Tie);
    }
    for (column, &rise) in vertex.height.slopes.iter().enumerate().filter(|&(_, &slope)| slope > 0)
    {
        let row = vertex.ratio_test(column)?.expect("the polytope is bounded");
        // Only the signs of the slopes after the pivot matter, so nothing need be divided.
        let step = Rescaling { from: 1, to: -vertex.row(row)[column] };
        let others = vertex.row(row).iter().zip(&vertex.height.slopes).zip(&vertex.labels);
        let mut earlier = others.filter(|&(_, &label)| label < vertex.label(row));
        let falls = |((&entry, &slope), _): ((&i64, _), _)| {
            step.apply(slope, rise, entry.into()).map(|slope| (slope < 0).then_some(())).transpose()
        };
        if earlier.find_map(falls).transpose()?.is_none() {
            let mut child = vertex.clone();
            child.pivot(row, column)?;
            stack.push(Node::Vertex(child));
        }
    }
    Ok(())
}

/// Describes a unimodular cone by the heights of its apex and its edges.
fn describe(
    cone: &mut Cone,
    (height, level): (Gauge, Option<Gauge>),
    is_negative: bool,
) -> Result<Found, Halt> {
    let reach = cone.steps.iter().map(|step| step.unsigned_abs()).fold(0, u128::saturating_add);
    let fits = |apex: &i128| apex.unsigned_abs().saturating_add(reach) < Cone::MAX_APEX;
    let apex = i128::try_from(height.value).ok().filter(fits);
    (cone.apex, cone.is_negative) = (apex.ok_or(Halt::Unsuited)?, is_negative);
    cone.sizes.clear();
    for &slope in &height.slopes {
        match u64::try_from(slope.unsigned_abs()) {
            Ok(0) => return Err(Halt::Tie),
            Ok(size @ ..=Cone::MAX_SIZE) => cone.sizes.push(size),
            _ => return Err(Halt::Unsuited),
        }
        // 1 / (1 - q^-s) = -q^s / (1 - q^s).
        cone.is_negative ^= slope < 0;
        cone.apex -= slope.min(0);
    }
    if let Some(Gauge { value, slopes, .. }) = level {
        let turned =
            slopes.iter().zip(&height.slopes).filter(|it| *it.1 < 0).map(|it| IBig::from(*it.0));
        let small = |number: IBig| i32::try_from(number).map_err(|_| Halt::Unsuited);
        cone.level = small(value - turned.sum::<IBig>())?;
        let rises = slopes
            .iter()
            .zip(&height.slopes)
            .map(|(&rise, slope)| small((rise * slope.signum()).into()));
        cone.rises = rises.collect::<Result<_, _>>()?;
    }
    Ok(Found::Cone)
}
