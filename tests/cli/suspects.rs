//! `changeline suspects`, on the made-up red build that the page offers as its example.

use std::{fs, path::Path, process::Output};

use serde_json::{Value, json};

use super::changeline;

const LOG: &str = include_str!("../../crates/session/src/example.log");

fn suspects(log: impl AsRef<[u8]>, arguments: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("console.log");
    fs::write(&path, log).unwrap();
    let changes = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/session/src/example.txt");
    let mut command = changeline();
    command
        .arg("suspects")
        .arg(changes)
        .arg("--failure")
        .arg(path);
    command.args(arguments).output().unwrap()
}

fn rows(log: impl AsRef<[u8]>, arguments: &[&str]) -> Vec<Value> {
    let output = suspects(log, &[&["--format", "jsonl"], arguments].concat());
    assert!(output.status.success(), "{output:?}");
    let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    rows.map(Result::unwrap).collect()
}

#[test]
fn a_gzipped_log_gives_the_same_ranking() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut gzip, LOG.as_bytes()).unwrap();
    let rows = rows(gzip.finish().unwrap(), &[]);
    assert_eq!(
        rows[0]["subject"],
        "[Vectoriser] Check for overlap at run time"
    );
}

#[test]
fn a_log_past_the_limit_is_refused_by_its_size_as_on_the_page() {
    let log = tempfile::NamedTempFile::new().unwrap();
    log.as_file().set_len((1 << 30) + 1).unwrap();
    let mut command = changeline();
    command.args(["suspects", "-", "--failure"]).arg(log.path());
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("log holds more than the limit of 1 GB")
    );
}

#[test]
fn jsonl_has_every_commit_likeliest_first_with_its_score_and_reasons() {
    let rows = rows(LOG, &[]);
    let scores: Vec<_> = rows
        .iter()
        .map(|row| row["score"].as_f64().unwrap())
        .collect();
    assert_eq!(rows.len(), 22);
    assert!(
        scores.is_sorted_by(|one, next| one >= next) && scores[0] > 0.9,
        "{scores:?}"
    );
    assert_eq!(
        rows[0]["subject"],
        "[Vectoriser] Check for overlap at run time"
    );
    assert_eq!(
        rows[0]["reasons"][0],
        "changed `alias.c` line 89, which is on the stack"
    );
    assert_eq!(
        rows[0]["evidence"][0],
        json!({"path": "opt/alias.c", "line": 89, "log_line": 19})
    );
}

#[test]
fn a_log_saved_by_windows_tools_gives_the_same_ranking() {
    let text = format!("\u{feff}{}", LOG.replace('\n', "\r\n"));
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rows(utf16, &[]), rows(LOG, &[]));
}

#[test]
fn text_and_markdown_give_the_failure_and_the_top_suspect() {
    let printed = |format| String::from_utf8(suspects(LOG, &["--format", format]).stdout).unwrap();
    let (text, markdown) = (printed("text"), printed("markdown"));
    assert!(
        text.contains("AddressSanitizer: SEGV") && !text.contains("PASS"),
        "{text}"
    );
    assert!(
        text.contains("%  bc6c898015  [Vectoriser] Check for overlap at run time"),
        "{text}"
    );
    assert!(
        text.contains("which is on the stack (log line 19)"),
        "{text}"
    );
    assert!(
        markdown.contains("%** bc6c898015 \\[Vectoriser\\] Check for overlap"),
        "{markdown}"
    );
}

#[test]
fn one_of_several_failures_can_be_chosen() {
    let log = format!(
        "parser/suggest.c:25:13: error: implicit declaration of function 'edit_distance'\n{LOG}"
    );
    let best = |number| rows(&log, &["--only", number, "--top", "1"])[0]["paths"][0].clone();
    assert_eq!([best("1"), best("2")], ["parser/suggest.c", "opt/vector.c"]);
    assert_eq!(suspects(&log, &["--only", "3"]).status.code(), Some(2));
}

#[test]
fn a_log_with_no_failure_blames_nobody_and_says_so() {
    let output = suspects("[1/1] Linking shop\n", &[]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.starts_with("Nothing in this log says what failed."),
        "{text}"
    );
    assert!(output.status.success());
}

#[test]
fn exit_codes_tell_no_match_from_trouble() {
    assert_eq!(suspects(LOG, &["-q", "xyzzy"]).status.code(), Some(1));
    for log in ["absent.log", "-"] {
        let output = changeline()
            .args(["suspects", "--failure", log])
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), output.stdout.len()),
            (Some(2), 0),
            "{output:?}"
        );
    }
}
