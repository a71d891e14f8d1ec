use std::io::Read;

use proptest::prelude::*;
use sumgrid::pinemi::{Board, Square};
use sumgrid::text::{PinemiAnswers, PinemiEntry, PinemiReader, ReadError};
use sumgrid::{Budget, Grid};

use crate::boards::{self, Dice};
use crate::pinemi::board;
use crate::seeded;

fn read(source: impl Read) -> Result<Vec<Board>, ReadError> {
    PinemiReader::new(source).map(|entry| Ok(entry?.board)).collect()
}

/// Hands out one byte at a time, so that every line and character straddles a refill.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, room: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut room[..1])
    }
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn files_as_people_save_them() {
    let rows = boards::sample();
    let (bare, contest) = (boards::text(&rows), boards::contest(std::slice::from_ref(&rows)));
    let csv = bare.replace("-1", "").replace(' ', ",");
    let texts = [
        contest.replace('\n', "\r\n"),
        contest.replace('\n', "\r"),
        format!("\u{feff}{}", contest.trim_end()),
        contest.replace(' ', " \u{a0}\u{2009}").replace('\n', " # note\n\n"),
        contest.replace('-', "\u{2212}"),
        contest.replace(' ', &" ".repeat(31)),
        contest.replace('\n', "\t\n\t"),
        format!("Contest 2018\n{contest}"),
        format!("1,,,,,,,,,\n1,,,,,,,,,\n{}", bare.replace(' ', ",")),
        format!("1,,,,,,,,,\n1,,,,,,,,,\n{csv}"),
        format!("Puzzle 12\n{}", bare.replace("-1", ".")),
        format!("A B C D E F G H J K\n{}", bare.replace("-1", "?")),
        format!("Puzzle of the week,,,,,,,,,\n,,,,,,,,,\n{csv},,,,,,,,,\n,,,,,,,,,\n"),
        bare.replace(' ', ", ").replace('\n', ",\n"),
        bare.replace(' ', ".0;"),
        csv.replace(',', "\t"),
        csv.lines().map(|row| format!("\"{}\"\n", row.replace(',', "\",\""))).collect(),
        board(&rows).id(),
        board(&rows).id().to_uppercase(),
        format!("{{\"label\": 1,\n \"puzzle\": {rows:?}}}"),
    ];
    let encoded = [
        utf16(&format!("Puzzle 😀\r\n{bare}"), u16::to_le_bytes),
        utf16(&contest, u16::to_be_bytes),
    ];
    for bytes in texts.into_iter().map(String::into_bytes).chain(encoded) {
        let shown = String::from_utf8_lossy(&bytes);
        assert_eq!(read(&bytes[..]), Ok(vec![board(&rows)]), "\n{shown}");
        assert_eq!(read(Trickle(&bytes)), Ok(vec![board(&rows)]), "\n{shown}");
    }
}

#[test]
fn rows_of_only_separators_are_blanks_or_padding() {
    let expect = |text: &str, grids: &[&str]| {
        assert_eq!(
            read(text.as_bytes()),
            Ok(grids.iter().map(|grid| grid.parse().unwrap()).collect()),
            "{text}"
        );
    };
    expect(",,\n,,\n,,\n", &[". . .\n. . .\n. . ."]);
    expect(",,3\n,,\n3,,\n,,\n,,\n,,\n,,\n", &[". . 3\n. . .\n3 . ."]);
    expect("4,,\n,,\n,,4\n,,\n,8,\n,,\n", &["4 . .\n. . .\n. . 4", ". . .\n. 8 .\n. . ."]);
    expect("4,,\n,,\n,,4\n,,\n,,2\n,2,\n2,,\n", &["4 . .\n. . .\n. . 4", ". . 2\n. 2 .\n2 . ."]);
    let two = "4,,\n,,\n,,4\n,,\n,,2\n,2,\n2,,\n,,\n,,2\n,2,\n2,,\n";
    expect(two, &["4 . .\n. . .\n. . 4", ". . 2\n. 2 .\n2 . .", ". . 2\n. 2 .\n2 . ."]);
}

