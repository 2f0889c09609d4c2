//! Whole files of every format, listed and read back.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use testing::{fixture, outside};
use walkdir::WalkDir;

use crate::{list, list_paths};

struct Sample {
    path: PathBuf,
    commits: Vec<Value>,
}

fn read_json<T: DeserializeOwned>(path: &Path) -> T {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn files_in(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path())
}

/// The fixtures that have commits.
fn made_up_samples() -> Vec<Sample> {
    let sample = |snapshot: PathBuf| {
        let path = snapshot.to_str()?.strip_suffix(".snap")?.into();
        let text = std::fs::read_to_string(&snapshot).unwrap();
        let reading: Value = serde_json::from_str(&text[text.find('{')?..]).unwrap();
        let commits = reading["commits"].as_array()?.clone();
        (!commits.is_empty()).then_some(Sample { path, commits })
    };
    let samples: Vec<_> = files_in(fixture("formats")).filter_map(sample).collect();
    assert!(samples.len() >= 25);
    samples
}

fn real_samples() -> Vec<Sample> {
    let mut samples = Vec::new();
    for expected in files_in(outside("formats")).filter(|path| path.ends_with("expected.json")) {
        for (name, commits) in read_json::<BTreeMap<String, _>>(&expected) {
            let path = expected.with_file_name(name);
            samples.push(Sample { path, commits });
        }
    }
    assert!(samples.len() >= 25);
    samples
}

/// The listing, given to `list` as a file, must give the same commits.
fn assert_reads_back(sample: &Sample) {
    let first = list_paths(&[&sample.path]);
    let listing: String = first.rows.iter().map(|row| format!("{row}\n")).collect();
    let again = list(&[listing]);
    let keys = [
        "id",
        "message",
        "author",
        "date",
        "paths",
        "tags",
        "repository",
    ];
    assert_eq!(
        again.values(&keys),
        first.values(&keys),
        "{:?}",
        sample.path
    );
}

#[test]
fn every_fixture_lists_its_commits() {
    let facts = |commits: &[Value]| -> BTreeSet<_> {
        let keys = ["id", "message", "author", "date"];
        let values = |commit: &Value| keys.map(|key| commit[key].to_string());
        commits.iter().map(values).collect()
    };
    for Sample { path, commits } in made_up_samples() {
        assert_eq!(
            facts(&list_paths(&[&path]).rows),
            facts(&commits),
            "{path:?}"
        );
    }
}

#[test]
fn every_fixtures_listing_reads_back_as_the_same_commits() {
    made_up_samples().iter().for_each(assert_reads_back);
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn every_real_sample_lists_each_of_its_commits_once_and_reads_back() {
    // A row lists its paths, and an expected entry counts them.
    let facts = |commit: &Value| {
        let listed = commit["paths"].as_array().map(|paths| paths.len() as u64);
        let paths = listed.or(commit["paths"].as_u64()).unwrap_or(0);
        let values = ["id", "subject", "author", "date"].map(|key| &commit[key]);
        json!([values, paths]).to_string()
    };
    for sample in real_samples() {
        let mut rows: Vec<_> = list_paths(&[&sample.path]).rows.iter().map(facts).collect();
        rows.sort();
        let expected: BTreeSet<_> = sample.commits.iter().map(facts).collect();
        assert_eq!(rows, Vec::from_iter(expected), "{:?}", sample.path);
        assert_reads_back(&sample);
    }
}
