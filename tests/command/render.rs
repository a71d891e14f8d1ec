use crate::pinemi::{UNIQUE, UNSOLVABLE};
use crate::{Shell, boards};

#[test]
fn a_picture_shows_the_clues_and_on_request_the_strokes() {
    let shell = Shell::new();
    shell.run("pinemi render -o one.svg --title <b>R&D", UNIQUE).exits(0).prints("");
    let puzzle = shell.read("one.svg");
    assert!(
        puzzle.contains("<title>&lt;b&gt;R&amp;D</title>") && !puzzle.contains("class=\"strokes\"")
    );
    assert_eq!(puzzle.matches(">3</text>").count(), 2);
    shell.run("pinemi render -o one.svg --solution", UNIQUE).exits(0);
    let solved = shell.read("one.svg");
    assert_eq!(
        solved
            .lines()
            .find(|line| line.contains("class=\"strokes\""))
            .unwrap()
            .matches('M')
            .count(),
        9
    );
}

#[test]
fn boards_unfit_to_publish_are_rendered_with_a_warning() {
    let text = format!("{UNSOLVABLE}{}", boards::text(&boards::sample()));
    for file in ["book.pdf", "book.html"] {
        Shell::new()
            .run(&format!("pinemi render -o {file}"), &text)
            .exits(0)
            .mentions("board 1 has no solution")
            .mentions("board 2 has several");
    }
}

#[test]
fn a_title_may_hold_any_latin_greek_or_cyrillic_letter() {
    for title in
        ["Azərbaycan", "Eʋegbe,Ɔɖɔ,Fulɓe", "Tiếng-Việt", "Oʻzbek", "Ꞌꞌⱥ", "Ἑλλάς", "Қазақ,ꙮ"]
    {
        Shell::new().run(&format!("pinemi render -o book.pdf --title {title}"), UNIQUE).exits(0);
    }
}

#[test]
fn a_failed_run_leaves_the_file_as_it_was() {
    let shell = Shell::new();
    shell.write("book.pdf", "before").write("one.svg", "before");
    shell
        .run("pinemi generate -o book.pdf -n 10000 --timeout 5 --title 数独", "")
        .exits(2)
        .mentions("U+6570");
    shell.run("pinemi generate -o book.pdf -n 10001", "").exits(2).mentions("several files");
    shell.run("pinemi render -o book.pdf", format!("{UNIQUE}. x")).exits(2);
    shell.run("pinemi render -o one.svg", UNIQUE.repeat(2)).exits(2).mentions("one board");
    shell.run("pinemi render", UNIQUE).exits(2).mentions("needs -o");
    shell.run("pinemi generate --title Book", "").exits(2).mentions("needs -o");
    assert_eq!([shell.read("book.pdf"), shell.read("one.svg")], ["before"; 2]);
}

#[test]
fn generated_pages_run_from_the_easiest_and_a_seed_fixes_every_byte() {
    let shell = Shell::new();
    for file in ["a.html", "b.html", "a.pdf", "b.pdf"] {
        shell.run(&format!("pinemi generate -n 7 --size 6 --seed 1 -o {file}"), "").exits(0);
    }
    assert!(
        shell.read("a.html") == shell.read("b.html") && shell.read("a.pdf") == shell.read("b.pdf")
    );
    assert!(
        ["2 · easy", "4 · medium", "7 · extreme"]
            .iter()
            .all(|name| shell.read("a.html").contains(name))
    );
}
