//! Each of these has gone wrong in some other tool.

use serde_json::json;

use crate::list;

const HASH: &str = "a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1";

/// One commit in each format that has whole messages.
fn in_every_format(author: &str, short: &str, message: &str) -> Vec<String> {
    let indented: String = message
        .lines()
        .map(|line| format!("    {line}\n"))
        .collect();
    let (subject, body) = message.split_once("\n\n").unwrap_or((message, ""));
    let html = message.replace('\n', "<br>");
    vec![
        format!("commit {HASH}\nAuthor: {author} <a@example.org>\n\n{indented}"),
        format!("From {HASH} Mon Sep 17 00:00:00 2001\nFrom: {author} <a@example.org>\nSubject: [PATCH] {subject}\n\n{body}\n"),
        format!("Changes\nSummary\n{short} (details)\nCommit {HASH} by {author}\n{message}\nThe file was modifieda.c\n"),
        format!("<html><li>{short} (<a>details</a>)</li><div class=changeset-message><b>Commit {HASH} by {author}</b><pre>{html}</pre></div></html>"),
        format!("<log><logentry revision='1'><author>{author}</author><msg>{message}</msg></logentry></log>"),
        json!({"changeSet": {"items": [{"commitId": HASH, "author": {"fullName": author}, "msg": short, "comment": message}]}}).to_string(),
        json!({"changes": [{"changeid": 1, "revision": HASH, "author": author, "comments": message}]}).to_string(),
        json!([{"sha": HASH, "commit": {"author": {"name": author}, "message": message}}]).to_string(),
        json!([{"id": HASH, "author_name": author, "title": short, "message": message}]).to_string(),
    ]
}

#[test]
fn a_long_subject_is_not_cut_at_72_characters() {
    let short = "Keep the whole of a subject that runs on for a good deal longer than the";
    let subject = format!("{short} summary has room for");
    for file in in_every_format("A. Author", short, &subject) {
        assert_eq!(list(&[&file]).column("subject"), [&subject], "{file}");
        if file.contains(HASH) {
            let card = format!("Changes\n{short}\n( a1a1a1a )\nA. Author at 7:47 PM 7/28/20\n");
            assert_eq!(
                list(&[&card, &file]).column("subject"),
                [&subject],
                "{file}"
            );
        }
    }
}

#[test]
fn a_body_keeps_its_line_breaks() {
    let message = "Fix it\n\nOne line\nand the next.\n\n    indented();";
    for file in in_every_format("A. Author", "Fix it", message) {
        assert_eq!(list(&[&file]).column("message"), [message], "{file}");
    }
}

#[test]
fn an_accented_name_is_not_garbled() {
    let mut files = in_every_format("Å. Authör", "Fix it", "Fix it");
    files.push(files[1].replace("Å. Authör", "=?ISO-8859-1?q?=C5=2E=20Auth=F6r?="));
    files.push(files[3].replace("Å. Authör", "&Aring;. Auth&#246;r"));
    files.push(files[7].replace("Å. Authör", "\\u00c5. Auth\\u00f6r"));
    for file in files {
        let utf16: Vec<u8> = format!("\u{feff}{file}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [file.as_bytes(), &utf16] {
            assert_eq!(list(&[bytes]).column("author"), ["Å. Authör"], "{file}");
        }
    }
}

#[test]
fn a_commit_that_two_checkouts_or_two_builds_have_is_listed_once() {
    let set = json!({"items": [{"commitId": HASH, "comment": "Fix it"}]});
    let build = json!({"changeSets": [set, set]});
    assert_eq!(list(&[build.to_string()]).column("id"), [HASH]);
    assert_eq!(
        list(&[json!({"builds": [build, build]}).to_string()]).column("id"),
        [HASH]
    );

    let files = in_every_format("A. Author", "Fix it", "Fix it");
    let listing = list(&files[..4]);
    assert_eq!(listing.column("id"), [HASH]);
    assert_eq!(listing.rows[0]["sources"].as_array().unwrap().len(), 4);
}

#[test]
fn a_list_is_never_capped_in_silence() {
    let build = |count: usize| {
        let item = |number| json!({"commitId": format!("a{number:039}"), "comment": format!("Fix {number}")});
        list(&[
            json!({"changeSet": {"items": (0..count).map(item).collect::<Vec<_>>()}}).to_string(),
        ])
    };
    assert!(build(1024).notices.contains("incomplete"));
    let long = build(5000);
    assert_eq!((long.rows.len(), &*long.notices), (5000, ""));

    let comparison =
        json!({"total_commits": 300, "commits": [{"sha": HASH, "commit": {"message": "Fix it"}}]});
    assert!(list(&[comparison.to_string()]).notices.contains("1 of 300"));
}

#[test]
fn a_squash_merges_bullets_are_one_commit() {
    let message = "Add a parser (#12)\n\n* Add a parser\n\n* Fix the tests\n\nThey failed on Windows.\n\n\
        * [docs] Describe it\n\n---------\n\nCo-authored-by: B. Author";
    let mut files = in_every_format("A. Author", "Add a parser (#12)", message);
    files.push(format!("Changes\n\n{message}\n"));
    for file in files {
        assert_eq!(list(&[&file]).column("message"), [message], "{file}");
    }
}
