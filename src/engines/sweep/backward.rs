//! The passes back through the layers, for marginals and for ranges.

use dashu_int::UBig;

use super::layer::{Layer, Shape, Span};
use super::step::Step;
use crate::base::ring::{Exact, Modular};
use crate::engines::portfolio::Work;
use crate::{Budget, Stopped};

/// Whether all that reach a point do so with the same value, as the variable opens a row.
fn is_aligned(step: &Step, layer: &Layer) -> bool {
    layer.shape == Shape::Lines && step.targets[0].form.source.is_none()
}

/// How many products a histogram takes.
pub fn products(step: &Step, layer: &Layer) -> Work {
    match layer.shape == Shape::Lines && !is_aligned(step, layer) {
        true => layer.spans.iter().map(|span| span.values).fold(0, Work::saturating_add),
        false => layer.points.len() as Work,
    }
}

/// Finds how many solutions give a step's variable each value, wherever `place` says where to put
/// that. `ways` lead to the states before each step.
pub fn histograms(
    (steps, layers): (&[Step], &[Layer]),
    ways: &[Vec<UBig>],
    mut place: impl FnMut(&Step) -> Option<usize>,
    found: &mut [Vec<UBig>],
    budget: &Budget,
) -> Result<(), Stopped> {
    let mut completions = vec![UBig::ONE];
    for ((step, layer), ways) in steps.iter().zip(layers).zip(ways).rev() {
        budget.step()?;
        if let Some(place) = place(step) {
            found[place] = histogram(step, layer, ways, &completions, budget)?;
        }
        let running = Layer::running(Exact, layer.at_points(&completions));
        completions = layer.spans.iter().map(|span| layer.weight(Exact, span, &running)).collect();
    }
    Ok(())
}

fn histogram(
    step: &Step,
    layer: &Layer,
    ways: &[UBig],
    completions: &[UBig],
    budget: &Budget,
) -> Result<Vec<UBig>, Stopped> {
    let mut counts = vec![UBig::ZERO; step.width as usize + 1];
    let after = |point: usize| &completions[layer.points[point] as usize];
    let spans = layer.spans.iter().zip(ways).filter(|(span, _)| span.values > 0);
    if layer.shape == Shape::Flat {
        let mut ended = counts.clone();
        for (span, ways) in spans {
            let through = ways * after(layer.stretch(span).start);
            counts[span.first as usize] += &through;
            ended[span.first as usize + span.values as usize - 1] += through;
        }
        for value in 1..counts.len() {
            counts[value] = &counts[value] + &counts[value - 1] - &ended[value - 1];
        }
    } else if is_aligned(step, layer) {
        // Values rise by one along a line, so only those at which a span starts need be known.
        let (mut firsts, mut value) = (vec![None; layer.points.len()], 0);
        spans.for_each(|(span, _)| firsts[layer.stretch(span).start] = Some(span.first as usize));
        layer.reach(Exact, ways, |point, ways| {
            value = firsts[point].unwrap_or(value + 1);
            counts[value] += ways * after(point);
        });
    } else {
        for (span, ways) in spans {
            budget.check()?;
            let values = counts[span.first as usize..].iter_mut().zip(layer.stretch(span));
            values.for_each(|(count, point)| *count += ways * after(point));
        }
    }
    Ok(counts)
}

/// Tells of each step the least and the greatest value of its variable. There is a solution.
pub fn ranges(
    (steps, layers): (&[Step], &[Layer]),
    mut found: impl FnMut(&Step, [i128; 2]),
    budget: &Budget,
) -> Result<(), Stopped> {
    let mut is_alive = vec![1];
    for (step, layer) in steps.iter().zip(layers).rev() {
        budget.step()?;
        let (alive, mut ends) =
            (Layer::running(Modular(u64::MAX), layer.at_points(&is_alive)), [step.width, 0]);
        let lives = |span: &Span| {
            let stretch = layer.stretch(span);
            let within = &alive[stretch.start..=stretch.end];
            let (before, after) = (within[0], within[within.len() - 1]);
            if before < after {
                let dead_first = within.partition_point(|&it| it == before) - 1;
                let dead_last = within.len() - 1 - within.partition_point(|&it| it < after);
                ends[0] = ends[0].min(span.first + dead_first as i64);
                ends[1] = ends[1].max(span.first + span.values as i64 - 1 - dead_last as i64);
            }
            u64::from(before < after)
        };
        is_alive = layer.spans.iter().map(lives).collect();
        found(step, ends.map(i128::from));
    }
    Ok(())
}
