//! The shared samples, clean and as people save them.

use std::fs;

use serde_json::{Value, json};

use super::*;
use crate::testing::shared;

const FOLDERS: [(&str, &[&str]); 8] = [
    ("buildbot-json", &["Buildbot JSON"]),
    ("github-json", &["GitHub JSON"]),
    ("gitlab-json", &["GitLab JSON"]),
    (
        "jenkins-changelog",
        &["Jenkins changelog", "Subversion XML"],
    ),
    ("jenkins-html", &["Jenkins HTML"]),
    ("jenkins-json", &["Jenkins JSON"]),
    ("jenkins-text", &["Jenkins text"]),
    ("mbox", &["Patches"]),
];

pub struct Sample {
    pub name: String,
    pub text: String,
    formats: &'static [&'static str],
    expected: Vec<Value>,
}

pub fn samples() -> Vec<Sample> {
    let mut samples = Vec::new();
    for (folder, formats) in FOLDERS {
        let Some(path) = shared(&format!("formats/{folder}")) else {
            continue;
        };
        let expected: Value =
            serde_json::from_slice(&fs::read(path.join("expected.json")).unwrap()).unwrap();
        for (name, commits) in expected.as_object().unwrap() {
            samples.push(Sample {
                name: format!("{folder}/{name}"),
                text: fs::read_to_string(path.join(name)).unwrap(),
                formats,
                expected: commits.as_array().unwrap().clone(),
            });
        }
    }
    samples
}

#[test]
fn every_sample_gives_its_entries_in_file_order_and_no_warning() {
    for Sample {
        name,
        text,
        formats,
        mut expected,
    } in samples()
    {
        let file = read(text);
        let entry = |commit: &Commit| {
            let date = commit.date.map(|date| date.to_string());
            json!({"id": commit.id, "subject": commit.subject(), "author": commit.author, "date": date, "paths": commit.paths.len()})
        };
        let mut entries: Vec<Value> = file.commits.iter().map(entry).collect();
        for entry in &mut expected {
            entry["paths"] = entry["paths"].as_u64().unwrap_or(0).into();
        }
        if file.format == "Buildbot JSON" {
            entries.sort_by_key(Value::to_string);
            expected.sort_by_key(Value::to_string);
        }
        assert_eq!(entries, expected, "{name}");
        assert!(formats.contains(&file.format), "{name}: {}", file.format);
        assert!(
            !file.says(Severity::Warning, ""),
            "{name}: {:?}",
            file.problems
        );
    }
}

#[test]
fn samples_tell_their_direction_and_repository() {
    use Direction::{NewestFirst, OldestFirst};
    let facts = [
        (
            "github-json/list-commits-null-users.json",
            NewestFirst,
            Some("https://github.com/jenkinsci/jenkins"),
        ),
        (
            "github-json/compare.json",
            OldestFirst,
            Some("https://github.com/hub4j-test-org/github-api"),
        ),
        ("github-json/gh-pr-view-commits.json", OldestFirst, None),
        ("gitlab-json/commits.json", NewestFirst, None),
        (
            "gitlab-json/push-webhook.json",
            OldestFirst,
            Some("https://gitlab.com/gitlab-org/hello-world"),
        ),
        (
            "buildbot-json/build-changes.json",
            OldestFirst,
            Some("https://github.com/jenkinsci/workflow-scm-step-plugin"),
        ),
        ("jenkins-changelog/git-current.xml", NewestFirst, None),
        (
            "jenkins-html/cards-with-links.html",
            OldestFirst,
            Some("https://github.com/buildbot/buildbot"),
        ),
        (
            "jenkins-html/table-img-icons-github-links.html",
            OldestFirst,
            Some("https://github.com/jenkinsci/git-plugin"),
        ),
        (
            "jenkins-json/changesets-git-two-repositories.json",
            OldestFirst,
            Some("https://github.com/jenkinsci/git-plugin"),
        ),
        (
            "jenkins-json/changeset-nodejs-long-message.json",
            OldestFirst,
            None,
        ),
        ("mbox/series-four-patches.patch", OldestFirst, None),
    ];
    for (name, direction, repository) in facts {
        let Some(path) = shared(&format!("formats/{name}")) else {
            return;
        };
        let file = read(fs::read(path).unwrap());
        let last = file.commits.last().unwrap();
        assert_eq!(
            (file.direction, last.repository.as_deref()),
            (direction, repository),
            "{name}"
        );
    }
}

#[test]
fn a_commit_has_the_same_message_in_every_jenkins_format() {
    let mut messages = std::collections::BTreeMap::new();
    for sample in samples()
        .iter()
        .filter(|sample| sample.name.starts_with("jenkins"))
    {
        let file = read(&sample.text);
        for commit in file
            .commits
            .iter()
            .filter(|_| !file.says(Severity::Info, "short messages"))
        {
            let first = messages
                .entry(commit.id.clone())
                .or_insert(commit.message.clone());
            assert_eq!(*first, commit.message, "{}", sample.name);
        }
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
fn a_sample_as_people_save_it_gives_the_same_commits() {
    let mut differing = Vec::new();
    for Sample { name, text, .. } in samples() {
        let clean = read(&text).commits;
        for (way, bytes) in as_people_save(&text) {
            if !try_read(bytes).is_ok_and(|file| file.commits == clean) {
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
    for Sample { name, text, .. } in samples()
        .into_iter()
        .filter(|sample| sample.name.ends_with(".json"))
    {
        let mut value: Value = serde_json::from_str(&text).unwrap();
        add_keys(&mut value);
        for changed in [format!("{value}"), format!("{value:#}")] {
            assert_eq!(read(changed).commits, read(&text).commits, "{name}");
        }
    }
}

#[test]
fn a_cut_sample_gives_no_commit_that_the_whole_one_lacks() {
    for Sample { name, text, .. } in samples()
        .into_iter()
        .filter(|sample| !sample.name.starts_with("jenkins-text"))
    {
        let whole = read(&text).commits;
        for percent in (10..90).step_by(7) {
            let Ok(cut) = try_read(&text.as_bytes()[..text.len() * percent / 100]) else {
                continue;
            };
            for commit in &cut.commits {
                let is_part = |full: &Commit| {
                    full.id == commit.id
                        && full
                            .message
                            .starts_with(commit.message.trim_end_matches(['\u{fffd}', '-', '\n']))
                };
                assert!(
                    whole.iter().any(is_part),
                    "{name} at {percent}%: {commit:?}"
                );
            }
            let is_by_line = ["Patches", "Jenkins changelog", "git log"].contains(&cut.format);
            assert!(
                is_by_line || cut.says(Severity::Warning, "cut short"),
                "{name} at {percent}%"
            );
        }
    }
}
