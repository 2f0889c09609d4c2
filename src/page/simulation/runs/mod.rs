//! A run of several logs and its baseline. This file has the logs that the tests use.

mod arrivals;
mod card;
mod keeping;

use import::run::Packer;

use super::{
    browser::blob,
    failures::{CHANGES, SOCKET_LOG, TWO_FAILURES, first, lines},
    *,
};

const OLD: &str =
    "FAILED tests/test_words.py::test_sorted - AssertionError: lang/words.c is out of order";
const NEW: &str = "net/socket.c:41:9: error: 'retries' undeclared";
const CULPRIT: &str = "Limit the retries";

pub const PASSING: File = (
    "passing.log",
    "[1/2] Building C object net/socket.c.o\n[2/2] Linking C executable app\nFinished: SUCCESS\n",
);
pub const CACHE_LOG: File = (
    "cache.log",
    "[1/2] Building C object a.c.o\nstore/cache.c:1:5: error: redefinition of 'size'\n",
);

fn failing_test() -> String {
    format!("=== short test summary info ===\n{OLD}\n=== 1 failed, 3 passed in 0.12s ===\n")
}

fn red_logs() -> [(&'static str, String); 2] {
    let build = format!("[1/2] Building C object net/socket.c.o\n{NEW}\n");
    [("build.txt", build), ("test.txt", failing_test())]
}

/// The run before, which had the failing test already.
fn earlier_logs() -> [(&'static str, String); 2] {
    [
        ("build.txt", PASSING.1.into()),
        ("test.txt", failing_test()),
    ]
}

pub fn zip(logs: &[(&str, impl AsRef<[u8]>)]) -> Blob {
    let mut packer = Packer::default();
    for (path, text) in logs {
        packer.start(path).unwrap();
        packer.push(text.as_ref()).unwrap();
    }
    blob(packer.finish().unwrap())
}

fn red() -> (String, Blob) {
    ("red.zip".into(), zip(&red_logs()))
}

fn green() -> (String, Blob) {
    ("green.zip".into(), zip(&earlier_logs()))
}

fn file((name, text): File) -> (String, Blob) {
    (name.into(), blob(text))
}

fn folder(name: &str, logs: [(&str, String); 2]) -> Vec<(String, Blob)> {
    let in_folder = |(path, text)| (format!("{name}/{path}"), blob(text));
    logs.map(in_folder).into()
}

fn dropped(files: Vec<(String, Blob)>) -> Tab {
    let mut tab = fresh("");
    tab.act(FileAction::add(files));
    tab
}

fn compared() -> Tab {
    let mut tab = dropped(vec![file(CHANGES), red(), green()]);
    tab.choose("green.zip");
    tab
}

/// The names of the run and of its baseline.
fn names(tab: &Tab) -> [&str; 2] {
    let failure = &tab.state.failure;
    let both = [failure.log().map(|log| &log.source), failure.baseline()];
    both.map(|run| run.map_or("", |run| &run.file.name))
}

fn jobs(tab: &Tab) -> Vec<&str> {
    let jobs = tab.state.failure.log().unwrap().jobs.iter();
    jobs.map(|job| &*job.name).collect()
}

fn standings(tab: &Tab) -> Vec<&'static str> {
    let listed = tab.state.failure.listed(&tab.state).into_iter();
    listed.map(|it| it.failure.standing.label()).collect()
}

fn questions(tab: &Tab) -> Vec<String> {
    let asked = tab.state.failure.questions();
    asked
        .map(|it| format!("{}: {}", it.about, it.text))
        .collect()
}

fn kept_names(tab: &Tab) -> Vec<&str> {
    let mut names: Vec<_> = tab.state.kept.iter().map(|it| &*it.file.name).collect();
    names.sort();
    names
}