#[test]
fn faults_name_their_line_and_cause() {
    let cases = [
        ("", 1, "empty"),
        ("1\n1\n. . .\n. B .\n. . .", 4, "found `B`"),
        (". . .\n. -7 .\n. . .", 2, "found `-7`"),
        (". . .\n. 1.5 .\n. . .", 2, "found `1.5`"),
        (". . .\n. 4294967300 .\n. . .", 2, "at most"),
        (".,.,.\n.,#N/A,.\n.,.,.", 2, "found `#N/A`"),
        (". . .\n. .\n. . .", 2, "found 2"),
        (". . .\n. . . 5\n. . .", 2, "to end after 3 cells"),
        (". . .\n. . .", 2, "ends after 2 rows"),
        (". l .\n. . .\n. . .\n. . .", 1, "found `l`"),
        ("x x 3\n. . .\n. . .\n. . .", 1, "found `x`"),
        ("2\n1\n. . .\n. . .\n. . .", 5, "promises 2 boards"),
        ("1\n1\n. . .\n. . .\n. . .\n2", 6, "promises 1 board"),
        ("3\n. . .\n. . .\n. . .", 2, "label"),
        ("0\n", 1, "number of boards"),
        ("1 2\n3 4", 1, "3 to 100"),
        (". . \x1b[2J\n", 1, "\\u{1b}"),
        ("{\"puzzle\": [[1]]}", 1, "3 to 100 rows"),
        ("{\n\"puzzle\": ]\n}", 2, "not valid JSON"),
    ];
    for (text, line, cause) in cases {
        let error = read(text.as_bytes()).expect_err(text);
        assert!(error.line() == line && error.message().contains(cause), "{text:?} gave {error}");
    }
    assert!(read(&b". . .\n. \x96 .\n. . ."[..]).unwrap_err().message().contains("save as UTF-8"));
    assert!(read(". ".repeat(101).as_bytes()).unwrap_err().message().contains("after 100 cells"));
    assert!(read(std::io::repeat(b'7')).unwrap_err().message().contains("longer than"));
}

#[test]
fn json_may_hold_any_text_in_its_strings() {
    let rows = boards::sample();
    let text =
        format!("{{\"title\": \"}} {{{{ “a” \\\" # b\",\n\"puzzle\": {rows:?}}}\n").repeat(2);
    assert_eq!(read(text.as_bytes()), Ok(vec![board(&rows); 2]));
    assert_eq!(read(format!("{} 7", text.trim_end()).as_bytes()).unwrap_err().line(), 4);
}

/// Gives its text, and then stands for a source that would keep its reader waiting.
struct Stalling<'a>(&'a [u8]);

impl Read for Stalling<'_> {
    fn read(&mut self, room: &mut [u8]) -> std::io::Result<usize> {
        assert!(!self.0.is_empty(), "the reader waited");
        self.0.read(room)
    }
}

#[test]
fn buffered_boards_come_without_waiting_whatever_follows() {
    let two = ". . 3\n. . .\n3 . .\n".repeat(2);
    for tail in ["", "# more soon\n", "Week 2\n", ",,\n", ". . 3\n. .", "{\"puzzle\":\n"] {
        let text = format!("{two}{tail}");
        let mut reader = PinemiReader::new(Stalling(text.as_bytes()));
        assert_eq!(reader.next().unwrap().unwrap().label, 1);
        assert_eq!(reader.next_buffered().unwrap().unwrap().label, 2);
        assert!(reader.next_buffered().is_none(), "{tail}");
    }
}

#[test]
fn a_label_is_read_whole_wherever_the_text_is_cut() {
    let most = 10u64.pow(18);
    let labels = [("7", 7), ("0", 0), ("0000000000000000000012", 12), (" +5 ", 5), ("3.0", 3)];
    let long = [most - 1, most].map(|label| (label.to_string(), label));
    for (spelt, label) in labels.map(|(spelt, label)| (spelt.into(), label)).into_iter().chain(long)
    {
        for ending in ["\n", "\r\n", "\r", "\n\n"] {
            let text = format!("1\n{spelt}{ending}. . 3\n. . .\n3 . .\n");
            for cut in 0..text.len() {
                let (first, second) = text.as_bytes().split_at(cut);
                let entry = PinemiReader::new(first.chain(second)).next().unwrap().unwrap();
                assert_eq!((entry.label, entry.line), (label, 2), "{text:?} cut at {cut}");
            }
        }
    }
    let error = read(format!("1\n{}\n. . 3\n. . .\n3 . .\n", most + 1).as_bytes()).unwrap_err();
    assert!(error.to_string().contains("label"), "{error}");
}

#[test]
fn a_short_word_that_is_no_cell_neither_counts_as_one_nor_makes_the_reader_wait() {
    let clean = read(". . 3\n. 5 .\n3 . .\n".as_bytes()).unwrap();
    for text in [
        ". , . , 3\n. , 5 , .\n3 , . , .\n",
        ". . 3 # a\n. 5 . # b\n3 . . # c\n",
        ". . 3\n# a b\n. 5 .\n3 . .\n",
        ". . 3\n. +5 .\n3 . .\n",
    ] {
        let first = PinemiReader::new(Stalling(text.as_bytes())).next().unwrap();
        assert_eq!(first.unwrap().board, clean[0], "{text}");
    }
}

#[test]
fn a_typo_is_reported_without_waiting_for_the_rest_of_its_board() {
    for (rows, line) in [(". x . .\n", 2), (". . . .\n. . x .\n", 3), (". . . typo\n", 2)] {
        let text = format!(". . . 3\n{rows}");
        let error = PinemiReader::new(Stalling(text.as_bytes())).next().unwrap().unwrap_err();
        assert_eq!(error.line(), line, "{text}");
    }
}

