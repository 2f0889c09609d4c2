//! The compilers, test runners and stack traces of languages other than C and C++.

use super::{
    LineRole::{
        Begins, Detail, Error, FailuresHeading, Frame, Lead, Listed, Noise, Note, Test, Vague,
        Warning,
    },
    Rule, rule,
};

#[rustfmt::skip]
pub static RUST: [Rule; 7] = [
    rule(Error, &["^error[E", "panicked at"], r"^error\[E\d+\]: | ^thread\s'.*'\s(?:\(\d+\)\s)?panicked\sat\s"),
    rule(Detail, &["^--> "], r"^-->\s\S+:\d+"),
    rule(Noise, &["RUST_BACKTRACE"], r"^note:\s.*RUST_BACKTRACE"),
    rule(Note, &["^::: ", "^= ", "^help: "], r"^:::\s\S+:\d+ | ^=\s(?:note|help): | ^help:\s"),
    rule(Test, &["^---- "], r"^----\s(.+)\sstdout\s----$"),
    rule(Listed, &["... FAILED", "^FAIL ["], r"^test\s(.+?)(?:\s-\sshould\spanic)?\s\.\.\.\sFAILED | ^FAIL\s\[\s*[\d.]+s\]\s.*\s(\S+)$"),
    rule(Frame, &[".rs:"], r"^at\s\S+\.rs:\d+"),
];

#[rustfmt::skip]
pub static GO: [Rule; 8] = [
    rule(Begins, &["^=== RUN"], r"^===\sRUN\s+(\S+)"),
    rule(Test, &["^--- FAIL: "], r"^---\sFAIL:\s(\S+)"),
    rule(Error, &[".go:", "^panic: ", "^WARNING: DATA RACE"], r"^(?:vet:\s)?\S+\.go:\d+:\d+:\s | ^panic:\s | ^WARNING:\sDATA\sRACE"),
    rule(Frame, &[".go:"], r"^\S+\.go:\d+(?:\s\+0x[0-9a-f]+.*)?$"),
    rule(Detail, &["_test.go:"], r"^\S+_test\.go:\d+:(?:\s|$)"),
    rule(Detail, &["^goroutine "], r"^goroutine\s\d+\s.*\]:$"),
    // The go command gives its errors no level, so they start as the subjects of commits do.
    rule(Vague, &["^go: "], r"^go:\s(?:
        updates\sto\sgo\.\w+\sneeded | errors\sparsing\s | inconsistent\svendoring\sin\s | go\.mod\s(?:file\snot\sfound|requires\sgo\s)
      | cannot\sfind\smain\smodule | \S+@v\d\S*(?::\s|\srequires\b)
    )"),
    rule(Note, &["^Error Trace:"], r"^Error\sTrace:"),
];

