//! A system as text that reads back to the same solutions.

use std::fmt;

use crate::difference::{Edge, System};

/// One constraint a line, without a final newline. Opposite bounds in a row share their line.
impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |node: u32| &self.names()[node as usize - 1];
        let mut mentioned = vec![false; self.names().len() + 1];
        let mut separator = "";
        let mut constraints = self.edges.iter().copied().peekable();
        while let Some(lower) = constraints.next() {
            f.write_str(std::mem::replace(&mut separator, "\n"))?;
            (mentioned[lower.left as usize], mentioned[lower.right as usize]) = (true, true);
            let is_opposite = |upper: &Edge| {
                (upper.left, upper.right) == (lower.right, lower.left) && upper.left != 0
            };
            let Some(upper) = constraints.next_if(is_opposite) else {
                f.write_str(&self.spell(lower))?;
                continue;
            };
            let middle = match upper.right {
                0 => name(upper.left).clone(),
                right => format!("{} - {}", name(upper.left), name(right)),
            };
            match (-i128::from(lower.weight), i128::from(upper.weight)) {
                (low, high) if low == high => write!(f, "{middle} = {low}"),
                (low, high) => write!(f, "{low} <= {middle} <= {high}"),
            }?;
        }
        // A variable without constraints still counts.
        let mut unmentioned =
            self.names().iter().zip(&mentioned[1..]).filter(|(_, mentioned)| !**mentioned);
        unmentioned.try_for_each(|(name, _)| {
            write!(f, "{}{name} <= {name}", std::mem::replace(&mut separator, "\n"))
        })
    }
}
