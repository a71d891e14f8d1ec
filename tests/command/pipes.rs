//! Input that comes slowly, and output that nobody reads.

use std::io::{self, BufRead, BufReader, Write};

use crate::pinemi::{UNIQUE, UNSOLVABLE};
use crate::{Shell, boards};

const RIGHT: &str = "2 1 3\n1 1 1\n3 1 2\n";
const WRONG: &str = "1 1 3\n1 1 1\n3 1 2\n";

/// Sends each text, and expects a line for it before sending the next.
fn converse(shell: &Shell, arguments: &str, turns: &[(&str, &str)]) {
    let mut child = shell.command(&format!("{arguments} --timeout 60")).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (text, expected) in turns {
        input.write_all(text.as_bytes()).unwrap();
        let line = output.next().unwrap().unwrap();
        assert!(line.contains(expected), "{arguments}: {line}");
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn each_board_is_answered_before_the_next_is_whole() {
    let shell = Shell::new();
    let texts = [format!("{UNIQUE}# more to come\n"), format!("{UNIQUE}Week 2\n. . 3\n")];
    let turns = [
        (UNIQUE, ":1,"),
        (&texts[0][..], ":2,"),
        (&texts[1][..], ":3,"),
        (". . .\n3 . .\n", ":4,"),
    ];
    for verb in ["count", "solve", "explain", "list"] {
        converse(&shell, &format!("pinemi {verb} --json"), &turns);
    }
    shell.write("boards", UNIQUE.repeat(2));
    converse(&shell, "pinemi check boards -", &[(RIGHT, "board 1"), (RIGHT, "board 2")]);
}

/// The exit code and the messages of a run whose output nobody reads.
fn unread(shell: &Shell, arguments: &str) -> (i32, String) {
    let (_, writer) = io::pipe().unwrap();
    let done = shell.command(arguments).stdout(writer).output().unwrap();
    (done.status.code().unwrap(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let shell = Shell::new();
    shell.write("many", UNIQUE.repeat(50_000)).write("system", "0 <= x <= 1000000000000000");
    for arguments in
        ["pinemi solve many", "difference list system", "pinemi generate -n 10000000 --seed 1"]
    {
        assert_eq!(unread(&shell, arguments), (0, String::new()), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_changes_no_verdict() {
    let shell = Shell::new();
    shell
        .write("none", UNSOLVABLE)
        .write("board", UNIQUE)
        .write("wrong", WRONG)
        .write("typo", format!("{UNIQUE}. . 3\n. x .\n"));
    shell
        .write("clash", "5 1\n2 ?")
        .write("grid", "5 1\n2 0")
        .write("system", "x < x")
        .write("point", "x = 1");
    shell
        .write("in", boards::contest(&[boards::sample()]))
        .write("out", format!("1 {}", "1 ".repeat(100)));
    shell.write("ans", shell.run("pinemi solve in", "").out);
    for (arguments, code) in [
        ("pinemi solve none", 1),
        ("pinemi list none", 1),
        ("pinemi explain none", 1),
        ("pinemi hint none", 1),
        ("pinemi check board wrong", 1),
        ("pinemi solve typo", 2),
        ("pinemi analyze board --max-memory 1", 3),
        ("pinemi judge testlib --json in out ans", 1),
        ("pinemi judge kattis --json in ans .", 43),
        ("beautiful solve clash", 1),
        ("beautiful check clash grid", 1),
        ("difference sample system", 1),
        ("difference check system point", 1),
    ] {
        assert_eq!(unread(&shell, arguments).0, code, "{arguments}");
    }
}

#[test]
fn a_check_goes_on_to_the_end_unread() {
    let shell = Shell::new();
    shell.write("boards", UNIQUE.repeat(10_000));
    for (last, code) in [(RIGHT, 0), (WRONG, 1), ("", 2)] {
        shell.write("answers", RIGHT.repeat(9999) + last);
        assert_eq!(unread(&shell, "pinemi check boards answers").0, code, "{last}");
    }
}
