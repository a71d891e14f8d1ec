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
fn the_studio_is_a_page_and_nothing_else() {
    let shell = Shell::new();
    shell.run("pinemi studio --title R&D -o studio.html", "").exits(0);
    assert!(shell.read("studio.html").contains("<title>R&amp;D</title>"));
    for output in ["", "-o studio.txt", "-o studio.pdf", "--json -o studio.html"] {
        shell.run(&format!("pinemi studio {output}"), "").exits(2);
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

#[test]
fn each_board_gets_a_picture_under_its_label() {
    let shell = Shell::new();
    shell.run("pinemi render -o p{}.svg", format!("2\n7\n{UNIQUE}9\n{UNIQUE}")).exits(0);
    assert!(shell.read("p7.svg").contains("<svg") && shell.path("p9.svg").exists());
    shell.run("pinemi generate -n 2 --start 4 --size 6 --seed 1 -o g{}.png", "").exits(0);
    for file in ["g4.png", "g5.png"] {
        let picture = tiny_skia::Pixmap::load_png(shell.path(file)).unwrap();
        assert_eq!((picture.width(), picture.height()), (608, 608));
    }
    assert!(!shell.path("p{}.svg").exists() && !shell.path("g{}.png").exists());
    shell.run("pinemi generate -n 2 -o one.png", "").exits(2).mentions("put {} in its name");
}

#[test]
fn a_png_has_shade_for_a_clue_and_ink_for_a_stroke() {
    let shell = Shell::new();
    for (option, middle) in [("", 255), ("--solution", 0)] {
        shell.run(&format!("pinemi render -o one.png {option}"), UNIQUE).exits(0);
        let picture = tiny_skia::Pixmap::load_png(shell.path("one.png")).unwrap();
        let grey = |x, y| picture.pixel(x, y).unwrap().red();
        assert_eq!([grey(20, 20), grey(154, 154)], [255, middle]);
        assert!((200..240).contains(&grey(220, 20)));
    }
}

#[test]
fn repeated_labels_are_numbered_straight_through() {
    let (shell, text) = (Shell::new(), format!("3\n5\n{UNIQUE}6\n{UNIQUE}5\n{UNIQUE}"));
    shell.run("pinemi render -o p{}.svg", &text).exits(0).mentions("the label 5 is repeated");
    let exists = |number| shell.path(&format!("p{number}.svg")).exists();
    assert_eq!([1, 2, 3, 5].map(exists), [true, true, true, false]);
}

#[test]
fn a_book_is_pinned_in_place_and_a_fault_leaves_the_file() {
    let shell = Shell::new();
    shell.write("b.toml", "[[chapter]]\nsize = 6\ncount = 3\n");
    shell.run("pinemi book b.toml -o b.toml", "").exits(0);
    assert_eq!(shell.read("b.toml").matches("\"p1").count(), 3);
    shell.run("pinemi book b.toml -o b.pdf", "").exits(0);
    let before = shell.read("b.pdf");
    let slow = "seed = 1\n[[chapter]]\ncount = 2000\nsize = 20";
    shell.run("pinemi book -o b.pdf --timeout 0.05", slow).exits(3);
    shell.run("pinemi book -o b.pdf", "titel = 'A'").exits(2).mentions("`title`");
    let cramped =
        "paper = 'a5'\nlarge_print = true\n[[chapter]]\nsize = 20\ncount = 1\ngrade = 'easy'";
    shell.run("pinemi book -o b.pdf", cramped).exits(2).mentions("too small to read");
    let thick =
        "paper = '5x8in'\nlarge_print = true\n[[chapter]]\nsize = 12\ncount = 1\ngrade = 'easy'\n";
    shell.run("pinemi book -o thin.pdf", thick).exits(0);
    let thick = thick.to_owned() + &"[[chapter]]\ntext = 'A leaf'\n".repeat(80);
    shell.run("pinemi book -o b.pdf", thick).exits(2).mentions("wider inner margin");
    shell.run("pinemi book b.toml", "").exits(2).mentions("needs -o");
    assert!(before.starts_with("%PDF-") && shell.read("b.pdf") == before);
}

#[test]
fn generated_pictures_are_numbered_as_on_the_page() {
    let shell = Shell::new();
    for file in ["all.html", "{}.svg"] {
        shell.run(&format!("pinemi generate -n 7 --size 6 --seed 1 -o {file}"), "").exits(0);
    }
    let page = shell.read("all.html");
    let ids: Vec<_> =
        page.split("{\"id\":\"").skip(1).flat_map(|rest| rest.split('"').next()).collect();
    assert_eq!(ids.len(), 7);
    for (id, number) in ids.into_iter().zip(1..) {
        shell.run("pinemi render -o one.svg", id).exits(0);
        assert_eq!(shell.read("one.svg"), shell.read(&format!("{number}.svg")), "{number}");
    }
}

#[test]
fn a_book_without_a_seed_pins_what_it_printed() {
    let shell = Shell::new();
    let made = |text: &str, file: &str| {
        shell.run(&format!("pinemi book -o {file}"), text).exits(0);
        shell.read(file)
    };
    let ids = |text: &str| -> Vec<String> {
        made(text, "b.toml").split('"').filter(|id| id.starts_with("p1")).map(Into::into).collect()
    };
    let book =
        "title = 'One'\n[[chapter]]\nsize = 6\ncount = 1\n[[chapter]]\nsize = 7\ncount = 2\n";
    let (pinned, first) = (made(book, "b.toml"), ids(book));
    for file in ["b.pdf", "b.html"] {
        assert!(made(book, file) == made(&pinned, file), "{file}");
    }
    assert_eq!(ids(&format!("\u{feff}paper = 'a5' # Small\n{book}").replace('\n', "\r\n")), first);
    assert_eq!(ids(&book.replace("count = 1", "count = 3"))[3..], first[1..]);
    assert_eq!(ids(&book.replace("One", "Caf\u{e9}")), ids(&book.replace("One", "Cafe\u{301}")));
    assert!(ids(&book.replace("One", "Two")).iter().all(|id| !first.contains(id)));
}
