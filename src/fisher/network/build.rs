//! Builds the network, with only those arcs that may lead both to tables that count and to others.

use super::bound::{Bound, Slack, price, with_logarithms};
use super::key::{Key, Scale, Span};
use super::layer::{Arc, Arcs, Layer};
use super::mass::Mass;
use super::room::make_room;
use crate::base::bytes::Bytes;
use crate::base::interner::Interner;
use crate::fisher::hypergeometric::{Direction, Hypergeometric};
use crate::fisher::logarithm::{Log, ln_binomial};
use crate::fisher::margins::Margins;
use crate::{Budget, Stopped};

/// The share of the progress that building stands for.
pub const BUILDING: f64 = 0.1;
/// So many values are tried between two looks at the budget.
const BATCH: usize = 16;

/// The nodes of one layer.
struct Nodes<K> {
    /// What the rows have left: first those that have their cell of this column, and then the
    /// others. Rows are interchangeable, so each part is sorted.
    totals: Interner<u64>,
    slack: Vec<Slack>,
    before: Vec<Span<K>>,
}

impl<K: Key> Nodes<K> {
    fn new(rows: usize) -> Self {
        Self { totals: Interner::new(rows), slack: Vec::new(), before: Vec::new() }
    }

    /// The number and the span of the node with these totals, which may be new.
    fn enter(&mut self, totals: &[u64], slack: Slack, scale: Scale<K>) -> (u32, &mut Span<K>) {
        let node = self.totals.intern(totals);
        if node as usize == self.slack.len() {
            self.slack.push(slack);
            self.before.push(Span::empty(scale));
        }
        self.slack[node as usize].include(slack);
        (node, &mut self.before[node as usize])
    }

    fn bytes(&self) -> Bytes {
        self.totals.bytes() + (Bytes::held(&self.slack) + Bytes::held(&self.before)) * 2
    }
}

/// One column, while its cells are filled.
struct Column<'a, K> {
    ln_total: Log,
    /// The total of the later columns.
    later: u64,
    /// Whether only one column is left, so that each cell settles its row.
    is_last: bool,
    /// The bounds with this column and without.
    with: Bound<'a>,
    without: Bound<'a>,
    scale: Scale<K>,
}

/// The layers from the first node to the last, which has a layer of its own without arcs.
pub fn build<K: Key, M: Mass>(
    margins: &Margins,
    scale: Scale<K>,
    budget: &Budget,
) -> Result<Vec<Layer<K, M>>, Stopped> {
    let mut held = Bytes::of::<Layer<K, M>>(margins.freedom() + 1);
    held += Bytes::of::<[Log; 5]>(margins.columns.len());
    budget.allow(held)?;
    let mut layers = Vec::with_capacity(margins.freedom() + 1);
    let (rows, columns) = (&margins.rows, with_logarithms(&margins.columns));
    let (mut later, mut with) = (rows.iter().sum(), Bound::new(&columns));
    let slack = Slack::new(margins, &mut with, budget)?;
    let mut nodes = Nodes { slack: vec![slack], before: vec![Span::END], ..Nodes::new(rows.len()) };
    nodes.totals.intern(rows);
    for (at, &(total, ln_total)) in columns[..columns.len() - 1].iter().enumerate() {
        later -= total;
        let (is_last, without) = (at + 2 == columns.len(), Bound::new(&columns[at + 1..]));
        let mut column = Column { ln_total, later, is_last, with, without, scale };
        for row in 0..rows.len() - 1 {
            budget.set_progress(BUILDING * layers.len() as f64 / margins.freedom() as f64);
            let layer;
            (layer, nodes) = column.fill(nodes, row, rows.len(), &budget.less(held))?;
            held += layer.bytes();
            layers.push(layer);
        }
        with = column.without;
    }
    let (before, mut arcs) = (nodes.before, Arcs::new());
    before.iter().for_each(|_| arcs.close());
    let (settled, after) = (vec![M::ZERO; before.len()], vec![Span::END; before.len()]);
    layers.push(Layer { arcs, settled, before, after });
    Ok(layers)
}

