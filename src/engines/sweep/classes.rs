//! The classes of twins among the open rows, as the variables are fixed.
//!
//! Fixing a variable changes nothing between two rows that lack it. So only its own rows need a
//! new class.

use super::estimate::{self, Log, Variety};
use super::step::{self, Field};
use crate::engines::shifted::{Shifted, Twins};

/// Longer rows are not compared, as that takes their length at each of their variables.
const MAX_LENGTH: usize = 2000;

#[derive(Default)]
struct Class {
    /// From the row whose turn comes first.
    members: Vec<(usize, Field, Variety)>,
    saving: Log,
}

pub struct Classes<'a> {
    part: &'a Shifted,
    twins: &'a Twins<'a>,
    /// Each variable's place in the order.
    ranks: Vec<usize>,
    /// For each row, the places of the variables that are left, from the last.
    turns: Vec<Vec<usize>>,
    digests: Vec<u64>,
    was_sorted: Vec<bool>,
    /// From the one that gained a member longest ago.
    classes: Vec<Class>,
    /// Of all classes together.
    pub saving: Log,
}

impl<'a> Classes<'a> {
    pub fn new(part: &'a Shifted, twins: &'a Twins, order: &[usize]) -> Self {
        let (mut ranks, mut turns) = (vec![0; part.len()], vec![Vec::new(); part.rows.len()]);
        for (rank, &variable) in order.iter().enumerate().rev() {
            ranks[variable] = rank;
            part.columns[variable].iter().for_each(|&(row, _)| turns[row].push(rank));
        }
        let digests = (0..turns.len()).map(|row| twins.digest_of_row(row)).collect();
        let (was_sorted, classes) = (vec![false; turns.len()], Vec::new());
        Self { part, twins, ranks, turns, digests, was_sorted, classes, saving: Log::ONE }
    }

    pub fn was_sorted(&self, row: usize) -> bool {
        self.was_sorted[row]
    }

    /// Moves the variable's rows to their new classes, and gives those that then need sorting.
    /// `field` says where a row is, if it may be sorted.
    pub fn fix(
        &mut self,
        variable: usize,
        field: impl Fn(usize) -> Option<(Field, Variety)>,
    ) -> Vec<step::Class> {
        let (part, rank) = (self.part, self.ranks[variable]);
        let turn = |turns: &[Vec<usize>], row: usize| turns[row].last().copied();
        for class in &mut self.classes {
            let before = class.members.len();
            class
                .members
                .retain(|it| turn(&self.turns, it.0) != Some(rank) && field(it.0).is_some());
            if class.members.len() < before {
                class.estimate();
            }
        }
        self.classes.retain(|class| !class.members.is_empty());
        for &(row, weight) in &part.columns[variable] {
            self.turns[row].pop();
            self.digests[row] =
                self.digests[row].wrapping_sub(self.twins.digest((variable, weight)));
        }
        let mut unchanged = self.classes.len();
        for &(row, _) in &part.columns[variable] {
            let is_short = part.rows[row].terms.len() <= MAX_LENGTH;
            let Some((field, variety)) = field(row).filter(|_| is_short) else { continue };
            let found = self.class_of(row, rank);
            unchanged -= usize::from(found.is_some_and(|index| index < unchanged));
            let mut class = found.map_or_else(Class::default, |index| self.classes.remove(index));
            let is_sooner = |it: &(usize, _, _)| turn(&self.turns, it.0) <= turn(&self.turns, row);
            class.members.insert(class.members.partition_point(is_sooner), (row, field, variety));
            self.classes.push(class);
        }
        self.classes[unchanged..].iter_mut().for_each(Class::estimate);
        self.saving = self.classes.iter().fold(Log::ONE, |all, class| all + class.saving);
        let to_sort = self.classes[unchanged..].iter().filter(|class| class.members.len() > 1);
        to_sort.clone().flat_map(|it| &it.members).for_each(|it| self.was_sorted[it.0] = true);
        let is_new = |it: &(usize, _, _)| {
            part.columns[variable].binary_search_by_key(&it.0, |it| it.0).is_ok()
        };
        let planned = |Class { members, .. }: &Class| step::Class {
            members: members.iter().map(|it| (it.0 as u32, it.1)).collect(),
            sorted: members.iter().position(is_new).expect("it has gained a member"),
        };
        to_sort.map(planned).collect()
    }

    fn class_of(&self, row: usize, rank: usize) -> Option<usize> {
        let look = |row: usize| (self.digests[row], self.part.rows[row].leeway);
        let firsts = self.classes.iter().map(|class| class.members[0].0).enumerate().rev();
        let mut alike = firsts.filter(|&(_, first)| look(first) == look(row)).take(Twins::TRIES);
        let is_left = |variable: usize| self.ranks[variable] > rank;
        alike.find(|&(_, first)| self.twins.are(first, row, is_left)).map(|(index, _)| index)
    }
}

impl Class {
    fn estimate(&mut self) {
        self.saving = estimate::saving(self.members.iter().map(|member| member.2));
    }
}
