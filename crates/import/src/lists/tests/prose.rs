//! Text with no separators, and the formats that its messages may quote.

use super::*;

fn words(file: &File) -> String {
    file.messages()
        .join(" ")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn the_heading_is_found_under_a_title_or_a_menu_in_any_letter_case() {
    for above in [
        "Changes",
        "changes",
        "CHANGES ",
        "SuccessChanges",
        "nightly #12 [Jenkins]\n\nChanges",
        "Dashboard\nStatus\nChanges\nConsole Output\nPrevious Build\nChanges",
        "Status\n\nChanges\n\nConsole Output\n\nChanges",
    ] {
        let file = read(format!(
            "{above}\n\n[X86] Fix\u{a0}the build  \r\n\r\n\r\n\r\nSigned-off-by: A. Author\n"
        ));
        assert_eq!(
            (file.format, file.messages()),
            (
                "Changes text",
                vec!["[X86] Fix the build\n\nSigned-off-by: A. Author"]
            ),
            "{above}"
        );
        assert_eq!(file.says(Severity::Info, "left out"), above.contains('\n'));
    }
}

#[test]
fn what_messages_quote_is_not_their_format() {
    let log = log_entry(1, "Quoted");
    let jenkins = format!("Commit {HASH_A} by A. Author");
    let mail =
        format!("From {HASH_A} Mon Sep 17 00:00:00 2001\nFrom: a@example.org\nSubject: Quoted");
    let quotes = [
        &*log,
        &jenkins,
        &mail,
        "Summary",
        "Changes\n\n- one",
        "{\"commits\": []}",
        "<html><body></body></html>",
        "1a2b3c4 One\n2a2b3c4 Two",
        "Seen at 10:30 1/2/03",
    ];
    for (quote, (heading, format)) in quotes.iter().flat_map(|quote| {
        [("Changes\n\n", "Changes text"), ("", "Bare messages")].map(|page| (quote, page))
    }) {
        let body =
            format!("Fix the build\n\n{quote}\n\nAdd a test for it\n\nIt was missing all along.");
        let file = read(format!("{heading}{body}"));
        assert_eq!(file.format, format, "{quote}");
        assert!(
            words(&file).split(' ').eq(body.split_whitespace()),
            "{quote}"
        );
    }
}

#[test]
fn a_first_subject_may_look_like_the_start_of_another_format() {
    for subject in [
        "[X86] Fix",
        "[1] Fix",
        "[]",
        "[[nodiscard]] here",
        "{fmt} is in",
        "1a2b3c4 broke it",
        "defaced pages",
        "commit a fix",
        "From now on",
        "<div> is lost",
        "<html> is lost",
        "Summary",
        "Show more (details)",
    ] {
        for (heading, format) in [("Changes\n\n", "Changes text"), ("", "Bare messages")] {
            let file = read(format!("{heading}{subject}\n\nAdd a test for it\n"));
            assert_eq!(
                (file.format, words(&file)),
                (format, format!("{subject} Add a test for it"))
            );
        }
    }
}

#[test]
fn bare_messages_say_that_they_are_a_guess() {
    assert!(read("Fix the build").says(Severity::Info, "bare commit messages"));
}

#[test]
fn a_build_with_no_changes_is_no_error() {
    for text in [
        "Changes",
        "Changes\n\nNo changes.\nREST API\nJenkins 2.440.1\n",
        "No changes from last build.",
        "[]",
        "{\"changeSet\": {\"items\": [], \"kind\": null}}",
        "{\"changeSets\": []}",
        "{\"changes\": [], \"meta\": {\"total\": 0}}",
        "{\"commits\": [], \"total_commits\": 0}",
        "<log/>",
        "<?xml version=\"1.0\"?>\n<log>\n</log>",
        "<html><body><h1>Changes</h1>No changes.</body></html>",
    ] {
        let file = read(text);
        assert!(
            file.commits.is_empty() && file.says(Severity::Info, "no changes"),
            "{text}"
        );
    }
}

#[test]
fn a_place_counts_the_lines_above_across_windows() {
    let entry = |number| {
        format!(
            "[X86] Fix test {number}\n\nIt failed\non Windows.\n\nDifferential Revision: https://reviews.llvm.org/D{number}"
        )
    };
    let entries: Vec<String> = (0..2500).map(entry).collect();
    let file = read(format!("Changes\n\n{}", entries.join("\n\n\n")));
    assert_eq!(file.messages(), entries);
    assert!(
        file.commits
            .iter()
            .map(|commit| commit.place)
            .eq((1..10_000).step_by(4))
    );
}

#[test]
fn a_message_longer_than_a_window_stays_whole() {
    let long = format!(
        "[X86] Add a table{}",
        "\n\n    mov eax, 1;\n    ret;".repeat(7000)
    );
    let file = read(format!("Changes\n\n{long}"));
    assert_eq!(file.messages().join("\n\n"), long);
    assert_eq!(file.commits.len(), 1);
}
