use sumgrid::pinemi::{Board, Generator, Hint, Square};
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
