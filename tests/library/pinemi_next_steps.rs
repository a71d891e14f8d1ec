//! What `analyze` and `mend` advise for a board that no one edit makes a puzzle.

use sumgrid::pinemi::Analysis;
use sumgrid::{Budget, report};

use crate::boards::{self, Dice};
use crate::pinemi::board;

#[test]
fn analyze_and_mend_name_the_same_first_step() {
    let (mut dice, budget) = (Dice::new(1), Budget::default());
    let (mut repaired, mut edited_otherwise) = (0, 0);
    for case in 0..300 {
        let (side, total) = [(4, 6), (5, 7), (5, 8)][case % 3];
        let mut rows = boards::planted(side, 2 + dice.below(3), total, &mut dice);
        (0..6).for_each(|_| boards::misprint(&mut rows, &mut dice));
        let board = board(&rows).with_total(total as u32);
        let (analysis, mending) = (board.analyze(&budget).unwrap(), board.mend(&budget).unwrap());
        let (Analysis::None { repairs, .. }, []) = (analysis, &mending.edits[..]) else {
            assert_eq!(mending.first_edits, [], "{rows:?}");
            continue;
        };
        let first: Vec<_> = mending.first_edits.iter().map(|edit| (edit.cell, edit.to)).collect();
        for &(cell, to) in first.iter().take(2) {
            let mut edited = rows.clone();
            edited[cell.row][cell.col] = to.map_or(-1, i64::from);
            assert!(boards::solutions(&edited, total).len() > 1, "{rows:?}");
        }
        if repairs.is_empty() {
            edited_otherwise += first.len().min(1);
            continue;
        }
        repaired += 1;
        assert_eq!(
            first,
            Vec::from_iter(repairs.iter().map(|repair| (repair.clue, Some(repair.to))))
        );
        let advice = report::pinemi::mend(&board, &budget).to_string();
        let analyzed = report::pinemi::analyze(&board, &budget).to_string();
        assert!(analyzed.contains(advice.lines().last().unwrap()), "{analyzed}\n{advice}");
    }
    assert!(repaired > 0 && edited_otherwise > 0, "{repaired}, {edited_otherwise}");
}
