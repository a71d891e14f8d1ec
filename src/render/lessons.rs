//! For each technique, a small board and the step of its explanation that uses it.

use std::sync::LazyLock;

use crate::Budget;
use crate::pinemi::{Board, Position, Step, Technique};

/// On these, a technique's first step is short and needs no earlier one. Only the supposition does,
/// so it has the board of the first lesson, and builds on that.
const BOARDS: [&str; 5] = [
    "p11ahend1adapk4nk0yf8m4w",
    "p11agpmcx0q341efmf2j4",
    "p11ane3b4tck80mpztwb2",
    "p119ep38p31hm1cv1xeth",
    "p11ahend1adapk4nk0yf8m4w",
];

/// From the easiest.
pub static LESSONS: LazyLock<[Lesson; 5]> = LazyLock::new(|| Technique::ALL.map(Lesson::of));

pub struct Lesson {
    pub board: Board,
    pub step: Step,
    /// What is known after the step.
    pub position: Position,
}

impl Lesson {
    fn of(technique: Technique) -> Self {
        let board: Board = BOARDS[technique as usize].parse().expect("it is an ID");
        let steps = board.explain(&Budget::default()).expect("the board is small").steps;
        let mut position = Position::of(&board);
        let mut taken = steps.into_iter().inspect(|step| position.take(step));
        let step = taken.find(|step| step.technique == technique).expect("it has that grade");
        Self { board, step, position }
    }
}

#[cfg(test)]
mod tests {
    use super::LESSONS;

    /// Users' translations describe these steps, so a new explainer must not change them.
    #[test]
    fn each_lesson_keeps_its_rules_and_its_result() {
        let outlines = LESSONS.each_ref().map(|lesson| {
            let rules = lesson.step.because.iter().map(|rule| format!("{rule} "));
            let known = lesson.position.0.cells().filter(|&(cell, known)| {
                known.to_string() != lesson.board.square(cell).to_string()
            });
            let known = known.map(|(cell, known)| format!("{cell}={known} "));
            rules.chain(known).collect::<String>().trim_end().to_owned()
        });
        assert_eq!(
            outlines,
            [
                "r1 r1c2=2/3 r1c4=2/3",
                "r1c5 r1c4 r1c3=||",
                "r1c1 r1c3 r1c4=|||",
                "r1c2 r1 r2 r1c5=| r2c4=| r2c5=|",
                "r1c1 c2 r3c1 r1c2=||| r1c4=2/3"
            ]
        );
    }
}