#[test]
fn a_board_that_is_put_back_is_read_whole_later() {
    let text = "Week 1 # é\r\n.,\u{a0}.,3\r\n.,.,.\r\n3,.,.\r\n# next\r\n".repeat(3);
    let summary = |entry: Result<PinemiEntry, _>| {
        entry.map(|one| (one.label, one.line, one.board, one.notes))
    };
    let whole: Vec<_> = PinemiReader::new(text.as_bytes()).map(summary).collect();
    for cut in 0..text.len() {
        let (first, second) = text.as_bytes().split_at(cut);
        let mut reader = PinemiReader::new(first.chain(second));
        let entries = std::iter::from_fn(|| reader.next_buffered().or_else(|| reader.next()));
        assert_eq!(entries.map(summary).collect::<Vec<_>>(), whole, "cut at {cut}");
    }
}

#[test]
fn a_skipped_title_is_reported() {
    let entry = PinemiReader::new("# comment\nWeek 3\n. . .\n. . .\n. . .".as_bytes())
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(entry.notes[0].to_string(), "line 2: skipped the title `Week 3`");
}

#[test]
fn a_damaged_id_is_never_another_board() {
    let id = board(&boards::sample()).id();
    let mut damaged: Vec<String> =
        (1..id.len()).flat_map(|cut| [id[..cut].to_owned(), id[cut..].to_owned()]).collect();
    for at in 0..id.len() {
        let (before, after) = (&id[..at], &id[at + 1..]);
        damaged.extend(
            "0123456789abcdefghijklmnopqrstuvwxyz -"
                .chars()
                .map(|typo| format!("{before}{typo}{after}")),
        );
        damaged.push(format!("{before}{after}"));
    }
    for word in damaged.iter().filter(|word| **word != id) {
        assert!(read(word.as_bytes()).is_err(), "{word}");
        assert!(read(format!("{word}\n{id}").as_bytes()).is_err(), "{word} above another");
    }
}

fn square() -> impl Strategy<Value = Square> {
    let clue = prop_oneof![0..40u32, 0..1_000_000_000u32].prop_map(Square::Clue);
    prop_oneof![Just(Square::Blank), clue, (1..=3u8).prop_map(Square::Strokes)]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_board_survives_its_text_and_its_id(squares in prop::collection::vec(square(), 25), total in prop_oneof![Just(5), any::<u32>()]) {
        let board = Board::new(&Grid::from_rows(squares.chunks(5).map(<[_]>::to_vec)).unwrap()).unwrap();
        prop_assert_eq!(&board.to_string().parse::<Board>()?, &board);
        let board = board.with_total(total);
        prop_assert_eq!(board.id().parse::<Board>()?, board);
    }

    #[test]
    fn arbitrary_bytes_read_the_same_however_they_arrive(bytes: Vec<u8>) {
        prop_assert_eq!(read(&bytes[..]), read(Trickle(&bytes)));
    }

    #[test]
    fn damaged_files_read_the_same_however_they_arrive(seed: u64, noise in "[-0-9 ,;\t\r\n\"#|.{}p\u{a0}\u{2212}]{0,6}") {
        let mut dice = Dice::new(seed);
        let rows = boards::random(4, &mut dice);
        let mut text = [boards::contest(std::slice::from_ref(&rows)), boards::text(&rows).repeat(2)][dice.below(2)].clone();
        text = text.replace(' ', [" ", ",", "\t"][dice.below(3)]).replace("-1", ["-1", ""][dice.below(2)]);
        text.insert_str(dice.below(text.len()), &noise);
        let boards = read(text.as_bytes());
        prop_assert_eq!(&boards, &read(Trickle(text.as_bytes())));
        for board in boards.unwrap_or_default() {
            prop_assert!(board.solve(&Budget::default())?.is_none_or(|solution| board.check(&solution).is_empty()));
        }
        let entry = PinemiReader::new(boards::text(&rows).as_bytes()).next().unwrap()?;
        prop_assert_eq!(PinemiAnswers::new(text.as_bytes()).answer_to(&entry), PinemiAnswers::new(Trickle(text.as_bytes())).answer_to(&entry));
    }
}

/// The reader's buffer keeps old digits behind the text, which are no part of the last cell.
#[test]
fn a_last_cell_without_a_line_end_stays_as_it_is() {
    let rows = |last| vec![vec![-1, 12, -1], vec![21, -1, 11], vec![22, 12, last]];
    let many = [vec![rows(12); 3000], vec![rows(1)]].concat();
    for indent in 0..32 {
        let text = format!("{}{}", " ".repeat(indent), boards::contest(&many).trim_end());
        assert_eq!(read(text.as_bytes()), Ok(many.iter().map(board).collect()));
    }
}
