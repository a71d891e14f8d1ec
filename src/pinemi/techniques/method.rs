//! How to make a deduction, in words that leave the arithmetic, and so the value, to the player.

use super::combination::{Combination, Group};
use super::deduction::{Deduction, Finding};
use crate::engines::cells::State;
use crate::pinemi::model::Model;
use crate::pinemi::wording::{self, list};

pub fn method(deduction: &Deduction, model: &Model, state: &State) -> String {
    let rule = |sum: usize| wording::rule(model.rules[sum], "clue");
    match deduction.finding {
        Finding::Combination(combination) => combine(combination, rule, model, state),
        Finding::Supposition(supposition) => {
            let chain = deduction.chain.as_ref().expect("a supposition has its chain");
            let mut path: Vec<_> = chain.links.iter().map(|link| rule(link.sum)).collect();
            path.dedup();
            let follow = match path.len() {
                0 => String::new(),
                _ => format!(", and follow it through {}", path.join(", then ")),
            };
            format!(
                "Try each value that {} may still hold{follow}. One of them breaks {}.",
                model.cells[supposition.cell],
                rule(chain.broken)
            )
        }
    }
}

fn combine(
    combination: Combination,
    rule: impl Fn(usize) -> String,
    model: &Model,
    state: &State,
) -> String {
    let Combination { target, source } = combination;
    let (shared, own): (Vec<_>, Vec<_>) =
        target.open_cells(state).partition(|&cell| source.covers(cell, state));
    let names =
        |cells: &[usize], kind| wording::cells(cells.iter().map(|&cell| model.cells[cell]), kind);
    let rules = |group: Group| list(group.sums().map(&rule));
    let needs = |group: Group| match group.sums().count() {
        1 => format!("{} still needs", rules(group)),
        _ => format!("{} still need together", rules(group)),
    };
    let own_names = names(&own, if shared.is_empty() { "open cells" } else { "other open cells" });
    let compare =
        format!("Compare that number with the least and the most that {own_names} can hold.");
    let finish = match own.len() {
        1 if combination.is_nested(state) => format!("Only {own_names} can take them."),
        _ => compare,
    };
    let shared_names = names(&shared, "shared cells");
    if shared.is_empty() {
        format!("Count the strokes that {}. {finish}", needs(target))
    } else if combination.is_nested(state) {
        format!(
            "The strokes that {} all go in {shared_names}. Take them from those that {}, and see \
             how many are left. {finish}",
            needs(source),
            needs(target)
        )
    } else {
        format!(
            "Find the least and the most that {} can put in {shared_names}. Take those from what {}, \
             and see how many can be left. {finish}",
            rules(source),
            needs(target)
        )
    }
}
