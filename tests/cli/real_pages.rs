//! The three real Changes pages.

use serde_json::Value;
use testing::outside;

use crate::list_paths;

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn each_page_gives_exactly_its_commits_tags_and_flags() {
    let folder = outside("changes-pages");
    let expected: Value =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for (name, count) in [("2020-08.txt", 6), ("2021-05.txt", 15), ("2021-11.txt", 9)] {
        let labelled = |row: &Value| {
            let is_labelled = |word: &&Value| {
                ["nfc", "duplicate", "revert", "reverted"].contains(&word.as_str().unwrap())
            };
            let is: Vec<_> = row["is"]
                .as_array()
                .unwrap()
                .iter()
                .filter(is_labelled)
                .collect();
            serde_json::json!({ "subject": row["subject"], "tags": row["tags"], "is": is })
        };
        let rows: Vec<_> = list_paths(&[folder.join(name)])
            .rows
            .iter()
            .map(labelled)
            .collect();
        assert_eq!(rows.len(), count);
        assert_eq!(Value::from(rows), expected[name]);
    }
}
