//! Messages as other teams write them, each with its right reading.

use serde_json::{Map, Value};
use testing::outside;

use crate::interface::run;

/// The cases say nothing of the other `is:` words.
const JUDGED: [&str; 9] = [
    "nfc",
    "revert",
    "reverted",
    "reland",
    "cancelled",
    "merge",
    "breaking",
    "fixed",
    "followup",
];

fn judged(words: &Value) -> Vec<&str> {
    let has = |word: &&str| words.as_array().unwrap().iter().any(|other| other == word);
    JUDGED.into_iter().filter(has).collect()
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn every_case_has_its_subjects_tags_and_kinds() {
    let read =
        |name: &str| std::fs::read_to_string(outside(&format!("cases/messages/{name}"))).unwrap();
    let cases: Map<_, _> = serde_json::from_str(&read("expected.json")).unwrap();
    assert!(!cases.is_empty());
    for (name, right) in cases {
        let query = right["query"].as_str().unwrap_or_default();
        let (_, out, _) = run(&["list", "--format", "jsonl", "-q", query], &read(&name));
        let rows: Vec<Value> = out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        let column = |field: &str| Value::from_iter(rows.iter().map(|row| row[field].clone()));
        assert_eq!(column("subject"), right["subjects"], "{name}");
        if let Some(tags) = right.get("tags") {
            assert_eq!(&column("tags"), tags, "{name}");
        }
        for (row, kinds) in rows
            .iter()
            .zip(right["is"].as_array().into_iter().flatten())
        {
            assert_eq!(judged(&row["is"]), judged(kinds), "{name}");
        }
    }
}
