//! A part of differences in the portfolio: its methods, and which of them its shape favours.
//! `docs/methods.md` says what each suits.

use std::sync::Arc;

use super::cones::Cones;
use super::constraints::{ConstraintGraph, Edge};
use super::coupling::Coupling;
use super::diagram::Diagram;
use super::elimination::Elimination;
use super::envelope::SpanningTree;
use super::homogeneous::Graph;
use super::ideals::Ideals;
use super::list::Odometer;
use super::literals::Literals;
use super::part::{Part, RISE};
use super::paths::Bounds;
use super::piecewise::Piecewise;
use super::placing::{Order, Placing};
use super::simplify::Simplified;
use crate::base::bytes::Bytes;
use crate::engines::particles::Scheme;
use crate::engines::polytope::{
    self,
    problem::{MAX_VALUE, Problem, Range, Row},
};
use crate::engines::portfolio::{
    self, Cut, Envelope, Goal, Lister, Member, Parts, Share, TUNING, Work,
};
use crate::engines::shifted::Shifted;
use crate::engines::sweep::Sweep;
use crate::{Budget, MethodName, Stopped};

impl portfolio::Part for Part {
    fn variables(&self) -> usize {
        self.len()
    }

    fn constraints(&self) -> usize {
        self.links()
    }

    fn terms(&self) -> usize {
        2 * self.links()
    }

    fn width(&self, variable: usize) -> i128 {
        self.widths[variable]
    }

    fn bytes(&self) -> Bytes {
        Bytes::held(&self.widths) * 2 + self.pushes.iter().map(Bytes::nested).sum()
    }

    /// The planner of elimination takes most, with a map of neighbours for each variable.
    fn working_bytes(&self) -> Bytes {
        self.bytes() * 5
    }

    /// Those that settle their cases quickest come first. Ideals, piecewise polynomials and
    /// elimination soon know whether they will finish, so only the others need a guess.
    fn members(self: Arc<Self>, goal: &Goal) -> Vec<Member> {
        let widest = self.widest();
        let is_wide = widest > TUNING.wide_graph;
        let is_dense = self.links() > TUNING.dense_graph * self.len();
        let likely_if = |is_likely| if is_likely { Share::Full } else { Share::Unlikely };
        let only_if =
            |is_worth_trying, share| if is_worth_trying { share } else { Share::OnRequest };

        let piecewise = only_if(widest > TUNING.wide_tree, Share::Full);
        let (diagram, literals) =
            (likely_if(!is_wide && !is_dense), likely_if(!is_wide && is_dense));
        let is_large = |&(width, most): &(i128, usize)| widest < width && self.len() > most;
        let cones = only_if(!TUNING.narrow_cones.iter().any(is_large), likely_if(is_wide));
        // Only the walk of any polytope gives marginals.
        let as_sums = matches!(goal, Goal::Marginals(_)) && self.len() <= TUNING.narrow_cones[0].1;
        let cones = match as_sums.then(|| self.as_problem()).flatten().map(Arc::new) {
            Some(problem) => Member::new(
                (MethodName::CONES, cones),
                &problem,
                goal,
                polytope::method::Cones::new,
            ),
            None => Member::new((MethodName::CONES, cones), &self, goal, Cones::new),
        };
        let diagram = Member::new((MethodName::DIAGRAM, diagram), &self, goal, Diagram::new);
        let elimination =
            Member::new((MethodName::ELIMINATION, Share::Full), &self, goal, Elimination::new);
        // In a long part, tables for draws hold long numbers. Only the sweep's are rounded.
        let is_long = matches!(goal, Goal::Draws { .. }) && self.len() > TUNING.long_graph;
        let shifted = is_long.then(|| Shifted::of(&self.as_problem()?)).flatten().map(Arc::new);
        let digits = shifted.as_ref().map_or(0, |_| (self.len() as Work).pow(2) / 8);
        let sweep = shifted.map(|it| {
            Member::new((MethodName::SWEEP, Share::Full), &it, goal, Sweep::new).poor_if(true)
        });
        let others = [
            Member::new((MethodName::IDEALS, Share::Full), &self, goal, Ideals::new),
            Member::new((MethodName::PIECEWISE, piecewise), &self, goal, Piecewise::new),
            diagram.taking_at_least(digits),
            elimination.taking_at_least(digits),
            Member::new((MethodName::LITERALS, literals), &self, goal, Literals::new),
            cones,
        ];
        let coupling = matches!(goal, Goal::Draws { needs_count: false }).then(|| {
            Member::new((MethodName::COUPLING, Share::Full), &self, goal, Coupling::new)
                .taking_at_least(TUNING.counts_before_coupling)
        });
        coupling.into_iter().chain(others).chain(sweep).collect()
    }

    fn schemes(self: Arc<Self>, _: &Budget) -> Result<Vec<Box<dyn Scheme>>, Stopped> {
        let scheme = |order| Box::new(Placing { part: self.clone(), order }) as _;
        Ok([Order::Compact, Order::Scattered].map(scheme).into())
    }

    fn influences(&self) -> Vec<u64> {
        self.neighbours().iter().map(|own| own.len() as u64).collect()
    }

    fn narrowed(&self, cut: &Cut, budget: &Budget) -> Result<Option<Parts>, Stopped> {
        let ends = [*cut.range.start(), *cut.range.end()].map(Some);
        let less = cut.less.map_or(Edge::ZERO, Edge::node);
        let mut edges = Vec::from_iter(Edge::between(Edge::node(cut.variable), less, ends));
        for (node, (&width, pushes)) in (1..).zip(self.widths.iter().zip(&self.pushes[RISE])) {
            edges.extend(Edge::between(node, Edge::ZERO, [Some(0), Some(width)]));
            edges
                .extend(pushes.iter().map(|push| Edge::new(node, Edge::node(push.to), push.slack)));
        }
        let graph = ConstraintGraph { variables: self.len(), edges };
        let Ok(bounds) = Bounds::of(&graph, budget)? else { return Ok(None) };
        let ranges = bounds.ranges().expect("a part is bounded");
        Ok(Some(Simplified::of(&graph, &ranges, budget)?.into()))
    }

    fn lister(self: Arc<Self>) -> Box<dyn Lister> {
        Box::new(Odometer::new(self))
    }

    fn envelope(&self, budget: &Budget) -> Result<Option<Box<dyn Envelope>>, Stopped> {
        Ok(Some(Box::new(SpanningTree::of(&Graph::of(self), budget)?)))
    }
}

impl From<Simplified> for Parts {
    fn from(Simplified { parts, origins }: Simplified) -> Self {
        Self { parts: parts.into_iter().map(|part| Arc::new(part) as _).collect(), origins }
    }
}

impl Part {
    /// As sums. `None` if a range is too wide.
    pub fn as_problem(&self) -> Option<Problem> {
        let range = |&width: &i128| {
            (width <= MAX_VALUE.into()).then_some(Range { low: 0, high: width as i64 })
        };
        let mut rows = Vec::new();
        for (from, pushes) in self.pushes[RISE].iter().enumerate() {
            for push in pushes {
                let mut terms = vec![(from, 1), (push.to, -1)];
                terms.sort_unstable();
                rows.push(Row { terms, limits: [None, Some(push.slack.into())] });
            }
        }
        Some(Problem { ranges: self.widths.iter().map(range).collect::<Option<_>>()?, rows })
    }
}
