//! `--timeout`, `--max-memory` and `--threads`.

use std::io::Read;

use crate::boards::{self, Dice};
use crate::pinemi::{UNIQUE, UNSOLVABLE};
use crate::{Shell, run};

/// Far too many solutions to count.
pub fn hopeless() -> String {
    format!("{}\n", ". ".repeat(20)).repeat(20)
}

#[test]
fn a_timeout_keeps_earlier_answers_and_ends_the_run() {
    let text = format!("{UNIQUE}{}{UNIQUE}", hopeless());
    run("pinemi count --total 40 --timeout 0.5", &text)
        .exits(3)
        .prints("0\nstopped\n")
        .mentions("--timeout");
    run("pinemi count --total 40 --timeout 0.5 --json", &text)
        .mentions("{\"label\":2,\"stopped\":\"timeout\"}");
}

#[test]
fn a_timeout_also_covers_waiting_for_input() {
    let shell = Shell::new();
    let mut child = shell.command("pinemi solve --timeout 0.1").spawn().unwrap();
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

/// A sparse grid whose analysis takes no time to find, and many seconds to print.
fn long_analysis() -> String {
    let givens: String = (1..=5000).map(|at| format!("{at} {at} 9\n")).collect();
    format!("5000 5000 5000\n{givens}")
}

fn is_whole_range(line: &str) -> bool {
    line == "several" || (line.starts_with("0 <= r") && line.ends_with(" <= 18"))
}

#[test]
fn a_timeout_cuts_no_line() {
    let text = run("beautiful analyze --sparse --timeout 0.2", long_analysis()).exits(3).out;
    assert!(text.strip_suffix("stopped\n").unwrap().lines().all(is_whole_range));
    for verb in ["analyze", "solve"] {
        run(&format!("beautiful {verb} --sparse --timeout 0.2 --json"), long_analysis())
            .exits(3)
            .prints("{\"stopped\":\"timeout\"}\n");
    }
}

#[test]
fn a_long_line_that_is_in_time_comes_whole() {
    let grid = format!("{}\n", "7 ".repeat(300)).repeat(300);
    let untimed = run("beautiful solve --json", &grid).exits(0).out;
    assert!(untimed.len() > 150_000);
    run("beautiful solve --json --timeout 1000", &grid).exits(0).prints(&untimed);
}

#[test]
fn a_timeout_ends_a_run_whose_reader_has_stalled() {
    let shell = Shell::new();
    let mut command = shell
        .write("grid", long_analysis())
        .command("beautiful analyze grid --sparse --timeout 0.2");
    let (mut child, mut text) = (command.spawn().unwrap(), String::new());
    assert_eq!(child.wait().unwrap().code(), Some(3));
    child.stdout.unwrap().read_to_string(&mut text).unwrap();
    assert!(text.lines().all(|line| is_whole_range(line) || line == "stopped"));
}

#[test]
fn a_timeout_says_stopped_once_while_another_thread_waits_for_input() {
    let shell = Shell::new();
    let mut child =
        shell.command("pinemi count --total 40 --timeout 0.2 --threads 2").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    std::io::Write::write_all(&mut input, hopeless().as_bytes()).unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"stopped\n");
}

#[test]
fn no_verb_depends_on_the_number_of_threads() {
    let (shell, mut dice) = (Shell::new(), Dice::new(1));
    let rows: Vec<_> = [4, 10, 16, 6, 10, 12].map(|side| boards::random(side, &mut dice)).into();
    shell.write("boards", boards::contest(&rows)).write("empty", ". . . . . .\n".repeat(12));
    shell.write("answers", shell.run("pinemi solve boards", "").out);
    shell
        .write("grid", "3 ? ?\n? 4 ?\n? ? 5")
        .write("system", "0 <= a <= b <= d <= 3\na <= c <= d");
    let every = ["solve", "count", "list --limit 5", "sample -n 3 --seed 1", "analyze"];
    let files = [
        ("pinemi", "boards"),
        ("pinemi", "empty --total 12"),
        ("beautiful", "grid"),
        ("difference", "system"),
    ];
    let shared = files
        .into_iter()
        .flat_map(|(family, file)| every.map(|verb| format!("{family} {verb} {file}")));
    let others = [
        "pinemi explain boards",
        "pinemi hint boards",
        "pinemi count boards --limit 2",
        "pinemi check boards answers",
        "pinemi generate -n 12 --size 6 --seed 1",
        "pinemi judge testlib boards answers answers",
        "beautiful explain grid",
        "beautiful reduce grid",
    ];
    for command in shared.chain(others.map(String::from)) {
        // All fits the first, and a thread's share is too little. Some work fits not even the
        // second.
        for memory in ["4M", "200K"] {
            let [one, eight] = [1, 8].map(|threads| {
                let done = shell.run(
                    &format!("{command} --json --max-memory {memory} --threads {threads}"),
                    "",
                );
                (done.code, done.out, done.err)
            });
            assert!(one.0 != 2 && (one.0 != 3 || memory == "200K"), "{command}: {one:?}");
            assert_eq!(one, eight, "{command} in {memory}");
        }
    }
}

#[test]
fn what_is_held_for_a_file_or_a_run_counts_as_memory() {
    let shell = Shell::new();
    for arguments in
        ["generate -n 10000 -o book.pdf --max-memory 5M", "render -o book.pdf --max-memory 2M"]
    {
        shell
            .run(&format!("pinemi {arguments}"), UNSOLVABLE.repeat(500))
            .exits(3)
            .mentions("--max-memory");
    }
    shell
        .run("pinemi generate -n 500 --size 6 --grade easy --max-memory 1K", "")
        .exits(3)
        .mentions("stopped\n");
}

/// The library's tests count live blocks. This one also sees what the allocator keeps.
#[test]
#[cfg(target_os = "linux")]
fn the_process_keeps_to_the_limit_while_tables_grow_and_go() {
    let cover = |at| {
        let (i, j) = (at / 15, at % 15);
        format!("0 <= x{i}_{j} <= x{}_{j} <= 50; x{i}_{j} <= x{i}_{} <= 50\n", i + 1, j + 1)
    };
    let shell = Shell::new();
    shell.write("poset", String::from_iter((0..15 * 15).map(cover)));
    let mut child = shell.command("difference count poset --max-memory 20M").spawn().unwrap();
    let status = format!("/proc/{}/status", child.id());
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(&status).unwrap();
        let resident = status.lines().find_map(|line| line.strip_prefix("RssAnon:"));
        peak = peak.max(resident.map_or(0, |it| it.trim_end_matches("kB").trim().parse().unwrap()));
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert!((1..=22 << 10).contains(&peak), "it took {peak} KiB");
}
