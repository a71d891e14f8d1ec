//! A series of puzzles: its schedule, its pictures, and what came before it.

use crate::Shell;

const ORDER: &str = "pinemi generate -n 5 --size 6 --seed 1";
const BOOK: &str = "seed = 1\n[[chapter]]\nsize = 6\ncount = 3\n";

fn ids(shell: &Shell, file: &str) -> Vec<String> {
    let run = shell.run(&format!("pinemi convert {file} --to id"), "");
    run.exits(0).out.lines().map(String::from).collect()
}

#[test]
fn pictures_follow_a_list_of_grades_in_its_order() {
    let shell = Shell::new();
    for file in ["week.txt", "day-{}.pdf"] {
        shell.run(&format!("{ORDER} --grade hard,easy -o {file}"), "").exits(0);
    }
    shell.run("pinemi render week.txt -o again-{}.pdf", "").exits(0);
    shell.run("pinemi render week.txt --solution -o answer-{}.pdf", "").exits(0);
    for day in 1..=5 {
        let [made, again, answer] =
            ["day", "again", "answer"].map(|name| shell.read(&format!("{name}-{day}.pdf")));
        assert!(made == again && made != answer, "{day}");
    }
    assert!(!shell.path("day-{}.pdf").exists());
    for (verb, text) in [("book -o b-{}.pdf", BOOK), ("render week.txt -o p-{}.html", "")] {
        shell.run(&format!("pinemi {verb}"), text).exits(0).mentions("names one file");
    }
}

#[test]
fn an_effort_is_a_range_or_is_refused() {
    let shell = Shell::new();
    for (effort, range) in
        [("30..33", 30..=33), ("..14", 0..=14), ("90..", 90..=999), ("25", 25..=25)]
    {
        let run = shell.run(&format!("{ORDER} --effort {effort} --json"), "").exits(0);
        let efforts = run.out.lines().map(|line| {
            serde_json::from_str::<serde_json::Value>(line).unwrap()["effort"].as_u64().unwrap()
        });
        assert_eq!(efforts.filter(|effort| range.contains(effort)).count(), 5, "{effort}");
    }
    for effort in ["9..3", "low", "1..2..3"] {
        shell.run(&format!("{ORDER} --effort {effort}"), "").exits(2).mentions("60..70");
    }
}

#[test]
fn a_pinned_book_is_read_as_its_boards_and_no_other_book_is() {
    let shell = Shell::new();
    shell.write("open.toml", BOOK);
    shell.run("pinemi book open.toml -o first.toml", "").exits(0);
    let (pinned, listed) = (shell.read("first.toml"), ids(&shell, "first.toml"));
    assert!(pinned.split('"').filter(|id| id.starts_with("p1")).eq(&listed) && listed.len() == 3);
    shell.write("first.txt", format!("\u{feff}{}", pinned.replace('\n', "\r\n")));
    assert_eq!(ids(&shell, "first.txt"), listed);
    shell.run("pinemi solve first.toml -o answers.txt", "").exits(0);
    shell.run("pinemi check first.toml answers.txt", "").exits(0);
    for verb in ["convert --to id", "generate --exclude"] {
        shell
            .run(&format!("pinemi {verb} open.toml"), "")
            .exits(2)
            .mentions("open.toml:4")
            .mentions("not pinned");
    }
}

#[test]
fn later_volumes_repeat_nothing_and_reprint_alone() {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("shelf")).unwrap();
    shell.write("none.txt", "");
    shell.run("pinemi book -o shelf/first.toml", format!("exclude = 'none.txt'\n{BOOK}")).exits(0);
    shell.write("shelf/second.toml", format!("exclude = [ # Kept\n  'first.toml',\n]\n{BOOK}"));
    shell
        .run("pinemi book shelf/second.toml -o shelf/first.toml", "")
        .exits(2)
        .mentions("both an input");
    shell.run("pinemi book shelf/second.toml -o second.toml", "").exits(0);
    shell.run(&format!("{ORDER} --exclude shelf/first.toml second.toml -o third.txt"), "").exits(0);
    let all =
        ["shelf/first.toml", "second.toml", "third.txt"].map(|file| ids(&shell, file)).concat();
    assert_eq!(all.iter().collect::<std::collections::BTreeSet<_>>().len(), 11);

    assert!(shell.read("second.toml").contains("# exclude = [ # Kept\n#   'first.toml',\n# ]\n"));
    shell.run("pinemi book second.toml -o second.pdf", "").exits(0);
    shell
        .run("pinemi book -o b.pdf", format!("exclude = 'gone.txt'\n{BOOK}"))
        .exits(2)
        .mentions("cannot read gone.txt");
    let repeat = format!("exclude = 'third.txt'\n[[chapter]]\npuzzles = ['{}']", all[10]);
    shell.run("pinemi book -o b.pdf", repeat).exits(2).mentions("<stdin>:3").mentions("`exclude`");
}

#[test]
fn a_book_tells_its_pages_and_what_is_still_english() {
    let shell = Shell::new();
    let thin = shell.run("pinemi book -o b.pdf", format!("language = 'fr'\n{BOOK}"));
    thin.exits(0).mentions("the book has 8 pages").mentions("24 to 828").mentions("example_end");
    let fit = shell.run("pinemi book -o b.pdf", "per_page = 1\n[[chapter]]\nsize = 6\ncount = 15");
    assert_eq!(fit.exits(0).err, "note: the book has 24 pages\n");
}