impl<K: Key> Column<'_, K> {
    /// How much a cell raises the bound, in a row whose least price was `least`.
    fn rise(&mut self, left: u64, x: u64, least: Log) -> Log {
        price(x, self.ln_total) + self.without.least(left - x) - least
    }

    /// The arcs for the cell of this row, and the nodes that they lead to. The last cell of a column
    /// is forced, and shares the arc of the one before.
    fn fill<M: Mass>(
        &mut self,
        nodes: Nodes<K>,
        row: usize,
        height: usize,
        budget: &Budget,
    ) -> Result<(Layer<K, M>, Nodes<K>), Stopped> {
        let (count, scale, ends_column) = (nodes.slack.len(), self.scale, row + 2 == height);
        let budget =
            budget.reserve(nodes.bytes() + Bytes::of::<(M, Span<K>, [usize; 2])>(count))?;
        let (mut arcs, mut settled) = (Arcs::new(), Vec::with_capacity(count));
        let (mut next, mut child, mut tried) = (Nodes::new(height), vec![0; height], 0);
        for node in 0..count {
            let totals = nodes.totals.get(node);
            let (good, bad) = (totals[row], totals[row + 1..].iter().sum());
            let need = totals.iter().sum::<u64>() - self.later;
            let law = Hypergeometric::new(good, bad, need);
            let least = self.with.least(good) + if ends_column { self.with.least(bad) } else { 0 };
            let (mode, mut lowest, mut mass) = (law.mode(), Log::MAX, M::ZERO);
            let below = law.next(mode, Direction::Down);
            for (direction, mut value) in [(Direction::Up, Some(mode)), (Direction::Down, below)] {
                while let Some(x) = value {
                    value = law.next(x, direction);
                    if tried % BATCH == 0 {
                        budget.step()?;
                        next.totals.expect_room(BATCH)?;
                        let held = next.bytes() + self.with.bytes() + self.without.bytes();
                        make_room(&mut arcs.items, BATCH, held, &budget)?;
                    }
                    tried += 1;
                    let mut rise = self.rise(good, x, least);
                    if ends_column {
                        rise += self.rise(bad, need - x, 0);
                    }
                    let (cost, mut slack) = (law.cost(x), nodes.slack[node]);
                    slack.below -= rise;
                    // Both the cost and the bound are convex, so what has begun to rise goes on.
                    if cost >= scale.cost(scale.threshold) || (slack.below <= 0 && rise >= lowest) {
                        let tail = M::of_float(law.tail(x, direction, &budget)?);
                        mass = mass + M::of_cost(cost) * tail;
                        break;
                    }
                    lowest = lowest.min(rise);
                    if slack.below <= 0 {
                        mass = mass + M::of_cost(cost);
                        continue;
                    }
                    let forced = if ends_column { ln_binomial(bad, need - x) } else { 0 };
                    slack.above[0] -= ln_binomial(good, x) + forced;
                    slack.above[1] -= ln_binomial(need, x);
                    if slack.above.iter().any(|&it| it < 0) {
                        continue;
                    }
                    child.copy_from_slice(totals);
                    child[row] -= x;
                    let done = if ends_column { height } else { row + 1 };
                    child[row + 1..done].iter_mut().for_each(|last| *last -= need - x);
                    if self.is_last {
                        // Only the sum of the settled rows still matters.
                        child[0] = child[..done].iter().sum();
                        child[1..done].fill(0);
                    } else {
                        child[..done].sort_unstable();
                    }
                    let key = scale.key(cost);
                    let (target, before) = next.enter(&child, slack, scale);
                    before.include(nodes.before[node], key, scale);
                    arcs.items.push(Arc { node: target, key });
                }
            }
            arcs.close();
            settled.push(mass);
        }
        arcs.shrink();
        next.before.shrink_to_fit();
        Ok((Layer { arcs, settled, before: nodes.before, after: Vec::new() }, next))
    }
}
