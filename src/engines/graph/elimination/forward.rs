//! Fills the tables of a plan, and counts or draws by them.

use dashu_int::UBig;

use super::plan::BucketTree;
use super::table::{self, Table, Weights};
use crate::base::bytes::Bytes;
use crate::base::ring::{Exact, Ring, Saturating};
use crate::base::rng::Rng;
use crate::engines::graph::homogeneous;
use crate::engines::portfolio::Counted;
use crate::{Budget, Stopped};

pub fn count<R: Ring>(ring: R, plan: &BucketTree, budget: &Budget) -> Result<UBig, Stopped> {
    // Machine words are several times faster, and a count that outgrows them mostly does so early.
    if R::EXACT
        && let Some(tables) = fill(Saturating, plan, false, budget)?
    {
        let factors = plan.factors.iter().map(|&step| tables[step].entries[0].into());
        return Exact.product(factors, budget);
    }
    let tables = fill(ring, plan, false, budget)?.expect("this ring never saturates");
    product(ring, plan, &tables, budget)
}

fn product<R: Ring>(
    ring: R,
    plan: &BucketTree,
    tables: &[Table<R::Value>],
    budget: &Budget,
) -> Result<UBig, Stopped> {
    let factors = plan.factors.iter().map(|&step| tables[step].entries[0].clone());
    Ok(ring.to_big(ring.product(factors, budget)?))
}

pub fn with_draws(plan: BucketTree, budget: &Budget) -> Result<Counted, Stopped> {
    let tables = fill(Exact, &plan, true, budget)?.expect("this ring never saturates");
    let count = product(Exact, &plan, &tables, budget)?;
    let bytes = plan.bytes + tables.iter().map(|table| table.bytes).sum();
    Ok(Counted::with_draws(count, bytes, move |rng, budget| draw(&plan, &tables, rng, budget)))
}

/// The tables of a plan, or `None` at the first that saturates. Without `keep`, those that are
/// used up are empty.
pub fn fill<R: Ring>(
    ring: R,
    plan: &BucketTree,
    keep: bool,
    budget: &Budget,
) -> Result<Option<Vec<Table<R::Value>>>, Stopped> {
    let (mut tables, mut held, mut done) = (Vec::new(), Bytes::ZERO, 0.0);
    for step in &plan.steps {
        let weights = Weights::new(ring, step, &plan.steps, &tables);
        let table = Table::fill(step, weights, &budget.less(held))?;
        if table.entries.iter().any(|entry| ring.is_saturated(entry)) {
            return Ok(None);
        }
        held += table.bytes;
        tables.push(table);
        for &input in step.inputs.iter().filter(|_| !keep) {
            held -= std::mem::take(&mut tables[input]).bytes;
        }
        done += step.cost();
        budget.set_progress(done / plan.cost);
    }
    Ok(Some(tables))
}

/// Backwards: each node by its weights, given its scope. The last node stays at 0.
fn draw(
    BucketTree { steps, .. }: &BucketTree,
    tables: &[Table<UBig>],
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Vec<i128>, Stopped> {
    let mut values = vec![0; steps.len() + 1];
    for step in steps.iter().rev() {
        budget.step()?;
        let scope: Vec<_> = step.scope.iter().map(|&node| values[node]).collect();
        let (low, high) = table::window(step, scope.len(), &scope).into_inner();
        if step.inputs.is_empty() {
            values[step.node] = low + rng.below_wide(high - low + 1);
            continue;
        }
        let mut weights = Weights::new(Exact, step, steps, tables);
        weights.set(&scope);
        let mut sum = UBig::ZERO;
        (low..=high).for_each(|value| weights.add(value, &mut sum));
        let (drawn, mut passed) = (rng.below_big(&sum), UBig::ZERO);
        let reaches = |&value: &i128| {
            weights.add(value, &mut passed);
            passed > drawn
        };
        values[step.node] = (low..=high).find(reaches).expect("it lies below the sum");
    }
    Ok(homogeneous::rises(values))
}
