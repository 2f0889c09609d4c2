//! Real samples of each format against their `expected.json`.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::testing::outside;
use crate::{list, list_paths};

fn samples() -> Vec<(PathBuf, Vec<Value>)> {
    let mut samples = Vec::new();
    let entries = fs::read_dir(outside("formats")).unwrap();
    for folder in entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
    {
        let expected = fs::read(folder.join("expected.json")).unwrap();
        let expected: std::collections::BTreeMap<String, _> =
            serde_json::from_slice(&expected).unwrap();
        samples.extend(
            expected
                .into_iter()
                .map(|(name, commits)| (folder.join(name), commits)),
        );
    }
    samples
}

/// A row lists its paths, and an expected entry counts them.
fn facts(commit: &Value) -> String {
    let paths = &commit["paths"];
    let count = paths
        .as_array()
        .map(|paths| paths.len() as u64)
        .or(paths.as_u64());
    json!([
        commit["id"],
        commit["subject"],
        commit["author"],
        commit["date"],
        count.unwrap_or(0)
    ])
    .to_string()
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn every_sample_lists_each_of_its_commits_once() {
    for (path, expected) in samples() {
        let mut rows: Vec<String> = list_paths(&[&path]).rows.iter().map(facts).collect();
        rows.sort();
        let expected: BTreeSet<String> = expected.iter().map(facts).collect();
        assert_eq!(rows, Vec::from_iter(expected), "{path:?}");
    }
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn every_samples_listing_reads_back_as_the_same_commits() {
    for (path, _) in samples() {
        let first = list_paths(&[&path]).rows;
        let again = list(&[first
            .iter()
            .map(|row| format!("{row}\n"))
            .collect::<String>()])
        .rows;
        let kept = |rows: &[Value]| -> Vec<_> {
            let keys = [
                "id",
                "message",
                "author",
                "date",
                "paths",
                "tags",
                "repository",
            ];
            rows.iter()
                .map(|row| keys.map(|key| row[key].clone()))
                .collect()
        };
        assert_eq!(kept(&again), kept(&first), "{path:?}");
    }
}
