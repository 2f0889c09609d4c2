//! Logs that git printed and something else then changed.

use super::*;

#[test]
fn a_log_cut_in_a_header_gives_the_commits_before_it_and_a_warning() {
    let (first, second) = (log_entry(1, "One"), log_entry(2, "Two"));
    for cut in [20, 48, 60, 82, 100, second.find("    Two").unwrap()] {
        let file = read(first.clone() + &second[..cut]);
        assert_eq!(file.messages(), ["One"], "{cut}");
        assert!(file.says(Severity::Warning, "cut short"), "{cut}");
    }
    assert_refused(&first[..60], "cut short before its first whole commit");
}

#[test]
fn a_log_that_stops_within_a_line_may_be_cut() {
    let file = read(log_entry(1, "One").trim_end());
    assert_eq!(file.messages(), ["One"]);
    assert!(file.says(Severity::Info, "may be cut short"));
}

#[test]
fn a_commit_may_have_no_message() {
    let empty = log_entry(2, "").trim_end().to_owned() + "\n";
    let file = read(format!("{empty}\n{}{empty}", log_entry(1, "One")));
    assert_eq!(
        (file.messages(), &file.problems[..]),
        (vec!["", "One", ""], &[][..])
    );
}

#[test]
fn a_signature_in_a_raw_header_is_not_the_message() {
    let log = format!(
        "commit {HASH_A}\nparent {HASH_B}\nauthor A. Author <a@example.org> 1112911993 -0700\n\
         gpgsig -----BEGIN PGP SIGNATURE-----\n \n     abc\n -----END PGP SIGNATURE-----\n \n\n    One\n"
    );
    assert_eq!(
        read(log).rows(),
        ["a1a1a1a|A. Author|2005-04-07T22:13:13Z|||One"]
    );
}

#[test]
fn jgit_parts_a_rename_with_a_space() {
    let log = format!(
        "commit {HASH_A}\ntree {HASH_B}\nparent \nauthor A. Author <a@example.org> 2013-03-21T15:16:44+0100\n\n    One\n\n\
         :100644 100644 {HASH_A} {HASH_B} R100\told.txt new.txt\n\n:000000 100644 {HASH_A} {HASH_B} A\t\"na\\303\\257ve.txt\"\n\n"
    );
    let file = read(log);
    assert_eq!(
        file.rows(),
        ["a1a1a1a|A. Author|2013-03-21T14:16:44Z|new.txt naïve.txt||One"]
    );
    assert_eq!(
        (file.format, file.commits[0].merge),
        ("Jenkins changelog", false)
    );
}

#[test]
fn extra_blank_lines_and_lost_indents_change_no_message() {
    let log = log_entry(1, "Fix the build\n\nBody\nof two lines") + &log_entry(2, "Two");
    for changed in [
        log.replace('\n', "\n\n").replace("Body\n\n", "Body\n"),
        log.replace("\n    ", "\n"),
        log.replace(' ', "\u{a0}"),
    ] {
        assert_eq!(read(&changed).commits, read(&log).commits, "{changed}");
    }
}

#[test]
fn a_line_that_a_terminal_wrapped_stays_in_its_message() {
    let message = "One\n\nThis line is so long that it reaches the very edge of the terminal and\nwraps.\nNext";
    let file = read(log_entry(1, message).replace("    wraps", "wraps"));
    assert_eq!(
        (file.messages(), file.commits[0].paths.len()),
        (vec![message], 0)
    );
}

#[test]
fn stray_text_is_reported_and_a_prompt_is_no_path() {
    let file = read(format!(
        "{}warning: something went wrong\n{}me@host:~$ \n",
        log_entry(1, "One"),
        log_entry(2, "Two")
    ));
    assert!(file.commits.iter().all(|commit| commit.paths.is_empty()));
    assert_eq!((file.problems.len(), file.problems[0].line), (1, Some(7)));
}

#[test]
fn a_bracket_before_a_subject_is_a_decoration_only_in_a_decorated_log() {
    assert_eq!(
        read("1a2b3c4 (docs) One\n2a2b3c4 Two\n").messages(),
        ["(docs) One", "Two"]
    );
    let log = "1a2b3c4 (HEAD -> main) (docs) One\n2a2b3c4 (topic) Two\n3a2b3c4 (ci) Three\n4a2b3c4 (ci) Four\n";
    assert_eq!(
        read(log).messages(),
        ["(docs) One", "Two", "(ci) Three", "(ci) Four"]
    );
}

#[test]
fn paths_with_spaces_and_marks_are_told_from_stray_text() {
    let paths = [
        "Sample App/Read Me",
        "[draft] notes.md",
        "docs/Part 2: Linking.md",
        "docs/F#",
    ];
    let file = read(format!(
        "{}{}\nwarning: refs/heads/x is ambiguous\n",
        log_entry(1, "One"),
        paths.join("\n")
    ));
    assert_eq!(file.commits[0].paths, paths);
    assert!(file.says(Severity::Warning, "left out"));
}

#[test]
fn a_subject_that_jenkins_wrapped_is_one_line_again() {
    let subject =
        "[ARM] Keep the frame pointer in leaf functions whenever a profiler is\n    attached";
    let file = read(format!(
        "commit {HASH_A}\nauthor A <a> 2026-06-01 09:00:00 +0200\n\n    {subject}\n\n    Why.\n"
    ));
    assert_eq!(
        file.messages(),
        ["[ARM] Keep the frame pointer in leaf functions whenever a profiler is attached\n\nWhy."]
    );
}
