//! Book files, and the puzzles that they give.

use std::collections::BTreeSet;

use proptest::prelude::*;
use sumgrid::Budget;
use sumgrid::pinemi::{Board, Grade};
use sumgrid::render::{Book, Format};

use crate::seeded;

const SMALL: &str = "p11jera6yaw66jv780v2w0yaqvt5";
const SEVERAL: &str = "p12hjat5aemc6jx5my1jhp3kb4cc0q1dc2yk9ps162yq4qcwbnnr4gb0h9jce4";
/// Stored books must open in every later release, so this file never changes.
const VERSION_1: &str = include_str!("../support/book-1.toml");

fn pinned(text: &str) -> Result<String, String> {
    let book = text.parse::<Book>().map_err(|error| error.to_string())?;
    Ok(book.edition(|| 1, &Budget::default()).map_err(|error| error.to_string())?.pinned())
}

fn rendered(text: &str, format: Format) -> Vec<u8> {
    let (book, budget) = (text.parse::<Book>().unwrap(), Budget::default());
    book.edition(|| 1, &budget).unwrap().render(format, &budget).unwrap()
}

/// The boards of each chapter.
fn chapters(text: &str) -> Vec<Vec<Board>> {
    let boards = |chapter: &str| {
        chapter
            .split(['"', '\''])
            .filter(|id| id.starts_with("p1"))
            .map(|id| id.parse().unwrap())
            .collect()
    };
    pinned(text).unwrap().split("[[chapter]]").skip(1).map(boards).collect()
}

#[test]
fn a_book_of_version_1_keeps_its_puzzles_and_their_order() {
    assert_eq!(pinned(VERSION_1).unwrap(), VERSION_1);
    let page = String::from_utf8(rendered(VERSION_1, Format::Html)).unwrap();
    let records = page.lines().filter_map(|line| Some(&line[line.find("{\"id\"")?..]));
    let shown = records.map(|record| {
        let record: serde_json::Value = serde_json::from_str(record).unwrap();
        [&record["name"], &record["id"]].map(|text| text.as_str().unwrap()).join(" ")
    });
    assert_eq!(
        shown.collect::<Vec<_>>(),
        [
            "No. 1 · Diamond · fiendish p12g5nh8r6hga345rr6grak42pr3ckc1gd1g34m61gd5hba05m9ycr",
            "No. 2 · easy p11jera6yaw66jv780v2w0yaqvt5",
            "No. 3 · medium p12jr0a32rtt34rs6he0s5sw5gt1c1ec02yrb03k2sfdgr2cz1r877",
        ]
    );
}

#[test]
fn chapters_rise_in_effort_and_repeat_no_puzzle() {
    // So small and symmetric, there are few enough puzzles for some to come up twice.
    let order = "[[chapter]]\nsize = 5\ngrade = 'easy'\nsymmetric = true\ncount = 70\n";
    let text = format!("{order}{order}[[chapter]]\nsize = 7\ncount = 10\npuzzles = ['{SMALL}']");
    let (chapters, budget) = (chapters(&text), Budget::default());
    assert_eq!(chapters.concat().iter().map(Board::id).collect::<BTreeSet<_>>().len(), 151);
    assert_eq!(chapters[2][0].id(), SMALL);
    for (boards, side, grades) in
        [(&chapters[1][..], 5, &[Grade::Easy][..]), (&chapters[2][1..], 7, Grade::ALL)]
    {
        let explained: Vec<_> = boards.iter().map(|one| one.explain(&budget).unwrap()).collect();
        assert!(explained.is_sorted_by_key(|one| one.effort.unwrap()));
        assert!(boards.iter().all(|board| board.side() == side));
        let found: BTreeSet<_> = explained.iter().map(|one| one.grade.unwrap()).collect();
        assert!(found.iter().eq(grades));
    }
}

#[test]
fn changing_one_chapter_keeps_the_others() {
    let book = |count| chapters(&format!("[[chapter]]\ncount = {count}\n[[chapter]]\ncount = 2"));
    assert_eq!(book(1)[1], book(3)[1]);
}

#[test]
fn prose_keeps_the_puzzles_and_the_numbers_of_the_chapters() {
    let (order, prose) =
        ("[[chapter]]\nsize = 6\ncount = 2\n", "[[chapter]]\ntext = 'Dear reader'\n");
    let with_prose = format!("{prose}{order}{prose}{order}");
    assert_eq!(chapters(&with_prose).concat(), chapters(&order.repeat(2)).concat());
    let page = String::from_utf8(rendered(&with_prose, Format::Html)).unwrap();
    assert!(page.contains("\"Chapter 2\"") && !page.contains("\"Chapter 3\""));
}

