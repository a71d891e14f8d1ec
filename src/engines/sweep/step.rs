//! What fixing one variable does to a state.
//!
//! A state is a few words of bit fields. A field says how much an open row has still to spare, or
//! serves several rows that have had the same terms so far.

use crate::base::bytes::Bytes;

/// The place of a field's lowest bit.
pub type Field = u32;

/// How wide all fields are.
#[derive(Clone, Copy)]
pub struct Layout {
    pub mask: u64,
    pub words: usize,
}

impl Layout {
    #[inline]
    pub fn get(self, state: &[u64], field: Field) -> i64 {
        (state[field as usize / 64] >> (field % 64) & self.mask) as i64
    }

    #[inline]
    fn set(self, state: &mut [u64], field: Field, value: i64) {
        debug_assert!(value as u64 <= self.mask, "the plan has made room");
        let word = &mut state[field as usize / 64];
        *word = *word & !(self.mask << (field % 64)) | (value as u64) << (field % 64);
    }
}

/// `constant`, plus `times` a field, plus `weight` times the variable. It must lie from 0 to `most`.
#[derive(Clone, Copy)]
pub struct Form {
    pub constant: i64,
    pub source: Option<(Field, i64)>,
    pub weight: i64,
    pub most: i64,
}

impl Form {
    /// Its value if the variable is 0.
    #[inline]
    pub fn base(&self, layout: Layout, state: &[u64]) -> i64 {
        self.constant + self.source.map_or(0, |(field, times)| times * layout.get(state, field))
    }
}

/// Those of some values at which `base + weight × value` lies within limits. They may cross.
#[inline]
pub fn within(
    [mut first, mut last]: [i64; 2],
    base: i64,
    weight: i64,
    limits: [i64; 2],
) -> [i64; 2] {
    let [low, high] = limits;
    let (base, weight, low, high) =
        if weight > 0 { (base, weight, low, high) } else { (-base, -weight, -high, -low) };
    if weight == 1 {
        return [first.max(low - base), last.min(high - base)];
    }
    if base + weight * first < low {
        first = -(base - low).div_euclid(weight);
    }
    if base + weight * last > high {
        last = (high - base).div_euclid(weight);
    }
    [first, last]
}

/// A field of the next state.
pub struct Target {
    pub form: Form,
    /// It takes the least of its form and these.
    pub absorbed: Vec<Form>,
    pub field: Field,
    /// With any of these values its rows can no longer fail, so the first stands for all.
    pub safe: [i64; 2],
}

/// Twins whose fields are kept in falling order.
pub struct Class {
    /// Each row, and its field.
    pub members: Vec<(u32, Field)>,
    /// So many are in order before the step.
    pub sorted: usize,
}

#[derive(Default)]
pub struct Step {
    pub variable: usize,
    pub width: i64,
    /// For the rows that it closes, or that others absorb.
    pub checks: Vec<Form>,
    pub targets: Vec<Target>,
    /// The fields that no row needs afterwards.
    pub freed: Vec<Field>,
    /// Those that have gained a member.
    pub twins: Vec<Class>,
    /// Whether sorting may have put another variable in its place.
    pub is_mixed: bool,
}

impl Step {
    /// The least and the greatest value that the variable may take. They may cross.
    #[inline]
    pub fn values(&self, layout: Layout, state: &[u64]) -> [i64; 2] {
        let mut values = [0, self.width];
        let mut narrow = |form: &Form| {
            let left =
                within([0, self.width], form.base(layout, state), form.weight, [0, form.most]);
            values = [values[0].max(left[0]), values[1].min(left[1])];
        };
        self.checks.iter().for_each(&mut narrow);
        self.targets.iter().for_each(|target| narrow(&target.form));
        values
    }

    /// Starts the next state with the fields that this step leaves alone.
    #[inline]
    pub fn keep(&self, layout: Layout, state: &[u64], next: &mut [u64]) {
        match (&mut *next, state) {
            // Most states are one word, which is not worth a call.
            ([next], [word]) => *next = *word,
            _ => next.copy_from_slice(state),
        }
        self.freed.iter().for_each(|&field| layout.set(next, field, 0));
    }

    /// The next state under an allowed value. `moved` is told of any two rows that trade places.
    #[inline]
    pub fn follow(
        &self,
        layout: Layout,
        (state, value): (&[u64], i64),
        next: &mut [u64],
        mut moved: impl FnMut(u32, u32),
    ) {
        self.keep(layout, state, next);
        for Target { form, absorbed, field, safe: [low, high] } in &self.targets {
            let at_value = |form: &Form| form.base(layout, state) + form.weight * value;
            let own = absorbed.iter().map(at_value).fold(at_value(form), i64::min);
            layout.set(next, *field, if (*low..=*high).contains(&own) { *low } else { own });
        }
        for Class { members, sorted } in &self.twins {
            // An insertion sort that passes each run of equal fields in one move.
            for mut place in *sorted..members.len() {
                let own = layout.get(next, members[place].1);
                while place > 0 {
                    let passed = layout.get(next, members[place - 1].1);
                    if passed >= own {
                        break;
                    }
                    let mut first = place - 1;
                    if first > 0 && layout.get(next, members[first - 1].1) == passed {
                        first = members[..first - 1]
                            .partition_point(|it| layout.get(next, it.1) > passed);
                    }
                    layout.set(next, members[place].1, passed);
                    layout.set(next, members[first].1, own);
                    moved(members[first].0, members[place].0);
                    place = first;
                }
            }
        }
    }

    /// All that the next state is made from. The first moves with the variable.
    pub fn forms(&self) -> impl Iterator<Item = &Form> {
        self.targets.iter().flat_map(|it| std::iter::once(&it.form).chain(&it.absorbed))
    }

    pub fn fields(&mut self) -> impl Iterator<Item = &mut Field> {
        let checks = self.checks.iter_mut().filter_map(|it| Some(&mut it.source.as_mut()?.0));
        let targets =
            self.targets.iter_mut().flat_map(|Target { form, absorbed, field, .. }| {
                let sources = absorbed.iter_mut().chain([form]).filter_map(|it| it.source.as_mut());
                sources.map(|source| &mut source.0).chain([field])
            });
        let twins = self.twins.iter_mut().flat_map(|it| &mut it.members).map(|twin| &mut twin.1);
        checks.chain(targets).chain(&mut self.freed).chain(twins)
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::of::<Self>(2)
            + Bytes::held(&self.checks)
            + Bytes::held(&self.targets)
            + Bytes::of::<[Form; 4]>(self.forms().count() - self.targets.len())
            + Bytes::held(&self.freed)
            + Bytes::held(&self.twins)
            + self.twins.iter().map(|it| Bytes::held(&it.members)).sum()
    }
}
