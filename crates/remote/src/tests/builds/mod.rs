//! Loading a build: its range, its logs and its baseline. Commit N has the subject `cN`.

mod actions;
mod buildbot;
mod jenkins;
mod pipelines;

use import::run::{Diagnosis, Packer, Run};
use model::remote::Target;

use super::{Imported, Server, run, text_of};
use crate::{Failure, LogFiles, LogLocation, Logs, Range, logs};

fn hash(number: u64) -> String {
    format!("c{number}")
        .chars()
        .chain(['e'; 40])
        .take(40)
        .collect()
}

/// The output of a test run in which these tests fail.
fn failing(tests: &[&str]) -> String {
    let report = |test| {
        format!("--- FAIL: Test{test} (0.00s)\n    {test}_test.go:9: {test} gave 1, want 2\n")
    };
    tests.iter().map(report).collect::<String>() + "FAIL\nFAIL\texample.org/app\t0.1s\n"
}

const PASSING: &str = "ok  \texample.org/app\t0.1s\n";
const NOT_COMPILING: &str =
    "# example.org/app\n./app.go:3:2: undefined: total\nFAIL\texample.org/app [build failed]\n";

struct Loaded {
    name: String,
    subjects: Vec<String>,
    /// Those of the list, of the range and of the logs.
    notices: Vec<String>,
    range: Option<Range>,
    interruption: Option<Failure>,
    logs: Result<Logs<String>, Failure>,
}

impl Loaded {
    fn of(server: &Server, url: &str) -> Self {
        let changes = server.load(url).unwrap();
        let (subjects, mut notices) = match changes.content {
            Some(_) => {
                let list = Imported::new(&changes);
                (
                    list.subjects().into_iter().map(Into::into).collect(),
                    list.notices,
                )
            }
            None => (
                Vec::new(),
                changes.notes.iter().map(|it| it.cause.clone()).collect(),
            ),
        };
        let logs = changes
            .log
            .map_or(Ok(Logs::default()), |log| run(logs(server, log)));
        notices.extend(
            logs.iter()
                .flat_map(|it| &it.notes)
                .map(|it| it.cause.clone()),
        );
        Self {
            name: changes.name,
            subjects,
            notices,
            range: changes.range,
            interruption: changes.interruption,
            logs,
        }
    }

    fn logs(&self) -> &Logs<String> {
        self.logs.as_ref().unwrap()
    }

    /// The numbers of the range's commits, as `c1..c3`.
    fn ends(&self) -> String {
        let Range { good, bad, .. } = self.range.as_ref().unwrap();
        let short = |hash: &str| hash.trim_end_matches('e').to_owned();
        format!(
            "{}..{}",
            short(good.as_deref().unwrap_or_default()),
            short(bad)
        )
    }

    fn diagnosis(&self) -> Diagnosis {
        let read = |files: &LogFiles<String>| {
            let mut packer = Packer::default();
            for (path, content) in files {
                packer.start(path).unwrap();
                packer.push(text_of(content).as_bytes()).unwrap();
            }
            Run::read(&packer.finish().unwrap()).ok()
        };
        Diagnosis::of(
            &read(&self.logs().run).unwrap(),
            read(&self.logs().baseline).as_ref(),
        )
    }

    /// Each failure's test or else its title, with its standing and its whereabouts.
    fn failures(&self) -> Vec<String> {
        let failures = self.diagnosis().failures.into_iter();
        let described = failures.map(|it| {
            let name = it.failure.tests.first().unwrap_or(&it.failure.title);
            let whereabouts = it
                .whereabouts
                .map(|place| format!(" {place}"))
                .unwrap_or_default();
            format!("{name}: {:?}{whereabouts}", it.standing)
        });
        described.collect()
    }
}

fn paths(files: &LogFiles<String>) -> Vec<&str> {
    files.iter().map(|(path, _)| &**path).collect()
}

/// As when a link names the URL only as its log.
fn logs_alone(server: &Server, url: &str) -> Logs<String> {
    run(logs(
        server,
        LogLocation::of(&Target::parse(url).unwrap()).unwrap(),
    ))
    .unwrap()
}
