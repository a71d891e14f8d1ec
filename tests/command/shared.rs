//! What holds for every verb: files, pipes and limits.

use std::io::{BufRead, BufReader, Write};

use crate::pinemi::{UNIQUE, UNSOLVABLE};
use crate::{Shell, run};

/// Far too many solutions to count.
fn hopeless() -> String {
    format!("{}\n", ". ".repeat(20)).repeat(20)
}

#[test]
fn a_file_is_written_whole_or_not_at_all() {
    let shell = Shell::new();
    shell.write("out", "before");
    shell.run("pinemi count -o out", format!("{UNIQUE}x")).exits(2);
    shell.run("pinemi count -o out --total 40 --timeout 0.1", hopeless()).exits(3);
    assert_eq!(shell.read("out"), "before");
    shell.run("pinemi solve -o out", UNSOLVABLE).exits(1).prints("");
    assert_eq!(shell.read("out"), "no solution\n");
    assert_eq!(std::fs::read_dir(shell.path("")).unwrap().count(), 2, "a draft was left behind");
    shell.run("pinemi solve -o missing/out", UNIQUE).exits(2).mentions("missing/out");
    shell.run("pinemi solve absent", "").exits(2).mentions("absent");
    shell.run("pinemi solve p10rk2c7f2aqj", "").exits(2).mentions("standard input");
}

#[test]
fn a_timeout_keeps_earlier_answers_and_ends_the_run() {
    let text = format!("{UNIQUE}{}{UNIQUE}", hopeless());
    run("pinemi count --total 40 --timeout 0.5", &text).exits(3).prints("0\nstopped\n").mentions("--timeout");
    run("pinemi count --total 40 --timeout 0.5 --json", &text).mentions("{\"label\":2,\"stopped\":\"timeout\"}");
}

#[test]
fn a_timeout_also_covers_waiting_for_input() {
    let shell = Shell::new();
    let mut child = shell.command("pinemi solve --timeout 0.1").spawn().unwrap();
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn each_board_is_answered_before_the_next_arrives() {
    let shell = Shell::new();
    let mut child = shell.command("pinemi count --timeout 60").spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (board, count) in [(UNIQUE, "1"), (UNSOLVABLE, "0")] {
        input.write_all(board.as_bytes()).unwrap();
        assert_eq!(output.next().unwrap().unwrap(), count);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let shell = Shell::new();
    let mut child = shell.write("many", UNIQUE.repeat(50_000)).command("pinemi solve many").spawn().unwrap();
    drop(child.stdout.take());
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), &done.stderr[..]), (Some(0), &b""[..]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_stream_named_as_the_output_is_not_replaced() {
    let shell = Shell::new();
    let log = std::fs::File::options()
        .append(true)
        .open(shell.write("log", "before\n").write("board", UNIQUE).path("log"))
        .unwrap();
    assert!(shell.command("pinemi count board -o /dev/stdout").stdout(log).status().unwrap().success());
    assert_eq!(shell.read("log"), "before\n1\n");
}

#[test]
fn every_help_shows_an_example_that_the_manual_shows_too() {
    let (manual, mut commands) = (run("manual", "").exits(0).out.replace("\\-", "-"), vec![String::new()]);
    let mut visited = 0;
    while let Some(command) = commands.pop() {
        let help = run(&format!("{command} --help"), "").exits(0).mentions("Example:\n  sumgrid ").out;
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let verbs: Vec<_> =
            listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next()).collect();
        assert!(
            !verbs.is_empty() || manual.contains(&format!(".SH \"SUMGRID{}\"", command.to_uppercase())),
            "{command}"
        );
        commands.extend(verbs.into_iter().filter(|verb| *verb != "help").map(|verb| format!("{command} {verb}")));
        visited += 1;
    }
    assert!(visited > 30, "{visited}");
    run("completions bash", "").exits(0).mentions("--max-memory");
    run("pinemi slove", "").exits(2).mentions("'solve'");
}
