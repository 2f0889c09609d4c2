//! The manuals agree with the program.

#[cfg(unix)]
mod recipes;

use crate::interface::run;

const EXAMPLE: &str = include_str!("../../crates/session/src/example.txt");

#[test]
fn every_query_in_the_manual_finds_as_many_commits_as_it_says() {
    let manual = include_str!("../../docs/using.md");
    let table = manual
        .lines()
        .skip_while(|line| !line.starts_with("| Query |"))
        .skip(2);
    let rows: Vec<Vec<_>> = table
        .take_while(|line| line.starts_with('|'))
        .map(|line| line.split('|').map(str::trim).collect())
        .collect();
    assert!(rows.len() > 20);
    for row in rows {
        let (query, promised) = (row[1].trim_matches('`'), row[3].parse::<usize>().unwrap());
        let (code, out, _) = run(&["list", "-q", query], EXAMPLE);
        assert_eq!(
            (query, code, out.lines().count()),
            (query, i32::from(promised == 0), promised)
        );
    }
}

#[test]
fn the_man_page_and_the_completions_know_the_commands_options() {
    let (_, page, _) = run(&["man"], "");
    assert!(page.contains(".SH \"CHANGELINE OPEN\"") && page.contains(r"\-\-no\-browser"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let (code, script, _) = run(&["completions", shell], "");
        assert!(code == 0 && script.contains("no-browser"), "{shell}");
    }
}