#[rustfmt::skip]
pub static JAVA: [Rule; 8] = [
    rule(Error, &[".java:", ".kt", ".scala:"], r"\.java:\d+:\serror: | ^\[(?:ERROR|error)\]\s\S+\.(?:java|kt|scala):\s?[\[(]?\d+ | ^e:\s\S+\.kts?:"),
    rule(Warning, &[".java:"], r"\.java:\d+:\swarning: | ^\[WARNING\]\s\S+\.java:\[\d+"),
    // JUnit's console leaves out the `at`, and puts an arrow before the exception.
    rule(Test, &["^JUnit "], r"^JUnit\s(?:Jupiter|Vintage):(.+)"),
    rule(Frame, &["^at ", ".java:", "Native Method"], r"^(?:at\s)?[\w$./@<>-]+\((?:[\w$-]+\.(?:java|kt|scala|groovy|clj)(?::\d+)?|Native\sMethod|Unknown\sSource)\)"),
    rule(Begins, &["Running "], r"^(?:\[INFO\]\s)?Running\s((?:[a-z]\w*\.)+[A-Z]\w*)$"),
    // These are Surefire, JUnit 4 and Gradle.
    rule(Test, &["<<< ", ") test", " > "], r"
        ^(?:\[ERROR\]\s)?([\w$.\[\]]+)(?:\(([\w$.]+)\))?\s+(?:--\s)?Time\selapsed.*<<<\s(?:FAILURE|ERROR)
      | ^\d+\)\s(\w+)\(([\w$.]+)\)$ | ^([\w$.]+\s>\s.+)\sFAILED$"),
    rule(Error, &["Exception", "Error", "Failure"], r"
        ^Exception\sin\sthread\s\x22 | ^(?:=>\s)?(?:java|javax|jakarta|org|com|io|net|junit|kotlin|scala)\.(?:\w+\.)*[\w$]*(?:Exception|Error|Failure)(?::|$)"),
    rule(Note, &["^symbol:", "^location:", "^... "], r"^(?:symbol|location):\s | ^\.\.\.\s\d+\smore$"),
];

#[rustfmt::skip]
pub static TYPESCRIPT: [Rule; 1] = [
    rule(Error, &["error TS"], r"\berror\sTS\d+:"),
];

/// Node and its test runner, Jest, Vitest, Mocha, AVA and uvu.
#[rustfmt::skip]
pub static JAVASCRIPT: [Rule; 11] = [
    rule(Listed, &["^✘ ["], r"^\xE2\x9C\x98\s\[(?:fail|unexpected\spass)\]:\s(.+)"),
    rule(Test, &["^FAIL "], r"^FAIL\s\s(?:\S.*\s\s)?\x22(.+)\x22$"),
    rule(FailuresHeading, &[" failing"], r"^\d+\sfailing$"),
    rule(Test, &["^✖ "], r"^\xE2\x9C\x96\s(.+)\s\([\d.]+ms\)$"),
    rule(Lead, &["^test at "], r"^test\sat\s\S+:\d+:\d+$"),
    // In TAP, Node leaves out the `at`.
    rule(Frame, &["s:", "(node:"], r"^(?:(?:async\s|new\s)?[\w.<>$]+\s(?:\[as\s\w+\]\s)?\((?:\S+\.[cm]?[jt]s|node:\S+):\d+:\d+\)|(?:file://)?/\S+\.[cm]?[jt]s:\d+:\d+)$"),
    rule(Noise, &["^● Console"], r"Console$"),
    rule(Test, &["^● "], r"^\xE2\x97\x8F\s(.+)"),
    rule(Test, &["^FAIL "], r"^FAIL\s+(\S+\.[cm]?[jt]sx?\s>\s.+)"),
    rule(Lead, &["^FAIL "], r"^FAIL\s+(?:\S+\s+)?\S+\.[cm]?[jt]sx?\b"),
    rule(Frame, &["^at ", "^❯ ", "^› "], r"^(?:at|\xE2\x9D\xAF|\xE2\x80\xBA)\s(?:.*[\s(])?(?:\S+\.(?:[cm]?[jt]sx?|vue|svelte)|node:\S+):\d+:\d+\)?(?:\s\{)?$"),
];

/// Python itself, unittest and pytest.
#[rustfmt::skip]
pub static PYTHON: [Rule; 8] = [
    rule(Note, &["^During handling", "^The above exception"], r"^During\shandling\sof | ^The\sabove\sexception\swas"),
    // In quotes, the words are a string that a script has printed among its settings.
    rule(Error, &["Traceback (most"], r"(?:^|[^'\x22])Traceback\s\(most\srecent\scall\slast\)"),
    rule(Frame, &["^File \"", ".py:"], r"^File\s\x22[^\x22]+\x22,\sline\s\d+(?:,\sin\s|,?$) | ^\S+\.py:\d+:(?:\sin\s\S+|\s[A-Z]\w*(?:Error|Exception)|\sFailed)?$"),
    rule(Test, &["^FAIL: ", "^ERROR: "], r"^(?:FAIL|ERROR):\s(\w+)\s\(([\w.]+)\)"),
    rule(Test, &["^_"], r"^_+\s(?:ERROR\s(?:at\s\w+\sof|collecting)\s)?([^_\s].*?)\s_+$"),
    rule(Listed, &[".py"], r"^(?:FAILED|ERROR)\s(\S+\.py(?:::[^\s\[]+(?:\[.*?\])?)?)(?:\s-\s|$) | ^(\S+\.py::[^\s\[]+(?:\[.*\])?)\s(?:FAILED|ERROR)\b"),
    rule(Detail, &["^E  "], r"^E\s\s"),
    rule(Error, &["Error", "Exception"], r"^(?:\w+\.)*[A-Z]\w*(?:Error|Exception)(?:\s\[\w+\])?(?::\s|:?$)"),
];

/// Ruby itself, RSpec and Minitest.
#[rustfmt::skip]
pub static RUBY: [Rule; 7] = [
    rule(FailuresHeading, &["^Failures:"], r"^Failures:$"),
    rule(Lead, &["Failure:", "Error:"], r"^(?:\d+\)\s(?:Failure|Error)|Failure):$"),
    rule(Test, &["#test"], r"^([A-Z][^\#]*\#test[_:].*?)(?:\s\[\S+:\d+\])?:$"),
    rule(Listed, &["^rspec "], r"^rspec\s\S+\s\#\s(.+)"),
    rule(Detail, &["^Failure/Error:"], r"^Failure/Error:"),
    rule(Error, &[":in "], r"^\S+:\d+:in\s[`'].*':\s.*\([A-Z][\w:]+\)$"),
    rule(Frame, &[".rb:"], r"^(?:\#\s|from\s)?\S+\.rb:\d+:in\s[`'][^']*'$"),
];

/// `dotnet test`, and the runtime's exceptions.
#[rustfmt::skip]
pub static DOT_NET: [Rule; 3] = [
    rule(Test, &["^Failed "], r"^Failed\s(\S.*?)\s\[(?:<\s)?\d[\d\sms]*\]$"),
    rule(Error, &["Exception"], r"^(?:Unhandled\sexception\.\s(?:\w+\.)+\w*Exception|(?:\w+\.)+\w*Exception\s):\s"),
    rule(Frame, &[":line "], r"^at\s.*\)\sin\s.+:line\s\d+$"),
];
