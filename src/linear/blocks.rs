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
        let mut leaders = Vec::from_iter(0..ranges.len());
        for pair in rows.iter().flat_map(|row| row.terms.windows(2)) {
            let [a, b] = [pair[0].0, pair[1].0].map(|variable| leader(&mut leaders, variable));
            leaders[a.max(b)] = a.min(b);
        }
        // Each variable's block and its index there. A leader comes before those that it leads.
        let (mut blocks, mut places) = (Vec::<Block>::new(), Vec::<(usize, usize)>::new());
        for (variable, &range) in ranges.iter().enumerate() {
            let block = places.get(leaders[variable]).map_or(blocks.len(), |&(block, _)| block);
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

/// Which variables of a block to negate so that each row is a difference: a two-colouring.
fn flips(variables: usize, rows: &[Row]) -> Option<Vec<bool>> {
    let mut neighbours = vec![Vec::new(); variables];
    for row in rows {
        match row.terms[..] {
            [(_, 1)] => {}
            [(x, 1), (y, sign @ (-1 | 1))] => {
                neighbours[x].push((y, sign == 1));
                neighbours[y].push((x, sign == 1));
            }
            _ => return None,
        }
    }
    let (mut flips, mut stack) = (vec![None; variables], vec![(0, false)]);
    while let Some((variable, is_flipped)) = stack.pop() {
        match flips[variable].replace(is_flipped) {
            Some(before) if before != is_flipped => return None,
            Some(_) => {}
            None => stack.extend(
                neighbours[variable].iter().map(|&(other, differs)| (other, is_flipped != differs)),
            ),
        }
    }
    flips.into_iter().collect()
}

/// Union-find with path halving. No variable's leader comes after it.
fn leader(leaders: &mut [usize], mut variable: usize) -> usize {
    while leaders[variable] != variable {
        leaders[variable] = leaders[leaders[variable]];
        variable = leaders[variable];
    }
    variable
}
