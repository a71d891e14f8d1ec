//! An order whose sets of elements are a few words of bits.

use crate::engines::graph::part::Part;
use crate::engines::graph::set::Set;

pub struct Order<const W: usize> {
    /// For each element, all above it and all below it.
    pub beyond: Vec<[Set<W>; 2]>,
}

impl<const W: usize> Order<W> {
    /// That of a part whose links are x <= y, or its dual if that seems to have fewer connected upsets.
    pub fn of(part: &Part) -> Self {
        let linked =
            |at: usize| part.pushes.each_ref().map(|side| Set::of(side[at].iter().map(|it| it.to)));
        let mut beyond = Vec::from_iter((0..part.len()).map(linked));
        for middle in 0..part.len() {
            let [above, below] = beyond[middle];
            below.members().for_each(|it| beyond[it][0] = beyond[it][0] | above);
            above.members().for_each(|it| beyond[it][1] = beyond[it][1] | below);
        }
        let dual = Self { beyond: beyond.iter().map(|&[above, below]| [below, above]).collect() };
        let own = Self { beyond };
        if own.upsets(own.all()) <= dual.upsets(dual.all()) { own } else { dual }
    }

    pub fn all(&self) -> Set<W> {
        Set::of(0..self.beyond.len())
    }

    /// The minimal elements of a set.
    pub fn least(&self, set: Set<W>) -> Set<W> {
        let (mut least, mut open) = (set, set);
        while let Some(member) = open.pop() {
            let above = self.beyond[member][0];
            (least, open) = (least - above, open - above);
        }
        least
    }

    /// Takes a connected part out of a set, unless that is empty.
    pub fn take_piece(&self, set: &mut Set<W>) -> Option<Set<W>> {
        let whole = *set;
        let mut open = Set::of([set.pop()?]);
        while let Some(member) = open.pop().filter(|_| !set.is_empty()) {
            let [above, below] = self.beyond[member];
            let found = (above | below) & *set;
            (open, *set) = (open | found, *set - found);
        }
        Some(whole - *set)
    }

    /// The guess of Kangas and others at how many connected upsets a set has, layer by layer.
    fn upsets(&self, mut set: Set<W>) -> u64 {
        let mut total = 0u64;
        while let Some(piece) = self.take_piece(&mut set) {
            let least = self.least(piece);
            (total, set) =
                (total.saturating_add(2u64.saturating_pow(least.len())), set | (piece - least));
        }
        total
    }
}
