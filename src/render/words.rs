//! Every fixed word of a book or booklet, under the key that replaces it.

use std::fmt::Display;

use super::lessons::LESSONS;
use crate::pinemi::{Grade, Technique};

macro_rules! words {
    ($($key:ident: $english:expr,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Words {
            $(pub $key: String,)*
        }

        impl Default for Words {
            fn default() -> Self {
                Self { $($key: $english.into(),)* }
            }
        }

        impl Words {
            pub const KEYS: &[&str] = &[$(stringify!($key)),*];

            pub fn entries(&mut self) -> impl Iterator<Item = (&'static str, &mut String)> {
                Self::KEYS.iter().copied().zip([$(&mut self.$key),*])
            }
        }
    };
}

words! {
    puzzle: "Puzzle",
    puzzles: "Puzzles",
    chapter: "Chapter",
    contents: "Contents",
    answers: "Answers",
    easy: "easy",
    medium: "medium",
    hard: "hard",
    expert: "expert",
    extreme: "extreme",
    ungraded: "ungraded",
    line_total: "{} a line",
    how_to_play: "How to play",
    rule_strokes: "Draw one, two or three strokes in every white cell. Shaded cells hold none.",
    rule_lines: "Each row and each column holds as many strokes as it has cells: 6 on a board of \
                 6×6, and 10 on a board of 10×10.",
    rule_clues: "A number tells how many strokes lie in the cells that touch it, diagonals \
                 included.",
    other_totals: "Where a puzzle says “12 a line”, for example, each row and column holds that \
                   many.",
    promise: "Every puzzle has exactly one solution, and logic alone finds it.",
    example: "An example",
    example_intro: "Here each row and column holds 5 strokes. The name r2c3 means row 2, column 3.",
    example_1: "Row 1 has five white cells for its 5 strokes, so each holds one.",
    example_2: "The 5 at r2c5 touches five white cells, so each of those holds one too.",
    example_3: "Column 5 now has two strokes. Only r4c5 is left, so it holds the other three.",
    example_4: "The 5 at r5c5 touches those three strokes, which leaves two for r5c4.",
    example_end: "Go on in this way to reach the solution shown.",
    row: "r",
    column: "c",
    techniques: "Techniques",
    techniques_intro: "Each grade adds one technique to those before it. A rule is a number, a row \
                       or a column, and r2c3 means row 2, column 3. In the pictures, the numbers \
                       that a step uses are dark, its rows and columns have an arrow, and what it \
                       finds is boxed. A cell marked 2/3 holds two or three strokes.",
    single: "Single rules",
    single_idea: "Add up the least that a rule’s cells can hold, and then the most. If either is \
                  close to what the rule needs, its cells have little choice. Corners and crowded \
                  lines are the places to start.",
    single_step: step(Technique::Single),
    subset: "Subset: one rule lies within another",
    subset_idea: "If all the open cells of one rule belong to another, take the first from the \
                  second. The cells that remain hold the difference.",
    subset_step: step(Technique::Subset),
    overlap: "Overlap: two rules share cells",
    overlap_idea: "When two rules share only some cells, ask of the first how few or how many \
                   strokes those can hold. That limits what is left for the other cells of the \
                   second.",
    overlap_step: step(Technique::Overlap),
    triple: "Triple: one rule against two",
    triple_idea: "Two rules with no open cell in common can be added up, and used as one against a \
                  third. Two neighbouring rows or columns often hold a number’s cells between them.",
    triple_step: step(Technique::Triple),
    supposition: "Supposition: a value that fails",
    supposition_idea: "When nothing else helps, try a value in your head and follow single rules. \
                       If one of them breaks, that value is out. Here is the first board again, \
                       where r1c2 holds two or three strokes.",
    supposition_step: step(Technique::Supposition),
}

/// A lesson's step in the explainer's own words, with a dash for the minus sign that the font lacks.
fn step(technique: Technique) -> String {
    LESSONS[technique as usize].step.text.replace(" - ", " – ")
}

impl Words {
    pub fn grade(&self, grade: Grade) -> &str {
        [&self.easy, &self.medium, &self.hard, &self.expert, &self.extreme][grade as usize]
    }

    /// A technique's name, its idea, and the step that shows it.
    pub fn lesson(&self, technique: Technique) -> [&str; 3] {
        match technique {
            Technique::Single => [&self.single, &self.single_idea, &self.single_step],
            Technique::Subset => [&self.subset, &self.subset_idea, &self.subset_step],
            Technique::Overlap => [&self.overlap, &self.overlap_idea, &self.overlap_step],
            Technique::Triple => [&self.triple, &self.triple_idea, &self.triple_step],
            Technique::Supposition => {
                [&self.supposition, &self.supposition_idea, &self.supposition_step]
            }
        }
    }
}

/// The word with the number in place of its `{}`, or else after it.
pub fn numbered(word: &str, number: impl Display) -> String {
    if word.contains("{}") {
        word.replace("{}", &number.to_string())
    } else {
        format!("{word} {number}")
    }
}

#[cfg(test)]
mod tests {
    use super::Words;

    #[test]
    fn the_font_has_every_letter() {
        let fonts = crate::render::font::Fonts::load().unwrap();
        assert_eq!(Words::default().entries().find_map(|(_, word)| fonts.missing(word)), None);
    }

    #[test]
    fn the_example_translates_every_word() {
        let example: toml_edit::DocumentMut =
            include_str!("../../examples/buch.toml").parse().unwrap();
        let keys = example["words"].as_table().unwrap().iter().map(|(key, _)| key);
        assert_eq!(keys.collect::<Vec<_>>(), Words::KEYS);
    }
}
