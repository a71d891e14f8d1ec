use crate::run;

#[test]
fn every_help_shows_an_example_that_the_manual_shows_too() {
    let (manual, mut commands) =
        (run("manual", "").exits(0).out.replace("\\-", "-"), vec![String::new()]);
    let mut visited = 0;
    while let Some(command) = commands.pop() {
        let help =
            run(&format!("{command} --help"), "").exits(0).mentions("Example:\n  sumgrid ").out;
        let listed = help
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .take_while(|line| !line.is_empty());
        let verbs: Vec<_> = listed
            .filter(|line| !line.starts_with("   "))
            .filter_map(|line| line.split_whitespace().next())
            .collect();
        assert!(
            !verbs.is_empty()
                || manual.contains(&format!(".SH \"SUMGRID{}\"", command.to_uppercase())),
            "{command}"
        );
        commands.extend(
            verbs
                .into_iter()
                .filter(|verb| *verb != "help")
                .map(|verb| format!("{command} {verb}")),
        );
        visited += 1;
    }
    assert!(visited > 30, "{visited}");
    run("completions bash", "").exits(0).mentions("--max-memory");
    run("pinemi slove", "").exits(2).mentions("'solve'");
}
