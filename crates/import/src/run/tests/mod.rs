//! Runs, from their files to what failed in them.

mod baselines;
mod files;
mod jobs;
mod machines;

use super::*;

fn packed(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut packer = Packer::default();
    for (path, bytes) in files {
        packer.start(path).unwrap();
        (bytes.chunks(1000)).for_each(|piece| packer.push(piece).unwrap());
    }
    packer.finish().unwrap()
}

/// A run of jobs, each given by its name and its log.
fn run(jobs: &[(&str, String)]) -> Run {
    let files: Vec<_> = jobs
        .iter()
        .map(|(name, log)| (*name, log.as_bytes()))
        .collect();
    Run::read(&packed(&files)).unwrap()
}

/// A job's log as GitHub Actions writes it, around the output of one step.
fn github(output: &str, exit_code: u8) -> String {
    let verdict = match exit_code {
        0 => String::new(),
        code => format!("##[error]Process completed with exit code {code}.\n"),
    };
    let log = format!(
        "Current runner version: '2.330.0'\n##[group]Run make check\nshell: /usr/bin/bash -e {{0}}\n##[endgroup]\n\
         {output}{verdict}Cleaning up orphan processes\n"
    );
    let timed = |line| format!("2026-03-02T10:42:07.1234567Z {line}\n");
    log.lines().map(timed).collect()
}

/// The log of a job in which these tests of `tests/test_cart.py` fail, and another passes.
fn pytest(failing: &[&str]) -> String {
    let mut output = "tests/test_cart.py::test_opens PASSED [ 50%]\n".to_owned();
    for test in failing {
        output += &format!(
            "_____ {test} _____\nE       assert 1 == 2\ntests/test_cart.py:9: AssertionError\n"
        );
    }
    for test in failing {
        output += &format!("FAILED tests/test_cart.py::{test} - assert 1 == 2\n");
    }
    github(&output, u8::from(!failing.is_empty()))
}

/// Each failure that is shown: the end of its title, its standing, and where it is.
fn found(run: &Run, baseline: Option<&Run>) -> Vec<String> {
    let describe = |(_, found): (usize, &RunFailure)| {
        let title = found.failure.title.rsplit("::").next().unwrap();
        let parts = [
            title,
            found.standing.label(),
            found.whereabouts.as_deref().unwrap_or_default(),
        ];
        Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(" | ")
    };
    Diagnosis::of(run, baseline).shown().map(describe).collect()
}
