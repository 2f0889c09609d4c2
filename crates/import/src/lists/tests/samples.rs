//! Every file in `tests/fixtures/formats`, put through the same checks.
//!
//! A sample `NAME` has its right reading beside it, in the snapshot `NAME.snap`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use testing::{assert_reading, fixture};

use super::*;

pub struct Sample {
    /// Its folder and file, as in `git-log/medium.txt`.
    pub name: String,
    pub text: String,
    path: PathBuf,
}

pub fn samples() -> Vec<Sample> {
    let root = fixture("formats");
    let entries = |folder: &Path| {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let mut paths: Vec<PathBuf> = entries(&root)
        .filter(|path| path.is_dir())
        .flat_map(|folder| entries(&folder))
        .filter(|path| !path.to_string_lossy().contains(".snap"))
        .collect();
    paths.sort();
    assert!(!paths.is_empty());
    let sample = |path: PathBuf| Sample {
        name: path
            .strip_prefix(&root)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/"),
        text: fs::read_to_string(&path).unwrap(),
        path,
    };
    paths.into_iter().map(sample).collect()
}

/// The samples that aren't refused, each with its reading.
fn readable_samples() -> impl Iterator<Item = (Sample, File)> {
    samples().into_iter().filter_map(|sample| {
        let file = try_read(&sample.text).ok()?;
        Some((sample, file))
    })
}

/// A reading as its snapshot has it.
fn describe(reading: Result<File, Problem>) -> Value {
    let file = match reading {
        Ok(file) => file,
        Err(problem) => return json!({"refused": problem.cause}),
    };
    let notice = |problem: &Problem| format!("{:?}: {}", problem.severity, problem.cause);
    without_blanks(json!({
        "format": file.format,
        "direction": file.direction,
        "notices": Value::from_iter(file.problems.iter().map(notice)),
        "failure": file.failure,
    "commits": Value::from_iter(file.commits.iter().map(describe_commit)),
    }))
}

fn describe_commit(commit: &Commit) -> Value {
    without_blanks(json!({
        "id": commit.id,
        "message": commit.message,
        "author": commit.author,
        "date": commit.date.map(|date| date.to_string()),
        "landed": commit.landed.map(|date| date.to_string()),
    "landmarks": Value::from_iter(commit.landmarks.iter().map(|mark| format!("{:?} {}", mark.kind, mark.name))),
    "size": commit.size.map(|size| format!("+{} -{}", size.added, size.removed)),
    "has_diff": commit.diff.is_some(),
    "paths": commit.paths,
        "parents": commit.parents.as_ref().map(|ids| ids.join(" ")),
        "merge": commit.merge,
        "repository": commit.repository,
        "doubts": commit.doubts,
    }))
}

/// Leaves out what a file doesn't say, so that a new field changes only the samples that have it.
fn without_blanks(mut object: Value) -> Value {
    let blanks = [Value::Null, json!(false), json!([])];
    let members = object.as_object_mut().unwrap();
    members.retain(|key, value| key == "commits" || !blanks.contains(value));
    object
}

#[test]
fn every_sample_is_read_as_its_snapshot_says() {
    for Sample { text, path, .. } in samples() {
        assert_reading(&path, &format!("{:#}", describe(try_read(text))));
    }
}

#[test]
fn every_sample_is_read_the_same_a_byte_at_a_time() {
    for Sample { name, text, .. } in samples() {
        assert_eq!(
            read_in_pieces(text.as_bytes(), 1),
            try_read(&text),
            "{name}"
        );
    }
}

/// The ways in which a file changes between its source and changeline.
pub fn as_people_save(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let text = text.replace("\r\n", "\n");
    let lines =
        |change: fn(&str) -> String| text.lines().map(change).collect::<String>().into_bytes();
    let (first, second) = text.as_bytes().split_at(text.len() / 2);
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("byte-order mark", format!("\u{feff}{text}").into()),
        ("UTF-16", utf16(&text.replace('\n', "\r\n"))),
        ("gzip", gzip(text.as_bytes())),
        ("two gzip members", [gzip(first), gzip(second)].concat()),
        ("spaces added", lines(|line| format!("{line}  \n"))),
        (
            "spaces stripped",
            lines(|line| format!("{}\n", line.trim_end())),
        ),
        ("blank lines around", format!("\n\n{text}\n\n\n").into()),
        ("no last line break", text.trim_end().into()),
        (
            "no-break spaces in indents",
            lines(|line| {
                let rest = line.trim_start_matches(' ');
                format!("{}{rest}\n", "\u{a0}".repeat(line.len() - rest.len()))
            }),
        ),
        (
            "title",
            format!("Changes of the nightly build, as saved for the review on Monday\n\n{text}")
                .into(),
        ),
        (
            "prompt",
            format!("me@host:~/project$ cat changes\n{text}").into(),
        ),
    ]
}

#[test]
fn every_sample_gives_the_same_commits_as_people_save_it() {
    // Where a commit stands, and so its doubts, move with a title.
    let facts = |file: &File| {
        let placeless = |commit: &Commit| {
            describe_commit(&Commit {
                doubts: Vec::new(),
                ..commit.clone()
            })
        };
        Value::from_iter(file.commits.iter().map(placeless))
    };
    let mut differing = Vec::new();
    for (Sample { name, text, .. }, clean) in readable_samples() {
        for (way, bytes) in as_people_save(&text) {
            // Above bare messages, nothing tells a title from a subject.
            let is_ambiguous =
                clean.format == "Bare messages" && ["title", "prompt"].contains(&way);
            if !is_ambiguous && !try_read(bytes).is_ok_and(|file| facts(&file) == facts(&clean)) {
                differing.push(format!("{name}: {way}"));
            }
        }
    }
    assert_eq!(differing, [""; 0]);
}

#[test]
fn json_gives_the_same_commits_on_one_line_or_indented_and_with_unknown_keys() {
    fn add_keys(value: &mut Value) {
        match value {
            Value::Array(values) => values.iter_mut().for_each(add_keys),
            Value::Object(members) => {
                members.values_mut().for_each(add_keys);
                members.insert("added_later".into(), json!({"list": [1.5, null]}));
            }
            _ => {}
        }
    }
    for (Sample { name, text, .. }, clean) in readable_samples() {
        let Ok(mut value) = serde_json::from_str(&text) else {
            continue;
        };
        add_keys(&mut value);
        for changed in [format!("{value}"), format!("{value:#}")] {
            assert_eq!(read(changed).commits, clean.commits, "{name}");
        }
    }
}

#[test]
fn a_cut_sample_of_json_or_markup_says_so_and_gives_only_whole_commits() {
    for (Sample { name, text, .. }, whole) in readable_samples() {
        if !text.starts_with(['{', '[', '<']) || !text.trim_end().ends_with(['}', ']', '>']) {
            continue;
        }
        for percent in (10..90).step_by(7) {
            let part = &text.as_bytes()[..text.len() * percent / 100];
            // JSON Lines that are cut between two lines are whole.
            let Some(cut) = try_read(part)
                .ok()
                .filter(|_| !part.trim_ascii().ends_with(b"}"))
            else {
                continue;
            };
            assert!(
                cut.says(Severity::Warning, "cut short"),
                "{name} at {percent}%"
            );
            for commit in &cut.commits {
                // A page that is cut in its summary has only short messages.
                let is_same = |full: &Commit| {
                    full.id == commit.id && full.message.starts_with(&*commit.message)
                };
                assert!(
                    whole.commits.iter().any(is_same),
                    "{name} at {percent}%: {commit:?}"
                );
            }
        }
    }
}
