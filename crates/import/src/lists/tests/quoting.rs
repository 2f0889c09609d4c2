//! A file is read as what it is, whatever its messages and its diffs quote.

use std::{fs, sync::LazyLock};

use proptest::{prelude::*, sample::Index};
use serde_json::json;
use testing::{fixture, seeded};

use super::*;
use crate::intake::Identity;

const SUBJECT: &str = "Add a sample";

/// The name and the text of every format's samples, of the refused ones, of the logs and of a saved file.
static QUOTED: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let samples = samples::samples().into_iter();
    let mut logs: Vec<_> = (fs::read_dir(fixture("logs")).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| {
            path.extension()
                .is_some_and(|it| it == "log" || it == "xml")
        })
        .map(|path| {
            (
                path.display().to_string(),
                fs::read_to_string(path).unwrap(),
            )
        })
        .collect();
    logs.sort();
    let saved = ("saved".into(), "{\"changeline\":3}\n\"end\"\n".into());
    let samples = samples.map(|sample| (sample.name, sample.text));
    samples.chain(logs).chain([saved]).collect()
});

fn each_line(mark: &str, text: &str) -> String {
    text.lines().flat_map(|line| [mark, line, "\n"]).collect()
}

/// A diff of a file that holds `text`, which it adds, removes or has as context.
fn diff(mark: &str, text: &str) -> String {
    let count = text.lines().count();
    let (old, new) = match mark {
        "+" => (1, count + 1),
        "-" => (count + 1, 1),
        _ => (count + 1, count + 1),
    };
    let lines = each_line(mark, text);
    format!("diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1,{old} +1,{new} @@\n-old\n+new\n{lines}")
}

fn xml_escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// Files of one commit that quote `text`: a name for each, its format and its content.
fn quoting(text: &str, mark: &str) -> Vec<(&'static str, &'static str, String)> {
    let (message, diff) = (format!("{SUBJECT}\n\n{text}"), diff(mark, text));
    let mail = format!(
        "From {HASH_A} Mon Sep 17 00:00:00 2001\nFrom: A. Author <a@example.org>\nSubject: [PATCH] {SUBJECT}\n\n"
    );
    let hg = "changeset:   1:a1a1a1a1a1a1\nuser:        A. Author\ndate:        Thu Apr 07 15:13:13 2005 -0700\n";
    let (rule, count) = ("-".repeat(72), message.lines().count());
    let svn =
        format!("{rule}\nr4 | a | 2026-06-04 15:00:00 +0000 (Thu, 04 Jun 2026) | {count} lines\n");
    let p4 = "Change 812 on 2026/06/05 by a@client\n";
    let github = json!([{
        "sha": HASH_A,
        "commit": {"message": message, "author": {"name": "A. Author"}},
        "files": [{"filename": "a", "patch": &diff[diff.find("@@").unwrap()..]}],
    }]);
    let xml = xml_escaped(&message);
    #[rustfmt::skip]
    let files = vec![
        ("git log", "git log", log_entry(1, &message)),
        ("git log -p", "git log", log_entry(1, SUBJECT) + &diff),
        ("git log --oneline -p", "git log", format!("1a2b3c4 {SUBJECT}\n{diff}")),
        ("a patch's message", "Patches", format!("{mail}{}---\n\n-- \n2.47.3\n", each_line("", &text.replace("From ", ">From ")))),
        ("a patch's diff", "Patches", format!("{mail}---\n\n{diff}-- \n2.47.3\n")),
        ("hg log -v", "Mercurial log", format!("{hg}description:\n{SUBJECT}\n\n{}", each_line("  ", text))),
        ("hg log -p", "Mercurial log", format!("{hg}summary:     {SUBJECT}\n\n{diff}")),
        ("svn log", "Subversion log", format!("{svn}\n{}{rule}\n", each_line("", &message))),
        ("p4 changes -l", "Perforce log", format!("{p4}\n{}", each_line("\t", &message))),
        ("jj log", "Jujutsu log", format!("○  qpvuntsm a@example.org 2026-06-05 17:30:00 230dd059\n│  {SUBJECT}\n{}", each_line("│  ", &diff))),
        ("CSV", "Table", format!("hash,message\n1a2b3c4,\"{}\"\n", message.replace('"', "\"\""))),
        ("Jenkins' page", "Jenkins HTML", format!("<html>\n<div class=git-changeset id={HASH_A}><div class=a__message><pre>{xml}</pre></div></div></html>\n")),
        ("GitHub", "GitHub JSON", format!("{github:#}")),
        ("JSON Lines", "JSON Lines", json!({"subject": SUBJECT, "message": message}).to_string()),
        ("svn log --xml", "Subversion XML", format!("<?xml version=\"1.0\"?>\n<log>\n<logentry revision=\"4\">\n<msg>{xml}</msg>\n</logentry>\n</log>\n")),
    ];
    files
}

