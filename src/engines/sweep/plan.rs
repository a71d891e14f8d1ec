//! Turns an order of the variables into steps, and estimates how many states they meet.

use dashu_int::ops::Gcd;

use super::classes::Classes;
use super::estimate::{Log, Variety};
use super::step::{Field, Form, Layout, Step, Target, within};
use crate::base::bytes::Bytes;
use crate::engines::shifted::{Shifted, Twins};
use crate::{Budget, Stopped};

/// No row may vary by more than this, so that every form stays within 64 bits.
pub const MAX_SWING: i128 = 1 << 60;
/// The leeway of a row without a lower limit.
const ANY: i64 = 1 << 61;
/// With more, states would be too many or too long.
const MAX_FIELDS: usize = 1024;

pub struct Plan {
    pub steps: Vec<Step>,
    pub layout: Layout,
    /// By step, the estimated states up to its end.
    pub states: Vec<f64>,
    pub bytes: Bytes,
}

impl Plan {
    /// `None` if it would meet more states than this, or has too many rows open.
    pub fn of(
        (part, twins): (&Shifted, &Twins),
        order: &[usize],
        sorts: bool,
        most: f64,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let (mut frontier, mut classes) = (Frontier::new(part), Classes::new(part, twins, order));
        let (mut steps, mut states, mut bytes) = (Vec::new(), Vec::new(), Bytes::ZERO);
        let (mut layer, mut all) = (Log::ONE, 0.0);
        for &variable in order {
            budget.step()?;
            let is_mixed = part.columns[variable].iter().any(|it| classes.was_sorted(it.0));
            let mut step = Step { is_mixed, ..frontier.fix(variable) };
            step.twins = classes.fix(variable, |row| frontier.own(row).filter(|_| sorts));
            let sorted = frontier.variety - classes.saving;
            layer = sorted.min(layer + Log::of(step.width as f64 + 1.0));
            all += layer.number();
            if all > most || frontier.slots.len() > MAX_FIELDS {
                return Ok(None);
            }
            bytes += step.bytes();
            budget.allow(bytes)?;
            steps.push(step);
            states.push(all);
        }
        let bits = (frontier.greatest.max(1).ilog2() + 1) as Field;
        let in_word = 64 / bits;
        for field in steps.iter_mut().flat_map(Step::fields) {
            *field = *field / in_word * 64 + *field % in_word * bits;
        }
        let words = frontier.slots.len().div_ceil(in_word as usize).max(1);
        Ok(Some(Self { steps, layout: Layout { mask: (1 << bits) - 1, words }, states, bytes }))
    }

    pub fn cost(&self) -> f64 {
        *self.states.last().expect("there is a variable")
    }
}

/// What a row has to spare: `constant`, and once it is open some times a field.
#[derive(Clone, Copy)]
struct Spare {
    constant: i64,
    source: Option<(Field, i64)>,
}

/// A field in use.
#[derive(Clone, Copy, Default)]
struct Slot {
    rows: usize,
    /// Whether it holds just what its one row has to spare.
    is_own: bool,
    /// Its greatest value.
    top: i64,
    variety: Variety,
}

/// A row that stays open: its spare is `constant` plus `scale` times the next value of its field.
struct Going {
    row: usize,
    constant: i64,
    scale: i64,
    /// That next value in lowest terms, so that rows with the same terms so far share it.
    terms: (Option<(Field, i64)>, i64),
}

/// The open rows, and their fields.
struct Frontier<'a> {
    part: &'a Shifted,
    spares: Vec<Spare>,
    /// For each row, how many variables are left, and how far they can move it.
    left: Vec<usize>,
    swings: Vec<i64>,
    slots: Vec<Slot>,
    unused: Vec<Field>,
    greatest: i64,
    /// Of all fields together.
    variety: Log,
}

impl<'a> Frontier<'a> {
    fn new(part: &'a Shifted) -> Self {
        let spare = |spare: i128| Spare { constant: spare as i64, source: None };
        Self {
            part,
            spares: part.rows.iter().map(|row| spare(row.spare)).collect(),
            left: part.rows.iter().map(|row| row.terms.len()).collect(),
            swings: part.rows.iter().map(|row| row.swing as i64).collect(),
            slots: Vec::new(),
            unused: Vec::new(),
            greatest: 0,
            variety: Log::ONE,
        }
    }

    /// The field of an open row that has one of its own.
    fn own(&self, row: usize) -> Option<(Field, Variety)> {
        let (field, _) = self.spares[row].source?;
        let slot = self.slots[field as usize];
        slot.is_own.then_some((field, slot.variety))
    }

