//! No command prints or publishes a secret. Every one here is made up.

use std::{fs, io::Read};

use flate2::read::GzDecoder;
use walkdir::WalkDir;

use crate::{checkout::Checkout, interface::outcome};

const FROM_ENVIRONMENT: &str = "plumtree-orchard";
const LOG: &str = "uploading the whole log\n\
    /home/ann/kiln/src/parse.c:1:6: error: plumtree-orchard refused https://ci:hunter2@pkg.example/a\n";
const MASKED: &str =
    "~/kiln/src/parse.c:1:6: error: [masked] refused https://[masked]@pkg.example/a";

fn run(checkout: &Checkout, arguments: &[&str]) -> String {
    let mut command = checkout.changeline(arguments);
    command.env("RELEASE_TOKEN", FROM_ENVIRONMENT);
    let (code, out, notices) = outcome(command, "");
    assert_eq!(code, 0, "{notices}");
    out + &notices
}

fn red_build() -> Checkout {
    let checkout = Checkout::new();
    let message = format!(
        "Stop sending {FROM_ENVIRONMENT}\n\nCloses: https://ann:hunter2@bugs.example/issues/7\nSigned-off-by: Ann <ann@private.example>"
    );
    checkout.git(&["commit", "--quiet", "--allow-empty", "--message", &message]);
    checkout.write("make.log", LOG);
    checkout
}

#[track_caller]
fn assert_has_no_secret(text: &str) {
    for secret in ["plumtree", "hunter2", "home/ann"] {
        assert!(!text.contains(secret), "{secret} is in {text}");
    }
}

#[test]
fn a_report_has_the_error_and_the_culprit_and_no_secret() {
    let checkout = red_build();
    for format in ["text", "markdown", "jsonl"] {
        let report = run(
            &checkout,
            &[
                "suspects",
                "v1..",
                "--failure",
                "make.log",
                "--format",
                format,
            ],
        );
        assert_has_no_secret(&report);
        assert!(report.contains("Fix the parser"), "{report}");
        assert_eq!(report.contains(MASKED), format != "jsonl", "{report}");
    }
}

#[test]
fn no_listing_has_a_secret_and_the_notes_still_link_to_the_issue() {
    let checkout = red_build();
    let list = |format| run(&checkout, &["list", "v3..", "--format", format]);
    for format in ["text", "jsonl", "markdown", "csv", "notes"] {
        assert_has_no_secret(&list(format));
    }
    assert!(list("notes").contains("[bugs.example 7](https://bugs.example/issues/7)"));
}

#[test]
fn a_site_has_the_ranking_and_the_masked_lines_and_nothing_private() {
    let checkout = red_build();
    run(
        &checkout,
        &["site", "v1..", "--failure", "make.log", "--out", "public"],
    );
    let mut published = String::new();
    for file in WalkDir::new(checkout.path().join("public"))
        .into_iter()
        .flatten()
    {
        let bytes = fs::read(file.path()).unwrap_or_default();
        if GzDecoder::new(&bytes[..])
            .read_to_string(&mut published)
            .is_err()
        {
            published += &percent_encoding::percent_decode(&bytes).decode_utf8_lossy();
        }
    }
    assert_has_no_secret(&published);
    let has = |text: &str| published.contains(text);
    assert_eq!(
        [MASKED, "&amp;sus=", "Stop sending [masked]"].map(has),
        [true; 3]
    );
    assert_eq!(
        ["private.example", "long parse", "whole log"].map(has),
        [false; 3]
    );
}
