//! Test runners that belong to no one language.

use super::{
    LineRole::{Begins, Error, Listed, Test},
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

/// Automake, TAP, Meson and Bazel.
#[rustfmt::skip]
pub static OTHERS: [Rule; 4] = [
    rule(Test, &["^FAIL", "^[FAIL"], r"^(?:FAIL:|\[FAIL(?:ED)?\])\s+(\S+)"),
    rule(Test, &["^not ok "], r"^not\sok\s\d+\s(?:-\s)?([^\#]*[^\#\s])"),
    rule(Test, &[" FAIL ", " TIMEOUT "], r"^\d+/\d+\s+(\S.*?)\s+(?:FAIL|TIMEOUT)\s+[\d.]+\s?s"),
    rule(Listed, &["^//"], r"^(//\S+)\s+(?:FAILED|TIMEOUT)\sin\s"),
];
