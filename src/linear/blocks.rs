//! Splits a presolved problem into independent blocks, and gathers those that are differences.

use crate::engines::graph::{ConstraintGraph, Edge};
use crate::engines::polytope::problem::{Problem, Row};

#[derive(Default)]
pub struct Blocks {
    /// All blocks that are differences once some variables are negated, and so also the variables
    /// that are fixed or alone.
    pub graph: ConstraintGraph,
    /// For each of the graph's variables, that of the whole problem, and whether it is negated.
    pub in_graph: Vec<(usize, bool)>,
    /// The others, from the smallest: one without a solution should not wait for a hard one.
    pub others: Vec<Block>,
}

#[derive(Default)]
pub struct Block {
    /// For each of its variables, that of the whole problem.
    pub variables: Vec<usize>,
    pub problem: Problem,
}

impl Blocks {
    pub fn of(Problem { ranges, rows }: Problem) -> Self {
        let pairs = rows.iter().flat_map(|row| row.terms.windows(2));
        let numbers = components(ranges.len(), pairs.map(|pair| [pair[0].0, pair[1].0]));
        // Each variable's block and its index there.
        let (mut blocks, mut places) = (Vec::<Block>::new(), Vec::<(usize, usize)>::new());
        for ((variable, &range), block) in ranges.iter().enumerate().zip(numbers) {
            blocks.resize_with(blocks.len().max(block + 1), Block::default);
            places.push((block, blocks[block].variables.len()));
            blocks[block].variables.push(variable);
            blocks[block].problem.ranges.push(range);
        }
        for Row { mut terms, limits } in rows {
            let block = places[terms[0].0].0;
            terms.iter_mut().for_each(|(variable, _)| *variable = places[*variable].1);
            blocks[block].problem.rows.push(Row { terms, limits });
        }

        let mut all = Self::default();
        blocks.retain(|block| !all.take_as_differences(block));
        blocks.sort_by_key(|block| block.variables.len());
        Self { others: blocks, ..all }
    }

    pub fn variables(&self) -> usize {
        self.in_graph.len() + self.others.iter().map(|block| block.variables.len()).sum::<usize>()
    }

    /// False if the block is of another kind.
    fn take_as_differences(&mut self, Block { variables, problem }: &Block) -> bool {
        let Some(flips) = flips(variables.len(), &problem.rows) else { return false };
        let first = self.in_graph.len();
        let signed = |variable: usize, is_positive: bool| match is_positive != flips[variable] {
            true => (Edge::node(first + variable), Edge::ZERO),
            false => (Edge::ZERO, Edge::node(first + variable)),
        };
        let bounds = problem.ranges.iter().enumerate();
        let bounds = bounds.map(|(variable, range)| Some((signed(variable, true), range.ends())));
        let links = problem.rows.iter().map(|Row { terms, limits }| {
            let ends = terms.iter().map(|&(variable, weight)| signed(variable, weight > 0));
            let [low, high] =
                limits.each_ref().map(|limit| limit.as_ref().map(i64::try_from).transpose());
            Some((ends.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))?, [low.ok()?, high.ok()?]))
        });
        let Some(all) = bounds.chain(links).collect::<Option<Vec<_>>>() else { return false };
        for ((left, right), limits) in all {
            self.graph.edges.extend(Edge::between(
                left,
                right,
                limits.map(|it| it.map(i128::from)),
            ));
        }
        self.in_graph.extend(variables.iter().copied().zip(flips));
        self.graph.variables = self.in_graph.len();
        true
    }
}

/// Which variables of a block to negate so that each row is a difference.
fn flips(variables: usize, rows: &[Row]) -> Option<Vec<bool>> {
    let link = |row: &Row| match row.terms[..] {
        [(x, 1)] => Some((x, x, false)),
        [(x, 1), (y, sign @ (-1 | 1))] => Some((x, y, sign == 1)),
        _ => None,
    };
    two_colouring(variables, &rows.iter().map(link).collect::<Option<Vec<_>>>()?)
}

/// Colours for some nodes, if they have any such that the ends of each link differ just if it says so.
pub fn two_colouring(nodes: usize, links: &[(usize, usize, bool)]) -> Option<Vec<bool>> {
    // Each node has a copy for each colour, and a link joins the copies that go together.
    let copies = |&(x, y, differs): &(usize, usize, bool)| {
        [0, 1].map(|colour| [2 * x + colour, 2 * y + (colour ^ usize::from(differs))])
    };
    let numbers = components(2 * nodes, links.iter().flat_map(copies));
    numbers.chunks(2).map(|own| (own[0] != own[1]).then_some(own[0] > own[1])).collect()
}

/// For each node, the number of its connected component. They are numbered by their first nodes.
pub fn components(nodes: usize, links: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let (mut leaders, mut count) = (Vec::from_iter(0..nodes), 0);
    for link in links {
        let [a, b] = link.map(|node| leader(&mut leaders, node));
        leaders[a.max(b)] = a.min(b);
    }
    // A leader comes before those that it leads, so it has its number by then.
    for node in 0..nodes {
        count += usize::from(leaders[node] == node);
        leaders[node] = if leaders[node] == node { count - 1 } else { leaders[leaders[node]] };
    }
    leaders
}

/// Union-find with path halving. No variable's leader comes after it.
fn leader(leaders: &mut [usize], mut variable: usize) -> usize {
    while leaders[variable] != variable {
        leaders[variable] = leaders[leaders[variable]];
        variable = leaders[variable];
    }
    variable
}
