//! Tests that cross formats.

use super::*;

fn read(text: &str) -> (Vec<Commit<'static>>, Summary) {
    let mut commits = Vec::new();
    let mut sink = |commit: &Commit| commits.push(commit.clone().into_owned());
    let (mut decoder, mut decoded, mut reader) =
        (Decoder::new(1 << 20), String::new(), Reader::default());
    decoder.push(text.as_bytes(), &mut decoded).unwrap();
    decoder.finish(&mut decoded).unwrap();
    reader.push(&decoded, &mut sink).unwrap();
    let summary = reader.finish(&mut sink).unwrap();
    (commits, summary)
}

#[test]
fn a_git_log_gives_its_commit() {
    let (commits, summary) = read(
        "commit abc1234\nAuthor: A. Author <a@example.org>\nDate:   Thu Apr 7 15:13:13 2005 -0700\n\n    Fix\n    \n    Body\n",
    );
    assert_eq!(
        (&*commits[0].message, summary.problems.len()),
        ("Fix\n\nBody", 0)
    );
}

#[test]
fn a_changes_page_gives_its_commits() {
    let (commits, summary) = read("Changes\n\n[a] One\n\n\n[b] Two");
    assert_eq!(
        (commits.len(), &*commits[1].message, summary.format.name),
        (2, "[b] Two", "Changes text")
    );
}
