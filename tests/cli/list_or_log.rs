//! A log is never read as commits, a text that could be either is asked about, and an empty log is an error.

use std::{fs, io::Read};

use flate2::read::GzDecoder;
use serde_json::Value;
use testing::outside;

use crate::{
    checkout::Checkout,
    interface::{outcome, run},
};

const LIST: &str = "aaaa111 Tune the cache\nbbbb222 Limit the retries\n";
const LOG: &str = "net/socket.c:41:9: error: 'retries' undeclared\n";
const EITHER: &str = "Cannot reach the cache\nLogin failed on a retry\n";
/// Nothing in it says that it is a log.
const WORDS: &str = "The cache is full of old retries\n";
const REFUSAL: &str = "This seems to be the log of a build";

#[test]
fn a_text_that_could_be_either_is_read_once_the_user_says_which() {
    let (code, out, question) = run(&["list"], EITHER);
    assert_eq!((code, &*out), (2, ""));
    assert_eq!(
        question,
        "changeline: standard input: This could be a list of changes or the log of a build. If it is a list, \
         add --as list. If it is a log, give it with --failure.\n"
    );
    let (code, out, _) = run(&["list", "--as", "list"], EITHER);
    assert_eq!((code, &*out), (0, EITHER));
}

#[test]
fn the_log_is_left_out_of_the_commits_however_it_comes_again() {
    let checkout = Checkout::new();
    checkout.write("build/a.txt", LIST);
    for log in [LOG, EITHER, WORDS] {
        checkout.write("build/log.txt", log);
        checkout.write("copy.txt", &log.replace('\n', "\r\n"));
        for files in [
            &["build"][..],
            &["copy.txt", "build/a.txt"],
            &["build/a.txt", "-"],
        ] {
            let options = [
                "suspects",
                "--failure",
                "build/log.txt",
                "--format",
                "jsonl",
            ];
            let (code, out, notices) =
                outcome(checkout.changeline(&[&options, files].concat()), log);
            assert_eq!((code, out.lines().count()), (0, 2), "{files:?}: {notices}");
            assert!(notices.contains("left out of the commits"), "{notices}");
        }
    }
}

#[test]
fn a_site_has_no_copy_of_the_log_among_its_commits() {
    let checkout = Checkout::new();
    checkout.write("a.txt", LIST);
    checkout.write("log.txt", WORDS);
    let arguments = [
        "site",
        "a.txt",
        "log.txt",
        "--failure",
        "log.txt",
        "--out",
        "public",
    ];
    assert_eq!(checkout.run(&arguments).0, 0);
    assert_eq!(checkout.run(&["list", "public/data"]).1.lines().count(), 2);
}

#[test]
fn a_log_alone_leaves_no_commits() {
    let checkout = Checkout::new();
    checkout.write("log.txt", WORDS);
    for command in [&["suspects"][..], &["open", "--no-browser", "--port", "0"]] {
        let (code, out, notices) =
            checkout.run(&[command, &["log.txt", "--failure", "log.txt"]].concat());
        assert_eq!((code, &*out), (2, ""));
        assert!(notices.contains("left out of the commits"), "{notices}");
    }
}

#[test]
fn an_empty_log_is_an_error_in_every_command() {
    let checkout = Checkout::new();
    for blank in ["", "\u{feff}\r\n \t\n"] {
        checkout.write("log.txt", blank);
        for (command, rest) in [
            ("suspects", &[][..]),
            ("bisect", &["--", "git", "status"]),
            ("open", &["--no-browser", "--port", "0"]),
            ("site", &["--out", "public"]),
        ] {
            let arguments = [&[command, "v1..v2", "--failure", "log.txt"], rest].concat();
            let (code, out, notices) = checkout.run(&arguments);
            assert_eq!((code, &*out), (2, ""), "{command}");
            assert!(notices.contains("log.txt: This log is empty."), "{notices}");
        }
    }
    assert!(!checkout.path().join("public").exists());
}

#[test]
#[ignore = "needs CHANGELINE_DATA"]
fn every_whole_log_is_refused_as_one_and_no_tail_is_read_as_commits() {
    let files = |folder, ending: &'static str| {
        let paths = fs::read_dir(outside(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        paths.filter(move |path| path.extension().is_some_and(|it| it == ending))
    };
    let cases = files("cases/logs", "log").chain(files("cases/logs", "xml"));
    let mut logs: Vec<_> = cases
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    for path in files("red-builds", "gz") {
        let mut text = String::new();
        GzDecoder::new(fs::File::open(path).unwrap())
            .read_to_string(&mut text)
            .unwrap();
        for line in text.lines() {
            let build: Value = serde_json::from_str(line).unwrap();
            logs.push(build["failure"].as_str().unwrap().into());
        }
    }
    assert!(logs.len() > 150);
    for log in logs {
        let lines: Vec<_> = log.lines().collect();
        let tail = lines[lines.len().saturating_sub(25)..].join("\n");
        assert!(run(&["list"], &log).2.contains(REFUSAL), "{tail}");
        assert_eq!(run(&["list"], &tail).1, "", "{tail}");
    }
}
