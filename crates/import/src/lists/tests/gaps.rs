//! Files that lack commits, or that would lose some if they were read as they stand.

use testing::fixture;

use super::*;

const TABLE: &str = "hash,subject,author\n";

fn subjects(file: &File) -> Vec<&str> {
    file.commits.iter().map(Commit::subject).collect()
}

fn warning(file: &File) -> &Problem {
    let warning = file
        .problems
        .iter()
        .find(|it| it.severity == Severity::Warning);
    warning.expect("there is a warning")
}

#[test]
fn a_quote_that_is_never_closed_costs_no_later_row() {
    for (later, subject) in [
        ("c3c3c3c,Third,Cy\n", "Third"),
        ("c3c3c3c,\"Third, too\n\nA body\",Cy\n", "Third, too"),
    ] {
        let file = read(format!(
            "{TABLE}a1a1a1a,First,Ann\nb2b2b2b,\"Second,Bo\n{later}d4d4d4d,Fourth,Di\n"
        ));
        assert_eq!(subjects(&file), ["First", "\"Second", subject, "Fourth"]);
        assert_eq!(file.commits[1].author.as_deref(), Some("Bo"));
        assert_eq!(warning(&file).line, Some(3));
        assert!(
            warning(&file)
                .cause
                .starts_with("A quote that opens on this line is never closed")
        );
    }
}

#[test]
fn a_quote_may_be_left_open_in_the_first_row_and_in_the_last_column() {
    let file = read("hash,author,subject\r\na1a1a1a,Ann,\"First\r\nb2b2b2b,Bo,Second\r\n");
    assert_eq!(subjects(&file), ["\"First", "Second"]);
}

#[test]
fn a_table_that_ends_inside_a_quoted_message_is_cut_short() {
    let file = read("hash,author,message\na1a1a1a,Ann,First\nb2b2b2b,Bo,\"Second\n\nIts body goes");
    assert_eq!(
        (subjects(&file), warning(&file).leaves_gap),
        (vec!["First"], true)
    );
}

#[test]
fn a_jujutsu_log_with_garbled_rails_gives_all_its_commits_and_names_the_cause() {
    let as_windows_1252 = |rail: char| {
        encoding_rs::WINDOWS_1252
            .decode(rail.to_string().as_bytes())
            .0
            .into_owned()
    };
    let garblers: [&dyn Fn(char) -> String; 3] =
        [&as_windows_1252, &|_| "?".into(), &|_| "???".into()];
    for name in ["plain", "detailed", "oneline", "summary"] {
        let text =
            std::fs::read_to_string(fixture(&format!("formats/jujutsu-log/{name}.txt"))).unwrap();
        for garble in garblers {
            let letter = |letter: char| match ('─'..='◿').contains(&letter) {
                true => garble(letter),
                false => letter.into(),
            };
            let garbled = read(text.chars().map(letter).collect::<String>());
            // Garbled lines can't be followed to the parents.
            let mut expected = read(&text).commits;
            expected.iter_mut().for_each(|commit| commit.parents = None);
            assert_eq!(garbled.commits, expected, "{name}");
            assert!(
                warning(&garbled)
                    .cause
                    .starts_with("The graph's characters are garbled")
            );
        }
    }
}

#[test]
fn a_grafted_commit_has_no_known_changes() {
    let full = format!(
        "commit {HASH_A} (grafted, tag: v1)\nAuthor: Ann <a@example.org>\n\n    Tidy\n\nA\tREADME\n"
    );
    for text in [
        &full,
        "a1a1a1a (grafted, tag: v1) Tidy\n README | 1 +\n 1 file changed, 1 insertion(+)\n",
    ] {
        let file = read(text);
        let commit = &file.commits[0];
        assert_eq!(
            (commit.paths.len(), commit.size, commit.landmarks.len()),
            (0, None, 1)
        );
        assert!(warning(&file).leaves_gap && warning(&file).cause.contains("the clone is shallow"));
    }
}
