use std::collections::HashSet;
use std::ops::RangeInclusive;

use sumgrid::pinemi::{Board, Generator, Grade, Hint, Square, Step};
use sumgrid::report::pinemi::{Reveal, hint};
use sumgrid::{Budget, Cell};

use crate::boards::{self, Dice};
use crate::pinemi::board;

#[test]
fn a_mistake_names_the_fewest_cells() {
    let (dice, mut most) = (&mut Dice::new(17), 0);
    for round in 0..300 {
        let (side, total) = (4 + round % 2, dice.between(5, 7));
        let rows = boards::planted(side, side - 3 + dice.below(3), total, dice);
        let (solutions, mut squares) = (boards::solutions(&rows, total), board(&rows).squares());
        let mut moves = Vec::new();
        for at in dice.shuffled(side * side).into_iter().take(4 + dice.below(side * side)) {
            let cell = Cell { row: at / side, col: at % side };
            if squares[cell] == Square::Blank {
                moves.push((cell, dice.between(1, 3)));
                squares[cell] = Square::Strokes(moves[moves.len() - 1].1 as u8);
            }
        }
        let differing = |solution: &boards::Rows| {
            let wrong = moves.iter().filter(|(cell, value)| solution[cell.row][cell.col] != *value);
            let mut cells: Vec<_> = wrong.map(|(cell, _)| *cell).collect();
            cells.sort();
            cells
        };
        let fewest = solutions.iter().map(|solution| differing(solution).len()).min().unwrap();
        let position = Board::new(&squares).unwrap().with_total(total as u32);
        match position.hint(&Budget::default()).unwrap() {
            Hint::Mistake(cells) => {
                assert_eq!(cells.len(), fewest, "{position}");
                assert!(solutions.iter().any(|solution| differing(solution) == cells));
            }
            _ => assert_eq!(fewest, 0),
        }
        most = most.max(fewest);
    }
    assert!(most > 8);
}

#[test]
fn the_second_stage_has_no_number_of_strokes() {
    let (generator, budget) = (Generator::new(3), Budget::default());
    for number in 1..=10 {
        let mut squares = generator.generate(number, &budget).unwrap().board.squares();
        while let Hint::Steps(steps) = Board::new(&squares).unwrap().hint(&budget).unwrap() {
            let how = hint(&Board::new(&squares).unwrap(), Reveal::How, &budget).to_string();
            let words: Vec<_> = how.lines().last().unwrap().split([' ', ',', '.']).collect();
            for pair in words.windows(2) {
                // "The 9 open cells" counts cells.
                let is_name = ["row", "Row", "column", "Column", "the"].contains(&pair[0]);
                assert!(is_name || pair[1].parse::<u32>().is_err(), "{how}");
                assert!(!["one", "two", "three"].contains(&pair[1]), "{how}");
            }
            for (cell, range) in &steps[steps.len() - 1].narrows {
                squares[*cell] = Square::Strokes(*range.start());
            }
        }
    }
}

/// The rules that a supposition applies.
fn links(step: &Step) -> usize {
    step.text.matches("would").count()
}

#[test]
fn no_step_is_harder_or_longer_than_the_explanation_needs() {
    let (mut generator, budget) = (Generator::new(1), Budget::default());
    let (dice, mut chains) = (&mut Dice::new(31), 0);
    for number in 1..=60 {
        generator.side = 6 + number as usize % 5;
        generator.grade = Some(if number % 6 == 0 { Grade::Hard } else { Grade::Extreme });
        let made = generator.generate(number, &budget).unwrap();
        let explained = made.board.explain(&budget).unwrap().steps;
        let hardest = explained.iter().map(|step| step.technique).max().unwrap();
        let longest = explained.iter().map(links).max().unwrap();
        assert!(longest <= 6);
        for guesses in [0, 1, 3] {
            let mut squares = made.board.squares();
            while let Hint::Steps(steps) = Board::new(&squares).unwrap().hint(&budget).unwrap() {
                for step in &steps {
                    assert!(step.technique <= hardest && links(step) <= longest, "{step:?}");
                    assert!(step.text.len() <= 480, "{step:?}");
                    chains += usize::from(links(step) > 0);
                    let is_true = |(cell, range): &(Cell, RangeInclusive<u8>)| {
                        range.contains(&(made.solution[*cell] as u8))
                    };
                    assert!(step.narrows.iter().all(is_true), "{step:?}");
                }
                // A player takes one of the hint's cells, or knows another.

                let cells: Vec<_> = match dice.below(10) < guesses {
                    true => squares
                        .cells()
                        .filter(|pair| *pair.1 == Square::Blank)
                        .map(|pair| pair.0)
                        .collect(),
                    false => steps[steps.len() - 1].narrows.iter().map(|(cell, _)| *cell).collect(),
                };
                let cell = cells[dice.below(cells.len())];
                squares[cell] = Square::Strokes(made.solution[cell] as u8);
            }
            assert_eq!(Board::new(&squares).unwrap().hint(&budget).unwrap(), Hint::Solved);
        }
    }
    assert!(chains > 100, "{chains}");
}

#[test]
fn a_margin_is_given_with_its_subtraction() {
    let (generator, budget, mut margins) = (Generator::new(2), Budget::default(), HashSet::new());
    for number in 1..=20 {
        let board = generator.generate(number, &budget).unwrap().board;
        for step in board.explain(&budget).unwrap().steps {
            let Some((needs, margin)) = step.text.split_once("ogether they hold ") else {
                continue;
            };
            let (held, rest) = margin.split_once(", which leaves ").unwrap();
            let (held, words): (Vec<_>, Vec<_>) =
                (held.split(' ').collect(), rest.split(' ').collect());
            let [more, less, left] = [0, 2, 4].map(|at| words[at].parse::<u8>().unwrap());
            let (own, needed) = if held[1] == "least" { (less, more) } else { (more, less) };
            assert_eq!((held[2].parse(), more - less), (Ok(own), left), "{}", step.text);
            assert!(needs.contains(&format!(" {needed} ")), "{}", step.text);
            // Each cell keeps as many values as the margin allows.
            assert!(step.narrows.iter().all(|(_, range)| range.end() - range.start() == left));
            margins.insert((held[1].to_string(), left));
        }
    }
    assert_eq!(margins.len(), 4);
}
