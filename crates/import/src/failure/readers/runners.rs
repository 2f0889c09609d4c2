//! Test runners that belong to no one language.

use super::{
    LineRole::{
        Begins, Error, FailuresHeading, FlakyHeading, Listed, Noise, Numbered, OtherHeading,
        Recovered, Retried, Test, Ticked, Verdict,
    },
    Rule, rule,
};

#[rustfmt::skip]
pub static LIT: [Rule; 3] = [
    rule(Test, &["::"], r"^(?:FAIL|XPASS|UNRESOLVED|TIMEOUT):\s([\w+.-]+(?:\s[\w+.-]+)?\s?::\s?\S+)"),
    rule(Test, &["* TEST '"], r"^\*+\sTEST\s'(.+)'\sFAILED"),
    rule(Listed, &[" :: "], r"^([\w+.-]+\s::\s[\w.+-]*[/.]\S+)$"),
];

#[rustfmt::skip]
pub static GOOGLE_TEST: [Rule; 3] = [
    rule(Begins, &["^[ RUN "], r"^\[\sRUN\s+\]\s([^\s,]+)"),
    rule(Test, &["^[  FAILED "], r"^\[\s+FAILED\s+\]\s([^\s,]+)"),
    rule(Error, &[": Failure"], r"(?::\d+|^unknown\sfile):\sFailure$"),
];

#[rustfmt::skip]
pub static CTEST: [Rule; 3] = [
    rule(Begins, &["^Start "], r"^Start\s+\d+:\s(\S+)"),
    rule(Test, &[" Test "], r"^\d+/\d+\sTest\s+\#\d+:\s(\S+)\s.*(?:\*\*\*(?:Failed|Exception|Timeout|Not\sRun)|aborted)"),
    rule(Listed, &[" - "], r"^\d+\s-\s(\S+)\s\((?:Failed|SEGFAULT|Timeout|Not\sRun|ILLEGAL|OTHER_FAULT|\w+\saborted)\)"),
];

/// Tells the retries of pytest-xdist and gotestsum from the progress that they look like. It runs on most
/// lines of a long log, so it looks at a few bytes and uses no pattern.
pub fn is_retry(line: &str) -> bool {
    let after_percentage = line.get("[100%]".len()..).unwrap_or_default();
    after_percentage.starts_with(" RERUN ")
        || line.starts_with("PASS ") && line.contains("(re-run ")
}

/// Surefire, Playwright, nextest, Bazel, gotestsum and pytest-rerunfailures.
#[rustfmt::skip]
pub static RETRIES: [Rule; 4] = [
    rule(Retried, &["RERUN"], r"^(?:\[gw\d+\]\s)?(?:\[\s*\d+%\]\s)?RERUN\s(\S+\.py::[^\s\[]+(?:\[.*?\])?) | ^(\S+\.py::[^\s\[]+(?:\[.*\])?)\sRERUN\b"),
    rule(FlakyHeading, &["Flake", " flaky"], r"^(?:\[WARNING\]\s)?(?:Flakes|Flaked\stests):$ | ^\d+\sflaky$"),
    rule(Verdict, &[" passed ("], r"^\d+\spassed\s\([\d.]+\w+\)$"),
    rule(Recovered, &["FLAKY", "(re-run "], r"^FLAKY\s\d+/\d+\s\[.*\s(\S+)$ | ^(//\S+)\s+FLAKY, | ^PASS\s\S*\.(Test\S+)\s\(re-run\s"),
];

/// A harness may put its name, or a count and a level, before the status.
#[rustfmt::skip]
pub static MOZILLA: [Rule; 4] = [
    rule(Test, &["TEST-UNEXPECTED-"], r"^(?:[^\s|\x22']+\s){0,4}TEST-UNEXPECTED-[A-Z]+\s\|\s(\S+)"),
    rule(Test, &["PROCESS-CRASH | "], r"^(?:[^\s|\x22']+\s){0,4}PROCESS-CRASH\s\|\s(?:([^\s|]+)\s\||.*\|\s(\S+))"),
    rule(Ticked, &["TEST-"], r"^(?:[^\s|\x22']+\s){0,4}TEST-(?:PASS|KNOWN-FAIL)[\s(]"),
    rule(Noise, &["TEST-"], r"^(?:[^\s|\x22']+\s){0,4}TEST-(?:START|OK|SKIP)\s"),
];

/// Automake, TAP, Meson and Bazel, and the many runners that number their failures.
#[rustfmt::skip]
pub static OTHERS: [Rule; 8] = [
    rule(FailuresHeading, &["^There w"], r"^There\s(?:was|were)\s\d+\s(?:failure|error)s?:$"),
    rule(OtherHeading, &["^There w", "^Pending:"], r"^There\s(?:was|were)\s\d+\s.*:$ | ^Pending:"),
    // ExUnit and Playwright have no heading.
    rule(Test, &[") test ", " › "], r"^\d+\)\s(?:test\s(.+\s\([A-Z][\w.]+\)) | (?:\[.*\]\s\xE2\x80\xBA\s)?(\S+:\d+:\d+\s\xE2\x80\xBA\s.*?)(?:\s(?:\xE2\x94\x80)+)?)$"),
    rule(Numbered, &[")"], r"^\d+\)(?:\s(.+)|())$"),
    rule(Test, &["^FAIL", "^[FAIL"], r"^(?:FAIL:|\[FAIL(?:ED)?\])\s+(\S+)"),
    rule(Test, &["^not ok "], r"^not\sok\s\d+\s(?:-\s)?([^\#]*[^\#\s])"),
    rule(Test, &[" FAIL ", " TIMEOUT "], r"^\d+/\d+\s+(\S.*?)\s+(?:FAIL|TIMEOUT)\s+[\d.]+\s?s"),
    rule(Listed, &["^//"], r"^(//\S+)\s+(?:FAILED|TIMEOUT)\sin\s"),
];
