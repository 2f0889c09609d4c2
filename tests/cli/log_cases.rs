//! Logs from many tools and CI systems, each with what its report must and must not show.

use serde_json::Map;
use testing::outside;

use crate::interface::run;

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn every_report_quotes_its_logs_failure_and_nothing_harmless() {
    let expected = std::fs::read(outside("cases/logs/expected.json")).unwrap();
    let cases: Map<_, _> = serde_json::from_slice(&expected).unwrap();
    assert!(!cases.is_empty());
    for (name, right) in cases {
        let log = outside(&format!("cases/logs/{name}"));
        let arguments = [
            "suspects",
            "-",
            "--failure",
            log.to_str().unwrap(),
            "--format",
            "markdown",
        ];
        let (_, report, _) = run(
            &arguments,
            "a1b2c3d Count the coins\nb2c3d4e Open the till\n",
        );
        let (_, quoted) = report.split_once("```text\n").expect(&name);
        let (quoted, _) = quoted.split_once("\n```").expect(&name);
        for (key, is_wanted) in [("shows", true), ("hides", false)] {
            for text in right[key].as_array().unwrap() {
                let is_there = quoted.contains(text.as_str().unwrap());
                assert_eq!(is_there, is_wanted, "{name}: {text} in {quoted}");
            }
        }
    }
}
