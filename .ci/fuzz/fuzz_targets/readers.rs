//! Feeds every input to every reader. What one accepts must be solved rightly and survive being
//! printed.

#![no_main]

use sumgrid::pinemi::Generator;
use sumgrid::report::Puzzle as _;
use sumgrid::text::{self, ConstraintReader, PinemiAnswers, PinemiReader};
use sumgrid::{Budget, beautiful, difference, report, sums};

#[rustfmt::skip]
const WORDS: [&str; 40] = [
    "x[1]", "x[3]", "x[i]", "x[i+1]", "x[j]", "y", "z", "x", "a", "a[i]", "i", "0", "1", "2", "0.5", "10^18", " + ", " - ", "*", "/",
    " % ", "|", "(", ")", "sum(", "max(", "min(", "alldifferent(", ", ", "...", " <= ", " = ", " != ", " in {", "}", " in 0..2",
    " for i in 1..2", ", j in i..len(a)", " if i < 2", "\n",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let budget = Budget::default().with_max_memory(1 << 20);
    for entry in PinemiReader::new(bytes).flatten().filter(|entry| entry.board.side() <= 10) {
        let board = &entry.board;
        assert_eq!(board.id().parse().as_ref(), Ok(board));
        assert!(
            board
                .solve(&budget)
                .ok()
                .flatten()
                .is_none_or(|solution| board.check(&solution).is_empty())
        );
    }
    for entry in PinemiReader::new(&b". . 3\n. . .\n3 . ."[..]).flatten() {
        PinemiAnswers::new(bytes)
            .answer_to(&entry)
            .ok()
            .flatten()
            .map(|answer| entry.board.check(&answer));
    }

    if let Ok((template, _)) = text::read_template(bytes) {
        let (mut generator, budget) = (Generator::new(1), budget.clone().with_max_steps(3000));
        generator.template = Some(template);
        if let Ok(made) = generator.generate(1, &budget) {
            assert_eq!(made.board.count_up_to(2, &Budget::default()), Ok(1));
        }
    }

    for (puzzle, _) in
        [text::read_beautiful(bytes), text::read_beautiful_sparse(bytes)].into_iter().flatten()
    {
        if puzzle.height() + puzzle.width() < 10_000 {
            assert!(
                puzzle
                    .solve(&budget)
                    .ok()
                    .flatten()
                    .is_none_or(|solution| puzzle.check(&solution).is_empty())
            );
        }
    }
    let grid: beautiful::Puzzle = "1 ?\n? 2".parse().unwrap();
    grid.read_answer(bytes).ok().and_then(|(answer, _)| answer).map(|answer| grid.check(&answer));

    let at = |value| ConstraintReader::default().with_constant("n", value);
    if let Ok((parametric, _)) = ConstraintReader::default().read_parametric(bytes, "n") {
        let budget = budget.clone().with_max_steps(10_000);
        if let Ok(Ok(polynomial)) = parametric.polynomial(&budget)
            && let value = polynomial.threshold().saturating_add(100)
            && let Ok((system, _)) = at(value).read_sums(bytes)
            && let Ok(count) = system.count(&budget)
        {
            assert_eq!(polynomial.at(value).to_string(), count.to_string());
        }
    }
    let systems = [
        ConstraintReader::default().read_difference(bytes).map(|(system, _)| system),
        text::read_difference_latte(bytes),
        at(7).read_difference(bytes).map(|(system, _)| system),
    ];
    for system in systems.into_iter().flatten() {
        assert!(
            system
                .solve(&budget)
                .ok()
                .flatten()
                .is_none_or(|solution| system.check(&solution).is_empty())
        );
    }
    let system: difference::System = "x < y".parse().unwrap();
    system
        .read_answer(bytes)
        .ok()
        .and_then(|(answer, _)| answer)
        .map(|answer| system.check(&answer));

    let readers = [ConstraintReader::default(), ConstraintReader::default().with_latte(None)];
    for (system, _) in readers.iter().flat_map(|reader| reader.read_sums(bytes)) {
        verbs_agree(&system, &budget);
    }
    // Random bytes seldom make a loop, so each byte also picks a word of the language.
    let words = String::from_iter(bytes.iter().map(|&byte| WORDS[usize::from(byte) % WORDS.len()]));
    let system: sums::System = "a = [2, 3]; x[i], y in -2..2 for i in 1..3".parse().unwrap();
    for text in [&words, &*String::from_utf8_lossy(bytes)] {
        let _ = text::read_list(text);
        if let Ok(expression) = system.expression(text) {
            questions_agree(&system, &expression, &budget);
        }
    }
    if let Ok(system) = format!("a = [2, 3]; {system}\n{words}").parse::<sums::System>() {
        verbs_agree(&system, &budget);
        assert_eq!(
            system.to_string().parse::<sums::System>().unwrap().names().len(),
            system.names().len()
        );
    }
    for rounding in [1, 5] {
        let reader = text::GridReader::default().with_rounding(rounding);
        if let Ok((table, _)) = reader.read_table(bytes) {
            verbs_agree(table.system(), &budget);
            let _ = report::analyze(&table, &budget.clone().with_max_steps(3000));
        }
    }
    if let Ok((observed, _)) = text::GridReader::default().read_observed(bytes) {
        observed.table().into_iter().for_each(|table| verbs_agree(table.system(), &budget));
    }
    let table: sums::Table = "? ? 3\n? ? 4\n2 5 7".parse().unwrap();
    if let Ok((answer, _)) = table.read_answer(bytes) {
        report::check(&table, answer.as_ref(), &budget).unwrap();
    }
});

fn questions_agree(system: &sums::System, expression: &sums::Expression, budget: &Budget) {
    let budget = || budget.clone().with_max_steps(3000);
    let found = system.distributions(std::slice::from_ref(expression), &budget());
    if let (Ok(Ok(marginals)), Ok(Some([low, high]))) = (found, system.range(expression, &budget()))
    {
        let mean = marginals.iter().next().unwrap().1.mean();
        assert_eq!(marginals.count().to_u64(), Some(625));
        assert!(expression.denominator() > 1 || (low.unwrap()..=high.unwrap()).contains(&mean));
    }
}

fn verbs_agree(system: &sums::System, budget: &Budget) {
    const FEW: usize = 50;
    let budget = || budget.clone().with_max_steps(3000);
    let _ = system.analyze(&budget());
    let Ok(list) = system.list(&budget()) else { return };
    let Ok(listed) = list.take(FEW).collect::<Result<Vec<_>, _>>() else { return };
    let drawn = system.sample(1, &budget()).into_iter().flatten().take(2).flatten();
    assert!(listed.iter().cloned().chain(drawn).all(|point| system.check(&point).is_empty()));
    if let Ok(count) = system.count(&budget()) {
        assert_eq!(count.min((FEW as u64).into()), (listed.len() as u64).into());
    }
}