#[test]
fn a_book_in_another_language_lists_the_english_that_it_shows() {
    let listed = |text: &str, format| {
        let book: Book = text.parse().unwrap();
        let warning = book.edition(|| 1, &Budget::default()).unwrap().untranslated(format);
        warning.map_or(String::new(), |warning| warning.split_once(": ").unwrap().1.into())
    };
    let german = include_str!("../../examples/buch.toml");
    assert_eq!(listed(german, Format::Pdf), "");
    let partial = ["example_end", "triple_step", "line_total", "hard"]
        .iter()
        .fold(german.to_owned(), |text, key| text.replace(&format!("\n{key} ="), "\n#"));
    assert_eq!(listed(&partial, Format::Pdf), "hard, example_end, triple_step");
    assert_eq!(listed(&partial.replace("lessons = true", "rules = false"), Format::Pdf), "hard");
    assert_eq!(listed(&partial, Format::Html), "hard");
    assert_eq!(listed(&partial.replace("\"de\"", "\"en-GB\""), Format::Pdf), "");
    assert!(listed(&partial.replace("language =", "#"), Format::Pdf).contains("set language"));
}

/// The margins of a thick book leave these less room than they had when the files were written.
#[test]
fn the_most_crowded_pages_of_version_1_still_print() {
    let padding = "[[chapter]]\ntext = 'A leaf'\n".repeat(310);
    for (paper, side, per_page, has_fewer) in [
        ("4x6in", 20, 1, false),
        ("75x75mm", 7, 1, false),
        ("4x6in", 5, 6, true),
        ("6x9in", 11, 6, true),
    ] {
        let order = format!("size = {side}\ngrade = 'easy'\ncount = 2\nper_page = {per_page}");
        let text = format!("paper = '{paper}'\n[[chapter]]\n{order}\n{padding}");
        let (book, budget) = (text.parse::<Book>().unwrap(), Budget::default());
        let interior = book.edition(|| 1, &budget).unwrap().interior(&budget).unwrap();
        assert!(interior.pages > 600);
        assert_eq!(interior.warnings().concat().contains("from puzzle 1 on"), has_fewer, "{paper}");
    }
}

#[test]
fn a_pinned_book_prints_the_same_bytes() {
    for text in [
        include_str!("../../examples/buch.toml"),
        "chapter = [{ count = 2, size = 6 }, { title = 'B', count = 1 }]",
        &format!("chapter.count = 1\nchapter.puzzles.id = '{SMALL}'"),
        &format!("[[chapter]]\n# A\npuzzles.id = '{SMALL}'\ncount = 1\n[[chapter]]\ncount = 1"),
        &format!("chapter = {{ puzzles.id = '{SMALL}', count = 1 }}"),
        "# Kept\n[chapter]\nsize = 6\ncount = 2\n[words]\npuzzle = 'P'",
        &format!(
            "[[chapter]]\n# A\nsize = 6 # B\n# C\npuzzles = [ # D\n# E\n'{SMALL}', # F\n] # G\n\
             # H\ncount = 2 # I\n# J"
        ),
        &format!("[[chapter]]\n# A\nsize = 6 # B\npuzzles = ['{SMALL}' # C\n]\ncount = 2"),
        &format!("[[chapter]]\n# A\npuzzles = '{SMALL}' # B\ncount = 1"),
        &format!(
            "[[chapter]]\ncount = 1 # A\n[[chapter.puzzles]]\n# B\nid = '{SMALL}'\ntitle = 'T'"
        ),
    ] {
        let fixed = pinned(text).unwrap();
        assert!(fixed.contains("version = 1") && !fixed.contains("count ="), "{fixed}");
        let mut comments = text.lines().filter_map(|line| Some(&line[line.find('#')?..]));
        assert!(comments.all(|comment| fixed.contains(comment)), "{fixed}");
        assert_eq!(pinned(&fixed).as_ref(), Ok(&fixed));
        for format in [Format::Pdf, Format::Html] {
            assert!(rendered(text, format) == rendered(&fixed, format), "{fixed}");
        }
    }
}

