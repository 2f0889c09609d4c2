//! Runs of GitHub Actions. Run N has the id 100 + N.

mod logs;
mod ranges;

use model::remote::NetworkError;
use serde_json::{Value, json};

use super::{
    super::head, Loaded, NOT_COMPILING, PASSING, Server, failing, hash, logs_alone, paths, text_of,
};
use crate::Failure;

const API: &str = "https://api.github.com/repos/o/r";
const PAGE: &str = "https://github.com/o/r/actions/runs/109";
const EARLIER: &str = "https://api.github.com/repos/o/r/actions/workflows/7/runs?branch=main&created=%3C2025-01-09T00%3A00%3A00Z&per_page=100";

#[derive(Clone)]
struct Made {
    run: Value,
    /// Each with its log.
    jobs: Vec<(Value, String)>,
}

fn made(number: u64, commit: u64, conclusion: &str) -> Made {
    let run = json!({
        "id": 100 + number, "run_number": number, "run_attempt": 1, "workflow_id": 7, "check_suite_id": 55,
        "event": "push", "head_branch": "main", "head_sha": hash(commit), "conclusion": conclusion,
        "created_at": format!("2025-01-0{number}T00:00:00Z"), "pull_requests": [],
        "repository": {"id": 1}, "head_repository": {"id": 1, "owner": {"login": "o"}},
    });
    Made {
        run,
        jobs: Vec::new(),
    }
}

fn green(number: u64) -> Made {
    made(number, number, "success").job("test", "success", PASSING)
}

fn red(number: u64, tests: &[&str]) -> Made {
    made(number, number, "failure").job("test", "failure", &failing(tests))
}

impl Made {
    fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.run[key] = value.into();
        self
    }

    /// The jobs of run 109 have the ids 1090, 1091 and so on.
    fn job(mut self, name: &str, conclusion: &str, log: &str) -> Self {
        let id = 10 * self.run["id"].as_u64().unwrap() + self.jobs.len() as u64;
        let job = json!({"id": id, "name": name, "conclusion": conclusion, "run_attempt": self.run["run_attempt"]});
        self.jobs.push((job, log.into()));
        self
    }

    fn for_fork(self) -> Self {
        (self.with("event", "pull_request")).with(
            "head_repository",
            json!({"id": 2, "owner": {"login": "ann"}}),
        )
    }
}

fn commits(numbers: impl IntoIterator<Item = u64>) -> Value {
    let commit = |number| json!({"sha": hash(number), "commit": {"message": format!("c{number}")}});
    numbers.into_iter().map(commit).collect()
}

fn comparison(base: &str, head: u64) -> String {
    format!("{API}/compare/{base}...{}?per_page=100", hash(head))
}

/// The first run is the one at `PAGE`.
fn github(runs: &[Made]) -> Server {
    let listed: Vec<_> = runs[1..].iter().map(|it| &it.run).collect();
    let mut server = Server::default().ok(EARLIER, json!({ "workflow_runs": listed }));
    for Made { run, jobs } in runs {
        let (url, listed) = (
            format!("{API}/actions/runs/{}", run["id"]),
            jobs.iter().map(|(job, _)| job),
        );
        server = server.ok(&url, run).ok(
            &format!("{url}/jobs?filter=all&per_page=100"),
            json!({"jobs": listed.collect::<Vec<_>>()}),
        );
        for (job, log) in jobs.iter().filter(|(_, log)| !log.is_empty()) {
            server = server.ok(&format!("{API}/actions/jobs/{}/logs", job["id"]), log);
        }
    }
    for (good, bad) in (1..10).flat_map(|good| (good + 1..10).map(move |bad| (good, bad))) {
        server = server.ok(
            &comparison(&hash(good), bad),
            json!({"status": "ahead", "commits": commits(good + 1..=bad)}),
        );
    }
    let history = format!("{API}/commits?per_page=100&sha={}", hash(9));
    server
        .ok(&history, commits([9, 8]))
        .ok(API, json!({"default_branch": "main"}))
}

fn logged_in(runs: &[Made]) -> Loaded {
    Loaded::of(&github(runs).logged_in(), PAGE)
}