    fn leeway(&self, row: usize) -> i64 {
        self.part.rows[row].leeway.map_or(ANY, |leeway| leeway as i64)
    }

    fn fix(&mut self, variable: usize) -> Step {
        let width = self.part.widths[variable] as i64;
        let (mut step, mut going) = (Step { variable, width, ..Step::default() }, Vec::new());
        for &(row, weight) in &self.part.columns[variable] {
            let Spare { constant, source } = self.spares[row];
            let constant = constant - self.part.rise((variable, weight), 0) as i64;
            self.spares[row].source = None;
            self.swings[row] -= weight.abs() * width;
            self.left[row] -= 1;
            if self.left[row] == 0 {
                let most = self.leeway(row);
                step.checks.push(Form { constant, source, weight: -weight, most });
            } else {
                let times = source.map_or(0, |(_, times)| times.unsigned_abs());
                let scale = weight.unsigned_abs().gcd(times) as i64 * -weight.signum();
                let terms = (source.map(|(field, times)| (field, times / scale)), -weight / scale);
                going.push(Going { row, constant, scale, terms });
            }
            if let Some((field, _)) = source {
                let slot = &mut self.slots[field as usize];
                slot.rows -= 1;
                if slot.rows == 0 {
                    self.variety = self.variety - slot.variety.log();
                    step.freed.push(field);
                }
            }
        }
        going.sort_unstable_by_key(|it| (it.terms, it.row));
        let groups = going.chunk_by(|a, b| a.terms == b.terms);
        let planned = Vec::from_iter(groups.map(|rows| (rows, self.target(rows, width))));
        self.unused.extend(&step.freed);
        for (rows, (mut target, slot, shift)) in planned {
            target.field = self.occupy(slot);
            for &Going { row, constant, scale, .. } in rows {
                let (constant, times) = shift.map_or((0, 1), |it| (constant + scale * it, scale));
                self.spares[row] = Spare { constant, source: Some((target.field, times)) };
            }
            step.targets.push(target);
        }
        step
    }

    /// The field for rows with the same terms so far. If they are several, it holds those terms
    /// less their least, which is given too.
    fn target(&self, rows: &[Going], width: i64) -> (Target, Slot, Option<i64>) {
        let (source, weight) = rows[0].terms;
        let before = source.map(|(field, times)| (self.slots[field as usize], times));
        let ways = before.map_or(Log::ONE, |it| it.0.variety.log()) + Log::of(width as f64 + 1.0);
        let allowed = |row: usize| [0, self.leeway(row) + self.swings[row]];
        let safe = |row: usize| [self.swings[row], self.leeway(row)];
        let slot = |is_own, [bottom, top]: [i64; 2]| {
            let variety = Variety { values: (top - bottom).max(0) + 1, ways };
            Slot { rows: rows.len(), is_own, top: top.max(0), variety }
        };
        if let [Going { row, constant, scale, .. }] = *rows {
            let (whole, swing) = (&self.part.rows[row], self.swings[row]);
            let source = source.map(|(field, times)| (field, times * scale));
            let form = Form { constant, source, weight: weight * scale, most: allowed(row)[1] };
            let top = if whole.leeway.is_some() { form.most } else { swing };
            let bottom = (whole.spare - whole.swing) as i64 + swing;
            let slot = slot(true, [bottom.max(0), top.min(whole.spare as i64)]);
            return (Target { form, field: 0, safe: safe(row) }, slot, None);
        }
        let moved = before.map_or(0, |(slot, times)| slot.top * times);
        let reach = [moved.min(0), moved.max(0) + weight * width];
        let shared = |limits: &dyn Fn(usize) -> [i64; 2]| {
            let narrow = |[low, high]: [i64; 2], it: &Going| {
                let [first, last] = within(reach, it.constant, it.scale, limits(it.row));
                [low.max(first), high.min(last)]
            };
            rows.iter().fold(reach, narrow)
        };
        let [low, high] = shared(&allowed);
        // Rows that nothing meets leave a field without values.
        let (low, most) = if low <= high { (low, high - low) } else { (0, -1) };
        let form = Form { constant: -low, source, weight, most };
        let safe = shared(&safe).map(|end| end - low);
        (Target { form, field: 0, safe }, slot(false, [0, most]), Some(low))
    }

    fn occupy(&mut self, slot: Slot) -> Field {
        let field = self.unused.pop().unwrap_or_else(|| {
            self.slots.push(slot);
            self.slots.len() as Field - 1
        });
        self.slots[field as usize] = slot;
        self.greatest = self.greatest.max(slot.top);
        self.variety = self.variety + slot.variety.log();
        field
    }
}
