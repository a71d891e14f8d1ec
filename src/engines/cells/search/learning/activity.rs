//! VSIDS, which decides next the variable that took part in the most recent conflicts.

/// What is left of each score after a conflict. It is MiniSat's; 0.8 to 0.99 are usual.
const DECAY: f64 = 0.95;
/// Scores are scaled down when the bump passes this, long before they would overflow.
const RESCALE_ABOVE: f64 = 1e100;

/// A binary heap of variables by activity. Among equals the order is arbitrary but fixed.
/// `places[v]` is `Some(i)` exactly when `heap[i]` is v.
pub struct Activity {
    pub scores: Vec<f64>,
    heap: Vec<usize>,
    places: Vec<Option<usize>>,
    /// Grows after each conflict, which is cheaper than making every score decay.
    bump: f64,
}

impl Activity {
    pub fn new(scores: Vec<f64>) -> Self {
        let mut activity =
            Self { places: vec![None; scores.len()], heap: Vec::new(), scores, bump: 1.0 };
        (0..activity.scores.len()).for_each(|variable| activity.insert(variable));
        activity
    }

    pub fn bump(&mut self, variable: usize) {
        self.scores[variable] += self.bump;
        if let Some(place) = self.places[variable] {
            self.raise(variable, place);
        }
    }

    /// Puts these variables before all others.
    pub fn lead_with(&mut self, variables: impl Iterator<Item = usize>) {
        // No score exceeds the sum of all bumps so far, a geometric series.
        self.bump /= 1.0 - DECAY;
        variables.for_each(|variable| self.bump(variable));
        self.decay();
    }

    pub fn decay(&mut self) {
        self.bump /= DECAY;
        if self.bump > RESCALE_ABOVE {
            for score in self.scores.iter_mut().chain([&mut self.bump]) {
                *score *= RESCALE_ABOVE.recip();
            }
        }
    }

    pub fn insert(&mut self, variable: usize) {
        if self.places[variable].is_none() {
            self.heap.push(variable);
            self.raise(variable, self.heap.len() - 1);
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        let (top, last) = (*self.heap.first()?, self.heap.pop()?);
        debug_assert_eq!(self.places[top], Some(0));
        self.places[top] = None;
        if top != last {
            // Sink the hole to a leaf, then let the last variable rise from there.
            let mut hole = 0;
            while let Some(&left) = self.heap.get(2 * hole + 1) {
                let right = self.heap.get(2 * hole + 2);
                let right_wins = right.is_some_and(|&right| self.scores[right] > self.scores[left]);
                let child = 2 * hole + 1 + usize::from(right_wins);
                self.put(self.heap[child], hole);
                hole = child;
            }
            self.raise(last, hole);
        }
        Some(top)
    }

    fn raise(&mut self, variable: usize, mut place: usize) {
        while place > 0 && self.scores[self.heap[(place - 1) / 2]] < self.scores[variable] {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    fn put(&mut self, variable: usize, place: usize) {
        (self.heap[place], self.places[variable]) = (variable, Some(place));
    }
}