/// The files that quote `text` and aren't read as what they are.
fn misread(text: &str, mark: &str) -> Vec<String> {
    let mut faults = Vec::new();
    for (name, format, file) in quoting(text, mark) {
        let reading = try_read(file).map(|file| {
            let subjects = file.commits.iter().map(|it| it.subject().to_owned());
            (file.format, subjects.collect::<Vec<_>>())
        });
        if reading != Ok((format, vec![SUBJECT.to_owned()])) {
            faults.push(format!("{name}, marked {mark:?}: {reading:?}"));
        }
    }
    let page = format!("Changes\n\n{SUBJECT}\n\n{text}\n\nAdd a test\n");
    match Start::new(&page, ReadAs::Detected).identify(&[]) {
        // Nothing marks where its messages end, so a Jenkins page that one quotes passes for the page's own rest.
        Identity::List(format, _) if ["Changes text", "Jenkins text"].contains(&format.name) => {}
        _ => faults.push("a copied Changes page".into()),
    }
    let console = format!("Started by timer\n+ cat a\n{text}\nFinished: FAILURE\n");
    for (file, name) in [
        (diff(mark, text), "a diff with no"),
        (console, "log of a build"),
    ] {
        if !try_read(file).is_err_and(|problem| problem.cause.contains(name)) {
            faults.push(format!("{name}, marked {mark:?}"));
        }
    }
    faults
}

#[test]
fn every_sample_can_be_quoted_in_a_message_and_in_a_diff() {
    let mut faults = Vec::new();
    for (name, text) in &*QUOTED {
        let misread = misread(text, " ").into_iter();
        faults.extend(misread.map(|fault| format!("{name} in {fault:.200}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_end_of_a_jenkins_card_in_a_diff_does_not_claim_the_lines_above_the_diff() {
    let card_end = "tests/hex.k\nA. Author at 9:30 AM 6/1/26\n";
    let card = "Free the nursery\n( b7b4e73 )\nruntime/heap.c\nB. Builder at 11:30 AM 6/2/26\n";
    for text in [card_end.to_owned(), format!("{card_end}{card}")] {
        for mark in [" ", "+", "-"] {
            assert_eq!(misread(text.trim_end(), mark), [""; 0], "{text}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn so_can_any_stretch_of_one(
        sample: Index,
        from in any::<Option<Index>>(),
        to in any::<Option<Index>>(),
        mark in prop::sample::select(&[" ", "+", "-"][..]),
    ) {
        let (name, text) = sample.get(&QUOTED);
        let lines: Vec<&str> = text.lines().collect();
        let lines = &lines[from.map_or(0, |from| from.index(lines.len()))..];
        let lines = &lines[..to.map_or(lines.len(), |to| to.index(lines.len()) + 1)];
        prop_assert_eq!(misread(&lines.join("\n"), mark), [""; 0], "{}", name);
    }
}

#[test]
fn a_title_above_a_log_does_not_let_what_it_quotes_decide() {
    for (name, text) in &*QUOTED {
        let log = log_entry(1, text) + &diff(" ", text) + "\n" + &log_entry(2, SUBJECT);
        let file = try_read(format!("Nightly build\n\n{log}"));
        assert_eq!(file.map(|file| file.format), Ok("git log"), "{name}");
    }
}
