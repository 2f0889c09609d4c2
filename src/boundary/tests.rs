use std::fs;

use proptest::prelude::*;

use super::{
    Decision, decide, histories,
    score::{self, BUILD_PAGE, Score},
};
use crate::testing::{seeded, shared};

/// The first line of each commit found in the text.
fn subjects(text: &str) -> Vec<String> {
    let paragraphs = histories::paragraphs(text);
    let paragraphs: Vec<&str> = paragraphs.iter().map(String::as_str).collect();
    let decided = paragraphs.iter().zip(decide(&paragraphs));
    decided
        .filter(|(_, decision)| decision.starts)
        .map(|(paragraph, _)| paragraph.lines().next().unwrap().to_owned())
        .collect()
}

#[test]
fn the_real_pages_come_out_exactly() {
    let Some(folder) = shared("changes-pages") else {
        return;
    };
    let expected = fs::read(folder.join("expected.json")).unwrap();
    let expected: serde_json::Value = serde_json::from_slice(&expected).unwrap();
    for name in ["2020-08.txt", "2021-05.txt", "2021-11.txt"] {
        let page = fs::read_to_string(folder.join(name)).unwrap();
        let commits = expected[name].as_array().unwrap().iter();
        let expected: Vec<_> = commits
            .map(|commit| commit["subject"].as_str().unwrap())
            .collect();
        assert_eq!(subjects(page.split_once("Changes").unwrap().1), expected);
    }
}
