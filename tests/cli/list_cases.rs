//! Files and messages as other tools and teams write them, each with its right reading.

use serde_json::{Map, Value};
use testing::outside;

use crate::interface::run;

/// A case's key, and the field of a row that it is about.
const COLUMNS: [(&str, &str); 5] = [
    ("subjects", "subject"),
    ("tags", "tags"),
    ("authors", "author"),
    ("ids", "id"),
    ("paths", "paths"),
];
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

/// `right` has only the keys that its case is about.
fn check(folder: &str, name: &str, right: &Value) {
    let path = outside(&format!("{folder}/{name}"));
    let query = right["query"].as_str().unwrap_or_default();
    let list = |format| {
        run(
            &[
                "list",
                path.to_str().unwrap(),
                "--format",
                format,
                "-q",
                query,
            ],
            "",
        )
    };
    let (code, out, notices) = list("jsonl");
    if right["may_refuse"] == true && code == 2 && out.is_empty() && !notices.is_empty() {
        return;
    }
    assert_ne!(code, 2, "{name}: {notices}");
    let rows: Vec<Value> = out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    for (key, field) in COLUMNS {
        let column = Value::from_iter(rows.iter().map(|row| row[field].clone()));
        assert_eq!(&column, right.get(key).unwrap_or(&column), "{name}");
    }
    let each = |key: &str| right[key].as_array().into_iter().flatten();
    for (row, kinds) in rows.iter().zip(each("is")) {
        assert_eq!(judged(&row["is"]), judged(kinds), "{name}");
    }
    for stray in each("not_in_messages").filter_map(Value::as_str) {
        let has_it = |row: &Value| row["message"].as_str().unwrap().contains(stray);
        assert!(!rows.iter().any(has_it), "{name}: {stray}");
    }
    for text in each("markdown").filter_map(Value::as_str) {
        assert!(list("markdown").1.contains(text), "{name}: {text}");
    }
    if let Some(has_notice) = right["notice"].as_bool() {
        assert_eq!(!notices.is_empty(), has_notice, "{name}: {notices}");
    }
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn every_case_of_a_file_or_a_message_is_read_rightly() {
    for folder in ["cases/files", "cases/messages"] {
        let expected = std::fs::read(outside(&format!("{folder}/expected.json"))).unwrap();
        let cases: Map<_, _> = serde_json::from_slice(&expected).unwrap();
        assert!(!cases.is_empty());
        for (name, right) in cases {
            check(folder, &name, &right);
        }
    }
}
