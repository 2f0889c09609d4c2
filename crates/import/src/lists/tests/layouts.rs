//! One-line layouts in forms that the samples lack.

use super::*;

#[test]
fn the_notice_names_the_columns_in_their_order() {
    let file = read(
        "2026-06-01 | Fix the build | A. Author | 1a2b3c4\n2026-06-02 | Add a test | B. Builder | 2a2b3c4\n",
    );
    assert_eq!(
        file.rows()[0],
        "1a2b3c4|A. Author|2026-06-01|||Fix the build"
    );
    assert!(file.says(Severity::Info, "columns: date, subject, author, hash."));
}

#[test]
fn what_all_subjects_share_is_no_column() {
    for subjects in [
        ["[X86] Fix the build", "[X86] Add a test"],
        ["cache: fix the build", "cache: add a test"],
        ["Fix Windows: one slash", "Fix Linux: two slashes"],
        ["Fix the build (#12)", "Add a test (#13)"],
        ["Roll lantern to 5d6e7f8a", "Roll lantern to 6d6e7f8a"],
        ["--help is too long", "--version is missing"],
        ["Revert \"Fix the build\"", "Revert \"Add a test\""],
        ["Call close()", "Call open()"],
    ] {
        for layout in [
            "%s",
            "- %s",
            "%h %s",
            "%h - %s",
            "%h|%s",
            "2026-06-01 %h %s",
            "%s (%h)",
        ] {
            let line = |(hash, subject): (&str, &str)| {
                layout.replace("%h", hash).replace("%s", subject) + "\n"
            };
            let text: String = ["1a2b3c4", "2a2b3c4"]
                .into_iter()
                .zip(subjects)
                .map(line)
                .collect();
            assert_eq!(read(&text).messages(), subjects, "{text}");
        }
    }
}

#[test]
fn a_delimiter_in_a_subject_stays_there() {
    let file = read(
        "1a2b3c4,\"Author, A.\",2026-06-01,\"Say \"\"yes\"\", not no\"\n2a2b3c4,B. Builder,2026-06-02,Add one, two and three\n",
    );
    assert_eq!(
        file.rows(),
        [
            "1a2b3c4|Author, A.|2026-06-01|||Say \"yes\", not no",
            "2a2b3c4|B. Builder|2026-06-02|||Add one, two and three"
        ]
    );
}

#[test]
fn an_empty_cell_costs_only_itself() {
    let file = read(
        "1a2b3c4|A. Author|2026-06-01|Fix the build\n".repeat(4)
            + "2a2b3c4|B. Builder||Add a test\n|||\n",
    );
    assert_eq!(
        file.rows()[3..],
        [
            "1a2b3c4|A. Author|2026-06-01|||Fix the build",
            "2a2b3c4|B. Builder||||Add a test"
        ]
    );
}

#[test]
fn a_date_that_could_be_two_days_is_left_out_with_a_notice() {
    let file = read("1a2b3c4;01/02/2026;Fix the build\n2a2b3c4;03/02/2026;Add a test\n");
    assert_eq!(file.rows()[0], "1a2b3c4|||||Fix the build");
    assert!(file.says(Severity::Info, "--date=iso"));
}

#[test]
fn a_graphs_rails_are_no_part_of_its_lines() {
    let file = read(
        "*   1a2b3c4 - Merge the fix <A. Author>\n|\\  \n| * 2a2b3c4 - (topic/fix) Fix it <renovate[bot]>\n|/  \n* 3a2b3c4 - (tag: v1) Start <A. Author>\n",
    );
    assert_eq!(
        file.rows(),
        [
            "1a2b3c4|A. Author||||Merge the fix",
            "2a2b3c4|renovate[bot]||||Fix it",
            "3a2b3c4|A. Author||||Start"
        ]
    );
}

#[test]
fn a_line_in_another_layout_is_reported() {
    let file = read("1a2b3c4 - Fix the build\n".repeat(5) + "warning: something went wrong\n");
    assert_eq!((file.commits.len(), file.problems[0].line), (5, Some(6)));
}

#[test]
fn a_layout_with_no_subject_is_refused_with_what_to_add() {
    assert_refused("1a2b3c4 2026-06-01\n2a2b3c4 2026-06-02\n", "Add %s");
}

#[test]
fn a_commits_facts_may_stand_on_lines_of_their_own() {
    let entry =
        |hash: &str| format!("{hash}\nA. Author\n2026-06-01\nFix the build\n\nIt was red.\n\n");
    let file = read(["1a2b3c4", "2a2b3c4", "3a2b3c4"].map(entry).concat());
    assert_eq!(
        file.rows()[2],
        "3a2b3c4|A. Author|2026-06-01|||Fix the build\n\nIt was red."
    );
}

#[test]
fn an_indented_list_is_read_as_if_it_were_not() {
    for list in [
        log_entry(1, "Fix it\n\n    code") + &log_entry(2, "Add it"),
        "* Fix it\n* Add it\n".into(),
        "1a2b3c4 \"Fix it\" A. Author\n2a2b3c4 \"Add it\" B. Builder\n".into(),
    ] {
        let indented: String = list.lines().map(|line| format!("    {line}\n")).collect();
        assert_eq!(read(&indented).commits, read(&list).commits);
        assert_eq!(read(&indented).messages()[1], "Add it");
    }
}

#[test]
fn one_message_is_no_list_of_subjects() {
    for message in [
        "Fix the build\nThe linker was given the libraries in the wrong order, which only the\nold one minds. They are now sorted by what they need of each other, so\nthat both work.",
        "Fix the build\n\n- sort the libraries\n- drop a flag",
        "Fix the build\n\nSort the libraries.\nDrop a flag.",
    ] {
        assert_eq!(read(message).format, "Bare messages", "{message}");
    }
}