#[test]
fn faults_name_their_line_and_cause() {
    let listed = |ids: &str| format!("[[chapter]]\npuzzles = [\n{ids}]");
    let id = |grid: &str| grid.parse::<Board>().unwrap().id();
    let cases = [
        ("answers = false".into(), 1, "the nearest is `key`"),
        ("[[chapter]]\ndifficulty = 'easy'".into(), 2, "the nearest is `grade`"),
        ("title = 'A'\nautor = 'B'".into(), 2, "the nearest is `author`"),
        ("[[chapter]]\ncount = 1\nGrad = 'easy'".into(), 3, "the nearest is `grade`"),
        ("[[chapters]]\ncount = 1".into(), 1, "the nearest is `chapter`"),
        ("[words]\npuzzel = 'P'".into(), 2, "the nearest is `puzzle`"),
        ("[[chapter]]\ncount = 1\nseed = 7".into(), 3, "belongs at the top"),
        ("[words]\nseed = 7".into(), 2, "belongs at the top"),
        ("count = 7".into(), 1, "belongs under a [[chapter]]"),
        ("spine = true\nversion = 2".into(), 2, "needs a later sumgrid"),
        ("title = 1984".into(), 1, "text in quotes"),
        ("words = []".into(), 1, "expected a table"),
        ("[[chapter]]\npuzzles = 12".into(), 2, "a puzzle ID"),
        ("title = “A”".into(), 1, "straight quotes"),
        ("seed =\u{a0}7".into(), 1, "no-break space"),
        ("```toml\nseed = 7".into(), 1, "Markdown"),
        ("title = 'A'".into(), 1, "needs a [[chapter]]"),
        ("[[chapter]]\ntext = 'Only prose'".into(), 1, "needs a [[chapter]]"),
        ("[[chapter]]\ntitle = 'A'".into(), 1, "needs a `count`"),
        ("[[chapter]]\ntext = 'A'\npuzzles = []".into(), 1, "needs a `count`"),
        ("paper = '4x6in'\nlarge_print = true".into(), 2, "5 inches"),
        ("exclude = [\n'a.txt',\n7]".into(), 3, "a file's name"),
        ("exclude = 'a.txt'\n[[chapter]]\ncount = 1".into(), 1, "Book::exclude"),
        ("paper = '6x9'".into(), 1, "6x9in"),
        ("key = 'no'".into(), 1, "true or false"),
        ("[[chapter]]\ncount = '12'".into(), 2, "without quotes"),
        ("[[chapter]]\nsize = 6".into(), 2, "needs their `count`"),
        ("[[chapter]]\ncount = 10000\nsize = 11".into(), 1, "a million cells"),
        ("[[chapter]]\nsize = 3\ngrade = 'hard'\ncount = 1".into(), 4, "a larger `size`"),
        (listed(&format!("'{SMALL}',\n'{SMALL}'")), 4, "on line 3 too"),
        (
            listed(&format!("'{}',\n'{}'", id(". . 3\n. . .\n3 . ."), id("|| . 3\n. . .\n3 . ."))),
            4,
            "on line 3 too",
        ),
        (listed(&format!("'{}'", id("|| | 3\n| | |\n3 | ||"))), 3, "already solved"),
        (listed(&format!("'{SEVERAL}'")), 3, "several solutions"),
        (listed(&format!("'{}'", &SMALL[..20])), 3, "ID"),
        (listed(&format!("{{ id = '{SMALL}', titel = 'A' }}")), 3, "the nearest is `title`"),
    ];
    for (text, line, why) in cases {
        let error = pinned(&text).unwrap_err();
        assert!(error.contains(&format!("line {line}")) && error.contains(why), "{text}\n{error}");
    }
}

#[test]
fn only_a_pdf_refuses_a_script_that_its_font_lacks() {
    let book: Book = "[[chapter]]\ncount = 1\ntitle = '数独'".parse().unwrap();
    assert_eq!(book.check(Format::Pdf).unwrap_err().line(), 3);
    assert_eq!(book.check(Format::Html), Ok(()));
    let book: Book = "[[chapter]]\ncount = 1\ntext = '''\nOne\nTwo 数'''".parse().unwrap();
    assert_eq!(book.check(Format::Pdf).unwrap_err().line(), 5);
}

#[test]
fn a_books_words_stay_text_in_its_page() {
    let markup = "</script><i>@TITLE@";
    let text = format!(
        "title = '{markup}'\n[[chapter]]\npuzzles = [{{ id = '{SMALL}', title = '{markup}' }}]\n\
         [words]\nrule_clues = '{markup}'\nhow_to_play = '{markup}'\nmedium = '{markup}'"
    );
    let page = String::from_utf8(rendered(&text, Format::Html)).unwrap();
    assert!(!page.contains("<i>") && page.contains("<li>&lt;/script&gt;&lt;i&gt;@TITLE@</li>"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_is_read_or_refused(at in 0..VERSION_1.len(), cut in 0..9usize, byte: u8) {
        let mut bytes = VERSION_1.as_bytes().to_vec();
        bytes.splice(at..(at + cut).min(bytes.len()), [byte]);
        if let Err(error) = Book::read(&bytes[..]) {
            prop_assert!((1..=VERSION_1.lines().count() as u64 + 1).contains(&error.line()));
        }
    }
}
